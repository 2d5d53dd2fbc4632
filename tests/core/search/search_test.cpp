#include <algorithm>
#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/vendor.hpp>
#include <cubetile/verbs/run.hpp>
#include <cubetile/verbs/search.hpp>

#include "cases.hpp"
#include "io/json_writer.hpp"
#include "support/brute_force.hpp"
#include "support/measured.hpp"
#include "support/wide_search.hpp"

namespace cubetile {
namespace {

using test::complaintOf;
using test::fp16Case;

/// Every `step`th workload that has a tiling.
std::vector<Request> someWorkloads(std::size_t step) {
  std::vector<Request> some;
  for (std::size_t index = 0; const Request& request : test::workloads()) {
    if (index++ % step == 0 && validTiling(request)) some.push_back(request);
  }
  return some;
}

double simulatedUs(const Case& input, const Tiling& tiling, const timing::Parameters& parameters) {
  const Plan plan = planOf(input.request, tiling, input.features).value();
  return simulate(schedule::scheduleOf(plan).value(), input.cache, parameters).value().us;
}

const CubeTiling& cubeOf(const RankedTiling& entry) { return std::get<CubeTiling>(entry.tiling); }

bool asks(const RankedTiling& entry, std::string_view demand) {
  return std::ranges::count(entry.kernelMust, demand, &Message::id) == 1;
}

void expectSafe(const Request& request, const RankedTiling& entry) {
  EXPECT_EQ(firstError(request, entry.tiling), std::nullopt);
  if (entry.isVendor && !entry.kernelMust.empty()) return;
  const CubeTiling& tiling = cubeOf(entry);
  const Extents grid = ceilDiv(request.shape(), tiling.block());
  EXPECT_EQ(grid.m * grid.n * grid.k, tiling.usedCoreNum);
  EXPECT_TRUE(grid.k == 1 || request.options.splitK);
  EXPECT_FALSE(breaks(ruleNamed("k-chunk-count"), request, tiling));
}

TEST(Search, BeatsTheVendorWithTilingsThatDropIntoItsKernel) {
  const std::vector<Request> requests = someWorkloads(2);
  double logSpeedups = 0;
  for (const Request& request : requests) {
    SCOPED_TRACE(toJson(request));
    const SearchResult result = search({request});
    EXPECT_EQ(result.vendor.value().tiling, *validTiling(request));
    EXPECT_LE(result.ranked.at(0).us, result.vendor.value().us);
    EXPECT_TRUE(std::ranges::is_sorted(result.ranked, {}, &RankedTiling::us));
    for (const RankedTiling& entry : result.ranked) {
      expectSafe(request, entry);
      EXPECT_TRUE(entry.kernelMust.empty());
    }
    logSpeedups += std::log(result.ranked[0].speedup.value());
  }
  EXPECT_GE(std::exp(logSpeedups / static_cast<double>(requests.size())), 1.15);
}

TEST(Search, AnswersOrRefusesTheHostTilersCornerCases) {
  const std::vector<Document> lines = test::documents("host-tiler.jsonl");
  Size answered = 0;
  for (std::size_t index = 0; index < lines.size(); index += 16) {
    SCOPED_TRACE(index);
    Request request;
    SearchResult result;
    if (!complaintOf([&] {
           requireWithinLimits(request = test::caseOf(lines[index]).request);
         }).empty())
      continue;
    if (!complaintOf([&] { result = search({request}); }).empty()) {
      EXPECT_FALSE(validTiling(request));
      continue;
    }
    ++answered;
    for (const RankedTiling& entry : result.ranked) expectSafe(request, entry);
  }
  EXPECT_GT(answered, 200);
}

TEST(Search, ReportsTheSimulationsTimesAndGainsThatHoldWhenParametersMove) {
  for (const Request& request : someWorkloads(5)) {
    SCOPED_TRACE(toJson(request));
    const Case input{request, {}, {Feature::unitFlag}, {CacheState::Kind::warm}};
    const SearchResult result = search(input);
    const VendorBaseline vendor = result.vendor.value();
    for (const RankedTiling& entry : result.ranked) {
      EXPECT_EQ(entry.us,
                simulatedUs(input, entry.tiling, timing::parametersOf(request.chip.family)));
      if (entry.us >= vendor.us || searching::stopsDebugBuild(request, vendor.tiling)) continue;
      for (const timing::Parameters& moved : timing::variationsOf(request.chip.family))
        EXPECT_LE(simulatedUs(input, entry.tiling, moved),
                  simulatedUs(input, vendor.tiling, moved));
    }
  }
}

TEST(Search, ComesCloseToAFarWiderSearch) {
  const std::vector<Request> requests = someWorkloads(20);
  double lost = 0;
  for (const Request& request : requests)
    lost +=
        std::max(search({request}).ranked[0].us / test::widelySearched({request}, 300).us - 1, 0.0);
  EXPECT_LT(lost / static_cast<double>(requests.size()), 0.01);
}

TEST(Search, ComesCloseToBruteForce) {
  for (const Extents shape : {Extents{30, 48, 64}, {5, 64, 40}, {48, 33, 50}}) {
    const Case input = fp16Case(shape, R"("cores":4)");
    EXPECT_LT(search(input).ranked[0].us, 1.01 * test::leastPossibleUs(input.request));
  }
}

TEST(Search, PredictsTheTimesOfTheVendorsLibrary) {
  const std::vector<test::Measurement> rows = test::measurements();
  std::vector<test::Prediction> predictions;
  for (const test::Measurement& row : rows) {
    if (row.input.tiling) continue;
    const double us = search(test::asLibrary(row.input), {1}).ranked[0].us;
    predictions.push_back({&row, row.reading(us, us, us)});
  }
  const test::Score score = test::scoreOf(predictions);
  EXPECT_LT(score.median, 0.10);
  EXPECT_LT(score.ninetieth, 0.25);
}

TEST(Search, ItsTilingsComputeTheRightProduct) {
  for (const char* options :
       {"", R"("template":"NORM")", R"("splitK":true,"blockLoop":true)", R"("form":"catlass")"}) {
    Case input = fp16Case({70, 200, 1100}, options);
    input.request.a.dtype = input.request.b.dtype = Dtype::int8;
    input.request.c.dtype = Dtype::int32;
    for (const RankedTiling& entry : search(input).ranked)
      EXPECT_TRUE(run({input.request, whole(entry.tiling)}).matches) << toJson(entry.tiling);
  }
}

TEST(Search, ListsAsManyUnlikeTilingsAsAskedForAndMarksTies) {
  const Case input = fp16Case({4096, 11008, 4096});
  const std::vector<RankedTiling> ranked = search(input, {20}).ranked;
  ASSERT_EQ(ranked.size(), 20U);
  std::set<std::string> ideas;
  for (std::size_t place = 0; place < ranked.size(); ++place) {
    const RankedTiling& entry = ranked[place];
    const CubeTiling& tiling = cubeOf(entry);
    ideas.insert(toJson(ceilDiv(input.request.shape(), tiling.block())) + toJson(tiling.base()) +
                 toJson(Extents{tiling.stepKa, tiling.stepKb, 0}));
    const auto leader = static_cast<std::size_t>(entry.rank - 1);
    EXPECT_LE(entry.us, 1.01 * ranked.at(leader).us);
    if (place == 0 || leader != place) continue;
    EXPECT_GT(entry.us, 1.01 * ranked[static_cast<std::size_t>(ranked[place - 1].rank - 1)].us);
  }
  EXPECT_EQ(ideas.size(), ranked.size());
  EXPECT_EQ(search(input, {1}).ranked.size(), 1U);
  EXPECT_EQ(toJson(search(input)), toJson(search(input)));
  EXPECT_TRUE(complaintOf([&] { search(input, {0}); }).starts_with("top:"));
}

TEST(Search, KeepsToPins) {
  for (const char* pins :
       {R"({"baseM":48})", R"({"baseK":32,"iterateOrder":1})", R"({"stepKa":3,"dbL0C":2})",
        R"({"depthA1":6,"depthB1":2})", R"({"singleCoreN":320,"dbL0A":1})", R"({"stepN":2})",
        R"({"usedCoreNum":12})", R"({"l1":[128,128,256]})",
        R"({"swizzle":[2,1],"l0":[64,256,32]})"}) {
    const Case input = fp16Case({2000, 3000, 1024}, "", fmt::format(R"("tiling":{})", pins));
    for (const RankedTiling& entry : search(input).ranked) {
      const auto keeps = [&]<class Form>(const Partial<Form>& given) {
        return patched(std::get<Form>(entry.tiling), given) == std::get<Form>(entry.tiling);
      };
      EXPECT_TRUE(std::visit(keeps, input.tiling.value())) << pins;
      EXPECT_TRUE(isValid(input.request, entry.tiling)) << pins;
    }
  }
}

TEST(Search, KeepsToTheOptionsPinsAndCaps) {
  const Case input = fp16Case(
      {2000, 3000, 1024}, R"("baseN":96,"traverse":"N","cores":7,"l1Size":100000,"l0cSize":40000)");
  for (const RankedTiling& entry : search(input).ranked) {
    const CubeTiling& tiling = cubeOf(entry);
    EXPECT_EQ(tiling.baseN, 96);
    EXPECT_EQ(tiling.iterateOrder, 1);
    EXPECT_LE(tiling.usedCoreNum, 7);
    EXPECT_LE(footprintOf(input.request, tiling).l1Bytes(), 100'000);
    EXPECT_LE(footprintOf(input.request, tiling).l0c.bytes(), 40'000);
  }
}

TEST(Search, SplitsKAndLoopsOnlyIfAllowedAndSaysWhatTheKernelMustDo) {
  const Extents deep{16, 32, 60'000};
  const RankedTiling split = search(fp16Case(deep, R"("splitK":true)")).ranked[0];
  EXPECT_LT(cubeOf(split).singleCoreK, deep.k);
  EXPECT_TRUE(asks(split, "search.must-add"));
  EXPECT_LT(split.us, search(fp16Case(deep)).ranked[0].us);

  const char* const smallBlocks = R"("tiling":{"singleCoreM":128,"singleCoreN":256})";
  const Case looping = fp16Case({4096, 4096, 512}, R"("blockLoop":true)", smallBlocks);
  EXPECT_TRUE(asks(search(looping).ranked[0], "search.must-loop"));
}

TEST(Search, AllowingMoreNeverGivesLess) {
  for (Request request : someWorkloads(10)) {
    const double narrowUs = search({request}).ranked[0].us;
    request.options.splitK = request.options.blockLoop = true;
    EXPECT_LE(search({request}).ranked[0].us, 1.005 * narrowUs) << toJson(request);
  }
}

TEST(Search, SetsTileShapesAgainstCatlassOwn) {
  for (Request request : someWorkloads(8)) {
    request.options.form = TilingForm::catlass;
    const SearchResult result = search({request});
    for (const RankedTiling& entry : result.ranked) {
      EXPECT_TRUE(isValid(request, entry.tiling));
      EXPECT_TRUE(std::get<TileShapes>(entry.tiling).splitkFactor == 1 || entry.isVendor);
    }
    request.tiler = Tiler::catlass;
    if (const Result<Tiling> own = validTiling(request)) {
      EXPECT_EQ(result.vendor.value().tiling, *own);
      EXPECT_LE(result.ranked[0].us, result.vendor.value().us);
    }
  }
}

TEST(Search, CoversEveryChipAndTheExtremesOfSize) {
  constexpr Size most = limits::largestField;
  for (const char* chip : {"ascend910b3", "ascend950", "ascend310p3", "ascend310b1"}) {
    for (const Extents shape :
         {Extents{1, 1, 1}, {most, most, most}, {1, most, 3}, {most, 1, 17}}) {
      const Case input = fp16Case(shape, R"("intrinsicsCheck":true)", "", chip);
      for (const RankedTiling& entry : search(input).ranked) expectSafe(input.request, entry);
    }
  }
}

TEST(Search, RefusalsSayWhatMustChange) {
  const auto expectRefusal = [](const Case& input, std::string_view words) {
    const std::string complaint = complaintOf([&] { search(input); });
    EXPECT_NE(complaint.find(words), std::string::npos) << complaint;
  };
  const Extents shape{4096, 4096, 4096};
  expectRefusal(fp16Case({64, 70'000, 64}), "intrinsicsCheck");
  expectRefusal(fp16Case(shape, R"("l1Size":512)"), "l1Size");
  expectRefusal(fp16Case(shape, R"("baseM":512,"baseN":512)"), "request.options.baseM: L0C needs");
  expectRefusal(fp16Case(shape, "", R"("tiling":{"baseN":40})"), "tiling.baseN:");
  expectRefusal(fp16Case(shape, "", R"("tiling":{"singleCoreM":16})"), "blockLoop");
  expectRefusal(fp16Case(shape, R"("schedule":"outer","traverse":"M")"), "splitK");
  expectRefusal(fp16Case(shape, R"("form":"catlass")", R"("tiling":{"baseM":16})"), "form");
  Case mixed = fp16Case(shape);
  mixed.request.b.dtype = Dtype::fp32;
  expectRefusal(mixed, "request.a.dtype:");
}

}  // namespace
}  // namespace cubetile
