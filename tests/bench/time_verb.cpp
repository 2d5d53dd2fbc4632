// `time_verb VERB < cases.jsonl` times a verb through the library alone: its arguments are read
// beforehand, and its result is not written. It prints microseconds a case, and peak KiB.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

#include <benchmark/benchmark.h>

#include "io/read.hpp"
#include "verbs/list.hpp"

namespace cubetile {
namespace {

template <class Answer, class... Arguments>
double microsecondsEach(Answer (*verb)(const Arguments&...), const std::vector<Document>& cases) {
  std::vector<std::tuple<Arguments...>> calls;
  calls.reserve(cases.size());
  for ([[maybe_unused]] const Document& each : cases)
    calls.emplace_back(readArgument<Arguments>(each.root())...);
  const auto start = std::chrono::steady_clock::now();
  for (const auto& arguments : calls) benchmark::DoNotOptimize(std::apply(verb, arguments));
  const std::chrono::duration<double, std::micro> elapsed =
      std::chrono::steady_clock::now() - start;
  return elapsed.count() / static_cast<double>(calls.size());
}

/// From Linux. `getrusage` would count the process that started this one.
std::string peakKibibytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") word.clear();
  return status >> word ? word : "NaN";
}

}  // namespace
}  // namespace cubetile

int main(int count, char** arguments) try {
  using namespace cubetile;
  std::vector<Document> cases;
  for (std::string line; std::getline(std::cin, line);) cases.emplace_back(line);
  forEachVerb([&](std::string_view name, auto verb) {
    if (count < 2 || name != arguments[1]) return;
    const double microseconds = microsecondsEach(verb, cases);
    std::printf("%f %s\n", microseconds, peakKibibytes().c_str());
  });
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
