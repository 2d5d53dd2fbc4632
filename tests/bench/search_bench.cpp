// The time that one search takes.
#include <algorithm>
#include <chrono>
#include <cmath>

#include <benchmark/benchmark.h>

#include <cubetile/verbs/landscape.hpp>
#include <cubetile/verbs/search.hpp>
#include <cubetile/verbs/sweep.hpp>

#include "support/data.hpp"

namespace cubetile {
namespace {

/// Each iteration is one layer; a refusal counts as an answer. `slowestMs` is the slowest layer's
/// best time.
template <class Change>
void searchWorkloads(benchmark::State& state, Change change) {
  using Clock = std::chrono::steady_clock;
  std::vector<Request> requests = test::workloads();
  for (Request& request : requests) change(request);
  std::vector<double> bestMs(requests.size(), HUGE_VAL);
  while (state.KeepRunningBatch(std::ssize(requests))) {
    for (std::size_t layer = 0; layer < requests.size(); ++layer) {
      const Clock::time_point start = Clock::now();
      try {
        benchmark::DoNotOptimize(search({requests[layer]}));
      } catch (const Error& refusal) {
        benchmark::DoNotOptimize(refusal.what());
      }
      const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
      bestMs[layer] = std::min(bestMs[layer], taken.count());
    }
  }
  state.counters["slowestMs"] = std::ranges::max(bestMs);
}

void searchLayer(benchmark::State& state) {
  searchWorkloads(state, [](Request&) {});
}
BENCHMARK(searchLayer)->MinTime(2)->Unit(benchmark::kMillisecond);

void searchLayerTenTimesLonger(benchmark::State& state) {
  searchWorkloads(state, [](Request& request) { request.m *= 10; });
}
BENCHMARK(searchLayerTenTimesLonger)->Unit(benchmark::kMillisecond);

void searchLayerWithSplitsAndLoops(benchmark::State& state) {
  searchWorkloads(
      state, [](Request& request) { request.options.splitK = request.options.blockLoop = true; });
}
BENCHMARK(searchLayerWithSplitsAndLoops)->Unit(benchmark::kMillisecond);

void searchLayerForCatlass(benchmark::State& state) {
  searchWorkloads(state, [](Request& request) { request.options.form = TilingForm::catlass; });
}
BENCHMARK(searchLayerForCatlass)->Unit(benchmark::kMillisecond);

void landscapeOfLayer(benchmark::State& state) {
  const Case input{test::workloads().at(1)};
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(landscape(input));
}
BENCHMARK(landscapeOfLayer)->Unit(benchmark::kMillisecond);

/// Every layer of a model for each M from 1 to 8192, on one thread.
void sweepModelVendorOnly(benchmark::State& state) {
  const Case input{test::workloads().at(1)};
  const SweepSettings settings{.mValues = "1..8192", .model = "llama3-8b", .vendorOnly = true};
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(sweep(input, settings));
}
BENCHMARK(sweepModelVendorOnly)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace cubetile
