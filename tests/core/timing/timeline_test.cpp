#include <numeric>

#include <gtest/gtest.h>

#include <cubetile/verbs/simulate.hpp>
#include <cubetile/verbs/timeline.hpp>

#include "io/read.hpp"
#include "kernels.hpp"
#include "schedule/expand.hpp"

namespace cubetile {
namespace {

using test::fp16Case;

CoreTimeline wholeRun(const Case& input) {
  return timeline(input, {.cores = {0}, .mostEvents = limits::mostTimelineEvents}).cores.front();
}

TEST(Timeline, ListsTheEventsOfTheSchedule) {
  test::RandomKernels kernels(4);
  for (int trial = 0; trial < 12; ++trial) {
    const Case input = kernels.next();
    const std::vector<TimelineEvent> events = wholeRun(input).events;
    std::size_t index = 0;
    expand(test::scheduleFor(input), 0, [&](const schedule::Event& expected) {
      const TimelineEvent& event = events.at(index++);
      EXPECT_EQ(event.bytes, expected.operation.bytes);
      if (event.unit == CoreUnit::cube) {
        EXPECT_EQ(event.origin, expected.origin);
      }
      return !HasFailure();
    });
    EXPECT_EQ(index, events.size()) << toJson(input);
  }
}

TEST(Timeline, AUnitDoesOneThingAtATimeAfterWhatItWaitsFor) {
  const std::vector<TimelineEvent> events = wholeRun(fp16Case({1024, 2048, 1024})).events;
  schedule::Per<CoreUnit, double> freeAt;
  int waits = 0;
  for (const TimelineEvent& event : events) {
    EXPECT_GE(event.startUs, freeAt[event.unit]);
    freeAt[event.unit] = event.endUs;
    if (!event.wait || event.wait->unit == CoreUnit::scalar) continue;
    const TimelineEvent& cause = events.at(static_cast<std::size_t>(event.wait->event.value()));
    EXPECT_EQ(cause.unit, event.wait->unit);
    EXPECT_LE(cause.endUs, event.startUs);
    ++waits;
  }
  EXPECT_GT(waits, 10);
}

TEST(Timeline, AWindowShowsItsPartOfTheWholeRun) {
  const Case input =
      fp16Case({4096, 4096, 4096}, R"("tiling":{"l1":[128,256,256],"l0":[128,256,64]})");
  std::vector<TimelineEvent> expected = wholeRun(input).events;
  std::erase_if(expected, [](const TimelineEvent& event) {
    return event.unit == CoreUnit::mte1 || event.endUs <= 200 || event.startUs >= 210;
  });
  CoreTimeline window = timeline(input, {.cores = {0}, .fromUs = 200, .toUs = 210}).cores[0];
  // The loads of one multiply are listed together, so one may lie just outside.
  std::erase_if(window.events,
                [](const TimelineEvent& event) { return event.unit == CoreUnit::mte1; });
  ASSERT_EQ(window.events.size(), expected.size());
  for (std::size_t index = 0; index < expected.size(); ++index) {
    EXPECT_EQ(window.events[index].origin, expected[index].origin);
    EXPECT_NEAR(window.events[index].startUs, expected[index].startUs, 0.01);
  }
}

TEST(Timeline, ReachesTheEndOfAHugeProblemAtOnce) {
  const Case input = fp16Case({65536, 65536, 65536});
  const double endUs = simulate(input).coreMaxUs;
  const CoreTimeline last = timeline(input, {.fromUs = endUs - 50}).cores.front();
  EXPECT_FALSE(last.cutAtUs);
  EXPECT_EQ(last.events.back().unit, CoreUnit::fixpipe);
  EXPECT_NEAR(last.events.back().endUs, endUs, 25);
}

TEST(Timeline, CapsItsEventsAndStillShowsTheLoad) {
  const Case input = fp16Case({8192, 8192, 8192});
  const CoreTimeline core = timeline(input, {.mostEvents = 100}).cores.front();
  EXPECT_NEAR(static_cast<double>(core.events.size()), 99, 1);
  EXPECT_TRUE(timeline(input, {.mostEvents = 100, .allOrNone = true}).cores[0].events.empty());
  EXPECT_LT(core.cutAtUs.value(), core.endUs / 10);
  const Dense<float>& cube = core.lanes[static_cast<std::size_t>(CoreUnit::cube)].busy;
  const double share =
      std::accumulate(cube.begin(), cube.end(), 0.0) / static_cast<double>(cube.size());
  EXPECT_NEAR(share, simulate(input).load.front().pipes.macUs / core.endUs, 0.01);
}

TEST(Timeline, TheLoadShowsEveryStoreThatItsBinsCanTellApart) {
  const Case input =
      fp16Case({6144, 4096, 4096}, R"("tiling":{"l1":[128,256,256],"l0":[128,256,64]})");
  const CoreTimeline core = timeline(input, {.mostEvents = 100, .bins = 400}).cores.front();
  const Dense<float>& busy = core.lanes[static_cast<std::size_t>(CoreUnit::fixpipe)].busy;
  Size stores = 0;
  for (std::size_t bin = 1; bin < busy.size(); ++bin)
    stores += busy[bin] > 0 && busy[bin - 1] == 0 ? 1 : 0;
  EXPECT_EQ(stores, simulate(input).load.front().blocks);
}

TEST(Timeline, WritesAChromeTrace) {
  const Case input = fp16Case({256, 256, 256});
  const Document trace(timeline(input, {.cores = {0}, .chromeTrace = true}).chromeTrace.value());
  const Node root = trace.root();
  const Node events = root.find("traceEvents").value();
  constexpr std::size_t trackNames = 5;
  const std::vector<TimelineEvent> expected = wholeRun(input).events;
  ASSERT_EQ(events.length(), trackNames + expected.size());
  const Node last = events.element(events.length() - 1);
  EXPECT_EQ(last.find("name")->text(), "store C");
  EXPECT_NEAR(last.find("ts")->number() + last.find("dur")->number(), expected.back().endUs, 0.001);
}

TEST(Timeline, NamesABadSetting) {
  const auto fieldAtFault = [](const TimelineSettings& settings) {
    try {
      timeline(fp16Case({256, 256, 256}), settings);
    } catch (const Error& error) {
      return error.place().field;
    }
    return std::string();
  };
  EXPECT_EQ(fieldAtFault({.cores = {24}}), "cores");
  EXPECT_EQ(fieldAtFault({.fromUs = -1}), "fromUs");
  EXPECT_EQ(fieldAtFault({.fromUs = 2, .toUs = 1}), "toUs");
  EXPECT_EQ(fieldAtFault({.mostEvents = -1}), "mostEvents");
  EXPECT_EQ(fieldAtFault({.bins = 1'000'000}), "bins");
  EXPECT_EQ(fieldAtFault({.cores = {23}}), "");
}

}  // namespace
}  // namespace cubetile
