// How the search over grids judges one of them. It assumes the 910B's L0 on every chip.
#pragma once

#include <algorithm>

#include "tilers/host/job.hpp"

namespace cubetile::host {

// Capacities in fractals, with the inputs double-buffered.
inline constexpr Size nominalL0Units = 64;
inline constexpr Size nominalL0cUnits = 128;
inline constexpr Size nominalTileSide = 16;
/// The volume of the largest tile that they hold.
inline constexpr Size largestNominalTileUnits = Size{11} * 11 * 5;

/// A grid, and the units that it gives a core.
struct GridTrial {
  Extents parts;
  Extents units;

  Size cores() const { return parts.m * parts.n * parts.k; }
};

/// The multiply instructions of one core, with the largest tile that L0 would hold.
inline Size multiplyCount(const Extents& units) {
  // Quirk: with more slices than K has units, a core seems to have no work, which tends to win.
  if (units.k == 0) return 0;
  const Size rows =
      std::min({units.m, nominalL0cUnits / std::min(nominalTileSide, units.n), nominalL0Units});
  const Size columns = std::min({units.n, nominalL0cUnits / rows, nominalL0Units});
  const Size depth = nominalL0Units / std::max(rows, columns);
  return saturatingProduct(ceilDiv(units.m, rows) * ceilDiv(units.n, columns),
                           ceilDiv(units.k, depth));
}

/// An estimate of what all cores read from GM, in units of M and N.
Size trafficOf(const Job& job, const GridTrial& trial);

/// A block of B in L1 is kept in multiples of this many units of N.
inline Size residentColumnGranule(const Job& job) {
  return ceilDiv(std::max<Size>(job.options.alignN, 1), fractalRows);
}

/// Whether L1 holds two copies of a core's share of B, and a tile of A.
bool holdsShareOfB(const Job& job, const GridTrial& trial);

}  // namespace cubetile::host
