// The static tiler's view of a request: one core's block, cut into the user's base tiles.
//
// K is counted in units: 32 bytes of A, whatever the type of B. An operand is resident if the
// caller has put it in L1, and held if the tiler keeps its whole block there; otherwise it streams.
#pragma once

#include <algorithm>
#include <cstdint>

#include <cubetile/model/divisors.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile::static_tiler {

/// The vendor counts sizes in bits, in 32 bits, so 512 MiB counts as nothing and "fits".
constexpr Size wrappedBytes(Dtype dtype, std::convertible_to<Size> auto... factors) {
  const auto bits = static_cast<std::uint32_t>(bitsOf(dtype));
  return (bits * ... * static_cast<std::uint32_t>(factors)) / 8;
}

/// The vendor divides room as an unsigned number, so less than none reads as plenty.
constexpr Size unsignedQuotient(Size room, Size each) {
  return static_cast<std::uint32_t>(room) / std::max<Size>(each, 1);
}

constexpr Extents blockExtents(const Request& request) {
  const Options& options = request.options;
  return {options.singleCoreM.value_or(request.m), options.singleCoreN.value_or(request.n),
          options.singleCoreK.value_or(request.k)};
}

constexpr Extents baseExtents(const Options& options) {
  return {options.baseM.value_or(0), options.baseN.value_or(0), options.baseK.value_or(0)};
}

/// Needs a block and a base tile with positive extents.
struct Block {
  const Request& request;
  Extents extents = blockExtents(request);
  Extents base = baseExtents(request.options);
  Size l1Bytes = request.chip.buffers.l1Bytes;

  Size kUnits = ceilDiv(extents.k, fractalColumns(request.a.dtype));
  Size unitsPerTile = ownUnitsPerTile(Side::a);
  Size kTiles = ceilDiv(kUnits, unitsPerTile);

  constexpr Dtype dtype(Side side) const { return request.input(side).dtype; }
  constexpr bool isResident(Side side) const { return isInL1(request.input(side).position); }

  // Along M for A, along N for B.
  constexpr Size outer(Side side) const { return extents[outerAxis(side)]; }
  constexpr Size baseOuter(Side side) const { return base[outerAxis(side)]; }
  constexpr Size outerTiles(Side side) const { return ceilDiv(outer(side), baseOuter(side)); }
  constexpr Size outerFractals(Side side) const { return ceilDiv(outer(side), fractalRows); }
  constexpr Size baseFractals(Side side) const { return ceilDiv(baseOuter(side), fractalRows); }

  /// In the operand's own 32-byte rows, which are not A's for an int8 B under a 16-bit A.
  constexpr Size ownUnitsPerTile(Side side) const {
    return ceilDiv(base.k, fractalColumns(dtype(side)));
  }

  constexpr bool runsAlongK(Side side) const {
    return (side == Side::a) != request.input(side).transpose;
  }

  /// 32-bit data that is transposed on its way to L0 needs an even number of units.
  constexpr Size unitMultiple(Side side) const {
    return bitsOf(dtype(side)) == 32 && !runsAlongK(side) ? 2 : 1;
  }

  constexpr Size paddedBaseK(Side side) const {
    return roundUp(base.k, unitMultiple(side) * fractalColumns(dtype(side)));
  }

  /// One base tile in L1.
  constexpr Size tileBytes(Side side) const {
    return bytesOf(dtype(side), baseOuter(side) * paddedBaseK(side));
  }

  /// The most base tiles along K in a streamed buffer: about 32 transfers from L1 to L0.
  constexpr Size streamedTileCap(Side side) const {
    constexpr Size transfers = 32;
    const Size transfersOfB = baseFractals(Side::b) == 1 ? 1 : unitsPerTile;
    const Size transfersOfA = unitsPerTile == 1 ? 1 : baseFractals(Side::a);
    return std::max(ceilDiv(transfers, baseFractals(side) * unitsPerTile),
                    transfers / (transfersOfA + transfersOfB));
  }

  /// The outer product multiplies two tiles of one operand by one of the other.
  constexpr Size leastOuterStep(Side side) const {
    const Direction doubling = side == Side::a ? Direction::n : Direction::m;
    const Options& options = request.options;
    return options.schedule == ScheduleType::outer && options.traverse == doubling ? 2 : 1;
  }

  constexpr bool hasQuantVector() const {
    return request.options.enableQuantVector.value_or(request.options.dequant.has_value());
  }

  /// The units in the most base tiles, up to `mostTiles`, that cut K evenly.
  constexpr Size evenUnits(Size mostTiles) const {
    return unitsPerTile * largestDivisor(kTiles, mostTiles);
  }

  /// The whole base tiles in `units`, or in the block if that is shorter.
  constexpr Size tilesIn(Size units) const { return std::min(units, kUnits) / unitsPerTile; }
};

}  // namespace cubetile::static_tiler
