#include "timing/window.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>

#include "timing/simulation.hpp"

namespace cubetile::timing {
namespace {

using schedule::Body;
using schedule::Buffer;
using schedule::Step;

/// A copy that is asked for early starts before operations that precede it in the program, so the
/// watch goes on for this many after the scalar unit has left the window.
constexpr Size lookAhead = 256;

/// Making a step of a nest costs about as much as playing this many operations.
constexpr Size operationsPerStep = 20;

/// The unit that fills a buffer, or else the one that empties it.
CoreUnit partnerAt(Buffer buffer, bool fills) {
  using enum CoreUnit;
  if (buffer == Buffer::l0C) return fills ? cube : fixpipe;
  if (buffer == Buffer::l1Dequant) return fills ? mte2 : fixpipe;
  if (buffer < Buffer::l0A || buffer == Buffer::l1Bias) return fills ? mte2 : mte1;
  return fills ? mte1 : cube;
}

Extents moved(Extents origin, const Step& step, Size iteration) {
  for (const Axis axis : allAxes) origin[axis] += step.offset[axis] + iteration * step.stride[axis];
  return origin;
}

/// Spreads busy time over the equal parts of a window.
class Bins {
public:
  Bins(Interval window, Size count)
      : start_(window.start), count_(real(count)), width_((window.end - window.start) / count_) {
    for (const CoreUnit unit : allOf<CoreUnit>)
      shares_[unit].resize(static_cast<std::size_t>(count));
  }

  void add(CoreUnit unit, Interval interval, double busyCycles) {
    if (count_ == 0 || interval.end <= interval.start) return;
    const double density = busyCycles / (interval.end - interval.start);
    const double from = std::clamp((interval.start - start_) / width_, 0.0, count_);
    const double to = std::clamp((interval.end - start_) / width_, 0.0, count_);
    for (auto bin = static_cast<Size>(from); real(bin) < to; ++bin) {
      shares_[unit][static_cast<std::size_t>(bin)] +=
          density * (std::min(to, real(bin + 1)) - std::max(from, real(bin)));
    }
  }

  bool resolves(double cycles) const { return count_ > 0 && cycles > 2 * width_; }

  std::vector<TimelineLane> lanes() const {
    std::vector<TimelineLane> all;
    for (const CoreUnit unit : allOf<CoreUnit>) {
      TimelineLane& lane = all.emplace_back(TimelineLane{unit, {}});
      for (const double share : shares_[unit])
        lane.busy.push_back(static_cast<float>(std::min(share, 1.0)));
    }
    return all;
  }

private:
  double start_;
  double count_;
  double width_;
  schedule::Per<CoreUnit, std::vector<double>> shares_;
};

class Watch {
public:
  Watch(const schedule::Schedule& schedule, Stage& stage, Size core, const Window& window)
      : plan_(schedule.plan),
        stage_(stage),
        costs_(stage.costs),
        core_(core),
        mostEvents_(window.mostEvents),
        window_{costs_.cycles(window.fromUs), costs_.cycles(window.toUs)},
        bins_(window_, window.bins),
        player_(stage, schedule.rings),
        listener_([this](CoreUnit unit, Interval interval, double busy) {
          bins_.add(unit, interval, busy);
        }) {
    if (window.openEnded) window_.end = std::numeric_limits<double>::infinity();
    player_.listen(&listener_);
  }

  Result<CoreTimeline> timeline() {
    const Size rounds = core_ < plan_.cores ? roundsOf(plan_, core_) : 0;
    if (rounds > 0) bins_.add(CoreUnit::scalar, {0, costs_.startCycles()}, costs_.startCycles());
    for (Size round = 0; round < rounds && !stage_.exhausted();) {
      const BlockJob job = blockOf(plan_, core_, round).job;
      Size end = round + 1;
      while (end + 1 < rounds && blockOf(plan_, core_, end).job == job) ++end;
      const Result<const PricedNest*> priced = nestFor(job);
      if (!priced) return priced.refusal();
      if (end == rounds) player_.enter(phaseOfRound(costs_.sharing(), round));
      loop(**priced, (*priced)->nest->root(), end - round, [&](Size iteration) {
        block_ = blockOf(plan_, core_, round + iteration);
        return block_.origin;
      });
      round = end;
    }
    if (stage_.exhausted()) return tooIrregular();
    return CoreTimeline{core_, rounds > 0 ? costs_.microseconds(player_.end()) : 0, bins_.lanes(),
                        std::move(events_), cutAtUs_};
  }

private:
  Result<const PricedNest*> nestFor(const BlockJob& job) {
    for (const PricedNest& priced : priced_) {
      if (priced.nest->job == job) return &priced;
    }
    Result<schedule::Nest> nest = schedule::nestOf(plan_, job);
    if (!nest) return nest.refusal();
    stage_.operationsLeft -= operationsPerStep * std::ssize(nest->steps);
    return &priced_.emplace_back(nests_.emplace_back(std::move(*nest)), costs_);
  }

  bool isOver() const {
    const Size reserve = cutAtUs_ ? limits::mostPlayedOperations / 2 : 0;
    return pastWindow_ > lookAhead || stage_.operationsLeft < reserve;
  }

  /// The most iterations that can be played without anything ending inside the window.
  Size iterationsBefore(const PricedNest& priced, const Body& body, Size count) const {
    const auto endsBefore = [&](Size iterations) {
      Player probe = player_;
      probe.listen(nullptr);
      probe.repeat(priced, body, iterations);
      return probe.end() <= window_.start;
    };
    if (player_.end() > window_.start) return 0;
    if (endsBefore(count)) return count;
    Size fit = 0;
    for (Size tooMany = count; tooMany - fit > 1;) {
      const Size middle = fit + (tooMany - fit) / 2;
      (endsBefore(middle) ? fit : tooMany) = middle;
    }
    return fit;
  }

  void loop(const PricedNest& priced, const Body& body, Size count,
            const std::function<Extents(Size)>& originOf) {
    Size played = isOver() ? 0 : iterationsBefore(priced, body, count);
    player_.repeat(priced, body, played);
    // Once events are no longer listed, only iterations that the bins can tell apart are walked.
    for (bool shows = true; shows && played < count && !isOver(); ++played) {
      const double before = player_.end();
      walk(priced, body, originOf(played));
      shows = !cutAtUs_ || bins_.resolves(player_.end() - before);
    }
    player_.repeat(priced, body, count - played);
  }

  void walk(const PricedNest& priced, const Body& body, const Extents& origin) {
    priced.forEachBurst(body, [&](Steps burst) {
      const Step& step = burst.front();
      if (!step.isLoop) return playAndList(priced, burst, origin);
      loop(priced, priced.nest->bodies[step.index], step.count,
           [&](Size iteration) { return moved(origin, step, iteration); });
    });
  }

  void playAndList(const PricedNest& priced, Steps burst, const Extents& origin) {
    const Delay delay = player_.delayOf(priced, burst);
    const Phase phase = player_.phase();
    const double issued = player_.issued();
    const Interval interval = player_.play(priced, burst);
    if (issued > window_.end) ++pastWindow_;
    if (cutAtUs_ || isOver() || interval.end <= window_.start || interval.start >= window_.end)
      return;
    if (std::ssize(events_) + std::ssize(burst) > mostEvents_) {
      cutAtUs_ = costs_.microseconds(std::max(std::min(issued, interval.start), window_.start));
      return;
    }
    const std::size_t first = events_.size();
    double start = interval.start;
    for (const Step& step : burst) {
      const double end = &step == &burst.back()
                             ? interval.end
                             : std::min(start + priced.cycles[step.index][phase], interval.end);
      events_.push_back(
          eventOf(priced.nest->operations[step.index], {start, end}, moved(origin, step, 0)));
      start = end;
    }
    if (delay.cycles > 0) events_[first].wait = waitOf(delay);
  }

  TimelineEvent eventOf(const schedule::Operation& operation, Interval interval,
                        const Extents& origin) const {
    using schedule::Cargo;
    TimelineEvent event{unitOf(operation.action),
                        nameOf(operation.action),
                        nameOf(operation.cargo),
                        costs_.microseconds(interval.start),
                        costs_.microseconds(interval.end),
                        operation.bytes,
                        origin,
                        operation.extent,
                        {}};
    const auto spanBlock = [&](Axis axis) {
      event.origin[axis] = block_.origin[axis];
      event.extent[axis] = block_.job.extent[axis];
    };
    const bool perColumn = operation.cargo == Cargo::bias || operation.cargo == Cargo::dequant;
    if (perColumn || operation.action == schedule::Action::store) spanBlock(Axis::k);
    if (operation.cargo != Cargo::c) spanBlock(outerAxis(other(sideOf(operation.cargo))));
    return event;
  }

  std::optional<Size> eventEndingAt(CoreUnit unit, double endUs) const {
    const auto found = std::ranges::find_if(
        events_.rbegin(), events_.rend(),
        [&](const TimelineEvent& event) { return event.unit == unit && event.endUs <= endUs; });
    if (found == events_.rend() || found->endUs != endUs) return std::nullopt;
    return events_.rend() - found - 1;
  }

  TimelineWait waitOf(const Delay& delay) const {
    const double us = costs_.microseconds(delay.cycles);
    if (!delay.access) return {us, CoreUnit::scalar, {}, Message("timing.wait.issue")};
    const Buffer buffer = delay.access->buffer;
    const bool wantsData = delay.access->turn == schedule::Turn::stay;
    const CoreUnit unit = partnerAt(buffer, wantsData);
    return {us, unit, eventEndingAt(unit, costs_.microseconds(delay.until)),
            wantsData ? Message("timing.wait.data", unit, buffer)
                      : Message("timing.wait.room", unit, buffer)};
  }

  const Plan& plan_;
  Stage& stage_;
  const Costs& costs_;
  Size core_;
  Size mostEvents_;
  Interval window_;
  Bins bins_;
  Player player_;
  Player::Listener listener_;
  std::deque<schedule::Nest> nests_;
  std::deque<PricedNest> priced_;
  Block block_;  // that is being walked
  std::vector<TimelineEvent> events_;
  std::optional<double> cutAtUs_;
  Size pastWindow_ = 0;
};

}  // namespace

Result<CoreTimeline> watch(const schedule::Schedule& schedule, Stage& stage, Size core,
                           const Window& window) {
  return Watch(schedule, stage, core, window).timeline();
}

}  // namespace cubetile::timing
