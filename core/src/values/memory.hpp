// One of a core's memories: its bytes, and a record of what each write left there. The record is
// only for tracing faults. The numbers always come from the bytes.
#pragma once

#include <vector>

#include "values/forms.hpp"

namespace cubetile::values {

/// What a write left.
struct Holding {
  Size address = 0;
  Size bytes = 0;
  Size slotBytes = 0;
  Size event = 0;
  Cargo cargo = Cargo::a;
  Size item = 0;
  Extents origin;
  Extents extent;
};

class OnChipMemory {
public:
  /// Makes it `capacity` bytes of junk, which every float format reads as NaN or its least value.
  void reset(Size capacity);

  /// Valid until the next call. What lies past the end reads as junk, and is lost when written.
  MutableBytes window(Size address, Size bytes) {
    const bool ready = address + bytes <= readyBytes_ && spill_.empty();
    return ready ? slice(bytes_, address, bytes) : prepare(address, bytes);
  }

  /// Forgets whatever the holding overlaps.
  void record(const Holding& holding);

  /// The holding that starts at `address`, if it is intact.
  const Holding* find(Size address) const;

  /// By address.
  const std::vector<Holding>& holdings() const { return holdings_; }

private:
  MutableBytes prepare(Size address, Size bytes);

  /// The part of the last window that exists, if that reached past the end.
  MutableBytes spilled() const;

  AlignedBytes storage_;
  MutableBytes bytes_;
  Size readyBytes_ = 0;  // the rest gets its junk when it is first reached
  std::vector<std::byte> spill_;
  Size spillAddress_ = 0;
  std::vector<Holding> holdings_;
};

}  // namespace cubetile::values
