// Making a schedule, whose cost should not depend on the problem's size, and unrolling one.
#include <benchmark/benchmark.h>

#include "schedule/expand.hpp"

namespace cubetile::schedule {
namespace {

Request cubed(Size extent) {
  const Operand input{Dtype::fp16};
  return {*findChip("910b1"), extent, extent, extent, input, input, {Dtype::fp16}};
}

/// Six by four blocks, with the vendor's recommended tile.
CubeTiling libraryTiling(Size extent) {
  CubeTiling tiling{24,     extent, extent, extent, extent, ceilDiv(extent, 6), ceilDiv(extent, 4),
                    extent, 128,    256,    64};
  tiling.stepM = tiling.stepN = tiling.dbL0C = 1;
  tiling.depthA1 = 2 * (tiling.stepKa = 8);
  tiling.depthB1 = 2 * (tiling.stepKb = 4);
  return tiling;
}

void lower(benchmark::State& state, const Tiling& tiling) {
  const Request request = cubed(state.range());
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(trafficOf(*scheduleOf(*planOf(request, tiling))));
  }
}

void lowerLibraryKernel(benchmark::State& state) { lower(state, libraryTiling(state.range())); }
BENCHMARK(lowerLibraryKernel)->Arg(500)->Arg(4097)->Arg(65536)->Unit(benchmark::kMicrosecond);

void lowerCatlassKernel(benchmark::State& state) {
  lower(state, TileShapes{.l1 = {128, 256, 256}, .l0 = {128, 256, 64}, .swizzle = {3, 0}});
}
BENCHMARK(lowerCatlassKernel)->Arg(500)->Arg(4097)->Arg(65536)->Unit(benchmark::kMicrosecond);

void expandOneCore(benchmark::State& state) {
  const Schedule schedule =
      *scheduleOf(*planOf(cubed(state.range()), libraryTiling(state.range())));
  Size events = 0;
  for ([[maybe_unused]] auto pass : state) {
    expand(schedule, 0, [&](const Event&) { return ++events > 0; });
  }
  state.SetItemsProcessed(events);
}
BENCHMARK(expandOneCore)->Arg(4097)->Arg(16384)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace cubetile::schedule
