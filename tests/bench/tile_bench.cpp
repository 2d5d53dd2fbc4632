// One request of tests/data/workloads.jsonl an iteration, each extent times the argument.
#include <vector>

#include <benchmark/benchmark.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/host.hpp>
#include <cubetile/verbs/check.hpp>
#include <cubetile/verbs/tile.hpp>

#include "support/cann_calls.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

// Out of line, so that callgrind can count each by name.
[[gnu::noinline]] bool tilerAndCheck(const Request& request) {
  const auto tiling = hostTiling(request);
  return tiling && isValid(request, *tiling);
}

[[gnu::noinline]] bool throughAscendC(const Request& request) {
  matmul_tiling::MultiCoreMatmulTiling tiler{platform_ascendc::PlatformAscendC(request.chip)};
  tiler.SetDim(test::cann(request.options.cores.value_or(request.chip.cores)));
  test::setTypesAndShape(tiler, request);
  tiler.SetBufferSpace(-1, -1, -1);
  optiling::TCubeTiling tiling;
  return tiler.GetTiling(tiling) == 0;
}

bool tileVerb(const Request& request) { return tile(request).tiling.has_value(); }

bool checkVerb(const Request& request) {
  const auto tiling = hostTiling(request);
  return tiling && check({.request = request, .tiling = whole(*tiling)}).valid;
}

void overWorkloads(benchmark::State& state, bool (*call)(const Request&)) {
  std::vector<Request> requests = test::workloads();
  for (Request& request : requests) {
    for (Size* extent : {&request.m, &request.n, &request.k}) *extent *= state.range(0);
    request.options.intrinsicsCheck |= state.range(0) > 1;
  }
  while (state.KeepRunningBatch(std::ssize(requests))) {
    for (const Request& request : requests) benchmark::DoNotOptimize(call(request));
  }
}
BENCHMARK_CAPTURE(overWorkloads, tilerAndCheck, tilerAndCheck)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(overWorkloads, throughAscendC, throughAscendC)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(overWorkloads, tileVerb, tileVerb)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(overWorkloads, checkVerb, checkVerb)->Arg(1)->Arg(10);

}  // namespace
}  // namespace cubetile
