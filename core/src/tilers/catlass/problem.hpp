// What the CATLASS tiler reads of a request, and the stages that work on it.
//
// A tile is a task. Cores take tasks in rounds, so a tile has `slots`: the tasks that would fit in
// the same number of rounds. Shrinking a tile until its slots are full costs no time.
#pragma once

#include <algorithm>
#include <optional>

#include <cubetile/tilers/catlass.hpp>

namespace cubetile::catlass {

/// One copy from GM takes a row pitch below this many elements; past it rows go one by one.
inline constexpr Size strideLimit = 65536;

/// The examples are tuned for an L2 of this size, whatever the chip.
inline constexpr Size assumedL2Bytes = 192 * mebibyte;

inline constexpr Size halfBytes = 2;

/// Transfers are fastest when a tile's contiguous side has `longSide` elements.
inline constexpr Size longSide = 256;
inline constexpr Size shortSide = 128;
inline constexpr Size usualSlab = 256;

/// The tiler is one long chain of divisions, so those by a power of two are spelled as masks.
constexpr Size alignDown(Size value, Size powerOfTwo) { return value & -powerOfTwo; }
constexpr Size alignUp(Size value, Size powerOfTwo) {
  return alignDown(value + powerOfTwo - 1, powerOfTwo);
}

constexpr Axis across(Axis axis) { return axis == Axis::m ? Axis::n : Axis::m; }

constexpr Extents tileLongAlong(Axis axis) {
  return axis == Axis::m ? Extents{longSide, shortSide, usualSlab}
                         : Extents{shortSide, longSide, usualSlab};
}

constexpr Size slots(Size tasks, Size workers) {
  return tasks <= workers ? workers : roundUp(tasks, workers);
}

struct Problem {
  Extents shape;
  PerSide<bool> columnMajor;
  Size granule = 0;  ///< tile sides are multiples of this
  Size cores = 0;
  const CoreBuffers& buffers;

  Size strips(const Extents& tile, Axis axis) const { return ceilDiv(shape[axis], tile[axis]); }
  Size tasks(const Extents& tile) const { return strips(tile, Axis::m) * strips(tile, Axis::n); }

  /// The axis along which an input is contiguous, and its other axis.
  Axis rowAxis(Side side) const {
    return columnMajor[side] == (side == Side::a) ? outerAxis(side) : Axis::k;
  }
  Axis columnAxis(Side side) const { return rowAxis(side) == Axis::k ? outerAxis(side) : Axis::k; }

  /// Takes `step`, a power of two, off a side for as long as it keeps `least` and `workers` need no
  /// further round.
  void shrink(Extents& tile, Axis axis, Size step, Size least, Size workers) const {
    if (tile[axis] - step < least) return;
    const Size crossing = strips(tile, across(axis));
    const Size mostStrips = slots(strips(tile, axis) * crossing, workers) / crossing;
    const Size needed = std::max(least, ceilDiv(shape[axis], mostStrips));
    tile[axis] -= alignDown(tile[axis] - needed, step);
  }
};

/// The tile that the layouts suggest, balanced over the cores, with the deepest slab that fits.
Extents firstTile(const Problem& problem, Reasons reasons);

/// What the vector cores repack for a tile, and the cores that this and the tasks keep busy.
struct PaddingChoice {
  PerSide<bool> inputs;
  bool output = false;
  Size blockDim = 0;

  bool any() const { return inputs.a || inputs.b || output; }
};
PaddingChoice choosePadding(const Problem& problem, const Extents& tile, Size kSlices,
                            Reasons reasons = {});

/// The elements of A and B that all tasks load. It is a double because it can pass 2^63.
double loadedElements(const Problem& problem, const Extents& tile);

/// Whether everything that the tasks load and store would fit L2.
bool trafficFitsL2(const Problem& problem, const Extents& tile);

/// Whether C is big enough, and its rows misaligned enough, to be written through a workspace.
bool hasUnalignedLargeOutput(const Problem& problem, Size alignment);

/// A kernel, and what it runs with.
struct Choice {
  CatlassKernel kernel = CatlassKernel::common;
  Extents tile;
  PaddingChoice padding;
  Size kSlices = 1;
  AivMode aivMode = AivMode::default_;
};

/// The `aiv` kernel, which multiplies a column by a row on the vector cores, if UB holds a tile.
std::optional<Choice> chooseOuterProduct(const Problem& problem, Reasons reasons);

}  // namespace cubetile::catlass
