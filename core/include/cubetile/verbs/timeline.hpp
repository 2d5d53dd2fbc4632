// What a few cores do during a window of time, operation by operation. The cost depends on the
// window, not on how much comes before it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/timing/events.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size mostTimelineCores = 64;
inline constexpr Size mostTimelineEvents = 100'000;
inline constexpr Size mostTimelineBins = 4096;
/// Of all the cores shown.
inline constexpr Size mostTimelineBlocks = 1'000'000;
}  // namespace limits

struct TimelineSettings {
  std::vector<Size> cores{};  ///< the slowest one, if empty
  double fromUs = 0;          ///< counted from the start of the cores
  std::optional<double> toUs{};
  Size mostEvents = 2000;    ///< shared evenly among the cores
  bool allOrNone = false;    ///< list no events for a core that has more than its share
  Size bins = 200;           ///< of `TimelineLane::busy`
  bool chromeTrace = false;  ///< give the events as the text of a trace file, and not as `events`
};

struct TimelineResult {
  double fromUs = 0;
  double toUs = 0;
  double coreMaxUs = 0;
  Size usedCores = 0;
  std::vector<CoreTimeline> cores;
  std::optional<std::string> chromeTrace;  ///< opens in Perfetto and chrome://tracing
};

TimelineResult timeline(const Case& input, const TimelineSettings& settings = {});

}  // namespace cubetile
