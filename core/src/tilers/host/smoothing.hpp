// Tiles and chunks must divide the extent that they are planned for, so the tiler first moves an
// extent with few divisors to a nearby one with many.
#pragma once

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::host {

/// The power of two that an extent is moved towards; a short extent is its own.
Size smoothingTarget(Size units);

/// The first extent rich in divisors on the way from `units` to `target`, or else `target`.
Size smoothed(Size units, Size target);

/// Whether K has too few divisors to be split over cores as it is.
bool isAwkwardToSplit(Size units);

}  // namespace cubetile::host
