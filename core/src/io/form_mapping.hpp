// The nearest equivalent of a tiling in the other form. The mapping is cubetile's own.
#pragma once

#include <cubetile/model/case.hpp>

namespace cubetile {

/// An MDL tiling with one L1 tile for a block, so that cores loop over blocks. Needs `l0.k` > 0.
Partial<CubeTiling> nearestCubeFields(const TileShapes& shapes);

/// One base tile for a task, and the shallower of the two chunks for a slab.
TileShapes nearestTileShapes(const CubeTiling& tiling);

}  // namespace cubetile
