// The whole chip: the vector cores' passes, and every cube core's events.
#pragma once

#include "values/faults.hpp"
#include "values/output.hpp"
#include "values/parallel.hpp"

namespace cubetile::limits {
/// Of all that a run allocates. It leaves room in the 2 GiB of a WASM module.
inline constexpr Size mostRunBytes = 3 * gibibyte / 2;
/// About 13000 cubed, which takes minutes.
inline constexpr Size mostMultiplyAdds = Size{1} << 41;
inline constexpr Size mostRunEvents = Size{1} << 29;
inline constexpr Size mostThreads = 256;
}  // namespace cubetile::limits

namespace cubetile::values {

/// Throws `tooLarge`, with the size, before anything is allocated. Returns how many of `threads`
/// are worth starting and fit in memory.
Size requireFeasible(const schedule::Schedule& schedule, Size threads);

/// Runs the cores of a share, and returns the log of all their tiles.
TileLog executeShare(const schedule::Schedule& schedule, const Inputs& inputs,
                     const CoreShare& share, const Effort& effort, Faults& faults);

/// Runs all cores. `c` must be zeros.
Faults execute(const schedule::Schedule& schedule, const Inputs& inputs, const Effort& effort,
               MutableBytes c);

/// Completes `execute` from the logs of all shares.
void land(const Plan& plan, const Inputs& inputs, std::span<const ByteView> logs, MutableBytes c);

/// Visits the blocks of a core in the order in which it does them.
template <class Visit>
void forEachBlock(const Plan& plan, Size core, Visit visit) {
  const Size rounds = roundsOf(plan, core);
  for (Size round = 0; round < rounds; ++round) visit(blockOf(plan, core, round));
}

}  // namespace cubetile::values
