#include "rules/cube_edits.hpp"

namespace cubetile::rules::cube_edits {

CubeTiling with(CubeTiling tiling, CubeField field, Size value) {
  tiling.*field = value;
  return tiling;
}

CubeTiling withBuffers(const CubeTiling& tiling, Side side, Size buffers) {
  return with(tiling, depthField[side], buffers * footprint::chunkTiles(tiling, side));
}

CubeTiling withStep(const CubeTiling& tiling, Side side, CubeField step, Size value) {
  return withBuffers(with(tiling, step, value), side, footprint::chunkBuffers(tiling, side));
}

CubeTiling withHalves(const CubeTiling& tiling, Size halves) {
  return with(with(tiling, &CubeTiling::dbL0A, halves), &CubeTiling::dbL0B, halves);
}

CubeTiling withBlock(const CubeRemedies& out, Axis axis, Size extent) {
  CubeTiling tiling = with(out.tiling, blockField(axis), extent);
  if (tiling.usedCoreNum == blockCount(out.request, out.tiling)) {
    const Size most = std::max(tiling.usedCoreNum, coresOnOffer(out.request));
    tiling.usedCoreNum = std::min(blockCount(out.request, tiling), most);
  }
  return tiling;
}

void set(CubeRemedies& out, CubeField field, Size value) {
  out.add(with(out.tiling, field, value));
}

void guessAgain(CubeRemedies& out, const CubeFields& open) {
  out.add(guessed(out.request, out.tiling, open));
}

void lowerBase(CubeRemedies& out, Axis axis) {
  lower(out, out.tiling.base()[axis], unitOfBase(out.request, axis),
        [&](Size extent) { return with(out.tiling, baseField(axis), extent); });
}

void alignBase(CubeRemedies& out, Axis axis, Size unit) {
  align(out, out.tiling.base()[axis], unit,
        [&](Size extent) { return with(out.tiling, baseField(axis), extent); });
}

void alignBlock(CubeRemedies& out, Axis axis, Size unit) {
  align(out, out.tiling.block()[axis], unit,
        [&](Size extent) { return withBlock(out, axis, extent); });
}

void setKStep(CubeRemedies& out, Side side, Size step) {
  out.add(withStep(out.tiling, side, kStepField[side], step));
}

void holdFullK(CubeRemedies& out, Side side) {
  const Size kTiles = tileCount(out.request, out.tiling, Axis::k);
  if (out.tiling.*kStepField[side] >= kTiles) return;
  for (const Size buffers : {1, 2}) {
    out.add(withBuffers(with(out.tiling, kStepField[side], kTiles), side, buffers));
  }
}

}  // namespace cubetile::rules::cube_edits
