// Cases for the timing tests.
#pragma once

#include <cstdint>
#include <string>

#include "io/json_writer.hpp"
#include "schedule/schedule.hpp"
#include "support/data.hpp"
#include "support/samples.hpp"
#include "verbs/resolve.hpp"

namespace cubetile::test {

/// fp16 on a 910B1, with B transposed. `rest` holds more members of the case, as JSON.
inline Case fp16Case(const Extents& shape, const std::string& rest = "") {
  Case input = caseOf(R"({"request":{"chip":"910b1","m":1,"n":1,"k":1,"a":{"dtype":"fp16"},
      "b":{"dtype":"fp16","transpose":true},"c":{"dtype":"fp16"}})" +
                      (rest.empty() ? "" : "," + rest) + "}");
  input.request.m = shape.m;
  input.request.n = shape.n;
  input.request.k = shape.k;
  return input;
}

inline schedule::Schedule scheduleFor(const Case& input) {
  const ResolvedCase resolved = resolve(input, IfNoneIsValid::takeTheVendors);
  return schedule::scheduleOf(planOf(resolved, input.features)).value();
}

/// Kernels of both forms with loops long enough to fold, whether or not their buffers would fit.
class RandomKernels {
public:
  explicit RandomKernels(std::uint32_t seed) : dice_(seed) {}

  Case next() {
    const Extents tile{16 * upTo(8), 16 * upTo(16), 16 * upTo(8)};
    Case input = fp16Case({upTo(12 * tile.m), upTo(12 * tile.n), upTo(60 * tile.k)});
    input.request.chip = *findChip(oneIn(2) ? "910b1" : "950");
    input.request.chip.cores = upTo(6);
    input.request.b.transpose = oneIn(2);
    if (oneIn(4)) input.request.bias = Bias{};
    if (oneIn(3)) input.cache.kind = CacheState::Kind::warm;
    using enum Feature;
    for (const Feature feature :
         {norm, handWritten, unitFlag, preload, shuffleK, slidingWindow, tailSplit}) {
      if (oneIn(4)) input.features.add(feature);
    }
    input.tiling = whole(oneIn(2) ? cubeTiling(input.request, tile) : tileShapes(tile));
    return input;
  }

private:
  Size upTo(Size most) { return dice_.between(1, most); }
  bool oneIn(Size odds) { return dice_.oneIn(odds); }

  Tiling cubeTiling(const Request& request, const Extents& tile) {
    CubeTiling tiling{
        request.chip.cores, request.m, request.n, request.k, request.k, tile.m * upTo(8),
        tile.n * upTo(8),   request.k, tile.m,    tile.n,    tile.k};
    const Size step = upTo(4);
    for (const Side side : bothSides) {
      tiling.*outerStepField[side] = 1;
      tiling.*kStepField[side] = oneIn(5) ? roundUp(ceilDiv(request.k, tile.k), 3 * step)
                                          : step * upTo(side == Side::a ? 3 : 1);
      tiling.*depthField[side] = tiling.*kStepField[side] * upTo(2);
      tiling.*l0BuffersField[side] = oneIn(6) ? 1 : 2;
    }
    tiling.isBias = 1;
    tiling.iterateOrder = upTo(2) - 1;
    tiling.dbL0C = upTo(2);
    return tiling;
  }

  Tiling tileShapes(const Extents& tile) {
    return TileShapes{.l1 = {tile.m, tile.n, tile.k * upTo(4)},
                      .l0 = tile,
                      .l1Buffers = upTo(3),
                      .l0Buffers = upTo(2),
                      .swizzle = {upTo(3), upTo(2) - 1}};
  }

  Dice dice_;
};

}  // namespace cubetile::test
