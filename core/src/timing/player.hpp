// Plays one core's operations on its units, each as early as its waits allow.
//
// All that the future depends on is a few dozen *clocks*: when each unit is free, and when each
// buffer slot was last written and read. Once an iteration of a loop has moved them all by the same
// amount, every later one will, so the rest of the loop is skipped. The cost of playing a nest
// therefore does not depend on its repeat counts.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <cubetile/timing/units.hpp>

#include "schedule/scoreboard.hpp"
#include "timing/costs.hpp"

namespace cubetile::limits {
/// That one answer may play. A usual layer takes a thousand, whatever its size.
inline constexpr Size mostPlayedOperations = 10'000'000;
}  // namespace cubetile::limits

namespace cubetile::timing {

using UnitCycles = schedule::Per<CoreUnit, double>;

/// The rare copy from UB queues with those from GM.
constexpr CoreUnit unitOf(schedule::Action action) { return static_cast<CoreUnit>(action); }

using Steps = std::span<const schedule::Step>;

/// A nest, with what each of its operations costs.
struct PricedNest {
  PricedNest(const schedule::Nest& nest, const Costs& costs);

  /// Visits a body's steps one by one, but for the loads of a multiply, which come as one *burst*:
  /// a kernel waits for all their data, and later releases it, together.
  template <class Visit>
  void forEachBurst(const schedule::Body& body, Visit visit) const {
    for (Steps steps = nest->stepsOf(body); !steps.empty();) {
      const std::size_t length = burstLength(steps);
      visit(steps.first(length));
      steps = steps.subspan(length);
    }
  }
  std::size_t burstLength(Steps steps) const;

  const schedule::Nest* nest;
  std::vector<PhaseCycles> cycles;
};

struct Interval {
  double start = 0;
  double end = 0;
};

/// What holds an operation back once its unit is free.
struct Delay {
  double cycles = 0;
  double until = 0;                          ///< the end of the operation that it waits for
  std::optional<schedule::Access> access{};  ///< none if it waits to be issued
};

/// What all the players of one answer share.
struct Stage {
  const Costs& costs;
  bool skips = true;  ///< tests turn this off, to play every event
  Size operationsLeft = limits::mostPlayedOperations;
  std::vector<double> snapshots{};

  bool exhausted() const { return operationsLeft < 0; }
};

class Player {
public:
  /// Told that a unit was busy for so many cycles within an interval.
  using Listener = std::function<void(CoreUnit, Interval, double)>;

  Player(Stage& stage, const schedule::Rings& rings);

  /// The phase that follows the opening, or that starts now if the opening is over.
  void enter(Phase phase);
  void listen(const Listener* listener) { listener_ = listener; }

  void repeat(const PricedNest& priced, const schedule::Body& body, Size count);
  /// Returns when the burst kept its unit busy.
  Interval play(const PricedNest& priced, Steps burst);

  /// Of the burst that is to be played next.
  Delay delayOf(const PricedNest& priced, Steps burst) const;

  double issued() const { return origin_ + free_[CoreUnit::scalar]; }
  double end() const;
  Phase phase() const { return phase_; }
  const UnitCycles& busy() const { return busy_; }

private:
  class Snapshot;

  template <class Visit>
  void forEachClock(Visit visit);
  void playOnce(const PricedNest& priced, const schedule::Body& body);
  void fold(const PricedNest& priced, const schedule::Body& body, Size count);
  void foldFromZero(const PricedNest& priced, const schedule::Body& body, Size count);
  double issueTime(const schedule::Operation& first, std::size_t operations) const;
  bool waitsForIssue(schedule::Action action) const;
  double headStart(const schedule::Access& access, double cycles) const;
  Interval occupy(CoreUnit unit, Interval interval);

  Stage* stage_;
  const Listener* listener_ = nullptr;
  double origin_ = 0;  ///< from which the clocks count
  UnitCycles free_;    ///< when a unit can start its next operation
  UnitCycles done_;    ///< when its last one has had its effect
  UnitCycles busy_;
  std::array<double, scalarLead> multiplyStarts_{};  ///< the latest few, oldest first
  schedule::Scoreboard<double> slots_;
  double lastMultiplyCycles_ = 0;
  Phase phase_ = Phase::opening;
  Phase nextPhase_ = Phase::steady;
  bool betweenTiles_ = true;
};

}  // namespace cubetile::timing
