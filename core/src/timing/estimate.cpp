#include "timing/estimate.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace cubetile::timing {
namespace {

using schedule::Action;
using schedule::Cargo;

/// The copies of one input, or of its scales, for each output tile.
struct Feed {
  PhaseCycles cycles;  ///< of one copy
  CopyCounts counts;
  double stepsInChunk = 1;
  double buffers = 1;

  double copies(Phase phase) const { return counts.in(phase); }
};

/// How much of a whole block the busiest core's blocks hold on average, along each input's axis.
/// Over many rounds every core meets its share of the short blocks at an edge, unless dealing in
/// turn gives them all to the same cores.
PerSide<double> blockFill(const Plan& plan, const Sharing& sharing) {
  return perSide([&](Side side) {
    const Axis axis = outerAxis(side);
    const Size lines = plan.grid[axis];
    const bool cycles =
        axis == plan.order.axis ? plan.order.bandWidth >= lines : plan.grid[plan.order.axis] == 1;
    if (sharing.rounds == 1 || (cycles && std::gcd(lines, plan.cores) > 1)) return 1.0;
    const double filled = real(plan.shape()[axis]) / real(lines * plan.block[axis]);
    return filled + (1 - filled) / real(sharing.rounds);
  });
}

/// A *step* is one multiply with its loads. Each function of a phase gives the length of a chain of
/// operations that repeats from tile to tile; `stall` is how long the cube waits for a store.
class AverageTile {
public:
  explicit AverageTile(const Costs& costs)
      : costs_(costs),
        plan_(costs.plan()),
        tiles_(ceilDiv(plan_.block, plan_.tile)),
        outputTiles_(real(tiles_.m) * real(tiles_.n)),
        steps_(real(tiles_.k)) {
    const PerSide<double> fill = blockFill(plan_, costs.sharing());
    const double start = costs.parameters().multiplyStartCycles;
    multiply_ =
        fill.a * fill.b * (costs.multiply(plan_.block) - start) / (outputTiles_ * steps_) + start;
    const Extents average = ceilDiv(plan_.block, tiles_);
    if (schedule::needsBarrier(average)) multiply_ += costs.latency(Action::multiply);
    store_ = costs.store(plan_.landing, average);
    for (double& cycles : store_.values) cycles *= fill.a * fill.b;
    for (const Cargo cargo : stagedCargoes(plan_)) addInput(cargo, fill[sideOf(cargo)]);

    const double chain =
        load_ + costs.latency(Action::load) + multiply_ + costs.latency(Action::multiply);
    step_ = std::max({load_, multiply_, chain / real(plan_.l0Buffers)});
    issue_ = costs.issue(Action::multiply) + real(std::ssize(feeds())) * costs.issue(Action::load);
    handOver_ = costs.latency(Action::copy) + load_ + costs.latency(Action::load);
  }

  double perBlock() const { return outputTiles_; }

  double cycles(Phase phase) const {
    return std::max(longestChain(phase, storeStall(phase)), store_[phase]);
  }

  /// Nothing follows a core's last tile to hide its store.
  double lastCycles(Phase phase) const {
    return longestChain(phase, 0) + store_[phase] + costs_.latency(Action::store) -
           (plan_.unitFlag ? std::min(multiply_, store_[phase]) : 0);
  }

  /// What the overlap leaves out: the first copies, or else the steps on the last chunk.
  double fillingCycles() const {
    double firstCopies = 0;
    double lastSteps = steps_;
    for (const Feed& feed : feeds()) {
      if (feed.buffers > 1) firstCopies += feed.cycles[Phase::opening];
      lastSteps = std::min(lastSteps, feed.stepsInChunk);
    }
    return std::min(firstCopies, lastSteps * step_) + handOver_;
  }

private:
  std::span<const Feed> feeds() const { return {feeds_.data(), feedCount_}; }
  double vectorCopies() const { return (plan_.addsBias ? 1 : 0) + (plan_.scalesColumns ? 1 : 0); }

  double longestChain(Phase phase, double stall) const {
    return std::max({steps_ * step_ + stall, copying(phase, stall), issuing(phase),
                     takingTurns(phase, stall), waitingForLongChunk(phase, stall)});
  }

  /// From the end of a chunk's first load to the end of its last, which frees its buffer.
  double emptying(double steps) const {
    if (steps <= 1) return 0;
    return std::max((steps - 1) * load_, (steps - real(plan_.l0Buffers)) * step_ + load_);
  }

  /// The same until the scalar unit, a few multiplies ahead, comes to the next chunk's copy.
  /// Nothing if it gets there without waiting for this chunk.
  std::optional<double> untilIssued(double steps) const {
    const double beyond = steps - real(scalarLead) - 1;
    if (costs_.prefetch() != Prefetch::never || beyond < 0) return std::nullopt;
    return beyond * std::max(step_, issue_) + costs_.issue(Action::multiply) +
           costs_.issue(Action::copy);
  }

  /// With the time for which MTE2 has no copy to do, or no buffer to do it in.
  double copying(Phase phase, double stall) const {
    double cycles = vectorCopies() * costs_.parameters().copyStartCycles;
    double shortestChunk = steps_;
    double stepsAhead = costs_.prefetch() == Prefetch::never ? real(scalarLead) : 2 * steps_;
    for (const Feed& feed : feeds()) {
      if (feed.copies(phase) == 0) continue;
      cycles += feed.copies(phase) * feed.cycles[phase];
      shortestChunk = std::min(shortestChunk, feed.stepsInChunk);
      stepsAhead = std::min(stepsAhead, feed.buffers * feed.stepsInChunk + real(plan_.l0Buffers));
    }
    const double unhidden = stall - cycles * std::max(stepsAhead, shortestChunk) / steps_;
    const std::optional<double> late = untilIssued(shortestChunk);
    const double unissued = late ? steps_ / shortestChunk * (*late + handOver_) : 0;
    return cycles + std::max(unhidden, 0.0) + unissued;
  }

  double issuing(Phase phase) const {
    double copies = vectorCopies();
    for (const Feed& feed : feeds()) copies += feed.copies(phase);
    return steps_ * issue_ + copies * costs_.issue(Action::copy) + costs_.issue(Action::store);
  }

  /// A buffer is filled, used and filled again. Several of them share that chain.
  double takingTurns(Phase phase, double stall) const {
    double alone = 0;
    double turns = 0;
    double shared = 0;
    for (const Feed& feed : feeds()) {
      const double copies = feed.copies(phase);
      if (feed.buffers > 1) {
        const double chain = copies * (feed.cycles[phase] + handOver_) + steps_ * step_ + stall;
        shared = std::max(shared, chain / feed.buffers);
      } else {
        alone += copies * feed.cycles[phase];
        turns = std::max(turns, copies);
      }
    }
    if (turns == 0) return shared;
    const Feed& a = feeds_[0];
    const Feed& b = feeds_[1];
    // B's copy queues behind A's, however many buffers it has.
    if (a.buffers == 1 && b.buffers > 1)
      alone += std::min(a.copies(phase), b.copies(phase)) * b.cycles[phase];
    const double steps = steps_ / turns;
    // A store goes on while the buffer is filled for the next tile.
    const double unhidden = std::max(stall - alone / std::max(turns, 1.0), stall * (1 - turns));
    return std::max(shared,
                    alone + turns * (handOver_ + emptying(steps)) + std::max(unhidden, 0.0));
  }

  /// MTE2 works in order, A before B. So if one input has longer chunks, its copy starts only when
  /// the other has one or two short chunks left to compute on.
  double waitingForLongChunk(Phase phase, double stall) const {
    const bool longerIsB = feeds_[1].copies(phase) < feeds_[0].copies(phase);
    const Feed& longer = feeds_[longerIsB ? 1 : 0];
    const Feed& shorter = feeds_[longerIsB ? 0 : 1];
    const double copies = longer.copies(phase);
    if (copies == 0 || plan_.inputs.a.cachesTiles) return 0;
    const double steps = steps_ / copies;
    const double left = shorter.buffers - (longerIsB ? 1 : 0);
    const double uncovered = steps - left * steps_ / shorter.copies(phase);
    const double copy = longer.cycles[phase] + handOver_;
    const std::optional<double> late = untilIssued(steps);
    const double forIssue = late ? copies * (*late + shorter.cycles[phase] + copy) : 0;
    if (uncovered <= 0) return forIssue;
    const double forBuffer = copies * (emptying(uncovered) + left * shorter.cycles[phase] + copy);
    const double unhidden = stall - longer.cycles[phase] * std::min(copies, 1.0);
    return std::max(forIssue, forBuffer) + std::max(unhidden, 0.0);
  }

  void addInput(Cargo cargo, double fill) {
    const Side side = sideOf(cargo);
    const Staging& staging = stagingOf(plan_, cargo);
    const Chunking chunking = chunkingOf(plan_, cargo);
    const double start = costs_.parameters().loadStartCycles;
    const double loads = real(tiles_[outerAxis(side)]) * steps_;
    load_ += fill * (costs_.load(cargo, chunking.panel) - start) / loads + start;

    CopyCounts counts = costs_.copyCounts(cargo, chunking);
    counts.later /= std::max(outputTiles_ * real(costs_.sharing().rounds) - 1, 1.0);
    Feed& feed = feeds_[feedCount_++] = {
        .cycles = costs_.copy(cargo, chunking.averageChunk()),
        .counts = counts,
        .stepsInChunk = steps_ / real(chunking.chunks.k),
        .buffers = real(staging.cachesTiles ? std::min(staging.buffers, schedule::rotatingTiles)
                                            : staging.buffers)};
    for (double& cycles : feed.cycles.values) cycles *= fill;
  }

  double storeStall(Phase phase) const {
    if (plan_.accumulators > 1) return 0;
    const double draining = store_[phase] + costs_.latency(Action::store);
    return std::max(draining - (plan_.unitFlag ? std::min(steps_, 2.0) * multiply_ : 0), 0.0);
  }

  const Costs& costs_;
  const Plan& plan_;
  Extents tiles_;
  double outputTiles_;
  double steps_;  ///< along K
  double load_ = 0;
  double multiply_ = 0;
  double step_ = 0;      ///< a load and a multiply, which two halves of L0 let run side by side
  double issue_ = 0;     ///< of a step
  double handOver_ = 0;  ///< from the end of a copy to the start of its first multiply
  PhaseCycles store_;
  std::array<Feed, 4> feeds_;
  std::size_t feedCount_ = 0;
};

double coreCycles(const Costs& costs) {
  const Sharing& sharing = costs.sharing();
  const AverageTile tile(costs);
  const double ends = costs.startCycles() + tile.fillingCycles();
  const double lastRoundTiles = sharing.closingShare * tile.perBlock();
  if (sharing.rounds == 1 && lastRoundTiles <= 1)
    return ends + lastRoundTiles * tile.lastCycles(Phase::opening);

  const Phase last = sharing.rounds > 1 ? Phase::closing : Phase::steady;
  const double steady = tile.cycles(Phase::steady);
  const double closing = last == Phase::steady ? steady : tile.cycles(last);
  const double steadyTiles = real(sharing.rounds - 1) * tile.perBlock() - 1;
  return ends + tile.cycles(Phase::opening) + steadyTiles * steady + lastRoundTiles * closing +
         std::min(lastRoundTiles, 1.0) * (tile.lastCycles(last) - closing);
}

}  // namespace

double estimateUs(const Plan& plan, CacheState cache, const Parameters& parameters) {
  const Costs costs(plan, cache, parameters);
  const double coreUs = plan.usesCube() ? costs.microseconds(coreCycles(costs)) : 0;
  return costs.launchUs() + coreUs + costs.vectorUs(schedule::passesOf(plan), coreUs);
}

}  // namespace cubetile::timing
