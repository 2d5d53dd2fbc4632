// Follows regions, not values, through the buffers: every multiply must find the tiles that it is
// meant to, and together the multiplies must cover the problem once.
#include <map>
#include <utility>

#include <gtest/gtest.h>

#include "support/samples.hpp"

namespace cubetile::schedule {
namespace {

using test::Sample;

struct Region {
  Extents origin;
  Extents extent;

  bool operator==(const Region&) const = default;
};

/// `region` as a cargo sees it: without the axis that the cargo lacks.
Region seenBy(Cargo cargo, Region region) {
  const auto drop = [&](Axis axis) {
    region.origin[axis] = 0;
    region.extent[axis] = 1;
  };
  if (cargo <= Cargo::scaleB) {
    drop(outerAxis(other(sideOf(cargo))));
  } else {
    drop(Axis::k);
    if (cargo != Cargo::c) drop(Axis::m);
  }
  return region;
}

class Tracer {
public:
  explicit Tracer(const Sample& sample) : schedule_(sample.schedule()) {
    test::forEachEvent(schedule_, [&](const Event& event) { follow(event); });
  }

  bool isRight() const {
    const Plan& plan = schedule_.plan;
    const Size outputs = plan.request.m * plan.request.n * plan.batchItems();
    return misreads_ == 0 && products_ == outputs * plan.request.k &&
           biased_ == (plan.addsBias ? outputs : 0);
  }

private:
  struct Contents {
    Cargo cargo = Cargo::a;
    Region region;
    Size depth = 0;  // of an accumulator: how much of K it has summed
  };

  Contents& contentsAt(const Location& location) {
    return memory_[{location.memory, location.address}];
  }

  void check(const Event& event, const Access& read) {
    const Location from = locate(schedule_, event, read);
    const Contents& found = contentsAt(from);
    Region chunk{event.origin, from.holds};
    for (const Axis axis : allAxes) chunk.origin[axis] -= from.within[axis];
    if (found.region != seenBy(found.cargo, chunk)) ++misreads_;
    if (event.operation.action == Action::load && found.cargo != event.operation.cargo) ++misreads_;
    if (read.buffer == Buffer::l0C && found.depth != event.block.job.extent.k) ++misreads_;
    if (read.buffer == Buffer::biasTable) biased_ += from.holds.m * from.holds.n;
  }

  void follow(const Event& event) {
    const Operation& operation = event.operation;
    if (event.number == 0) memory_.clear();
    for (const Access& read : operation.reads()) check(event, read);
    if (!operation.write) {
      products_ += operation.extent.m * operation.extent.n * event.block.job.extent.k;
      return;
    }
    Contents& contents = contentsAt(locate(schedule_, event, *operation.write));
    const Region region = seenBy(operation.cargo, {event.origin, operation.extent});
    const bool adds = operation.action == Action::multiply && !operation.opensTile;
    if (adds && contents.region != region) ++misreads_;
    contents = {operation.cargo, region, (adds ? contents.depth : 0) + operation.extent.k};
  }

  Schedule schedule_;
  std::map<std::pair<Memory, Size>, Contents> memory_;
  Size misreads_ = 0;
  Size products_ = 0;
  Size biased_ = 0;
};

TEST(Dataflow, TheLibrarysKernelsComputeTheProduct) {
  test::Dice dice(1);
  for (int round = 0; round < 600; ++round) {
    const Sample sample = test::randomLibraryKernel(dice);
    ASSERT_TRUE(Tracer(sample).isRight()) << sample.text();
  }
}

TEST(Dataflow, CatlassKernelsComputeTheProduct) {
  test::Dice dice(2);
  for (int round = 0; round < 300; ++round) {
    const Sample sample = test::randomCatlassKernel(dice);
    ASSERT_TRUE(Tracer(sample).isRight()) << sample.text();
  }
}

TEST(Dataflow, KStepsGoWrongExactlyWhenTheyDoNotNest) {
  for (const Size kTiles : {3, 4, 13, 31}) {
    for (Size stepA = 1; stepA <= 7; ++stepA) {
      for (Size stepB = 1; stepB <= 7; ++stepB) {
        Sample sample = test::oneBlock({16, 16, 16 * kTiles}, {16, 16, 16});
        sample.cube().depthA1 = sample.cube().stepKa = stepA;
        sample.cube().depthB1 = sample.cube().stepKb = stepB;
        const auto [shorter, longer] = std::minmax(stepA, stepB);
        EXPECT_EQ(Tracer(sample).isRight(), longer >= kTiles || longer % shorter == 0)
            << sample.text();
      }
    }
  }
}

TEST(Dataflow, OtherInvalidTilingsGoWrong) {
  const Sample valid = test::oneBlock({64, 64, 64}, {16, 16, 16});
  ASSERT_TRUE(Tracer(valid).isRight());

  Sample groupsWithoutFullK = valid;
  groupsWithoutFullK.cube().stepM = 2;
  EXPECT_FALSE(Tracer(groupsWithoutFullK).isRight());

  Sample preloadsWithoutFullK = valid;
  preloadsWithoutFullK.request.options.preload = Direction::n;
  EXPECT_FALSE(Tracer(preloadsWithoutFullK).isRight());

  Sample groupsScalesWithoutFullK = valid;
  groupsScalesWithoutFullK.request.options.mx = true;
  groupsScalesWithoutFullK.cube().mxTypePara = MxFactors{.alongOuter = {2, 1}}.pack();
  EXPECT_FALSE(Tracer(groupsScalesWithoutFullK).isRight());
}

}  // namespace
}  // namespace cubetile::schedule
