#include "io/form_mapping.hpp"

#include <algorithm>

#include <cubetile/model/limits.hpp>

namespace cubetile {
namespace {

Size fieldProduct(Size left, Size right) {
  return std::clamp(left * right, -limits::largestField, limits::largestField);
}

}  // namespace

Partial<CubeTiling> nearestCubeFields(const TileShapes& shapes) {
  const Size kStep = ceilDiv(shapes.l1.k, shapes.l0.k);
  Partial<CubeTiling> tiling;
  for (const Axis axis : allAxes) tiling.set(baseField(axis), shapes.l0[axis]);
  for (const Side side : bothSides) {
    tiling.set(blockField(outerAxis(side)), shapes.l1[outerAxis(side)]);
    tiling.set(outerStepField[side], 1).set(kStepField[side], kStep);
    tiling.set(depthField[side], fieldProduct(shapes.l1Buffers, kStep));
    tiling.set(l0BuffersField[side], shapes.l0Buffers);
  }
  return tiling.set(&CubeTiling::dbL0C, 1);
}

TileShapes nearestTileShapes(const CubeTiling& tiling) {
  const Size slab = fieldProduct(tiling.baseK, std::min(tiling.stepKa, tiling.stepKb));
  return {.l1 = {tiling.baseM, tiling.baseN, slab}, .l0 = tiling.base()};
}

}  // namespace cubetile
