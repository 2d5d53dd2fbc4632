// The time that one search takes.
#include <benchmark/benchmark.h>

#include <cubetile/verbs/landscape.hpp>
#include <cubetile/verbs/search.hpp>

#include "support/data.hpp"

namespace cubetile {
namespace {

/// Each iteration is one layer; a refusal counts as an answer.
template <class Change>
void searchWorkloads(benchmark::State& state, Change change) {
  std::vector<Request> requests = test::workloads();
  for (Request& request : requests) change(request);
  while (state.KeepRunningBatch(std::ssize(requests))) {
    for (const Request& request : requests) {
      try {
        benchmark::DoNotOptimize(search({request}));
      } catch (const Error& refusal) {
        benchmark::DoNotOptimize(refusal);
      }
    }
  }
}

void searchLayer(benchmark::State& state) {
  searchWorkloads(state, [](Request&) {});
}
BENCHMARK(searchLayer)->Unit(benchmark::kMillisecond);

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

}  // namespace
}  // namespace cubetile
