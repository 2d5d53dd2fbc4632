// How the cores share L2 and HBM, worked out from a plan in constant time.
//
// Cores run in step, so those that need one panel of an input ask for it together. A byte is
// *fresh* if it is not in L2 at that moment: every core that wants it waits for HBM, but HBM sends
// it once. A byte that has been read before is fresh again if more than L2 holds has passed since.
#pragma once

#include <cstdint>

#include "rules/plan.hpp"
#include "schedule/operation.hpp"
#include "timing/parameters.hpp"

namespace cubetile::timing {

/// The parts of a core's run in which the memory behaves differently.
enum class Phase : std::uint8_t {
  opening,  ///< the first output tile, which finds L2 as the launch left it
  steady,
  closing,  ///< a last round that not all cores take part in
};
constexpr auto namesOf(Phase /*tag*/) { return nameList("opening", "steady", "closing"); }

/// What a byte costs in one phase, as far as other cores decide it.
struct Contention {
  PerSide<double> freshShare;  ///< of a core's copies, for which it waits on HBM
  PerSide<double> readCyclesPerByte;
  double writeCyclesPerByte = 0;
};

struct Sharing {
  PerSide<double> inputBytes;  ///< in GM, with their MX scales
  double outputBytes = 0;
  PerSide<double> readsPerBlock;  ///< how often a block copies its part of an input to L1
  PerSide<double> sharers;        ///< cores that read one panel together
  PerSide<double> absentShare;    ///< of an input that is not in L2 at the launch
  double copiedBytes = 0;         ///< to L1, by all cores
  double hbmReadBytes = 0;
  double hbmWrittenBytes = 0;  ///< of C, which otherwise stays in L2 until the task is over
  Size busyCores = 0;
  Size rounds = 0;          ///< of blocks, on the busiest core
  Size closingCores = 0;    ///< that take part in the last round
  double closingShare = 1;  ///< of a block that each of them then computes
  schedule::Per<Phase, Contention> phases;
};

Sharing sharingOf(const Plan& plan, CacheState cache, const Parameters& parameters);

/// Attainable by all cores together.
double hbmBytesPerCycle(const Chip& chip, const Parameters& parameters);

}  // namespace cubetile::timing
