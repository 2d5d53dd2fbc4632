// What a few cores do during a window of time, operation by operation. The cost depends on the
// window, not on how much comes before it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/timing/units.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size mostTimelineCores = 64;
inline constexpr Size mostTimelineEvents = 200'000;
inline constexpr Size mostTimelineBins = 4096;
/// Of all the cores shown.
inline constexpr Size mostTimelineBlocks = 32'768;
}  // namespace limits

struct TimelineSettings {
  std::vector<Size> cores{};  ///< the slowest one, if empty
  double fromUs = 0;          ///< counted from the start of the cores
  std::optional<double> toUs{};
  Size mostEvents = 2000;    ///< shared evenly among the cores
  Size bins = 200;           ///< of `TimelineLane::busy`
  bool chromeTrace = false;  ///< give the events as the text of a trace file, and not as `events`
};

/// Why an operation started later than its unit was free.
struct TimelineWait {
  double us = 0;
  CoreUnit unit = CoreUnit::scalar;  ///< that it waited for
  std::optional<Size> event;         ///< an index into the core's events, if that one is listed
  Message reason;
};

struct TimelineEvent {
  CoreUnit unit = CoreUnit::mte2;
  std::string_view action;  ///< copy, load, multiply or store
  std::string_view cargo;   ///< A, B, scaleA, scaleB, bias, dequant or C
  double startUs = 0;
  double endUs = 0;
  Size bytes = 0;
  /// The part of the product that it serves: M and N give the rectangle of C. Data that lacks an
  /// axis, as A lacks N, has the span of its block there.
  Extents origin;
  Extents extent;
  std::optional<TimelineWait> wait;
};

struct TimelineLane {
  CoreUnit unit = CoreUnit::mte2;
  Dense<float> busy;  ///< the share of each equal part of the window, however many events it holds
};

struct CoreTimeline {
  Size core = 0;
  double endUs = 0;
  std::vector<TimelineLane> lanes;
  std::vector<TimelineEvent> events;  ///< those that touch the window, in program order
  std::optional<double> cutAtUs;      ///< set if `mostEvents` ran out: later ones are missing
};

struct TimelineResult {
  double fromUs = 0;
  double toUs = 0;
  double coreMaxUs = 0;
  Size usedCores = 0;
  std::vector<CoreTimeline> cores;
  std::optional<std::string> chromeTrace;  ///< opens in Perfetto and chrome://tracing
};

inline TimelineResult timeline(const Case& /*input*/, const TimelineSettings& /*settings*/ = {}) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
