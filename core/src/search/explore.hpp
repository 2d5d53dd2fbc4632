// Finds fast tilings: many are priced in closed form, and the best of those are simulated.
//
// Every limit counts work, never time, so a search gives the same answer on any machine.
#pragma once

#include "search/pool.hpp"

namespace cubetile::searching {

struct Effort {
  Size beam = 5;             ///< unlike tilings that are varied at each stage
  Size climbs = 3;           ///< rounds of small changes to them
  Size finalists = 8;        ///< unlike tilings that are simulated
  Size polishWork = 30'000;  ///< for simulating the neighbours of the fastest, as `Pool::work`
};

/// Fills `pool`, which stays empty if the space has nothing that the brief admits.
void explore(const Brief& brief, const Space& space, const Effort& effort, Pool& pool);

}  // namespace cubetile::searching
