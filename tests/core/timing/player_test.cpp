#include <gtest/gtest.h>

#include "kernels.hpp"
#include "support/measured.hpp"
#include "timing/estimate.hpp"
#include "timing/simulation.hpp"
#include "timing/window.hpp"

namespace cubetile::timing {
namespace {

using test::fp16Case;

struct Played {
  Timing timing;
  Size operations;
};

Played play(const Case& input, bool skips = true) {
  const schedule::Schedule schedule = test::scheduleFor(input);
  const Costs costs(schedule.plan, input.cache, parametersOf(input.request.chip.family));
  Stage stage{costs, skips};
  return {simulate(schedule, stage).value(), limits::mostPlayedOperations - stage.operationsLeft};
}

void expectFoldingAgrees(const Case& input) {
  SCOPED_TRACE(toJson(input));
  const CoreTiming folded = play(input).timing.meanCore();
  const CoreTiming every = play(input, false).timing.meanCore();
  const double tolerance = 0.005 * every.us;
  EXPECT_NEAR(folded.us, every.us, tolerance);
  for (const CoreUnit unit : allOf<CoreUnit>)
    EXPECT_NEAR(folded.busyUs[unit], every.busyUs[unit], tolerance) << nameOf(unit);
}

TEST(Folding, StaysWithinHalfAPercentOfPlayingEveryEvent) {
  test::RandomKernels kernels(1);
  for (int trial = 0; trial < 300; ++trial) expectFoldingAgrees(kernels.next());
}

TEST(Folding, AgreesOnTheVendorsTilingsOfRealLayers) {
  const std::vector<Request> layers = test::workloads();
  for (std::size_t index = 0; index < layers.size(); index += 5)
    expectFoldingAgrees({layers[index]});
}

TEST(Simulation, LosesLittleByPlayingEqualBlocksTogether) {
  test::RandomKernels kernels(2);
  for (int trial = 0; trial < 150; ++trial) {
    const Case input = kernels.next();
    const schedule::Schedule schedule = test::scheduleFor(input);
    const Costs costs(schedule.plan, input.cache, parametersOf(input.request.chip.family));
    Stage stage{costs, false};
    const CoreTiming slowest = play(input).timing.groups.front();
    const double endUs = watch(schedule, stage, slowest.cores.front(), {.toUs = 1})->endUs;
    EXPECT_NEAR(slowest.us, endUs, 0.015 * endUs) << toJson(input);
  }
}

constexpr auto usualTiles = R"("tiling":{"l1":[128,256,256],"l0":[128,256,64]})";

TEST(Folding, PlaysNoMoreOperationsForALargerProblem) {
  const Size usual = play(fp16Case({6144, 8192, 8192}, usualTiles)).operations;
  EXPECT_LT(usual, 3000);
  EXPECT_LT(play(fp16Case({6144 << 10, 8192 << 10, 8192 << 10}, usualTiles)).operations, 2 * usual);
}

TEST(Folding, LosesNothingToRoundingAtTheLargestSizes) {
  const auto usForEachProduct = [](Size side) {
    const Case input =
        fp16Case({side, side, side}, R"("tiling":{"usedCoreNum":1,"baseM":16,"baseN":16,
        "baseK":16,"stepKa":1,"stepKb":1,"depthA1":2,"depthB1":2})");
    return play(input).timing.us / real(side) / real(side) / real(side);
  };
  EXPECT_NEAR(usForEachProduct(Size{1} << 30) / usForEachProduct(Size{1} << 27), 1, 0.01);
}

TEST(Player, RefusesWhatWouldTakeTooLong) {
  const schedule::Schedule schedule = test::scheduleFor(fp16Case({1024, 1024, 1024}));
  const Costs costs(schedule.plan, {}, parametersOf(Family::ascend910b));
  Stage stage{costs, true, 10};
  EXPECT_EQ(simulate(schedule, stage).refusal().id(), "timing.too-irregular");
}

TEST(Player, KeepsEachUnitWithinItsCoresTime) {
  test::RandomKernels kernels(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Case input = kernels.next();
    for (const CoreTiming& core : play(input).timing.groups) {
      EXPECT_LE(std::ranges::max(core.busyUs.values), core.us * (1 + 1e-9)) << toJson(input);
    }
  }
}

/// The bytes that the memory model takes the cores to copy, over those that they do.
double copiedShare(const Case& input) {
  const schedule::Schedule schedule = test::scheduleFor(input);
  double exact = 0;
  for (const schedule::Cargo cargo : stagedCargoes(schedule.plan))
    exact += real(trafficOf(schedule).mte2Bytes[cargo]);
  return sharingOf(schedule.plan, {}, parametersOf(input.request.chip.family)).copiedBytes / exact;
}

TEST(Sharing, CountsTheCopiedBytesOfTheSchedule) {
  for (const Request& request : test::workloads())
    EXPECT_NEAR(copiedShare({request}), 1, 0.05) << toJson(request);
  test::RandomKernels kernels(5);
  for (int trial = 0; trial < 300; ++trial) {
    const Case input = kernels.next();
    // Pieces of the last round are left out of the count.
    if (input.features.has(Feature::tailSplit)) continue;
    EXPECT_NEAR(copiedShare(input), 1, 0.1) << toJson(input);
  }
}

TEST(Estimate, FollowsTheSimulation) {
  std::vector<double> errors;
  for (const Request& request : test::workloads()) {
    const double estimate =
        estimateUs(test::scheduleFor({request}).plan, {}, parametersOf(request.chip.family));
    errors.push_back(std::abs(estimate / play({request}).timing.us - 1));
  }
  EXPECT_LT(test::percentile(errors, 50), 0.015);
  EXPECT_LT(test::percentile(errors, 90), 0.07);
}

}  // namespace
}  // namespace cubetile::timing
