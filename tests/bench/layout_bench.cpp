// The algebra on the conformance data, offset tables, and repacking beside memcpy.
#include <cstring>
#include <vector>

#include <benchmark/benchmark.h>

#include <cubetile/layout/formats.hpp>
#include <cubetile/layout/repack.hpp>
#include <cubetile/layout/table.hpp>

#include "layout/arguments.hpp"
#include "support/data.hpp"

namespace cubetile::algebra {
namespace {

using Operation = Result<Layout> (*)(const Layout&, const LayoutTiler&);

/// One iteration is one call, taking in turn the data's calls of `function` that have an answer.
void operation(benchmark::State& state, std::string_view function, Operation apply) {
  std::vector<std::pair<Layout, LayoutTiler>> calls;
  for (const Document& line : test::documents("layout-algebra.jsonl")) {
    const std::string_view text = line.root().find("expr")->text();
    if (!text.starts_with(function) || !line.root().find("expect")->isText()) continue;
    const Expression call = evaluate(text);
    calls.emplace_back(layoutOf(call.arguments[0]), tilerOf(call.arguments[1]));
  }
  auto next = calls.begin();
  for ([[maybe_unused]] auto iteration : state) {
    Result<Layout> result = apply(next->first, next->second);
    benchmark::DoNotOptimize(result);
    if (++next == calls.end()) next = calls.begin();
  }
}
BENCHMARK_CAPTURE(operation, composition, "composition", composition);
BENCHMARK_CAPTURE(operation, zipped_divide, "zipped_divide",
                  [](const Layout& a, const LayoutTiler& tiler) {
                    return divide(a, tiler, Grouping::zipped);
                  });

void expression(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(printed(evaluate("zipped_divide(zN(fp16,256,127),<32,32>)").value));
  }
}
BENCHMARK(expression);

void offsetTable(benchmark::State& state) {
  const Size side = state.range(0);
  const PlacedLayout nz{formats::stored(Format::nz, Dtype::fp16, side, side)};
  std::vector<std::int32_t> table(static_cast<std::size_t>(size(nz.layout)));
  for ([[maybe_unused]] auto iteration : state) {
    fillOffsets<std::int32_t>(nz, table);
    benchmark::ClobberMemory();
  }
  state.counters["per_element"] = {
      static_cast<double>(table.size()),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}
BENCHMARK(offsetTable)->Arg(128)->Arg(1024)->Arg(4096);

template <class Copy>
void timeCopies(benchmark::State& state, Dtype dtype, Copy copy) {
  const Size padded = roundUp(state.range(0), fractalColumns(Dtype::int4));
  const std::vector source(static_cast<std::size_t>(bytesOf(dtype, padded * padded)), std::byte{1});
  std::vector target(source.size(), std::byte{2});
  for ([[maybe_unused]] auto iteration : state) {
    copy(source, target);
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * bytesOf(dtype, state.range(0) * state.range(0)));
}

void sides(benchmark::internal::Benchmark* run) { run->Arg(256)->Arg(4096)->Arg(5001)->Arg(13000); }

void memcpyFp16(benchmark::State& state) {
  const auto bytes =
      static_cast<std::size_t>(bytesOf(Dtype::fp16, state.range(0) * state.range(0)));
  timeCopies(state, Dtype::fp16, [&](const auto& source, auto& target) {
    std::memcpy(target.data(), source.data(), bytes);
  });
}
BENCHMARK(memcpyFp16)->Apply(sides);

void repack(benchmark::State& state, Dtype dtype, Format from, Format to) {
  const Size side = state.range(0);
  const Repack copy(formats::stored(from, dtype, side, side),
                    formats::stored(to, dtype, side, side), bitsOf(dtype));
  timeCopies(state, dtype, [&](const auto& source, auto& target) { copy(source, 0, target, 0); });
}
BENCHMARK_CAPTURE(repack, fp16_ND_to_NZ, Dtype::fp16, Format::nd, Format::nz)->Apply(sides);
BENCHMARK_CAPTURE(repack, fp16_NZ_to_ND, Dtype::fp16, Format::nz, Format::nd)->Arg(256)->Arg(4096);
BENCHMARK_CAPTURE(repack, fp16_ND_to_ZN, Dtype::fp16, Format::nd, Format::zn)->Arg(256)->Arg(4096);
BENCHMARK_CAPTURE(repack, int8_NZ_to_ZN, Dtype::int8, Format::nz, Format::zn)->Arg(256)->Arg(4096);
BENCHMARK_CAPTURE(repack, int4_ND_to_NZ, Dtype::int4, Format::nd, Format::nz)->Arg(256)->Arg(4096);
BENCHMARK_CAPTURE(repack, int4_NZ_to_ZN, Dtype::int4, Format::nz, Format::zn)->Arg(256)->Arg(4096);

}  // namespace
}  // namespace cubetile::algebra
