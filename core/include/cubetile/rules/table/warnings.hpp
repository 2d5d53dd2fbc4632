// Warnings: what is legal, but slow or right only for some kernels.
#pragma once

#include <cubetile/rules/table/cube.hpp>

namespace cubetile::rules {

constexpr bool blocksExceedCores(const Request& request, const CubeTiling& tiling,
                                 Witness witness) {
  const Size blocks = blockCount(request, tiling);
  return blocks <= tiling.usedCoreNum ||
         blameBlock(witness.blames(&CubeTiling::usedCoreNum), tiling)
             .says("breach.blocks-exceed-cores", blocks, tiling.usedCoreNum);
}

constexpr bool coresExceedBlocks(const Request& request, const CubeTiling& tiling,
                                 Witness witness) {
  const Size blocks = blockCount(request, tiling);
  return blocks >= tiling.usedCoreNum ||
         witness.blames(&CubeTiling::usedCoreNum)
             .says("breach.cores-exceed-blocks", tiling.usedCoreNum, blocks);
}

constexpr bool coresNeedMix(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Size used = tiling.usedCoreNum;
  return used <= request.chip.cores || used > mostCoresOf(request.chip) ||
         witness.blames(&CubeTiling::usedCoreNum)
             .says("breach.cores-need-mix", used, request.chip.cores);
}

constexpr bool splitKBias(const Request& request, const CubeTiling& tiling, Witness witness) {
  return !request.bias || !splitsK(request, tiling) ||
         witness.blames(&CubeTiling::singleCoreK)
             .says("breach.splitk-bias", blockGrid(request, tiling).k);
}

constexpr bool biasUnused(const Request& request, const CubeTiling& tiling, Witness witness) {
  return request.bias || tiling.isBias == 0 ||
         witness.blames(&CubeTiling::isBias).says("breach.bias-unused");
}

constexpr bool dbUnset(const Request& /*request*/, const CubeTiling& tiling, Witness witness) {
  bool allSet = true;
  for (const CubeField field : {&CubeTiling::dbL0A, &CubeTiling::dbL0B, &CubeTiling::dbL0C}) {
    if (tiling.*field != 0) continue;
    witness.blames(field);
    allSet = false;
  }
  return allSet || witness.says("breach.db-unset", tiling.dbL0A, tiling.dbL0B, tiling.dbL0C);
}

constexpr bool kChunkCount(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!walksChunks(request)) return true;
  const Size tiles = tileCount(request, tiling, Axis::k);
  const Size ofA = ceilDiv(tiles, tiling.stepKa);
  const Size ofB = ceilDiv(tiles, tiling.stepKb);
  return eitherDivides(ofA, ofB) ||
         witness.blames(kStepField.a, kStepField.b).says("breach.k-chunk-count", tiles, ofA, ofB);
}

constexpr bool normDepth(const Request& request, const CubeTiling& tiling, Witness witness) {
  return isMdl(request) || onBothSides([&](Side side) {
           return hasWholeChunks(tiling, side, witness, "breach.norm-depth");
         });
}

constexpr bool baseKFp32(const Request& request, const CubeTiling& tiling, Witness witness) {
  const auto runsAlongK = [&](Side side) { return columnAxis(request, side) == Axis::k; };
  return request.a.dtype != Dtype::fp32 || onBothSides(runsAlongK) ||
         tiling.baseK % fractalRows == 0 || tileCount(request, tiling, Axis::k) == 1 ||
         witness.blames(&CubeTiling::baseK).says("breach.base-k-fp32", tiling.baseK, fractalRows);
}

constexpr bool nzRowAlign(const Request& request, const CubeTiling& tiling, Witness witness) {
  return onBothSides([&](Side side) {
    return nzBlocksAlign(request, tiling, side, rowAxis(request, side), fractalRows, witness,
                         "breach.nz-row-align");
  });
}

/// The multiply instructions of the largest block.
constexpr Size multiplyCount(const Request& request, const CubeTiling& tiling) {
  const Extents tiles = ceilDiv(largestBlock(request, tiling), tiling.base());
  return saturatingProduct(tiles.m, tiles.n, tiles.k);
}
constexpr Size multiplyCount(const Request& request, const TileShapes& shapes) {
  return ceilDiv(request.k, shapes.l0.k);
}

constexpr bool l0SingleBuffer(const Request& request, const auto& tiling, Witness witness) {
  return footprintOf(request, tiling).l0Inputs.a.copies != 1 ||
         multiplyCount(request, tiling) == 1 ||
         witness.blames(l0CopiesField(tiling, Side::a), l0CopiesField(tiling, Side::b))
             .says("breach.l0-single-buffer", multiplyCount(request, tiling));
}

constexpr bool l1SingleBuffer(const Request& request, const CubeTiling& tiling, Witness witness) {
  return !isMdl(request) || onBothSides([&](Side side) {
    return !isInGm(request.input(side)) || holdsFullK(request, tiling, side) ||
           footprint::chunkBuffers(tiling, side) == 2 ||
           witness.blames(depthField[side], kStepField[side])
               .says("breach.l1-single-buffer", side,
                     ceilDiv(tileCount(request, tiling, Axis::k), tiling.*kStepField[side]));
  });
}

constexpr bool l1SingleBuffer(const Request& request, const TileShapes& shapes, Witness witness) {
  return !usesCube(shapes) || shapes.l1Buffers > 1 || request.k <= shapes.l1.k ||
         witness.blames("l1Buffers")
             .says("breach.l1-single-buffer", Term{"breach.term.each-input"},
                   ceilDiv(request.k, shapes.l1.k));
}

constexpr Size inWholeFractals(const Request& request, const Extents& extents, Axis axis) {
  return roundUp(extents[axis], fractalExtent(request, axis));
}

constexpr bool blockExceedsProblem(const Request& request, const CubeTiling& tiling,
                                   Witness witness) {
  return onAllAxes([&](Axis axis) {
    return tiling.block()[axis] <= inWholeFractals(request, request.shape(), axis) ||
           witness.blames(blockField(axis))
               .says("breach.block-exceeds-problem", blockField(axis), tiling.block()[axis],
                     request.shape()[axis]);
  });
}

constexpr bool baseExceedsBlock(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Extents block = largestBlock(request, tiling);
  return onAllAxes([&](Axis axis) {
    return tiling.base()[axis] <= inWholeFractals(request, block, axis) ||
           witness.blames(baseField(axis))
               .says("breach.base-exceeds-block", baseField(axis), tiling.base()[axis],
                     block[axis]);
  });
}

/// Whether each block goes to one cube core, whole.
constexpr bool dealsWholeBlocks(const CubeTiling& /*tiling*/) { return true; }
constexpr bool dealsWholeBlocks(const TileShapes& shapes) {
  return usesCube(shapes) && shapes.kernel != CatlassKernel::streamK;
}

constexpr bool idleCores(const Request& request, const auto& tiling, Witness witness) {
  const Size cores = request.chip.cores;
  const Size blocks = blockCount(request, tiling);
  const Size lastWave = blocks % cores;
  return lastWave == 0 || 2 * lastWave >= cores || !dealsWholeBlocks(tiling) ||
         blameBlock(witness, tiling).says("breach.idle-cores", blocks, lastWave, cores);
}

/// The library puts a barrier after each multiply of a tile with fewer fractals than this.
inline constexpr Size leastPipelinedFractals = 10;

constexpr bool smallTile(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Size fractals = (tiling.baseM / fractalRows) * (tiling.baseN / fractalRows);
  const Extents block = largestBlock(request, tiling);
  return fractals >= leastPipelinedFractals ||
         (block.m <= tiling.baseM && block.n <= tiling.baseN) ||
         witness.blames(&CubeTiling::baseM, &CubeTiling::baseN)
             .says("breach.small-tile", tiling.baseM, tiling.baseN, fractals,
                   leastPipelinedFractals);
}

/// GM is fastest in whole lines of this size.
constexpr Size gmLineBytes(const Request& request) {
  return isOn(request, Family::ascend950) ? 128 : 512;
}

/// The field that counts the tiles in one copy, along an input's stored rows.
constexpr CubeField copyStepField(const Request& request, Side side) {
  return columnAxis(request, side) == Axis::k ? kStepField[side] : outerStepField[side];
}

constexpr bool gmRowAlignment(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Size line = gmLineBytes(request);
  return onBothSides([&](Side side) {
    const Operand& input = request.input(side);
    if (!isNd(input) || !isInGm(input)) return true;
    const CubeField pitch = pitchField(request, side);
    const Size pitchBytes = bytesOf(input.dtype, tiling.*pitch);
    if (pitchBytes % line != 0) {
      return witness.blames(pitch).says("breach.gm-row-stride", side, pitchBytes, line);
    }
    const Axis axis = columnAxis(request, side);
    const CubeField step = copyStepField(request, side);
    const Size width = tiling.base()[axis] * (isMdl(request) ? tiling.*step : 1);
    const Size bytes = bytesOf(input.dtype, std::min(width, largestBlock(request, tiling)[axis]));
    return bytes % line == 0 ||
           witness.blames(baseField(axis), step).says("breach.gm-copy-width", side, bytes, line);
  });
}

}  // namespace cubetile::rules
