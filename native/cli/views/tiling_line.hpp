// A tiling as one row of a table.
#pragma once

#include <cubetile/model/case.hpp>

#include "terminal.hpp"

namespace cubetile::cli {

struct TilingCells {
  Row headings;
  Row cells;
};

/// The fields that a search varies, grouped.
TilingCells tilingCells(const Tiling& tiling);

}  // namespace cubetile::cli
