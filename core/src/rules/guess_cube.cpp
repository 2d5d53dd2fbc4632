#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include <cubetile/model/divisors.hpp>
#include <cubetile/rules/table/capacity.hpp>
#include <cubetile/rules/table/variants.hpp>
#include <cubetile/rules/table/warnings.hpp>

#include "rules/guess.hpp"

namespace cubetile::rules {
namespace {

using T = CubeTiling;

/// What each stage knows. A stage writes through `assume`, so it cannot change a given field.
struct Guess {
  const Request& request;
  CubeTiling open{};  ///< 1 in each field that may be assumed

  bool isOpen(CubeField field) const { return open.*field != 0; }

  void assume(CubeTiling& tiling, CubeField field, Size value) const {
    if (isOpen(field)) tiling.*field = std::min(value, limits::largestField);
  }

  CubeTiling with(CubeTiling tiling, CubeField field, Size value) const {
    assume(tiling, field, value);
    return tiling;
  }
};

bool fitsL0(const Request& request, const CubeTiling& tiling) {
  return fitsL0Inputs(request, tiling) && l0cCapacity(request, tiling, {}) &&
         biasTableCapacity(request, tiling, {}) && shareModeHalf(request, tiling, {});
}

bool fitsL1(const Request& request, const CubeTiling& tiling) {
  return l1Capacity(request, tiling, {});
}

Size halved(Size extent, Size unit) { return std::max(roundUp(extent / 2, unit), unit); }

/// The one step that, times `otherStep`, makes `depth` two chunks, or failing that one.
Size stepForDepth(Size depth, Size otherStep) {
  return std::max<Size>(depth / (depth % (2 * otherStep) == 0 ? 2 * otherStep : otherStep), 1);
}

Size outerStepOf(const Guess& guess, const CubeTiling& tiling, Side side) {
  const Request& request = guess.request;
  if (!isMdl(request)) return 1;
  if (!guess.isOpen(depthField[side]) && !guess.isOpen(kStepField[side])) {
    return stepForDepth(tiling.*depthField[side], tiling.*kStepField[side]);
  }
  const bool pairs = isScheduled(request, ScheduleType::outer) && !request.isMx();
  if (!pairs || side != pairedSide(tiling)) return 1;
  const Size depth = tiling.*depthField[side];
  return guess.isOpen(depthField[side]) || depth % 2 == 0 ? 2 : depth;
}

bool needsFullK(const Guess& guess, const CubeTiling& tiling, Side side) {
  const auto preload = guess.request.options.preload;
  const Size outerStep = guess.isOpen(outerStepField[side]) ? outerStepOf(guess, tiling, side)
                                                            : tiling.*outerStepField[side];
  return isMdl(guess.request) && (outerStep > 1 || (preload && preloadedSide(*preload) == side));
}

/// The most tiles that the kernel and the given steps allow a block along an axis.
Size mostTiles(const Guess& guess, const CubeTiling& tiling, Axis axis) {
  const Request& request = guess.request;
  if (isScheduled(request, ScheduleType::nbuffer33) && axis != Axis::n) return nBufferTiles;
  Size most = limits::largestField;
  if (axis != Axis::k) return most;
  if (isScheduled(request, ScheduleType::outer) && isMdl(request)) return 1;
  for (const Side side : bothSides) {
    if (!needsFullK(guess, tiling, side)) continue;
    if (!guess.isOpen(kStepField[side])) {
      most = std::min(most, tiling.*kStepField[side]);
    } else if (!guess.isOpen(depthField[side])) {
      most = std::clamp<Size>(tiling.*depthField[side] / tiling.*outerStepField[side], 1, most);
    }
  }
  return most;
}

bool mayCut(const Guess& guess, Axis axis) {
  const Request& request = guess.request;
  return guess.isOpen(blockField(axis)) &&
         (axis != Axis::k || (request.options.splitK && isInGm(request.c)));
}

/// The smallest base extent with which the kernel can still cover its block.
Size leastBase(const Guess& guess, const CubeTiling& tiling, Axis axis) {
  const Size unit = unitOfBase(guess.request, axis);
  if (mayCut(guess, axis)) return unit;
  return roundUp(ceilDiv(tiling.block()[axis], mostTiles(guess, tiling, axis)), unit);
}

/// Every open field in range, with one block for the whole problem.
CubeTiling withPlainFields(const Guess& guess, CubeTiling tiling) {
  const Request& request = guess.request;
  for (const FieldRange& range : sizeRanges) guess.assume(tiling, range.field, range.least);
  for (const FieldRange& range : switchRanges) guess.assume(tiling, range.field, range.least);
  for (const auto& [field, axis] : arrayExtents) guess.assume(tiling, field, request.shape()[axis]);
  for (const Axis axis : allAxes) guess.assume(tiling, blockField(axis), request.shape()[axis]);
  if (!mxKEven(request, tiling, {})) {
    guess.assume(tiling, &T::singleCoreK, roundUp(request.k, mxPairElements));
  }
  guess.assume(tiling, &T::isBias, request.bias ? 1 : 0);
  // An outer product takes B's tiles in pairs, or in the other order A's.
  const auto isGivenOne = [&](CubeField field) {
    return !guess.isOpen(field) && tiling.*field == 1;
  };
  if (isScheduled(request, ScheduleType::outer) &&
      (isGivenOne(&T::stepN) || isGivenOne(&T::depthB1))) {
    guess.assume(tiling, &T::iterateOrder, 1);
  }
  guess.assume(tiling, &T::dbL0C, 1);
  guess.assume(tiling, &T::mxTypePara, request.isMx() ? MxFactors{}.pack() : 0);
  return tiling;
}

CubeTiling cutInto(const Guess& guess, const CubeTiling& tiling, Axis axis, Size pieces) {
  const Size whole = guess.request.shape()[axis];
  const Size piece = roundUp(ceilDiv(whole, std::max<Size>(pieces, 1)),
                             std::max(fractalExtent(guess.request, axis),
                                      axis == Axis::k ? c0Of(guess.request, Side::b) : 1));
  return piece < whole ? guess.with(tiling, blockField(axis), piece) : tiling;
}

/// The smallest blocks, then the squarest, that need no more cores than there are.
CubeTiling withBlocks(const Guess& guess, const CubeTiling& uncut) {
  const Request& request = guess.request;
  const Size cores = guess.isOpen(&T::usedCoreNum)
                         ? coresOnOffer(request)
                         : std::min(uncut.usedCoreNum, mostCoresOf(request.chip));
  const Extents given = blockGrid(request, uncut);
  const Size perSlice = cores / given.k;
  const auto cost = [&](const CubeTiling& tiling) {
    const Extents block = largestBlock(request, tiling);
    return std::array{std::max(blockCount(request, tiling), cores), block.m * block.n,
                      block.m + block.n};
  };
  CubeTiling best = cutInto(guess, uncut, Axis::m, perSlice / given.n);
  // Of the row counts that leave room for the same number of columns, only the largest matters.
  for (Size rows = 1; rows <= perSlice; ++rows) {
    rows = perSlice / (perSlice / rows);
    CubeTiling cut = cutInto(guess, uncut, Axis::m, rows);
    cut = cutInto(guess, cut, Axis::n, perSlice / blockGrid(request, cut).m);
    if (cost(cut) < cost(best)) best = cut;
  }
  // Cores that were given, and that C alone does not occupy, show that K is split.
  if (guess.isOpen(&T::usedCoreNum) || !mayCut(guess, Axis::k)) return best;
  return cutInto(guess, best, Axis::k, cores / blockCount(request, best));
}

/// The usual tile, halved along its longer side until it fits, and then as deep as fits.
CubeTiling withTile(const Guess& guess, CubeTiling tiling, Size halves) {
  const Request& request = guess.request;
  const Extents block = largestBlock(request, tiling);
  for (const Side side : bothSides) {
    const Axis axis = outerAxis(side);
    const Size usual = std::min(usualTileExtent(request, axis), roundUp(block[axis], fractalRows));
    guess.assume(tiling, baseField(axis), std::max(usual, leastBase(guess, tiling, axis)));
    guess.assume(tiling, l0BuffersField[side], halves);
  }
  guess.assume(tiling, &T::baseK, leastBase(guess, tiling, Axis::k));
  const auto slack = [&](Axis axis) {
    return guess.isOpen(baseField(axis)) ? tiling.base()[axis] - leastBase(guess, tiling, axis) : 0;
  };
  while (!fitsL0(request, tiling) && slack(Axis::m) + slack(Axis::n) > 0) {
    const Axis axis = slack(Axis::m) > slack(Axis::n) ? Axis::m : Axis::n;
    tiling.*baseField(axis) =
        std::max(halved(tiling.base()[axis], fractalRows), leastBase(guess, tiling, axis));
  }
  const Size unit = fractalExtent(request, Axis::k);
  const Size deepest = largestThatFits(
      unit, std::min(roundUp(block.k, unit), largestMultiplyExtent),
      [&](Size depth) { return fitsL0(request, guess.with(tiling, &T::baseK, depth)); });
  return guess.with(tiling, &T::baseK, std::max(deepest, tiling.baseK));
}

/// The K step that the kernel or a given depth dictates, if one does.
std::optional<Size> forcedKStep(const Guess& guess, const CubeTiling& tiling, Side side) {
  const Request& request = guess.request;
  if (!guess.isOpen(kStepField[side])) return tiling.*kStepField[side];
  if (isScheduled(request, ScheduleType::nbuffer33)) {
    return ceilDiv(tiling.singleCoreK, tiling.baseK);
  }
  const Size outerStep = tiling.*outerStepField[side];
  const bool holdsK = needsFullK(guess, tiling, side);
  const Size least = holdsK ? tileCount(request, tiling, Axis::k) : 1;
  if (guess.isOpen(depthField[side])) return holdsK ? std::optional(least) : std::nullopt;
  const Size step = stepForDepth(tiling.*depthField[side], outerStep);
  return step >= least ? step : std::max(tiling.*depthField[side] / outerStep, step);
}

/// Chunks of `kSteps` tiles where that is free, in `buffers` buffers where that is.
CubeTiling withChunks(const Guess& guess, CubeTiling tiling, PerSide<Size> kSteps,
                      PerSide<Size> buffers) {
  for (const Axis axis : {Axis::m, Axis::k}) {
    const Size most = tiling.base()[axis] * mostTiles(guess, tiling, axis);
    if (mayCut(guess, axis) && tiling.block()[axis] > most) tiling.*blockField(axis) = most;
  }
  for (const Side side : bothSides) {
    guess.assume(tiling, outerStepField[side], outerStepOf(guess, tiling, side));
    guess.assume(tiling, kStepField[side], forcedKStep(guess, tiling, side).value_or(kSteps[side]));
    guess.assume(tiling, depthField[side], buffers[side] * footprint::chunkTiles(tiling, side));
  }
  return tiling;
}

/// Halves whichever tile or block extent saves the most, until the least chunks fit L1.
CubeTiling shrunkForL1(const Guess& guess, CubeTiling tiling) {
  const Request& request = guess.request;
  const auto leastBytes = [&](const CubeTiling& candidate) {
    return footprintOf(request, withChunks(guess, candidate, {1, 1}, {1, 1})).l1Bytes();
  };
  while (leastBytes(tiling) > request.chip.buffers.l1Bytes) {
    CubeTiling best = tiling;
    const auto consider = [&](CubeField field, Size unit, Size least) {
      const CubeTiling smaller =
          guess.with(tiling, field, std::max(halved(tiling.*field, unit), least));
      if (leastBytes(smaller) < leastBytes(best)) best = smaller;
    };
    for (const Axis axis : allAxes) {
      const Size unit = fractalExtent(request, axis);
      consider(baseField(axis), unitOfBase(request, axis), leastBase(guess, tiling, axis));
      if (mayCut(guess, axis)) consider(blockField(axis), unit, unit);
    }
    if (best == tiling) break;
    tiling = best;
  }
  return tiling;
}

/// Two buffers each if they fit. An input that is held for all of K gives its second up first.
PerSide<Size> buffersThatFit(const Guess& guess, const CubeTiling& tiling) {
  const Request& request = guess.request;
  const auto shallow = [&](PerSide<Size> buffers) {
    return withChunks(guess, tiling, {1, 1}, buffers);
  };
  const bool holdsA = holdsFullK(request, shallow({1, 1}), Side::a);
  const PerSide<Size> singleA{1, 2};
  const PerSide<Size> singleB{2, 1};
  for (const PerSide<Size> buffers :
       {PerSide<Size>{2, 2}, holdsA ? singleA : singleB, holdsA ? singleB : singleA}) {
    if (fitsL1(request, shallow(buffers))) return buffers;
  }
  return {1, 1};
}

/// The deepest steps that the inputs can share; then either goes deeper if the steps still nest.
/// Starting from a power of two instead keeps rows aligned, and wins if it fills as much of L1.
CubeTiling withDeepestChunks(const Guess& guess, const CubeTiling& tiling) {
  const Request& request = guess.request;
  const PerSide<Size> buffers = buffersThatFit(guess, tiling);
  const auto chunked = [&](PerSide<Size> steps) {
    return withChunks(guess, tiling, steps, buffers);
  };
  const Size kTiles = tileCount(request, chunked({1, 1}), Axis::k);
  const auto deepenedFrom = [&](Size shared) {
    PerSide<Size> steps{shared, shared};
    for (const Side side : bothSides) {
      const auto changed = [&](Size step) {
        PerSide<Size> result = steps;
        result[side] = step;
        return result;
      };
      const CubeTiling current = chunked(steps);
      const Size deepest = largestThatFits(
          1, kTiles, [&](Size step) { return fitsL1(request, chunked(changed(step))); });
      const auto deeper = changed(nestedStep(deepest, current.*kStepField[other(side)], kTiles));
      const bool keepsCounts =
          kChunkCount(request, chunked(deeper), {}) || !kChunkCount(request, current, {});
      if (keepsCounts || !stepKNesting(request, current, {})) steps = deeper;
    }
    return chunked(steps);
  };
  const Size shared =
      largestThatFits(1, kTiles, [&](Size step) { return fitsL1(request, chunked({step, step})); });
  const auto aligned = static_cast<Size>(std::bit_floor(static_cast<std::uint64_t>(shared)));
  if (aligned == shared || shared == kTiles) return deepenedFrom(shared);
  return std::ranges::max(
      deepenedFrom(aligned), deepenedFrom(shared), {},
      [&](const CubeTiling& each) { return footprintOf(request, each).l1Bytes(); });
}

/// The 310P stages one tile of any of the three matrices at a time.
Size stagingBytes(const Request& request, const CubeTiling& tiling) {
  if (!isOn(request, Family::ascend310p)) return 0;
  const Footprint used = footprintOf(request, tiling);
  return std::max({used.l0Inputs.a.bytesEach, used.l0Inputs.b.bytesEach, used.l0c.bytesEach});
}

}  // namespace

Size nestedStep(Size most, Size otherStep, Size kTiles) {
  if (std::max(most, otherStep) >= kTiles) return most;
  return most >= otherStep ? roundDown(most, otherStep) : largestDivisor(otherStep, most);
}

CubeFields fieldsOutOfRange(const CubeTiling& tiling) {
  CubeFields fields;
  const auto collect = [&](const FieldRange& range) {
    if (!range.admits(tiling)) fields.push_back(range.field);
  };
  std::ranges::for_each(sizeRanges, collect);
  std::ranges::for_each(switchRanges, collect);
  return fields;
}

CubeTiling guessed(const Request& request, const CubeTiling& tiling, const CubeFields& open) {
  Guess guess{request};
  for (const CubeField field : open) guess.open.*field = 1;
  const CubeTiling blocks = withBlocks(guess, withPlainFields(guess, tiling));
  CubeTiling result = withTile(guess, blocks, 2);
  if (!fitsL0Inputs(request, result)) result = withTile(guess, blocks, 1);
  result = withDeepestChunks(guess, shrunkForL1(guess, result));
  const CubeTiling twoAccumulators = guess.with(result, &T::dbL0C, 2);
  if (l0cCapacity(request, twoAccumulators, {})) result = twoAccumulators;
  guess.assume(result, &T::transLength, stagingBytes(request, result));
  return guess.with(result, &T::usedCoreNum,
                    std::min(blockCount(request, result), coresOnOffer(request)));
}

}  // namespace cubetile::rules
