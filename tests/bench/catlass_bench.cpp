#include <cstddef>
#include <vector>

#include <benchmark/benchmark.h>

#include <cubetile/tilers/catlass.hpp>

#include "support/data.hpp"

namespace cubetile {
namespace {

/// One answer an iteration, over the data's requests of one type, each extent times the argument.
void catlassAnswer(benchmark::State& state, Dtype dtype) {
  std::vector<Request> requests;
  for (const Document& line : test::documents("catlass-tiler.jsonl")) {
    Request request = test::caseOf(line).request;
    if (request.a.dtype != dtype) continue;
    if (state.range(0) > 1) request.options = {};
    for (Size* extent : {&request.m, &request.n, &request.k}) *extent *= state.range(0);
    requests.push_back(request);
  }
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    auto answer = catlassTiling(requests[next]);
    benchmark::DoNotOptimize(answer);
    if (++next == requests.size()) next = 0;
  }
}
BENCHMARK_CAPTURE(catlassAnswer, fp16, Dtype::fp16)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(catlassAnswer, int8, Dtype::int8)->Arg(1)->Arg(10);

}  // namespace
}  // namespace cubetile
