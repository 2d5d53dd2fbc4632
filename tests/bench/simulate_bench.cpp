#include <benchmark/benchmark.h>

#include <cubetile/verbs/simulate.hpp>
#include <cubetile/verbs/timeline.hpp>

#include "support/data.hpp"
#include "timing/estimate.hpp"
#include "timing/simulation.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

/// Reports the time for each layer of workloads.jsonl, after `prepare` has been applied to it.
template <class Prepare, class Work>
void overLayers(benchmark::State& state, Prepare prepare, Work work) {
  std::vector<decltype(prepare(Case{}))> layers;
  for (const Request& request : test::workloads()) layers.push_back(prepare(Case{request}));
  while (state.KeepRunningBatch(std::ssize(layers))) {
    for (const auto& layer : layers) benchmark::DoNotOptimize(work(layer));
  }
}

Plan vendorPlan(const Case& input) {
  return planOf(resolve(input, IfNoneIsValid::takeTheVendors), {});
}

void simulateLayer(benchmark::State& state) {
  overLayers(
      state, [](const Case& input) { return input; },
      [](const Case& input) { return simulate(input).us; });
}

void playLayer(benchmark::State& state) {
  overLayers(
      state, [](const Case& input) { return schedule::scheduleOf(vendorPlan(input)).value(); },
      [](const schedule::Schedule& schedule) {
        return timing::simulate(schedule, {},
                                timing::parametersOf(schedule.plan.request.chip.family))
            ->us;
      });
}

void estimateLayer(benchmark::State& state) {
  overLayers(state, vendorPlan, [](const Plan& plan) {
    return timing::estimateUs(plan, {}, timing::parametersOf(plan.request.chip.family));
  });
}

Case cubed(Size side) {
  Case input = test::caseOf(R"({"chip":"910b1","m":1,"n":1,"k":1,"a":{"dtype":"fp16"},
                                "b":{"dtype":"fp16"},"c":{"dtype":"fp16"}})");
  input.request.m = input.request.n = input.request.k = side;
  return input;
}

void simulateCubed(benchmark::State& state) {
  const Case input = cubed(state.range());
  while (state.KeepRunning()) benchmark::DoNotOptimize(simulate(input).us);
}

/// 20 us from the middle of the run.
void timelineWindow(benchmark::State& state) {
  const Case input = cubed(state.range());
  const double middle = simulate(input).coreMaxUs / 2;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(timeline(input, {.fromUs = middle, .toUs = middle + 20}).coreMaxUs);
  }
}

BENCHMARK(simulateLayer)->Unit(benchmark::kMicrosecond);
BENCHMARK(playLayer)->Unit(benchmark::kMicrosecond);
BENCHMARK(estimateLayer)->Unit(benchmark::kMicrosecond);
BENCHMARK(simulateCubed)->Arg(256)->Arg(1024)->Arg(8192)->Arg(65536)->Unit(benchmark::kMicrosecond);
BENCHMARK(timelineWindow)->Arg(1024)->Arg(8192)->Arg(65536)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace cubetile
