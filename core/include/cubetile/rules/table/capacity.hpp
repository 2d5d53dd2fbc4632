// Rules on room in the on-chip buffers. Filling one to the last byte is allowed.
#pragma once

#include <cubetile/rules/table/terms.hpp>

namespace cubetile::rules {

constexpr Size l0Capacity(const Request& request, Side side) {
  return side == Side::a ? request.chip.buffers.l0aBytes : request.chip.buffers.l0bBytes;
}

template <Side side>
constexpr bool l0InputCapacity(const Request& request, const auto& tiling, Witness witness) {
  const Reservation used = footprintOf(request, tiling).l0Inputs[side];
  if (used.bytes() <= l0Capacity(request, side)) return true;
  const Axis rows = side == Side::a ? Axis::m : Axis::k;
  const Axis columns = side == Side::a ? Axis::k : Axis::n;
  const auto elementBytes = static_cast<double>(bitsOf(footprint::onChipDtype(request, side))) / 8;
  return witness
      .blames(l0TileField(tiling, rows), l0TileField(tiling, columns), l0CopiesField(tiling, side))
      .says("breach.l0-capacity", side, l0Tile(tiling)[rows], l0Tile(tiling)[columns], elementBytes,
            used.copies, buffersTerm(used.copies), Bytes{used.bytes()},
            Bytes{l0Capacity(request, side)});
}

constexpr bool l0cCapacity(const Request& request, const auto& tiling, Witness witness) {
  const Reservation used = footprintOf(request, tiling).l0c;
  const Size capacity = request.chip.buffers.l0cBytes;
  if (used.bytes() <= capacity) return true;
  witness.blames(l0TileField(tiling, Axis::m), l0TileField(tiling, Axis::n));
  if (used.copies > 1) witness.blames(&CubeTiling::dbL0C);
  return witness.says("breach.l0-capacity", "C", l0Tile(tiling).m, l0Tile(tiling).n,
                      accumulatorBytes, used.copies, buffersTerm(used.copies), Bytes{used.bytes()},
                      Bytes{capacity});
}

constexpr bool biasTableCapacity(const Request& request, const auto& tiling, Witness witness) {
  const Size bytes = footprintOf(request, tiling).biasTable.bytesEach;
  const Size capacity = request.chip.buffers.biasTableBytes;
  return bytes <= capacity || witness.blames(l0TileField(tiling, Axis::n))
                                  .says("breach.bias-table-capacity", bytes / accumulatorBytes,
                                        accumulatorBytes, Bytes{bytes}, Bytes{capacity});
}

constexpr bool l1Capacity(const Request& request, const auto& tiling, Witness witness) {
  const Footprint used = footprintOf(request, tiling);
  const Size capacity = request.chip.buffers.l1Bytes;
  if (used.l1Bytes() <= capacity) return true;
  const auto [a, b] = used.l1Inputs;
  const Size rest = used.l1Bytes() - a.bytes() - b.bytes();
  return blameL1(witness, tiling)
      .says(rest > 0 ? "breach.l1-capacity-with-rest" : "breach.l1-capacity", a.copies,
            Bytes{a.bytesEach}, b.copies, Bytes{b.bytesEach}, Bytes{used.l1Bytes()},
            Bytes{capacity}, Bytes{std::max<Size>(rest, 0)});
}

/// The size of the 910B's L1 in some of CANN's platform files.
inline constexpr Size reportedL1Bytes = 524032;

constexpr bool l1Reserve(const Request& request, const auto& tiling, Witness witness) {
  if (!isOn(request, Family::ascend910b)) return true;
  const Size bytes = footprintOf(request, tiling).l1Bytes();
  return bytes <= reportedL1Bytes || bytes > request.chip.buffers.l1Bytes ||
         blameL1(witness, tiling).says("breach.l1-reserve", bytes, reportedL1Bytes);
}

constexpr bool shareModeHalf(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (tiling.shareMode != 1) return true;
  const auto fitsHalf = [&](std::string_view matrix, Axis first, Axis second, Size bytes,
                            Size capacity) {
    return bytes <= capacity / 2 ||
           witness.blames(&CubeTiling::shareMode, baseField(first), baseField(second))
               .says("breach.share-mode-half", matrix, Bytes{bytes}, Bytes{capacity / 2});
  };
  const auto inputFitsHalf = [&](Side side) {
    return fitsHalf(nameOf(side), outerAxis(side), Axis::k,
                    footprint::plainBytes(request, side, tiling.base()), l0Capacity(request, side));
  };
  return onBothSides(inputFitsHalf) &&
         fitsHalf("C", Axis::m, Axis::n, footprint::accumulatorsOf(1, tiling.base()).bytesEach,
                  request.chip.buffers.l0cBytes);
}

}  // namespace cubetile::rules
