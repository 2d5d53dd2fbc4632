// Sensible values for the open fields of a tiling, made directly and in bounded time. A guess is
// valid for ordinary requests; completion and repair search onwards from it when it is not.
#pragma once

#include <algorithm>
#include <vector>

#include <cubetile/rules/table/capacity.hpp>

namespace cubetile::rules {

using CubeFields = std::vector<CubeField>;

/// The fields whose values break `positive-fields` or `field-range`.
CubeFields fieldsOutOfRange(const CubeTiling& tiling);

/// `tiling` with new values in the `open` fields. The others must be in range.
CubeTiling guessed(const Request& request, const CubeTiling& tiling, const CubeFields& open);

/// `shapes` with new values wherever it is out of range: a 0 marks an open field.
TileShapes guessed(const Request& request, TileShapes shapes);

/// The buffers that a CATLASS kernel has for each input, in L1 and in L0.
constexpr Size usualBuffers(CatlassKernel kernel) { return kernel == CatlassKernel::small ? 1 : 2; }

/// The vendor's starting point is 128 x 256, which fills the 910B's L0C; twice the room takes twice
/// the rows.
constexpr Size usualTileExtent(const Request& request, Axis axis) {
  constexpr Size side = 256;
  const bool fitsSquare = request.chip.buffers.l0cBytes >= side * side * accumulatorBytes;
  return axis == Axis::m && !fitsSquare ? side / 2 : side;
}

/// The steps in which a base tile is made smaller or larger.
constexpr Size unitOfBase(const Request& request, Axis axis) {
  return axis == Axis::k ? fractalExtent(request, axis) : fractalRows;
}

/// The cores that a tiling should use.
constexpr Size coresOnOffer(const Request& request) {
  return std::clamp<Size>(request.options.cores.value_or(request.chip.cores), 1,
                          request.chip.cores);
}

constexpr bool fitsL0Inputs(const Request& request, const auto& tiling) {
  return l0InputCapacity<Side::a>(request, tiling, {}) &&
         l0InputCapacity<Side::b>(request, tiling, {});
}

/// The deepest K step, up to `most`, that satisfies `step-k-nesting` beside `otherStep`.
Size nestedStep(Size most, Size otherStep, Size kTiles);

/// The largest multiple of `unit` up to `most` that `fits`, if all smaller ones do; else `unit`.
constexpr Size largestThatFits(Size unit, Size most, auto fits) {
  Size low = 1;
  Size high = std::min(most, limits::largestField) / unit;
  while (low < high) {
    const Size middle = ceilDiv(low + high, 2);
    if (fits(middle * unit)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low * unit;
}

}  // namespace cubetile::rules
