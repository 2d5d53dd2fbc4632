// What the static tiler keeps in L1, and what it believes that to cost. The sums are the vendor's,
// quirks included; <cubetile/rules/footprint.hpp> has the true ones.
#pragma once

#include <algorithm>

#include <cubetile/tilers/static/block.hpp>

namespace cubetile::static_tiler {

/// One operand's buffers.
struct Chunk {
  Size kUnits = 0;
  Size outerStep = 0;  ///< base tiles along M or N
  Size buffers = 0;
};

/// The vendor's `L1Status`. When no plan works, all of it is 0.
using L1Plan = PerSide<Chunk>;

constexpr Size kStep(const Block& block, const Chunk& chunk) {
  return ceilDiv(chunk.kUnits, block.unitsPerTile);
}

/// Whether a buffer spans the block's K.
constexpr bool isDeep(const Block& block, const Chunk& chunk) {
  return chunk.kUnits >= block.kUnits;
}

constexpr Size operandBytes(const Block& block, Side side, const Chunk& chunk) {
  if (block.isResident(side)) return 0;
  if (isInUb(block.request.input(side).position)) {
    return wrappedBytes(block.dtype(side), block.outer(side), block.extents.k);
  }
  return wrappedBytes(block.dtype(side), chunk.buffers, chunk.outerStep, kStep(block, chunk),
                      block.baseOuter(side), block.paddedBaseK(side));
}

constexpr Size scaleBytes(const Block& block, Side side, const Chunk& chunk) {
  const Position position = block.request.scale(side).position;
  if (!block.request.isMx() || isInL1(position)) return 0;
  if (isInUb(position)) return block.outer(side) * 2 * ceilDiv(block.extents.k, mxPairElements);
  return saturatingProduct(chunk.buffers, chunk.outerStep, block.baseOuter(side),
                           ceilDiv(chunk.kUnits, block.ownUnitsPerTile(side)),
                           ceilDiv(block.base.k, mxGroupElements));
}

/// The vendor mistakes the widths: a 32-bit bias costs 8 bytes an element, and a 16-bit one 1.
constexpr Size biasBytes(const Block& block, const Chunk& ofB) {
  const auto& bias = block.request.bias;
  if (!bias || isInL1(bias->position)) return 0;
  return ofB.outerStep * block.base.n * ofB.buffers * (bitsOf(bias->dtype) == 32 ? 8 : 1);
}

constexpr Size quantBytes(const Block& block, Size tilesAlongN) {
  return block.hasQuantVector() ? tilesAlongN * block.base.n * dequantWordBytes : 0;
}

/// What comes with each column of B.
constexpr Size columnExtraBytes(const Block& block, const Chunk& ofB) {
  return biasBytes(block, ofB) + quantBytes(block, ofB.outerStep);
}

constexpr Size plannedBytes(const Block& block, const L1Plan& plan) {
  Size bytes = columnExtraBytes(block, plan.b);
  for (const Side side : bothSides) {
    bytes += operandBytes(block, side, plan[side]) + scaleBytes(block, side, plan[side]);
  }
  return bytes;
}

constexpr bool fits(const Block& block, const L1Plan& plan) {
  return plannedBytes(block, plan) <= block.l1Bytes;
}

/// The bytes that a chunk grows by with each unit of K.
constexpr Size bytesPerUnit(const Block& block, Side side, const Chunk& chunk) {
  return fractalRowBytes * chunk.outerStep * block.baseOuter(side) * chunk.buffers;
}

// How far a chunk could grow in `room` bytes. Neither allows for MX scales.

constexpr Size unitsThatFit(const Block& block, Side side, const Chunk& chunk, Size room) {
  return unsignedQuotient(room, chunk.buffers * chunk.outerStep * block.tileBytes(side)) *
         block.ownUnitsPerTile(side);
}

constexpr Size outerStepThatFits(const Block& block, Side side, const Chunk& chunk, Size room) {
  const auto& bias = block.request.bias;
  Size units = chunk.buffers * roundUp(chunk.kUnits, block.unitMultiple(side));
  if (side == Side::b && bias) units += bitsOf(bias->dtype) == 32 ? 2 : 1;
  return std::min(unsignedQuotient(room, fractalRowBytes * block.baseOuter(side) * units),
                  block.outerTiles(side));
}

}  // namespace cubetile::static_tiler
