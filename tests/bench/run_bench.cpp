// The tiled run, without its inputs and its reference. Each figure is the best of several runs, and
// what it is compared with takes turns with it.
#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#ifdef CUBETILE_HAS_OPENBLAS
#include <cblas.h>
#endif

#include <cubetile/verbs/run.hpp>

#include "support/data.hpp"
#include "values/device.hpp"
#include "verbs/resolve.hpp"

namespace cubetile::values {
namespace {

constexpr int extent = 1024;

/// 1024 cubed in fp16 on a 910B1, amended by assignments such as "request.b.transpose=true".
Case amended(const std::string& amendments) {
  return test::caseOf(R"({"chip":"910b1","m":1024,"n":1024,"k":1024,
                          "a":{"dtype":"fp16"},"b":{"dtype":"fp16"},"c":{"dtype":"fp16"}})",
                      amendments);
}

class Problem {
public:
  explicit Problem(const Case& input)
      : schedule_(schedule::scheduleOf(planOf(resolve(input), input.features)).value()),
        inputs_(schedule_.plan, {}) {}

  void run(Size threads) const {
    AlignedBytes c;
    execute(schedule_, inputs_, {threads}, c.first(inputs_.shapes[Array::c]->bytes()));
  }

  /// Those of whole fractals, as the cube does them.
  double multiplyAdds() const {
    return static_cast<double>(trafficOf(schedule_).fractalProducts * fractalRows * fractalRows *
                               fractalColumns(schedule_.plan.request.a.dtype));
  }

private:
  schedule::Schedule schedule_;
  Inputs inputs_;
};

struct Speeds {
  double own = 0;
  double peer = 0;
};

/// Runs in a second, at best.
Speeds race(benchmark::State& state, const std::function<void()>& own,
            const std::function<void()>& peer) {
  const auto seconds = [](const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  Speeds best;
  for ([[maybe_unused]] auto pass : state) {
    const double taken = seconds(own);
    state.SetIterationTime(taken);
    best = {std::max(best.own, 1 / taken), std::max(best.peer, 1 / seconds(peer))};
  }
  return best;
}

double gigaflops(double multiplyAdds, double speed) { return 2e-9 * multiplyAdds * speed; }

#ifdef CUBETILE_HAS_OPENBLAS
void besideOpenBlas(benchmark::State& state) {
  const Problem problem(amended(""));
  const std::vector<float> input(std::size_t{extent} * extent, 0.5F);
  std::vector<float> c(input.size());
  openblas_set_num_threads(1);
  const Speeds speeds = race(
      state, [&] { problem.run(1); },
      [&] {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, extent, extent, extent, 1,
                    input.data(), extent, input.data(), extent, 0, c.data(), extent);
      });
  const double multiplyAdds = static_cast<double>(input.size()) * extent;
  state.counters = {{"GFLOP/s", gigaflops(multiplyAdds, speeds.own)},
                    {"sgemm", gigaflops(multiplyAdds, speeds.peer)},
                    {"ratio", speeds.own / speeds.peer}};
  state.SetLabel(std::string("OpenBLAS kernels for ") + openblas_get_corename());
}
BENCHMARK(besideOpenBlas)->UseManualTime()->Iterations(40)->Unit(benchmark::kMillisecond);
#endif

void twoThreads(benchmark::State& state) {
  const Problem problem(amended(""));
  const Speeds speeds = race(state, [&] { problem.run(2); }, [&] { problem.run(1); });
  state.counters = {{"GFLOP/s", gigaflops(problem.multiplyAdds(), speeds.own)},
                    {"speedUp", speeds.own / speeds.peer}};
}
BENCHMARK(twoThreads)->UseManualTime()->Iterations(40)->Unit(benchmark::kMillisecond);

/// `cost` is the time of a multiply-add, over that in the plain fp16 problem.
void variant(benchmark::State& state, const std::string& amendments) {
  const Problem plain(amended(""));
  const Problem problem(amended(amendments));
  const Speeds speeds = race(state, [&] { problem.run(1); }, [&] { plain.run(1); });
  const double own = gigaflops(problem.multiplyAdds(), speeds.own);
  state.counters = {{"GFLOP/s", own}, {"cost", gigaflops(plain.multiplyAdds(), speeds.peer) / own}};
}

std::string typed(const std::string& input, const std::string& output) {
  return " request.a.dtype=" + input + " request.b.dtype=" + input + " request.c.dtype=" + output;
}

std::string tiled(const std::string& length) {
  return " tiling.baseM=" + length + " tiling.baseN=" + length + " tiling.baseK=" + length;
}

std::string shaped(const std::string& m, const std::string& n, const std::string& k) {
  return " request.m=" + m + " request.n=" + n + " request.k=" + k;
}

bool registerVariants() noexcept {
  const std::string on950 = " request.chip=ascend950";
  const std::string mx = on950 + " request.options.mx=true";
  const std::vector<std::pair<std::string, std::string>> variants{
      {"bf16", typed("bf16", "bf16")},
      {"fp32", typed("fp32", "fp32")},
      {"hf32", typed("fp32", "fp32") + " request.options.hf32=true"},
      {"int8", typed("int8", "int32")},
      {"int8-dequant", typed("int8", "int8") + " request.options.dequant=vector"},
      {"int8-sparse",
       typed("int8", "int32") + " request.options.sparse=true request.b.transpose=true"},
      {"int4", typed("int4", "int32")},
      {"fp8e4m3", typed("fp8e4m3", "bf16") + on950},
      {"fp8e5m2", typed("fp8e5m2", "bf16") + on950},
      {"hifp8", typed("hifp8", "bf16") + on950},
      {"mx-fp8", typed("fp8e4m3", "bf16") + mx},
      {"mx-fp4", typed("fp4e2m1", "bf16") + mx},
      {"A-transposed", "request.a.transpose=true"},
      {"B-transposed", "request.b.transpose=true"},
      {"NZ", "request.a.format=NZ request.b.format=NZ request.c.format=NZ"},
      {"bias", "request.bias.dtype=fp32"},
      {"NORM", "request.options.template=NORM"},
      {"CATLASS", "request.tiler=catlass"},
      {"split-K",
       "request.options.splitK=true tiling.singleCoreM=512 tiling.singleCoreN=512 "
       "tiling.singleCoreK=256"},
      {"tile-64", tiled("64")},
      {"tile-32", tiled("32")},
      {"tile-16", tiled("16")},
      {"1000x1001x999", shaped("1000", "1001", "999")},
      {"333x777x2049", shaped("333", "777", "2049")},
      {"1x4096x4096", shaped("1", "4096", "4096")},
      {"2048x2048x2048", shaped("2048", "2048", "2048")},
  };
  for (const auto& [name, amendments] : variants) {
    benchmark::RegisterBenchmark(("variant/" + name).c_str(), variant, amendments)
        ->UseManualTime()
        ->Iterations(12)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}
[[maybe_unused]] const bool registered = registerVariants();

/// With the inputs, the reference and the comparison, as `cubetile run` takes it.
void wholeRun(benchmark::State& state) {
  const Case input = amended("");
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(run(input, {}, {.threads = 1}));
}
BENCHMARK(wholeRun)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cubetile::values
