#include <cubetile/rules/table/shapes.hpp>

#include "rules/guess.hpp"

namespace cubetile::rules {
namespace {

Size givenOr(Size value, Size fallback) { return isPositiveField(value) ? value : fallback; }

void resetSettingsOutOfRange(const Request& request, TileShapes& shapes) {
  shapes.swizzle.offset = givenOr(shapes.swizzle.offset, 1);
  shapes.swizzle.direction = std::clamp<Size>(shapes.swizzle.direction, 0, 1);
  shapes.splitkFactor = givenOr(shapes.splitkFactor, 1);
  const auto reset = [](std::optional<Size>& value, Size fallback) {
    if (value) value = givenOr(*value, fallback);
  };
  reset(shapes.scaleL1K, givenOr(shapes.l1.k, mxPairElements));
  reset(shapes.blockDim, coresFor(request, shapes));
  reset(shapes.m1Factor, 1);
  reset(shapes.n1Factor, 1);
}

}  // namespace

TileShapes guessed(const Request& request, TileShapes shapes) {
  const TileShapes given = shapes;
  resetSettingsOutOfRange(request, shapes);
  for (const Side side : bothSides) {
    const Axis axis = outerAxis(side);
    const Size usual =
        std::min(usualTileExtent(request, axis),
                 roundUp(request.shape()[axis], std::max(fractalRows, c0Of(request, side))));
    shapes.l1[axis] = givenOr(given.l1[axis], givenOr(given.l0[axis], usual));
    shapes.l0[axis] = givenOr(given.l0[axis], shapes.l1[axis]);
  }

  // Each level gets its buffers at the least depth, and then the depth that they leave room for.
  const Size unit = usesCube(shapes) ? shapeKUnit(request) : 1;
  const Size wholeK = std::min(roundUp(request.k, unit), roundDown(limits::largestField, unit));
  shapes.l0.k = shapes.l1.k = givenOr(given.l0.k, unit);
  shapes.l0Buffers = shapes.l1Buffers = usualBuffers(shapes.kernel);
  shapes.l0Buffers = givenOr(given.l0Buffers, fitsL0Inputs(request, shapes) ? shapes.l0Buffers : 1);
  const Size deepest = std::max(footprint::deepestL0(request, shapes.l0, shapes.l0Buffers), unit);
  shapes.l0.k = givenOr(given.l0.k, std::min(deepest, givenOr(given.l1.k, wholeK)));

  shapes.l1.k = givenOr(given.l1.k, shapes.l0.k);
  shapes.l1Buffers =
      givenOr(given.l1Buffers, l1Capacity(request, shapes, {}) ? shapes.l1Buffers : 1);
  const auto fitsL1 = [&](Size depth) {
    TileShapes deeper = shapes;
    deeper.l1.k = depth;
    return l1Capacity(request, deeper, {});
  };
  shapes.l1.k =
      givenOr(given.l1.k, largestThatFits(shapes.l0.k, roundUp(wholeK, shapes.l0.k), fitsL1));
  return shapes;
}

}  // namespace cubetile::rules
