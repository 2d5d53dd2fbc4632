// The grid and the tile of the preset route.
#pragma once

#include <cubetile/model/reasons.hpp>

#include "tilers/host/job.hpp"

namespace cubetile::host {

struct Preset {
  Extents grid;
  Extents tile;  ///< in elements
};

Result<Preset> presetOf(const Job& job, Reasons reasons);

}  // namespace cubetile::host
