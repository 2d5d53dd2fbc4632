// How good the search's answers are. Each benchmark runs once and reports its figures as counters.
// The references share only the rules and the timing model with the search.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include <cubetile/verbs/search.hpp>

#include "io/read.hpp"
#include "search/shortlist.hpp"
#include "support/brute_force.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

using searching::Brief;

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

/// Calls `measure(case, result)` for each workload that has a tiling.
template <class Measure>
void overWorkloads(benchmark::State& state, Measure measure) {
  Figures figures;
  for ([[maybe_unused]] auto pass : state) {
    for (Request request : test::workloads()) {
      request.options.form = static_cast<TilingForm>(state.range());
      try {
        const SearchResult result = search({request});
        if (result.vendor) figures.add(measure(Case{request}, result));
      } catch (const Error&) {
        continue;
      }
    }
  }
  figures.report(state);
}

void speedupOverVendor(benchmark::State& state) {
  overWorkloads(state,
                [](const Case&, const SearchResult& result) { return *result.ranked[0].speedup; });
}
BENCHMARK(speedupOverVendor)->ArgName("catlass")->Arg(0)->Arg(1)->Iterations(1);

/// Changes one to three fields at random, keeping each input's buffer count or flipping it.
CubeTiling mutated(const Brief& brief, CubeTiling tiling, std::mt19937& dice) {
  const auto below = [&](Size count) { return static_cast<Size>(dice()) % count; };
  PerSide<Size> buffers = perSide([&](Side side) {
    return tiling.*depthField[side] / (tiling.*outerStepField[side] * tiling.*kStepField[side]);
  });
  const Extents shape = brief.request.shape();
  for (Size changes = 1 + below(3); changes > 0; --changes) {
    const Side side = below(2) == 0 ? Side::a : Side::b;
    const Axis axis = outerAxis(side);
    const Size count = 1 + below(brief.cores);
    const auto block = [&](Axis along, Size parts) {
      return std::min(shape[along], roundUp(ceilDiv(shape[along], parts), Size{1} << below(9)));
    };
    switch (below(9)) {
      case 0:
        tiling.*blockField(outerAxis(other(side))) =
            block(outerAxis(other(side)), brief.cores / count);
        tiling.*blockField(axis) = block(axis, count);
        break;
      case 1:
        tiling.*blockField(axis) = block(axis, ceilDiv(shape[axis], tiling.block()[axis]));
        break;
      case 2:
        tiling.*baseField(axis) =
            16 * (1 + below(std::min<Size>(32, ceilDiv(tiling.block()[axis], 16))));
        break;
      case 3: tiling.baseK = below(2) == 0 ? 16 << below(7) : 16 * (1 + below(16)); break;
      case 4:
        tiling.*kStepField[side] = below(3) == 0 ? ceilDiv(shape.k, tiling.baseK) : 1 + below(12);
        break;
      case 5: tiling.stepKa = tiling.stepKb = 1 + below(8); break;
      case 6: tiling.*outerStepField[side] = 1 + below(4); break;
      case 7: buffers[side] = 1 + below(2); break;
      default: tiling.iterateOrder = below(2); tiling.dbL0C = 1 + below(2);
    }
  }
  for (const Side side : bothSides) {
    tiling.*depthField[side] =
        buffers[side] * tiling.*outerStepField[side] * tiling.*kStepField[side];
  }
  const Extents grid = ceilDiv(shape, tiling.block());
  tiling.usedCoreNum = grid.m * grid.n;
  return tiling;
}

/// The search with about fifty times its effort, and then a random walk from the best few of that,
/// which is free to leave the search's own space.
double widelySearchedUs(const Case& input) {
  constexpr searching::Effort wide{
      .beam = 60, .climbs = 6, .finalists = 200, .polishWork = 1'000'000};
  constexpr int randomSteps = 1500;
  const Brief brief(input);
  std::mt19937 dice(1);
  searching::Pool pool(brief);
  double leastUs = HUGE_VAL;
  SearchResult result = searching::shortlist(brief, 3, wide).value();
  for (RankedTiling& entry : result.ranked) {
    for (int step = 0; step < randomSteps && brief.form() == TilingForm::cube; ++step) {
      searching::Candidate* next =
          pool.offer(mutated(brief, std::get<CubeTiling>(entry.tiling), dice));
      if (next == nullptr || next->estimateUs > 1.25 * entry.us) continue;
      pool.play(*next);
      if (next->timing->us > entry.us) continue;
      entry.tiling = next->tiling;
      entry.us = next->timing->us;
    }
    leastUs = std::min(leastUs, entry.us);
  }
  return leastUs;
}

void timeOverWideSearch(benchmark::State& state) {
  overWorkloads(state, [](const Case& input, const SearchResult& result) {
    return std::max(result.ranked[0].us / widelySearchedUs(input), 1.0);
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
  constexpr double hostTimerUs = 25;
  Figures figures;
  for ([[maybe_unused]] auto pass : state) {
    for (const Document& line : test::documents("measured.jsonl")) {
      const Node row = line.root();
      if (row.find("kind")->text() != "library") continue;
      Case input = test::caseOf(line);
      Options& options = input.request.options;
      options.splitK = options.blockLoop = options.intrinsicsCheck = true;
      input.features = {Feature::handWritten, Feature::unitFlag};
      const double us =
          search(input).ranked[0].us + (row.find("timer")->text() == "host" ? hostTimerUs : 0);
      figures.add(1 + std::abs(us / row.find("measured")->find("us")->number() - 1));
    }
  }
  figures.report(state);
}
BENCHMARK(errorOnLibraryMeasurements)->Iterations(1);

}  // namespace
}  // namespace cubetile
