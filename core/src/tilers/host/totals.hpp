#pragma once

#include <cubetile/model/cube_tiling.hpp>

#include "tilers/host/job.hpp"

namespace cubetile::host {

/// Fills in the vendor's estimates of memory use (`share*Size`), and the fields with which the 310P
/// and the 310B stage data in UB.
void addMemoryTotals(const Job& job, CubeTiling& tiling);

}  // namespace cubetile::host
