#include "timing/simulation.hpp"

#include <algorithm>
#include <functional>

#include "model/sorting.hpp"

namespace cubetile::timing {
namespace {

using schedule::CoreGroup;
using schedule::NestRun;
using schedule::Schedule;

/// Which of a group's runs hold a core's first and last blocks. They meet other conditions than
/// the blocks between, whose order hardly matters.
struct Ends {
  std::size_t first = 0;
  std::size_t last = 0;

  bool operator==(const Ends&) const = default;
};

Size blocksOf(const CoreGroup& group) {
  Size blocks = 0;
  for (const NestRun& run : group.runs) blocks += run.count;
  return blocks;
}

Ends endsOf(const Schedule& schedule, const CoreGroup& group, Size core) {
  if (group.runs.size() == 1) return {};
  const auto runOf = [&](Size round) {
    const BlockJob job = blockOf(schedule.plan, core, round).job;
    const auto found = std::ranges::max_element(group.runs, {}, [&](const NestRun& run) {
      const BlockJob& listed = schedule.nests[run.nest].job;
      return std::pair{listed.extent == job.extent && listed.inherits == job.inherits,
                       listed == job};
    });
    return static_cast<std::size_t>(found - group.runs.begin());
  };
  return {runOf(0), runOf(blocksOf(group) - 1)};
}

void playCore(Player& player, const std::vector<PricedNest>& nests, const CoreGroup& group,
              Ends ends, Phase lastPhase) {
  const auto playRun = [&](std::size_t index, Size count) {
    const PricedNest& priced = nests[group.runs[index].nest];
    player.repeat(priced, priced.nest->root(), count);
  };
  const auto beforeLast = [&](std::size_t index) {
    return group.runs[index].count - (index == ends.last ? 1 : 0);
  };
  playRun(ends.first, beforeLast(ends.first));
  for (std::size_t index = 0; index < group.runs.size(); ++index) {
    if (index != ends.first) playRun(index, beforeLast(index));
  }
  player.enter(lastPhase);
  playRun(ends.last, 1);
}

CoreTiming timingOf(const Player& player, const Costs& costs, Size blocks) {
  CoreTiming timing{{}, blocks, costs.microseconds(player.end()), {}};
  for (const CoreUnit unit : allOf<CoreUnit>)
    timing.busyUs[unit] = costs.microseconds(player.busy()[unit]);
  return timing;
}

}  // namespace

CoreTiming Timing::meanCore() const {
  Size cores = 0;
  for (const CoreTiming& group : groups) cores += std::ssize(group.cores);
  CoreTiming mean;
  for (const CoreTiming& group : groups) {
    const double weight = real(std::ssize(group.cores)) / real(cores);
    mean.us += weight * group.us;
    for (const CoreUnit unit : allOf<CoreUnit>) mean.busyUs[unit] += weight * group.busyUs[unit];
  }
  return mean;
}

bool usesVectorCores(const Schedule& schedule) {
  return !schedule.passes.empty() || schedule.plan.features.has(Feature::mixMode);
}

Phase phaseOfRound(const Sharing& sharing, Size round) {
  return round > 0 && round + 1 >= sharing.rounds ? Phase::closing : Phase::steady;
}

Message tooIrregular() { return Message("timing.too-irregular", limits::mostPlayedOperations); }

Result<Timing> simulate(const Schedule& schedule, Stage& stage) {
  const Costs& costs = stage.costs;
  std::vector<PricedNest> nests;
  nests.reserve(schedule.nests.size());
  for (const schedule::Nest& nest : schedule.nests) nests.emplace_back(nest, costs);

  Timing timing;
  std::vector<Ends> seen;
  for (const CoreGroup& group : schedule.groups) {
    const Size blocks = blocksOf(group);
    const std::size_t firstOfGroup = timing.groups.size();
    seen.clear();
    for (const Size core : group.cores) {
      const Ends ends = endsOf(schedule, group, core);
      const auto index = static_cast<std::size_t>(std::ranges::find(seen, ends) - seen.begin());
      if (index == seen.size()) {
        Player player(stage, schedule.rings);
        playCore(player, nests, group, ends, phaseOfRound(costs.sharing(), blocks - 1));
        timing.groups.push_back(timingOf(player, costs, blocks));
        seen.push_back(ends);
      }
      timing.groups[firstOfGroup + index].cores.push_back(core);
    }
  }
  if (stage.exhausted()) return tooIrregular();

  sortBy(timing.groups,
         [](const CoreTiming& group) { return std::pair{-group.us, group.cores.front()}; });
  timing.launchUs = costs.launchUs();
  timing.coreMaxUs = timing.groups.empty() ? 0 : timing.groups.front().us;
  timing.vectorUs = costs.vectorUs(schedule.passes, timing.coreMaxUs);
  timing.us = timing.launchUs + timing.coreMaxUs + timing.vectorUs;
  return timing;
}

Result<Timing> simulate(const Schedule& schedule, CacheState cache, const Parameters& parameters) {
  const Costs costs(schedule.plan, cache, parameters);
  Stage stage{costs};
  return simulate(schedule, stage);
}

}  // namespace cubetile::timing
