// How good the search's answers are. Each benchmark runs once and reports its figures as counters.
// The references share only the rules and the timing model with the search.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include <cubetile/verbs/search.hpp>

#include "support/brute_force.hpp"
#include "support/measured.hpp"
#include "support/wide_search.hpp"

namespace cubetile {
namespace {

class Figures {
public:
  void add(double value) { values_.push_back(value); }

  void report(benchmark::State& state) {
    std::ranges::sort(values_);
    const auto count = static_cast<double>(values_.size());
    double logs = 0;
    for (const double value : values_) logs += std::log(value);
    state.counters = {{"cases", count},
                      {"geomean", std::exp(logs / count)},
                      {"median", values_[values_.size() / 2]},
                      {"p90", values_[values_.size() * 9 / 10]},
                      {"most", values_.back()}};
  }

private:
  std::vector<double> values_;
};

bool isAny(const SearchResult& /*result*/) { return true; }

bool hasVendorOfItsForm(const SearchResult& result) {
  return result.vendor && result.vendor->tiling.index() == result.ranked[0].tiling.index();
}

/// Calls `measure(case, result)` for each workload that has a tiling, and whose result counts.
template <class Measure>
void overWorkloads(benchmark::State& state, bool (*counts)(const SearchResult&), Measure measure) {
  Figures figures;
  for ([[maybe_unused]] auto pass : state) {
    for (Request request : test::workloads()) {
      request.options.form = static_cast<TilingForm>(state.range());
      try {
        const SearchResult result = search({request});
        if (counts(result)) figures.add(measure(Case{request}, result));
      } catch (const Error&) {
        continue;
      }
    }
  }
  figures.report(state);
}

void speedupOverVendor(benchmark::State& state) {
  overWorkloads(state, hasVendorOfItsForm,
                [](const Case&, const SearchResult& result) { return *result.ranked[0].speedup; });
}
BENCHMARK(speedupOverVendor)->ArgName("catlass")->Arg(0)->Arg(1)->Iterations(1);

void timeOverWideSearch(benchmark::State& state) {
  overWorkloads(state, isAny, [](const Case& input, const SearchResult& result) {
    return std::max(result.ranked[0].us / test::widelySearched(input, 6000).us, 1.0);
  });
}
BENCHMARK(timeOverWideSearch)->ArgName("catlass")->Arg(0)->Arg(1)->Iterations(1);

void timeOverBruteForce(benchmark::State& state) {
  Figures figures;
  for ([[maybe_unused]] auto pass : state) {
    std::mt19937 dice(2);
    const std::vector<Request> workloads = test::workloads();
    for (std::size_t index = 0; index < workloads.size(); index += 10) {
      Request request = workloads[index];
      request.m = 1 + static_cast<Size>(dice() % 80);
      request.n = 1 + static_cast<Size>(dice() % 112);
      request.k = 1 + static_cast<Size>(dice() % 160);
      request.options.cores = 4;
      figures.add(std::max(search({request}).ranked[0].us / test::leastPossibleUs(request), 1.0));
    }
  }
  figures.report(state);
}
BENCHMARK(timeOverBruteForce)->Iterations(1);

/// The best time, when the kernel may do what the vendor's library does, against that library's
/// measured time. Reported as 1 + the relative error.
void errorOnLibraryMeasurements(benchmark::State& state) {
  Figures figures;
  for ([[maybe_unused]] auto pass : state) {
    for (const test::Measurement& row : test::measurements()) {
      if (row.input.tiling) continue;
      const double us = search(test::asLibrary(row.input)).ranked[0].us;
      figures.add(1 + std::abs(row.reading(us, us, us) / row.times.us - 1));
    }
  }
  figures.report(state);
}
BENCHMARK(errorOnLibraryMeasurements)->Iterations(1);

}  // namespace
}  // namespace cubetile
