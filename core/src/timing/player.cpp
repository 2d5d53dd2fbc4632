#include "timing/player.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace cubetile::timing {

using schedule::Access;
using schedule::Action;
using schedule::Body;
using schedule::Operation;
using schedule::Step;

namespace {

/// A loop of fewer events costs less to play than to watch.
constexpr Size fewestEventsToFold = 48;

/// Past this many cycles a double starts to lose single operations.
constexpr double preciseCycles = 1e11;

/// How many iterations may pass without settling before the rest are extrapolated. The last twelve
/// of a short body cover the periods that its rings can cause; a long one has none beyond two.
constexpr Size patienceWith(const Body& body) { return body.events < 64 ? 16 + 12 : 4 + 2; }

/// Played after an extrapolation, so that clocks which ran ahead meet their waits again.
constexpr Size settlingIterations = 2;

PhaseCycles cyclesOf(const Operation& operation, const Costs& costs) {
  if (operation.action == Action::copy) return costs.copy(operation.cargo, operation.extent);
  if (operation.action == Action::store) return costs.store(operation.landing, operation.extent);
  if (operation.action == Action::load)
    return inEveryPhase(costs.load(operation.cargo, operation.extent));
  const double barrier = operation.barrier ? costs.latency(Action::multiply) : 0;
  return inEveryPhase(costs.multiply(operation.extent) + barrier);
}

}  // namespace

PricedNest::PricedNest(const schedule::Nest& nest, const Costs& costs) : nest(&nest) {
  cycles.reserve(nest.operations.size());
  for (const Operation& operation : nest.operations) cycles.push_back(cyclesOf(operation, costs));
}

std::size_t PricedNest::burstLength(Steps steps) const {
  const auto isLoad = [&](const Step& step) {
    return !step.isLoop && nest->operations[step.index].action == Action::load;
  };
  const auto loads = std::ranges::find_if_not(steps, isLoad) - steps.begin();
  return std::max<std::size_t>(static_cast<std::size_t>(loads), 1);
}

template <class Visit>
void Player::forEachClock(Visit visit) {
  for (double& clock : free_.values) visit(clock);
  for (double& clock : done_.values) visit(clock);
  for (double& clock : multiplyStarts_) visit(clock);
  slots_.forEachMark(visit);
}

/// A player's clocks at the end of some iteration. Snapshots of nested loops form a stack.
class Player::Snapshot {
public:
  explicit Snapshot(Player& player)
      : player_(player), stack_(player.stage_->snapshots), first_(stack_.size()) {
    retake();
  }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() { stack_.resize(first_); }

  void retake() {
    stack_.resize(first_);
    player_.forEachClock([&](double clock) { stack_.push_back(clock); });
    free_ = player_.free_;
    busy_ = player_.busy_;
  }

  /// Whether every clock has either kept pace since, or not been touched.
  bool hasShifted() const {
    const double shift = pace();
    const double tolerance = shift * 1e-6;
    const auto keptPace = [&](double moved) {
      return moved == 0 || std::abs(moved - shift) <= tolerance;
    };
    for (const CoreUnit unit : allOf<CoreUnit>) {
      if (!keptPace(player_.free_[unit] - free_[unit])) return false;
    }
    bool all = true;
    std::size_t index = first_;
    player_.forEachClock([&](double clock) { all = keptPace(clock - stack_[index++]) && all; });
    return all;
  }

  /// Moves each clock on as if what has happened since were to happen `times` more.
  void extrapolate(Size times) {
    const double shift = pace();
    const UnitCycles before = player_.done_;
    std::size_t index = first_;
    player_.forEachClock([&](double& clock) {
      clock += real(times) * std::clamp(clock - stack_[index++], 0.0, shift);
    });
    for (const CoreUnit unit : allOf<CoreUnit>) {
      const double cycles = real(times) * (player_.busy_[unit] - busy_[unit]);
      player_.busy_[unit] += cycles;
      if (player_.listener_ == nullptr) continue;
      const double origin = player_.origin_;
      (*player_.listener_)(unit, {origin + before[unit], origin + player_.done_[unit]}, cycles);
    }
  }

private:
  /// How far the slowest unit has moved.
  double pace() const {
    double shift = 0;
    for (const CoreUnit unit : allOf<CoreUnit>)
      shift = std::max(shift, player_.free_[unit] - free_[unit]);
    return shift;
  }

  Player& player_;
  std::vector<double>& stack_;
  std::size_t first_;
  UnitCycles free_;
  UnitCycles busy_;
};

Player::Player(Stage& stage, const schedule::Rings& rings) : stage_(&stage), slots_(rings, 0) {
  free_.values.fill(stage.costs.startCycles());
  done_ = free_;
  busy_[CoreUnit::scalar] = stage.costs.startCycles();
}

void Player::enter(Phase phase) {
  nextPhase_ = phase;
  if (phase_ != Phase::opening) phase_ = phase;
}

double Player::end() const { return origin_ + std::ranges::max(done_.values); }

void Player::repeat(const PricedNest& priced, const Body& body, Size count) {
  if (!stage_->skips || count < 3 || saturatingProduct(count, body.events) < fewestEventsToFold) {
    for (Size iteration = 0; iteration < count; ++iteration) playOnce(priced, body);
  } else if (free_[CoreUnit::scalar] > preciseCycles) {
    foldFromZero(priced, body, count);
  } else {
    fold(priced, body, count);
  }
}

void Player::playOnce(const PricedNest& priced, const Body& body) {
  if (stage_->exhausted()) return;
  priced.forEachBurst(body, [&](Steps burst) {
    const Step& step = burst.front();
    if (step.isLoop) {
      repeat(priced, priced.nest->bodies[step.index], step.count);
    } else {
      play(priced, burst);
    }
  });
}

// Brent's search for a cycle: compare with a snapshot that is retaken at each power of two.
void Player::fold(const PricedNest& priced, const Body& body, Size count) {
  Snapshot snapshot(*this);
  Size takenAt = 0;
  Size played = 0;
  while (played < count) {
    playOnce(priced, body);
    const Size left = count - ++played;
    const Size period = played - takenAt;
    const bool settled = left >= period && snapshot.hasShifted();
    if (settled || played == patienceWith(body)) {
      const Size periods = std::max<Size>(settled ? left : left - settlingIterations, 0) / period;
      snapshot.extrapolate(periods);
      played += periods * period;
      break;
    }
    if (std::has_single_bit(static_cast<std::uint64_t>(played))) {
      snapshot.retake();
      takenAt = played;
    }
  }
  for (; played < count; ++played) playOnce(priced, body);
}

void Player::foldFromZero(const PricedNest& priced, const Body& body, Size count) {
  const double now = std::ranges::max(done_.values);
  const UnitCycles busyBefore = std::exchange(busy_, {});
  forEachClock([&](double& clock) { clock = std::max(clock - now, -preciseCycles); });
  origin_ += now;
  fold(priced, body, count);
  origin_ -= now;
  forEachClock([&](double& clock) { clock += now; });
  for (const CoreUnit unit : allOf<CoreUnit>) busy_[unit] += busyBefore[unit];
}

double Player::issueTime(const Operation& first, std::size_t operations) const {
  const double queueHasRoom =
      first.action == Action::multiply ? multiplyStarts_.front() : -preciseCycles;
  return std::max(free_[CoreUnit::scalar], queueHasRoom) +
         static_cast<double>(operations) * stage_->costs.issue(first.action);
}

bool Player::waitsForIssue(Action action) const {
  if (action != Action::copy) return true;
  const Prefetch prefetch = stage_->costs.prefetch();
  return prefetch == Prefetch::never || (prefetch == Prefetch::withinTile && betweenTiles_);
}

/// With the unit flag, a store follows a tile's last multiply through L0C piece by piece, and the
/// next tile's first multiply follows the store.
double Player::headStart(const Access& access, double cycles) const {
  if (access.buffer != schedule::Buffer::l0C || !stage_->costs.plan().unitFlag) return 0;
  return access.turn == schedule::Turn::stay ? std::min(cycles, lastMultiplyCycles_) : cycles;
}

/// Like the profiler, this counts a unit as busy until its operation has had its effect.
Interval Player::occupy(CoreUnit unit, Interval interval) {
  const double start = std::max(interval.start, done_[unit]);
  done_[unit] = std::max(interval.end, start);
  busy_[unit] += done_[unit] - start;
  const Interval occupied{origin_ + start, origin_ + done_[unit]};
  if (listener_ != nullptr) (*listener_)(unit, occupied, done_[unit] - start);
  return occupied;
}

Delay Player::delayOf(const PricedNest& priced, Steps burst) const {
  const Operation& first = priced.nest->operations[burst.front().index];
  const double free = free_[unitOf(first.action)];
  Delay delay;
  if (waitsForIssue(first.action))
    delay.cycles = std::max(issueTime(first, burst.size()) - free, 0.0);
  for (const Step& step : burst) {
    const double cycles = priced.cycles[step.index][phase_];
    slots_.forEachWait(priced.nest->operations[step.index], [&](double mark, const Access& access) {
      const double late = mark - headStart(access, cycles) - free;
      if (late > delay.cycles) delay = {late, origin_ + mark, access};
    });
  }
  return delay;
}

Interval Player::play(const PricedNest& priced, Steps burst) {
  const Costs& costs = stage_->costs;
  const Operation& first = priced.nest->operations[burst.front().index];
  const CoreUnit unit = unitOf(first.action);
  const double start = free_[unit] + delayOf(priced, burst).cycles;

  const double issued = issueTime(first, burst.size());
  occupy(CoreUnit::scalar,
         {issued - static_cast<double>(burst.size()) * costs.issue(first.action), issued});
  free_[CoreUnit::scalar] = issued;

  double cycles = 0;
  for (const Step& step : burst) cycles += priced.cycles[step.index][phase_];
  free_[unit] = start + cycles;
  const double end = free_[unit] + (cycles > 0 ? costs.latency(first.action) : 0);
  const Interval occupied = occupy(unit, {start, end});
  for (const Step& step : burst) slots_.record(priced.nest->operations[step.index], end);

  if (first.action == Action::multiply) {
    std::ranges::copy(std::span(multiplyStarts_).subspan(1), multiplyStarts_.begin());
    multiplyStarts_.back() = start;
    lastMultiplyCycles_ = cycles;
    betweenTiles_ = first.closesTile;
  } else if (first.action == Action::store) {
    phase_ = nextPhase_;
  }
  stage_->operationsLeft -= std::ssize(burst);
  return occupied;
}

}  // namespace cubetile::timing
