#include "values/addressing.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>

#include <cubetile/layout/simplify.hpp>

namespace cubetile::values {
namespace {

/// The longest strips along an axis that cross a fractal's edge in neither matrix; or the whole
/// `length`, if both windows start where their layouts repeat.
Size stripLength(Size length, Size from, Size fromPeriod, Size to, Size toPeriod) {
  const Size inside = (from & (fromPeriod - 1)) | (to & (toPeriod - 1));
  if (inside == 0) return length;
  Size strip = inside & -inside;
  for (const Size period : {fromPeriod, toPeriod}) {
    if (period > 1) strip = std::min(strip, period);
  }
  return strip;
}

}  // namespace

Addressing::Mode::Mode(const Layout& mode) {
  const Layout flat = algebra::coalesce(mode);
  const auto& leaves = flat.leaves();
  outerStride = leaves.back().stride;
  if (leaves.size() == 1) return;
  shift = std::countr_zero(static_cast<std::uint64_t>(leaves[0].extent));
  innerStride = leaves[0].stride;
}

Addressing::Addressing(const Layout& layout, Size elementBits)
    : layout_(layout),
      rows_(layout.mode(0)),
      columns_(layout.mode(1)),
      elementBits_(elementBits),
      bytes_(ceilDiv(saturatingProduct(algebra::cosize(layout), elementBits), 8)) {}

void Mover::copy(ByteView source, Point from, MutableBytes target, Point to, Point size) {
  const Point reads = from_.period();
  const Point writes = to_.period();
  const Point strip{stripLength(size.row, from.row, reads.row, to.row, writes.row),
                    stripLength(size.column, from.column, reads.column, to.column, writes.column)};
  for (Size row = 0; row < size.row; row += strip.row) {
    for (Size column = 0; column < size.column; column += strip.column) {
      const Point piece{std::min(strip.row, size.row - row),
                        std::min(strip.column, size.column - column)};
      const Repack& repack = repacks_.get(piece, [&] {
        return Repack(from_.layout(), to_.layout(), from_.elementBits(), piece.row, piece.column);
      });
      repack(source, from_.offset({from.row + row, from.column + column}), target,
             to_.offset({to.row + row, to.column + column}));
    }
  }
}

void AlignedBytes::Free::operator()(void* block) const { std::free(block); }

void AlignedBytes::grow(Size bytes) {
  constexpr std::size_t lineBytes = 64;
  const auto size = static_cast<std::size_t>(bytes);
  std::size_t room = size + lineBytes;
  void* start = std::calloc(room, 1);
  if (start == nullptr) throw std::bad_alloc();
  block_.reset(start);
  bytes_ = {static_cast<std::byte*>(std::align(lineBytes, size, start, room)), size};
}

}  // namespace cubetile::values
