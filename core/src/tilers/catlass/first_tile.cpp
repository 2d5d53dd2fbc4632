#include <algorithm>
#include <cstdint>

#include "tilers/catlass/problem.hpp"

namespace cubetile::catlass {
namespace {

constexpr Size deepestSlab = 1024;
constexpr Size shallowestSlab = 128;

/// Below this ratio of input to output elements, writing C is what takes the time.
constexpr double outputBoundRatio = 0.1;

/// The L1 bytes that a slab takes for each row or column of the tile. The vendor counts two bytes
/// an element for int8 too, which therefore never uses more than half of L1.
constexpr Size l1BytesPerLine(Size slab) { return 2 * slab * halfBytes; }

bool fits(const Problem& problem, const Extents& tile) {
  return (tile.m + tile.n) * l1BytesPerLine(tile.k) <= problem.buffers.l1Bytes &&
         tile.m * tile.n * accumulatorBytes <= problem.buffers.l0cBytes;
}

/// The vendor multiplies in 32 bits, so a huge problem has a wrong ratio; its tile is still legal.
/// Where that would divide by zero, the true ratio stands in.
double inputOutputRatio(const Extents& shape) {
  const Size input = (shape.m + shape.n) * shape.k;
  const Size output = shape.m * shape.n;
  const auto wrapped = [](Size size) { return static_cast<std::uint32_t>(size); };
  if (wrapped(output) == 0) return static_cast<double>(input) / static_cast<double>(output);
  return static_cast<double>(wrapped(input)) / static_cast<double>(wrapped(output));
}

bool isOutputBound(const Extents& shape) {
  return shape.n >= longSide && inputOutputRatio(shape) < outputBoundRatio;
}

/// The axis that takes the long side when the layouts leave the choice open.
Axis preferredLongAxis(const Extents& shape) {
  const bool tall =
      shape.m > shape.n && (shape.n < longSide || inputOutputRatio(shape) > outputBoundRatio);
  return tall ? Axis::m : Axis::n;
}

Extents tilePastStrideLimit(const Extents& shape) {
  return tileLongAlong(shape.m < shape.n || isOutputBound(shape) ? Axis::n : Axis::m);
}

void trim(const Problem& problem, Extents& tile) {
  for (const Axis axis : {Axis::m, Axis::n}) {
    if (problem.shape[axis] < tile[axis])
      tile[axis] = alignUp(problem.shape[axis], problem.granule);
  }
}

/// Puts idle cores to work without adding a round.
void balance(const Problem& problem, Extents& tile, Axis axis, Size least) {
  problem.shrink(tile, axis, problem.granule, least, problem.cores);
  trim(problem, tile);
}

bool savesRound(const Problem& problem, const Extents& tile, const Extents& larger) {
  return problem.tasks(larger) <= slots(problem.tasks(tile), problem.cores) - problem.cores;
}

/// Takes a side as far as the buffers allow, if that saves a round.
void grow(const Problem& problem, Extents& tile, Axis axis) {
  const Size otherSide = tile[across(axis)];
  const Size longest = std::min(problem.buffers.l1Bytes / l1BytesPerLine(usualSlab) - otherSide,
                                problem.buffers.l0cBytes / accumulatorBytes / otherSide);
  Extents grown = tile;
  grown[axis] = alignDown(longest, problem.granule);
  if (grown[axis] > tile[axis] && savesRound(problem, tile, grown)) tile = grown;
}

/// Both inputs are row-major (`along` is N) or both column-major (M).
Extents tileContiguousAlong(const Problem& problem, Axis along) {
  constexpr Size leastSide = 32;
  const Extents& shape = problem.shape;
  Extents tile = tileLongAlong(along);
  if (std::max(shape.k, shape[along]) >= strideLimit) return tile;
  if (shape[along] < longSide) {
    tile[along] = alignUp(shape[along], problem.granule);
    grow(problem, tile, across(along));
  } else if (shape.k <= shallowestSlab) {
    Extents flat = tile;
    flat[along] *= 2;
    flat[across(along)] /= 2;
    if (savesRound(problem, tile, flat)) return flat;
  }
  balance(problem, tile, across(along), leastSide);
  return tile;
}

/// K is contiguous in both inputs, so only balance matters.
Extents tileContiguousAlongK(const Problem& problem) {
  constexpr Size leastSide = 64;
  const Extents& shape = problem.shape;
  if (shape.k >= strideLimit) return tilePastStrideLimit(shape);
  const Axis longAxis = preferredLongAxis(shape);
  Extents tile = tileLongAlong(longAxis);
  const auto balanceBoth = [&](Axis first) {
    balance(problem, tile, first, leastSide);
    balance(problem, tile, across(first), leastSide);
  };
  balanceBoth(longAxis);
  const Axis longer = shape.m < shape.n ? Axis::n : Axis::m;
  grow(problem, tile, longer);
  balanceBoth(across(longer));
  return tile;
}

/// M is contiguous in A and N in B, so the sides are only ever halved, to stay aligned.
Extents tileContiguousAlongBoth(const Problem& problem) {
  const Extents& shape = problem.shape;
  if (std::max(shape.m, shape.n) >= strideLimit) return tilePastStrideLimit(shape);
  Extents tile = tileLongAlong(preferredLongAxis(shape));
  trim(problem, tile);
  const auto halve = [&](Size& side) {
    if (side > problem.granule) side = alignDown(side / 2, problem.granule);
  };
  const Size tasks = problem.tasks(tile);
  if (tasks <= problem.cores / 4) {
    halve(tile.m);
    halve(tile.n);
  } else if (tasks <= problem.cores / 2) {
    halve(tile.m > tile.n ? tile.m : tile.n);
  }
  return tile;
}

Extents tileForLayouts(const Problem& problem) {
  const auto [a, b] = problem.columnMajor;
  if (a != b) return a ? tileContiguousAlongBoth(problem) : tileContiguousAlongK(problem);
  if (a && isOutputBound(problem.shape)) return tileLongAlong(Axis::n);
  return tileContiguousAlong(problem, a ? Axis::m : Axis::n);
}

/// The vendor does not look at k here.
Size deepestSlabThatFits(const Problem& problem, Extents tile) {
  for (tile.k = deepestSlab; tile.k >= shallowestSlab; tile.k /= 2) {
    if (fits(problem, tile)) return tile.k;
  }
  return usualSlab;
}

void explain(const Problem& problem, const Extents& tile, Reasons reasons) {
  const Axis inA = problem.rowAxis(Side::a);
  const Axis inB = problem.rowAxis(Side::b);
  const Size longestRow = std::max(problem.shape[inA], problem.shape[inB]);
  const Size tasks = problem.tasks(tile);
  if (longestRow >= strideLimit) {
    reasons.add("m1 n1", "catlass.tile-stride-limit", tile.m, tile.n, longestRow, strideLimit);
  } else {
    reasons.add("m1 n1", "catlass.tile", tile.m, tile.n, inA, inB, tasks,
                ceilDiv(tasks, problem.cores), problem.cores);
  }
  reasons.add("k1", fits(problem, tile) ? "catlass.slab" : "catlass.slab-fallback", tile.k,
              Bytes{(tile.m + tile.n) * l1BytesPerLine(tile.k)}, Bytes{problem.buffers.l1Bytes});
}

}  // namespace

Extents firstTile(const Problem& problem, Reasons reasons) {
  Extents tile = tileForLayouts(problem);
  tile.k = deepestSlabThatFits(problem, tile);
  if (reasons.wanted()) explain(problem, tile, reasons);
  return tile;
}

}  // namespace cubetile::catlass
