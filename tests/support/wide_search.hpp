// What a search with hundreds of times the effort finds: the search itself with a wide beam, and
// then random walks from its best few, which know nothing of its moves.
#pragma once

#include <algorithm>
#include <random>

#include "search/shortlist.hpp"

namespace cubetile::test {

/// Changes a few fields of a tiling at random. The result is often invalid.
class Mutator {
public:
  explicit Mutator(const searching::Brief& brief) : brief_(brief), shape_(brief.request.shape()) {}

  CubeTiling operator()(CubeTiling tiling) {
    const auto tilesOf = [&](Side side) {
      return tiling.*outerStepField[side] * tiling.*kStepField[side];
    };
    PerSide<Size> buffers = perSide(
        [&](Side side) { return std::max<Size>(tiling.*depthField[side] / tilesOf(side), 1); });
    for (Size changes = 1 + below(4); changes > 0; --changes) change(tiling, buffers);
    for (const Side side : bothSides) tiling.*depthField[side] = buffers[side] * tilesOf(side);
    const Extents grid = ceilDiv(shape_, tiling.block());
    tiling.usedCoreNum = std::min(grid.m * grid.n * grid.k, brief_.cores);
    return tiling;
  }

  TileShapes operator()(TileShapes shapes) {
    shapes.blockDim = std::nullopt;
    for (Size changes = 1 + below(3); changes > 0; --changes) {
      const Axis axis = outerAxis(anySide());
      switch (below(5)) {
        case 0: shapes.l0[axis] = shapes.l1[axis] = anyTile(shape_[axis]); break;
        case 1: shapes.l1.k = anyDepth() << below(3); break;
        case 2: shapes.l0.k = anyDepth(); break;
        case 3: shapes.swizzle = {1 + below(8), below(2)}; break;
        default:
          if (brief_.request.isMx()) shapes.scaleL1K = shapes.l1.k << below(6);
      }
    }
    return shapes;
  }

private:
  Size below(Size count) { return static_cast<Size>(dice_()) % count; }
  Side anySide() { return below(2) == 0 ? Side::a : Side::b; }
  Size anyTile(Size extent) { return 16 * (1 + below(std::min<Size>(32, ceilDiv(extent, 16)))); }
  Size anyDepth() { return below(2) == 0 ? 16 << below(7) : 16 * (1 + below(16)); }

  Size anyBlock(Axis axis, Size parts) {
    const Size unit = std::max(Size{1} << below(9), brief_.blockUnit[axis]);
    return std::min(shape_[axis], roundUp(ceilDiv(shape_[axis], parts), unit));
  }

  void change(CubeTiling& tiling, PerSide<Size>& buffers) {
    const Side side = anySide();
    const Axis axis = outerAxis(side);
    const Axis across = outerAxis(other(side));
    const Size parts = 1 + below(brief_.cores);
    switch (below(12)) {
      case 0:
        tiling.*blockField(across) = anyBlock(across, brief_.cores / parts);
        tiling.*blockField(axis) = anyBlock(axis, parts);
        break;
      case 1:
        tiling.*blockField(axis) = anyBlock(axis, ceilDiv(shape_[axis], tiling.block()[axis]));
        break;
      case 2:
      case 3: tiling.*baseField(axis) = anyTile(tiling.block()[axis]); break;
      case 4: tiling.baseK = anyDepth(); break;
      case 5:
        tiling.*kStepField[side] = below(3) == 0 ? ceilDiv(shape_.k, tiling.baseK) : 1 + below(12);
        break;
      case 6: tiling.stepKa = tiling.stepKb = 1 + below(8); break;
      case 7: tiling.*outerStepField[side] = 1 + below(4); break;
      case 8: buffers[side] = 1 + below(2); break;
      case 9: tiling.dbL0A = tiling.dbL0B = 1 + below(2); break;
      case 10:
        if (brief_.request.isMx())
          tiling.mxTypePara = MxFactors{{1 << below(6), 1 << below(6)}}.pack();
        break;
      default: tiling.iterateOrder = below(2); tiling.dbL0C = 1 + below(2);
    }
  }

  const searching::Brief& brief_;
  Extents shape_;
  std::mt19937 dice_{1};
};

struct TimedTiling {
  Tiling tiling;
  double us = 0;
};

/// A walk may step to a slower tiling, by a share that falls to nothing as it goes on.
inline TimedTiling widelySearched(const Case& input, int stepsPerWalk) {
  constexpr searching::Effort wide{.beam = 60, .climbs = 6, .finalists = 200, .work = 3'000'000};
  constexpr double firstSlack = 0.02;
  constexpr double hopelessEstimate = 1.25;
  const searching::Brief brief(input);
  const SearchResult starts = searching::shortlist(brief, 3, wide);
  TimedTiling best{starts.ranked[0].tiling, starts.ranked[0].us};
  Mutator mutated(brief);
  searching::Pool pool(brief);
  for (const RankedTiling& start : starts.ranked) {
    TimedTiling here{start.tiling, start.us};
    for (int left = stepsPerWalk; left > 0; --left) {
      searching::Candidate* next = pool.offer(
          std::visit([&](const auto& form) { return Tiling{mutated(form)}; }, here.tiling));
      if (next == nullptr || next->estimateUs > hopelessEstimate * here.us) continue;
      pool.play(*next);
      const double slack = firstSlack * left / stepsPerWalk;
      if (next->us == 0 || next->us > here.us * (1 + slack)) continue;
      here = {next->tiling, next->us};
      if (here.us < best.us) best = here;
    }
  }
  return best;
}

}  // namespace cubetile::test
