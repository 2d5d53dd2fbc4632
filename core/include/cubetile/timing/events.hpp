// What one core does in time: its operations as events, and how busy each of its units is.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/axes.hpp>
#include <cubetile/model/bulk.hpp>
#include <cubetile/model/message.hpp>
#include <cubetile/timing/units.hpp>

namespace cubetile {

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

}  // namespace cubetile
