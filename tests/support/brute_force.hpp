// Every `TCubeTiling` of a small problem that the stock kernel can run, simulated.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/validity.hpp>

#include "timing/simulation.hpp"

namespace cubetile::test {

class BruteForce {
public:
  explicit BruteForce(const Request& request)
      : request_(request), tiling_(std::get<CubeTiling>(completed(request, {}).tiling)) {
    tiling_.singleCoreK = request.k;
    for (const Size rows : blockLengths(request.m)) {
      for (const Size columns : blockLengths(request.n)) {
        tiling_.singleCoreM = rows;
        tiling_.singleCoreN = columns;
        tiling_.usedCoreNum = ceilDiv(request.m, rows) * ceilDiv(request.n, columns);
        if (tiling_.usedCoreNum <= cores()) tryTiles();
      }
    }
  }

  double leastUs() const { return leastUs_; }

private:
  Size cores() const { return request_.options.cores.value_or(request_.chip.cores); }

  /// Whole fractals, and the even shares.
  std::vector<Size> blockLengths(Size extent) const {
    std::vector<Size> lengths;
    for (Size length = ceilDiv(extent, cores()); length <= extent; ++length) {
      if (length % fractalRows == 0 || length == ceilDiv(extent, ceilDiv(extent, length)))
        lengths.push_back(length);
    }
    return lengths;
  }

  void tryTiles() {
    const Extents most = ceilDiv(tiling_.block(), {fractalRows, fractalRows, fractalRows});
    for (Size index = 0; index < most.m * most.n * most.k; ++index) {
      tiling_.baseM = fractalRows * (1 + index % most.m);
      tiling_.baseN = fractalRows * (1 + index / most.m % most.n);
      tiling_.baseK = fractalRows * (1 + index / most.m / most.n);
      tryChunks();
    }
  }

  void tryChunks() {
    const Extents tiles = ceilDiv(tiling_.block(), tiling_.base());
    // Beyond full K, a longer chunk is a larger step along M or N.
    const auto setChunk = [&](Side side, Size length) {
      tiling_.*kStepField[side] = std::min(length, tiles.k);
      tiling_.*outerStepField[side] = std::max<Size>(length - tiles.k + 1, 1);
    };
    for (Size a = 1; a < tiles.k + tiles.m; ++a) {
      for (Size b = 1; b < tiles.k + tiles.n; ++b) {
        setChunk(Side::a, a);
        setChunk(Side::b, b);
        tryBuffers();
      }
    }
  }

  /// Two buffers everywhere, which small problems have room for, in both orders.
  void tryBuffers() {
    constexpr RuleId chunkCounts = ruleNamed("k-chunk-count");
    tiling_.depthA1 = 2 * tiling_.stepM * tiling_.stepKa;
    tiling_.depthB1 = 2 * tiling_.stepN * tiling_.stepKb;
    tiling_.dbL0A = tiling_.dbL0B = tiling_.dbL0C = 2;
    if (!isValid(request_, tiling_) || breaks(chunkCounts, request_, tiling_)) return;
    for (const Size order : {0, 1}) {
      tiling_.iterateOrder = order;
      const auto schedule = schedule::scheduleOf(*planOf(request_, tiling_));
      leastUs_ = std::min(leastUs_,
                          simulate(*schedule, {}, timing::parametersOf(request_.chip.family))->us);
    }
  }

  const Request& request_;
  CubeTiling tiling_;
  double leastUs_ = HUGE_VAL;
};

inline double leastPossibleUs(const Request& request) { return BruteForce(request).leastUs(); }

}  // namespace cubetile::test
