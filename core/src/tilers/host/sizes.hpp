// The vendor's own arithmetic on extents and buffers. It differs from the true footprint, which is
// why some of its answers overflow.
#pragma once

#include <algorithm>

#include <cubetile/model/divisors.hpp>

#include "tilers/host/job.hpp"

namespace cubetile::host {

/// The vendor's division gives 0 for a divisor of 0, and answers with a step of 0 depend on it.
constexpr Size ceilDivOrZero(Size value, Size divisor) {
  return divisor == 0 ? 0 : ceilDiv(value, divisor);
}

/// The most pieces within `room` that divide `pieces`. A lack of room is passed on as it is.
constexpr Size evenPart(Size pieces, Size room) {
  return room <= 0 ? room : largestDivisor(pieces, room);
}

/// Blocks that start on a multiple of 256 bytes are read faster.
constexpr Size lineElements(const Input& input) { return Size{256} * 8 / input.bits; }

struct Share {
  Size extent = 0;
  bool missedAlignment = false;
};

/// One of `parts` equal shares. If `align`, it is rounded up to whole lines unless that would make
/// it as long as the share of one part fewer.
constexpr Share shareOf(Size extent, Size parts, const Input& input, bool align) {
  const Size share = ceilDiv(extent, parts);
  if (!align || parts == 1) return {share};
  const Size aligned = roundUp(share, lineElements(input));
  return aligned < ceilDiv(extent, parts - 1) ? Share{aligned} : Share{share, true};
}

/// Quirk: the 8-bit and 4-bit float types get the 16 of fp16, which is less than their unit.
constexpr Size kGranule(Dtype dtype) {
  const bool known = dtype == Dtype::fp32 || dtype == Dtype::int8 || dtype == Dtype::int4;
  return known ? fractalColumns(dtype) : fractalRows;
}

constexpr Size plainBytes(const Input& input, Size outer, Size depth) {
  return saturatingProduct(outer, depth, input.bits) / 8;
}

/// The rows of A, or columns of B, that a tile takes in L1.
constexpr Size paddedOuter(const Input& input, Size outer) {
  return isNarrow(input.dtype) && !input.alongK ? roundUp(outer, fractalColumns(input.dtype))
                                                : outer;
}

inline Size paddedTileBytes(const Job& job, Side side, const Extents& tile) {
  const Input& input = job.inputs[side];
  Size granule = side == Side::a || isNarrow(input.dtype) ? fractalColumns(input.dtype) : 1;
  if (input.dtype == Dtype::fp32 && !input.alongK) granule = fractalRows;
  return plainBytes(input, paddedOuter(input, tile[outerAxis(side)]), roundUp(tile.k, granule));
}

/// The MX scales of one tile. Quirk: B's groups along K are padded to 32, and A's are not.
inline Size paddedScaleBytes(const Job& job, Side side, const Extents& tile) {
  const Size groups = ceilDiv(tile.k, mxGroupElements);
  if (side == Side::a) return roundUp(tile.m, fractalRowBytes) * groups;
  const Size columns = job.inputs.b.scale.transpose ? tile.n : roundUp(tile.n, fractalRowBytes);
  return roundUp(groups, fractalRowBytes) * columns;
}

/// The UB that the older chips need to convert a chunk of `outerTiles` x `kTiles` from ND to NZ.
inline Size conversionBytes(const Job& job, Side side, const Extents& tile, Size outerTiles,
                            Size kTiles) {
  const Input& input = job.inputs[side];
  const Size outer = tile[outerAxis(side)];
  const Size tilesAtOnce =
      job.options.template_ == Template::mdl ? saturatingProduct(outerTiles, kTiles) : 1;
  const Size rowElements = input.alongK ? kTiles * tile.k : outerTiles * outer;
  const Size rows = input.alongK ? outerTiles * outer : kTiles * tile.k;
  // A column of padding keeps the rows from all falling on one bank.
  constexpr Size ubBankGroups = 16;
  const bool padded = ceilDiv(rowElements, fractalRows) % ubBankGroups == 0;
  return saturatingProduct(plainBytes(input, outer, tile.k), tilesAtOnce) +
         (padded ? 2 * rows * input.bits : 0);
}

}  // namespace cubetile::host
