// The steps of making a plan that say how its inputs pass through L1, whatever the tiling's form.
#pragma once

#include "rules/plan.hpp"

namespace cubetile {

/// A chunk of so many tiles by so many slabs, cut to what a block can fill.
Staging chunked(const Plan& plan, Side side, Size tiles, Size slabs, Size buffers, Size bytes);

/// Inputs that stay in L1 whole, because the caller has put them there or the kernel keeps them.
void placeWholeInputs(Plan& plan);

}  // namespace cubetile
