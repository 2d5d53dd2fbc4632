// Two rules that rewrite the fields which a plan gave: one for thin blocks, one for MX scales.
#pragma once

#include <algorithm>

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/reasons.hpp>
#include <cubetile/rules/footprint.hpp>
#include <cubetile/tilers/static/block.hpp>

namespace cubetile::static_tiler {

/// A block of one fractal in M and N keeps all of A and streams B through the rest of L1. The
/// vendor tests A's true size but reserves whole tiles, so the result can overflow.
constexpr CubeTiling withThinBlockRule(const Block& block, CubeTiling tiling, Reasons reasons) {
  constexpr Size biasReserveBytes = 128;
  if (block.extents.m > fractalRows || block.extents.n > fractalRows) return tiling;
  const Size room = block.l1Bytes - (block.request.bias ? biasReserveBytes : 0);
  const auto tileBytes = perSide([&](Side side) { return block.tileBytes(side); });
  const Size tilesOfA = (room - 2 * tileBytes.b) / tileBytes.a;
  if (tilesOfA * block.base.m * block.paddedBaseK(Side::a) < block.extents.m * block.extents.k) {
    return tiling;
  }
  const auto wholeTiles = [&](Side side) {
    return std::max<Size>(1, block.extents.k / block.paddedBaseK(side));
  };
  tiling.stepKa = tiling.depthA1 = wholeTiles(Side::a);
  Size mostOfB = (room - tiling.depthA1 * tileBytes.a) / tileBytes.b / 2;
  // The vendor compares bytes with elements here.
  if (2 * mostOfB * tileBytes.b > block.extents.k * block.extents.n) {
    mostOfB = wholeTiles(Side::b) / 2;
  }
  tiling.stepKb = tiling.depthB1 = 1;
  if (mostOfB >= 1) {
    tiling.stepKb = mostOfB >= tiling.stepKa ? roundDown(mostOfB, tiling.stepKa)
                                             : largestDivisor(tiling.stepKa, mostOfB);
    tiling.depthB1 = 2 * tiling.stepKb;
  }
  reasons.add("stepKa stepKb depthA1 depthB1", "static.thin", tiling.stepKa, tiling.stepKb);
  return tiling;
}

/// The elements in one L1 slot of an operand.
constexpr Size slotElements(const Block& block, Side side) {
  const Operand& operand = block.request.input(side);
  if (isInL1(operand.position)) return 0;
  if (isInUb(operand.position)) {
    const auto [m, n, k] = block.extents;
    return roundUp(side == Side::a ? m : k, fractalRows) * roundUp(side == Side::a ? k : n, 32);
  }
  return footprint::paddedOuter(block.request, side, block.baseOuter(side)) *
         footprint::paddedDepth(block.request, side, block.base.k);
}

/// The bytes in one L1 slot of an operand's scales, in rows of 32.
constexpr Size scaleSlotBytes(const Block& block, Side side) {
  const Scale scale = block.request.scale(side);
  if (isInL1(scale.position)) return 0;
  if (isInUb(scale.position)) {
    const Size groups = ceilDiv(block.extents.k, mxGroupElements);
    return roundUp(side == Side::a ? block.extents.m : groups, fractalRows) *
           roundUp(side == Side::a ? groups : block.extents.n, fractalRowBytes);
  }
  const Size groups = ceilDiv(block.base.k, mxGroupElements);
  if (side == Side::a) return roundUp(block.base.m, fractalRowBytes) * groups;
  return roundUp(groups, fractalRowBytes) *
         roundUp(block.base.n, scale.transpose ? 1 : fractalRowBytes);
}

constexpr Size bytesWithScales(const Block& block, const CubeTiling& tiling,
                               const MxFactors& factors) {
  const auto& bias = block.request.bias;
  Size bytes = bias ? bytesOf(bias->dtype, block.base.n) : 0;
  for (const Side side : bothSides) {
    const Size slotBytes = footprint::bytesOfAll(block.dtype(side), slotElements(block, side)) +
                           saturatingProduct(factors.alongK[side], factors.alongOuter[side],
                                             scaleSlotBytes(block, side));
    bytes += saturatingProduct(footprint::chunkBuffers(tiling, side),
                               footprint::chunkTiles(tiling, side), slotBytes);
  }
  return bytes;
}

/// Scales are small, so each side may use `spareBytes` to fetch them for several chunks at once.
constexpr MxFactors scaleFactors(const Block& block, const CubeTiling& tiling, Size spareBytes) {
  const auto limited = [](Size factor, Size needed) {
    return std::clamp<Size>(std::min(factor, needed), 1, MxFactors::largest);
  };
  MxFactors factors;
  for (const Side side : bothSides) {
    const Size chunkBytes =
        saturatingProduct(footprint::chunkTiles(tiling, side), scaleSlotBytes(block, side));
    if (chunkBytes == 0) continue;
    const Size chunksAlongK = ceilDiv(block.extents.k, block.base.k * tiling.*kStepField[side]);
    factors.alongK[side] = limited(spareBytes / chunkBytes + 1, chunksAlongK);
    if (factors.alongK[side] == chunksAlongK) {
      factors.alongOuter[side] =
          limited(spareBytes / (chunksAlongK * chunkBytes),
                  ceilDiv(block.outerTiles(side), tiling.*outerStepField[side]));
    }
  }
  return factors;
}

/// Needs positive steps. If the scales do not fit, the vendor gives up its plan for one tile of
/// everything.
constexpr CubeTiling withScaleFactors(const Block& block, CubeTiling tiling, Reasons reasons) {
  const Size spareBytes = (block.l1Bytes - bytesWithScales(block, tiling, {})) / 4;
  const MxFactors factors = scaleFactors(block, tiling, std::max<Size>(spareBytes, 0));
  const Size bytes = bytesWithScales(block, tiling, factors);
  if (bytes <= block.l1Bytes) {
    tiling.mxTypePara = factors.pack();
    reasons.add("mxTypePara", "static.scale-factors", factors.alongK.a, factors.alongOuter.a,
                factors.alongK.b, factors.alongOuter.b);
    return tiling;
  }
  for (const auto& fields : {kStepField, outerStepField, depthField, l0BuffersField}) {
    tiling.*fields.a = tiling.*fields.b = 1;
  }
  tiling.mxTypePara = MxFactors{}.pack();
  reasons.add("stepM stepN stepKa stepKb depthA1 depthB1 dbL0A dbL0B mxTypePara",
              "static.scale-fallback", Bytes{bytes}, Bytes{block.l1Bytes});
  return tiling;
}

}  // namespace cubetile::static_tiler
