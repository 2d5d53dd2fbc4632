// The steps that `simulate`, `timeline` and `compare` share.
#pragma once

#include <cubetile/verbs/simulate.hpp>

#include "timing/simulation.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {

/// A case with its schedule, played once under the fitted parameters.
struct TimedCase {
  explicit TimedCase(const Case& input);
  TimedCase(const TimedCase&) = delete;
  TimedCase& operator=(const TimedCase&) = delete;
  ~TimedCase() = default;

  ResolvedCase resolved;
  CacheState cache;
  schedule::Schedule schedule;
  timing::Costs costs;
  timing::Stage stage;
  timing::Timing timing;
};

SimulateResult reportOn(const TimedCase& timed);

/// The timing model refuses only what is beyond its limits.
template <class T>
T withinLimits(Result<T> result) {
  if (!result) throw Error(ErrorCode::tooLarge, result.refusal());
  return std::move(*result);
}

}  // namespace cubetile
