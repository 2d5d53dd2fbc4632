// Moves real data from one layout to another.
//
// Preparing a repack cuts the index space into a few boxes in which both layouts are plain nested
// loops, fuses the loops, and picks a kernel for the innermost: whole runs where the layouts agree
// on the contiguous axis, a vector transpose where they do not. Applying it allocates nothing.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <cubetile/layout/layout.hpp>

namespace cubetile {

class Repack {
public:
  /// For every coordinate below `extents`, which has an entry for each mode, element `to(c)` of the
  /// target becomes element `from(c)` of the source. The target's other elements, such as padding,
  /// keep their values. Either layout may be larger than `extents`; one that is smaller, or of
  /// another rank, throws an `Error`. Elements have 4, 8, 16, 32 or 64 bits; of two 4-bit elements
  /// the first is in the low half of their byte.
  Repack(const Layout& from, const Layout& to, Size elementBits, std::span<const Size> extents);

  /// The same for the first `rows` x `columns` elements of two matrices.
  Repack(const Layout& from, const Layout& to, Size elementBits, Size rows, Size columns);

  /// The same for all coordinates that both layouts have.
  Repack(const Layout& from, const Layout& to, Size elementBits);

  /// Copies, with each layout starting the given number of elements into its array. Throws an
  /// `Error`, before it writes, if either array is too short. The arrays must not overlap.
  void operator()(std::span<const std::byte> source, Size sourceStart, std::span<std::byte> target,
                  Size targetStart) const;

  /// One more than the largest offset that is read, and that is written.
  Size sourceReach() const;
  Size targetReach() const;

private:
  struct Program;
  std::shared_ptr<const Program> program_;
};

}  // namespace cubetile
