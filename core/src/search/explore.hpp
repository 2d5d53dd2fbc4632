// Finds fast tilings: many are priced in closed form, and the best of those are simulated.
//
// Every limit counts work, never time, so a search gives the same answer on any machine.
#pragma once

#include "search/pool.hpp"

namespace cubetile::searching {

struct Effort {
  Size beam = 6;        ///< unlike tilings that are varied at each stage
  Size climbs = 2;      ///< rounds of small changes to them
  Size finalists = 8;   ///< unlike tilings that are simulated in any case
  Size work = 125'000;  ///< in all, up to which more are simulated; see `Pool::work`
};

/// Past this even finalists go without simulation. It takes about half a second.
inline constexpr Size mostWork = 20'000'000;

/// Fills `pool`, which stays empty if the space has nothing that the brief admits.
void explore(const Brief& brief, const Effort& effort, Pool& pool);

}  // namespace cubetile::searching
