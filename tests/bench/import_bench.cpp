#include <cstddef>
#include <string>

#include <benchmark/benchmark.h>

#include <cubetile/verbs/import.hpp>

#include "support/data.hpp"

namespace cubetile {
namespace {

/// A sample, repeated until it is as many kilobytes long as the argument says.
void importSample(benchmark::State& state, const char* name) {
  const std::string sample = test::fileContents(std::string("pasted/") + name);
  std::string text = sample;
  while (std::ssize(text) < state.range(0) * 1000) text += sample;
  for ([[maybe_unused]] auto iteration : state) {
    auto found = importFrom({.content = std::as_bytes(std::span(text))});
    benchmark::DoNotOptimize(found);
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void upToHundredMegabytes(benchmark::internal::Benchmark* cases) {
  cases->Arg(1)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(importSample, log, "two-tilings-crlf.log")->Apply(upToHundredMegabytes);
BENCHMARK_CAPTURE(importSample, profile, "op_summary.csv")->Apply(upToHundredMegabytes);
BENCHMARK_CAPTURE(importSample, words, "words-offset-32.txt")->Apply(upToHundredMegabytes);
BENCHMARK_CAPTURE(importSample, source, "setters.txt")
    ->Arg(1)
    ->Arg(100)
    ->Arg(1000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cubetile
