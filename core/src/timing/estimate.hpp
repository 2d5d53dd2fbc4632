// A plan's time in closed form, for ranking many plans. It prices one average tile with the
// simulation's own costs and lets the units overlap as far as the buffers allow.
#pragma once

#include "timing/costs.hpp"

namespace cubetile::timing {

/// The task time. Takes constant time.
double estimateUs(const Plan& plan, CacheState cache, const Parameters& parameters);

}  // namespace cubetile::timing
