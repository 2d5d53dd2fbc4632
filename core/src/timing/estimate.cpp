#include "timing/estimate.hpp"

#include <algorithm>

namespace cubetile::timing {
namespace {

using schedule::Action;
using schedule::Cargo;

/// The copies of one input, or of its scales, for each output tile.
struct Feed {
  PhaseCycles cycles;  ///< of one copy
  double openingCopies = 0;
  double laterCopies = 0;
  double stepsInChunk = 1;
  bool overlaps = false;  ///< it has a second buffer

  double copies(Phase phase) const { return phase == Phase::opening ? openingCopies : laterCopies; }
};

class AverageTile {
public:
  explicit AverageTile(const Costs& costs)
      : costs_(costs),
        plan_(costs.plan()),
        tiles_(ceilDiv(plan_.block, plan_.tile)),
        outputTiles_(real(tiles_.m) * real(tiles_.n)),
        steps_(real(tiles_.k)) {
    const double start = costs.parameters().multiplyStartCycles;
    multiply_ = (costs.multiply(plan_.block) - start) / (outputTiles_ * steps_) + start;
    const Extents average = ceilDiv(plan_.block, tiles_);
    if (schedule::needsBarrier(average)) multiply_ += costs.latency(Action::multiply);
    store_ = costs.store(plan_.landing, average);
    for (const Cargo cargo : stagedCargoes(plan_)) addInput(cargo);
  }

  double perBlock() const { return outputTiles_; }

  /// The longest of the chains of operations that repeat from tile to tile.
  double cycles(Phase phase) const {
    const double computing = steps_ * stepCycles() + storeStall(phase);
    return std::max({computing, copying(phase), issuing(phase), store_[phase],
                     takingTurns(phase, computing), queuedBehindLongChunk(phase)});
  }

  /// What the overlap leaves out: the pipeline fills once and drains once.
  double endsCycles(Phase last) const {
    double firstCopies = 0;
    double lastSteps = steps_;
    for (const Feed& feed : feeds()) {
      if (feed.overlaps) firstCopies += feed.cycles[Phase::opening];
      lastSteps = std::min(lastSteps, feed.stepsInChunk);
    }
    const double drain =
        store_[last] + costs_.latency(Action::store) - (plan_.unitFlag ? multiply_ : 0);
    return std::min(firstCopies, lastSteps * stepCycles()) + handOver() +
           std::max(drain - storeStall(last), 0.0);
  }

private:
  std::span<const Feed> feeds() const { return {feeds_.data(), feedCount_}; }
  double vectorCopies() const { return (plan_.addsBias ? 1 : 0) + (plan_.scalesColumns ? 1 : 0); }
  double handOver() const {
    return costs_.latency(Action::copy) + load_ + costs_.latency(Action::load);
  }

  /// With the time for which MTE2 has not yet been given its next copy.
  double copying(Phase phase) const {
    double cycles = vectorCopies() * costs_.parameters().copyStartCycles;
    double shortestChunk = steps_;
    for (const Feed& feed : feeds()) {
      cycles += feed.copies(phase) * feed.cycles[phase];
      if (feed.copies(phase) > 0) shortestChunk = std::min(shortestChunk, feed.stepsInChunk);
    }
    if (costs_.prefetch() != Prefetch::never) return cycles;
    return cycles + std::max(1 - real(scalarLead) / shortestChunk, 0.0) * steps_ * stepCycles();
  }

  double issuing(Phase phase) const {
    double cycles = steps_ * costs_.issue(Action::multiply) + costs_.issue(Action::store) +
                    vectorCopies() * costs_.issue(Action::copy);
    for (const Feed& feed : feeds()) {
      cycles +=
          steps_ * costs_.issue(Action::load) + feed.copies(phase) * costs_.issue(Action::copy);
    }
    return cycles;
  }

  /// A buffer is filled, used and filled again. Two of them share that chain.
  double takingTurns(Phase phase, double computing) const {
    double alone = computing;
    double handOvers = 0;
    double paired = 0;
    for (const Feed& feed : feeds()) {
      const double copies = feed.copies(phase);
      if (feed.overlaps) {
        paired = std::max(paired, (copies * (feed.cycles[phase] + handOver()) + computing) / 2);
      } else {
        alone += copies * feed.cycles[phase];
        handOvers = std::max(handOvers, copies);
      }
    }
    return std::max(paired, alone + handOvers * (handOver() - multiply_));
  }

  /// MTE2 works in order, A before B. So if one input has longer chunks, its copy starts only when
  /// the other has one or two short chunks left to compute on.
  double queuedBehindLongChunk(Phase phase) const {
    const bool longerIsB = feeds_[1].stepsInChunk > feeds_[0].stepsInChunk;
    const Feed& longer = feeds_[longerIsB ? 1 : 0];
    const Feed& shorter = feeds_[longerIsB ? 0 : 1];
    const double left = longerIsB ? 1 : 2;
    const double uncovered = longer.stepsInChunk - left * shorter.stepsInChunk;
    if (uncovered <= 0 || shorter.copies(phase) == 0) return 0;
    const double chain =
        longer.cycles[phase] + left * shorter.cycles[phase] + handOver() + uncovered * stepCycles();
    return longer.copies(phase) * chain;
  }

  void addInput(Cargo cargo) {
    const Side side = sideOf(cargo);
    const Staging& staging = stagingOf(plan_, cargo);
    const Chunking chunking = chunkingOf(plan_, cargo);
    const double start = costs_.parameters().loadStartCycles;
    load_ +=
        (costs_.load(cargo, chunking.panel) - start) / (real(tiles_[outerAxis(side)]) * steps_) +
        start;

    const double rounds = real(costs_.sharing().rounds);
    const double all = chunking.count() * costs_.sharing().readsPerBlock[side] *
                       (staging.outlivesBlock ? 1 : rounds);
    const double opening = std::min(real(chunking.chunks.k), all);
    feeds_[feedCount_++] = {
        .cycles = costs_.copy(cargo, chunking.averageChunk()),
        .openingCopies = opening,
        .laterCopies = (all - opening) / std::max(outputTiles_ * rounds - 1, 1.0),
        .stepsInChunk = steps_ / real(chunking.chunks.k),
        .overlaps = staging.buffers > 1};
  }

  /// One load and one multiply, which two halves of L0 let run side by side.
  double stepCycles() const {
    const double chain = load_ + costs_.latency(Action::load) + multiply_ +
                         costs_.latency(Action::multiply) + 2 * costs_.parameters().signalCycles;
    return std::max({load_, multiply_, chain / real(plan_.l0Buffers)});
  }

  /// How long the cube waits for its accumulator.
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
  PhaseCycles store_;
  std::array<Feed, 4> feeds_;
  std::size_t feedCount_ = 0;
};

/// How much of a whole block the busiest core's blocks hold on average. Over many rounds every
/// core meets its share of the short blocks at the edges.
double blockFill(const Plan& plan, const Sharing& sharing) {
  const double filled = real(plan.request.m) / real(plan.grid.m * plan.block.m) *
                        real(plan.request.n) / real(plan.grid.n * plan.block.n);
  return filled + (1 - filled) / real(sharing.rounds);
}

double coreCycles(const Costs& costs) {
  const Sharing& sharing = costs.sharing();
  const AverageTile tile(costs);
  const Phase last = sharing.rounds > 1 ? Phase::closing : Phase::steady;
  const double steady = tile.cycles(Phase::steady);
  const double lastRound = last == Phase::steady ? steady : tile.cycles(last);
  const double blocks = real(sharing.rounds - 1) * steady + sharing.closingShare * lastRound;
  const double opening =
      (tile.cycles(Phase::opening) - steady) * (sharing.rounds > 1 ? 1 : sharing.closingShare);
  return costs.startCycles() + blocks * tile.perBlock() * blockFill(costs.plan(), sharing) +
         opening + tile.endsCycles(last);
}

}  // namespace

double estimateUs(const Plan& plan, CacheState cache, const Parameters& parameters) {
  const Costs costs(plan, cache, parameters);
  const double coreUs = plan.usesCube() ? costs.microseconds(coreCycles(costs)) : 0;
  return costs.launchUs() + coreUs + costs.vectorUs(schedule::passesOf(plan), coreUs);
}

}  // namespace cubetile::timing
