// A whole schedule in time. Cores that do the same work are played once.
#pragma once

#include <vector>

#include "timing/player.hpp"

namespace cubetile::timing {

/// Cores that take the same time.
struct CoreTiming {
  std::vector<Size> cores;
  Size blocks = 0;
  double us = 0;
  schedule::Per<CoreUnit, double> busyUs;
};

struct Timing {
  double us = 0;  ///< the task: the sum of the next three
  double launchUs = 0;
  double coreMaxUs = 0;
  double vectorUs = 0;
  std::vector<CoreTiming> groups;  ///< the slowest first

  /// The mean times of the cores that have work.
  CoreTiming meanCore() const;
};

/// `stage.costs` are those of the schedule's plan. Refuses a schedule so irregular that it takes
/// more than `limits::mostPlayedOperations`.
Result<Timing> simulate(const schedule::Schedule& schedule, Stage& stage);
Result<Timing> simulate(const schedule::Schedule& schedule, CacheState cache,
                        const Parameters& parameters);

/// Whether the vector cores have work, or send it to the cube cores.
bool usesVectorCores(const schedule::Schedule& schedule);

/// The phase in which a core's block of this round runs, once the opening is over.
Phase phaseOfRound(const Sharing& sharing, Size round);

/// Why a stage is exhausted.
Message tooIrregular();

}  // namespace cubetile::timing
