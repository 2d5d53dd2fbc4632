#include <gtest/gtest.h>

#include <cubetile/verbs/compare.hpp>

#include "kernels.hpp"

namespace cubetile {
namespace {

using test::fp16Case;

constexpr Extents square{4096, 4096, 4096};

std::string tiles(std::string_view more = "") {
  return R"("features":["handWritten"],"tiling":{"l1":[128,256,256],"l0":[128,256,64])" +
         std::string(more) + "}";
}

bool mentions(const std::vector<Message>& messages, std::string_view id) {
  return std::ranges::count(messages, id, &Message::id) > 0;
}

TEST(Simulate, CountsBytesExactly) {
  Case input =
      fp16Case({40, 48, 80}, R"("tiling":{"usedCoreNum":1,"singleCoreM":40,"singleCoreN":48,
      "baseM":32,"baseN":32,"baseK":32,"iterateOrder":1,"stepM":1,"stepN":1,"stepKa":3,"depthA1":3,
      "stepKb":2,"depthB1":4,"dbL0C":1})");
  input.request.b.transpose = false;
  input.request.bias = Bias{};
  const MovedBytes bytes = simulate(input).bytes;
  EXPECT_EQ(bytes.mte2A, 6400);
  EXPECT_EQ(bytes.mte2B, 15360);
  EXPECT_EQ(bytes.mte2, 22144);
  EXPECT_EQ(bytes.mte1, 31104);
  EXPECT_EQ(bytes.fixpipe, 3840);
}

TEST(Simulate, NeverBeatsTheRoofline) {
  for (const Request& request : test::workloads()) {
    for (const auto kind : {CacheState::Kind::cold, CacheState::Kind::warm}) {
      const SimulateResult result = simulate({.request = request, .cache = {kind}});
      EXPECT_LE(result.roofline.efficiency, 1) << toJson(request);
      EXPECT_LT(result.coreUs, result.us);
    }
  }
}

TEST(Simulate, SingleBuffersMakeTheUnitsTakeTurns) {
  const SimulateResult single = simulate(fp16Case(square, tiles(R"(,"l1Buffers":1)")));
  EXPECT_GT(single.us, 1.5 * simulate(fp16Case(square, tiles())).us);
  EXPECT_EQ(single.bottleneck.id(), "timing.bound.waiting");
}

TEST(Simulate, TheUnitFlagHidesStores) {
  Case input = fp16Case({4096, 4096, 256}, tiles());
  const double without = simulate(input).us;
  input.features.add(Feature::unitFlag);
  EXPECT_LT(simulate(input).us, 0.95 * without);
}

TEST(Simulate, AWarmCacheHelpsOnlyWhatFits) {
  const auto usWith = [](Size n, const std::string& cache) {
    return simulate(fp16Case({16, n, 4096}, tiles() + R"(,"cache":")" + cache + '"')).us;
  };
  EXPECT_LT(usWith(6144, "warm"), 0.7 * usWith(6144, "cold"));
  EXPECT_EQ(usWith(6144, "rotate2"), usWith(6144, "warm"));
  EXPECT_GT(usWith(6144, "rotate8"), 0.98 * usWith(6144, "cold"));
  EXPECT_GT(usWith(61440, "warm"), 0.98 * usWith(61440, "cold"));
}

TEST(Simulate, NamesUnalignedRows) {
  const SimulateResult odd = simulate(fp16Case({4096, 4096, 4095}, tiles()));
  EXPECT_GT(odd.us, 2 * simulate(fp16Case(square, tiles())).us);
  EXPECT_EQ(odd.bottleneck.id(), "timing.bound.unaligned");
  EXPECT_TRUE(mentions(odd.notes, "timing.note.pitch"));
}

TEST(Simulate, FindsEachKindOfBound) {
  const auto boundOf = [](const Extents& shape, const std::string& rest,
                          std::string_view chip = "910b1") {
    Case input = fp16Case(shape, rest);
    input.request.chip = *findChip(chip);
    return simulate(input).bound;
  };
  EXPECT_EQ(boundOf({16, 16, 16}, ""), TimeBound::launch);
  EXPECT_EQ(boundOf({16, 16384, 8192}, tiles()), TimeBound::mte2);
  EXPECT_EQ(boundOf(square, R"("tiling":{"l1":[256,256,128],"l0":[256,256,64]})", "950"),
            TimeBound::cube);
  EXPECT_EQ(boundOf({4096, 4096, 16}, tiles()), TimeBound::fixpipe);
  EXPECT_EQ(boundOf({1024, 1024, 1024}, R"("tiling":{"baseM":16,"baseN":16,"baseK":16})"),
            TimeBound::scalar);
}

TEST(Simulate, TheSlowestCoreSetsTheTime) {
  Case input = fp16Case({1024, 576, 6144}, tiles());
  input.request.chip = *findChip("910b3");
  const SimulateResult result = simulate(input);
  Size workTwice = 0;
  for (const CoreLoad& group : result.load)
    workTwice += group.blocks == 2 ? std::ssize(group.cores) : 0;
  EXPECT_EQ(workTwice, 4);
  EXPECT_EQ(result.bottleneck.id(), "timing.bound.uneven");
  EXPECT_EQ(result.load.front().blocks, 2);
  EXPECT_DOUBLE_EQ(result.us, result.launchUs + result.load.front().us);
}

TEST(Simulate, ACoreCopiesAKeptInputOnce) {
  Case input = fp16Case({512, 24576, 512}, tiles());
  const SimulateResult streamed = simulate(input);
  input.features.add(Feature::fullLoadA);
  EXPECT_EQ(simulate(input).bytes.mte2A, 24 * 128 * 512 * 2);
  EXPECT_EQ(simulate(input).bytes.mte2B, streamed.bytes.mte2B);
}

TEST(Simulate, TimesTheVendorsTilingIfNoneIsValid) {
  const SimulateResult result = simulate(fp16Case({65536, 65536, 65536}));
  EXPECT_FALSE(result.valid);
  EXPECT_EQ(result.findings.front().rule, "nd-stride-limit");
  EXPECT_GT(result.us, result.roofline.computeUs);
}

TEST(Simulate, FollowsTheClock) {
  Case input = fp16Case(square);
  const double macUs = simulate(input).pipes.macUs;
  input.request.chip.clockMHz /= 2;
  EXPECT_NEAR(simulate(input).pipes.macUs / macUs, 2, 0.15);
}

TEST(Simulate, StatesItsErrorOrThatItHasNone) {
  Case input = fp16Case({1024, 1024, 1024});
  const SimulateResult result = simulate(input);
  EXPECT_LT(result.accuracy.band.value().lowUs, result.us);
  EXPECT_GT(result.accuracy.band.value().highUs, result.us);
  input.features.add(Feature::vectorEpilogue);
  EXPECT_EQ(simulate(input).accuracy.note.id(), "timing.rough");
  input.request.chip = *findChip("310p3");
  const TimeAccuracy unknown = simulate(input).accuracy;
  EXPECT_FALSE(unknown.calibrated || unknown.band);
  EXPECT_EQ(unknown.note.id(), "timing.uncalibrated");
}

TEST(Simulate, TimesAnInvalidTilingAndListsWhatItAssumed) {
  const SimulateResult result = simulate(fp16Case(square, R"("tiling":{"baseM":256,"baseN":256})"));
  EXPECT_FALSE(result.valid);
  EXPECT_EQ(result.findings.front().rule, "l0c-capacity");
  EXPECT_GT(result.us, 0);
  const auto& assumed = std::get<Partial<CubeTiling>>(result.assumed);
  EXPECT_TRUE(assumed.has(&CubeTiling::baseK));
  EXPECT_FALSE(assumed.has(&CubeTiling::baseM));
}

TEST(Compare, ExplainsLargerTiles) {
  const Case small = fp16Case({4096, 5120, 4096}, R"("tiling":{"l1":[64,64,256],"l0":[64,64,64]})");
  const CompareResult result = compare(small, {fp16Case(square, tiles()).tiling});
  EXPECT_EQ(3 * result.first.bytes.mte2, 8 * result.second.bytes.mte2);
  EXPECT_GT(result.speedup, 2);
  EXPECT_EQ(result.verdict.id(), "timing.compare.second-wins");
  EXPECT_TRUE(mentions(result.differences, "timing.compare.reads"));
}

TEST(Compare, CallsEqualTilingsATie) {
  const CompareResult result = compare(fp16Case(square));
  EXPECT_TRUE(result.tie);
  EXPECT_TRUE(result.differences.empty());
}

TEST(Compare, KeepsTheTilingWhenOnlyFeaturesChange) {
  const CompareResult result =
      compare(fp16Case(square, tiles()),
              {.otherFeatures = Features{Feature::handWritten, Feature::unitFlag}});
  EXPECT_EQ(result.first.tiling, result.second.tiling);
  EXPECT_TRUE(mentions(result.differences, "timing.compare.second-flag"));
}

}  // namespace
}  // namespace cubetile
