// How much of each on-chip buffer a tiling reserves.
//
// Buffers hold whole fractals, so a tile may take more room than its elements do. Nothing here
// overflows: products saturate. The functions of a tiling need one whose sizes are all positive.
#pragma once

#include <algorithm>

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/request.hpp>
#include <cubetile/model/tile_shapes.hpp>

namespace cubetile {

/// Equal buffers that take turns.
struct Reservation {
  Size copies = 0;
  Size bytesEach = 0;
  Size paddingBytesEach = 0;  ///< the part of `bytesEach` that only fills up fractals

  constexpr Size bytes() const { return saturatingProduct(copies, bytesEach); }
};

struct Footprint {
  PerSide<Reservation> l1Inputs{};  ///< a copy is a chunk; with NORM a tile; if resident the block
  PerSide<Reservation> l1Scales{};
  Reservation l1Bias{};
  Reservation l1Dequant{};
  PerSide<Reservation> l0Inputs{};
  Reservation l0c{};
  Reservation biasTable{};

  constexpr Size l1Bytes() const {
    return std::min(l1Inputs.a.bytes() + l1Inputs.b.bytes() + l1Scales.a.bytes() +
                        l1Scales.b.bytes() + l1Bias.bytes() + l1Dequant.bytes(),
                    saturatedSize);
  }
};

namespace footprint {

/// `bytesOf` for a product of extents that may be huge.
constexpr Size bytesOfAll(Dtype dtype, std::convertible_to<Size> auto... extents) {
  return std::min(bytesOf(dtype, saturatingProduct(extents...)), saturatedSize);
}

/// An input's type in L1 and L0: an int8 B under an fp16 A is widened on the way in.
constexpr Dtype onChipDtype(const Request& request, Side side) {
  const Dtype dtype = request.input(side).dtype;
  return dtype == Dtype::int8 && request.a.dtype == Dtype::fp16 ? Dtype::fp16 : dtype;
}

/// Whether L1 holds the input's whole block: the caller put it there, or the 950 copies it from UB.
constexpr bool isResident(const Request& request, Side side) {
  const Position position = request.input(side).position;
  return isInL1(position) || (isInUb(position) && request.chip.family == Family::ascend950);
}

/// The 310P has no fixpipe and no bias table: bias and output scales pass through UB.
constexpr bool hasFixpipe(const Request& request) {
  return request.chip.family != Family::ascend310p;
}

/// The rows of A, or columns of B, that a tile takes in L1.
constexpr Size paddedOuter(const Request& request, Side side, Size outer) {
  const Operand& operand = request.input(side);
  const Dtype dtype = onChipDtype(request, side);
  if (side == Side::a && operand.format == Format::vector && bitsOf(dtype) == 16) return 1;
  const bool alongOuter = contiguousAxis(side, operand) != Axis::k;
  return isNarrow(dtype) && alongOuter ? roundUp(outer, fractalColumns(dtype)) : outer;
}

/// The length along K that a tile takes in L1. 32-bit data is transposed two fractals at a time.
constexpr Size paddedDepth(const Request& request, Side side, Size depth) {
  const Dtype dtype = onChipDtype(request, side);
  if (isNarrow(dtype)) return roundUp(depth, fractalColumns(dtype));
  if (bitsOf(dtype) == 16) return depth;
  if (contiguousAxis(side, request.input(side)) != Axis::k) return roundUp(depth, fractalRows);
  return side == Side::a ? roundUp(depth, fractalColumns(dtype)) : depth;
}

/// What L1 keeps of `denseBytes`: a 2:4 sparse B has half the values, and an eighth in indices.
constexpr Size storedBytes(const Request& request, Side side, Size denseBytes) {
  return side == Side::b && request.options.sparse ? ceilDiv(denseBytes * 5, 8) : denseBytes;
}

/// An input's part of `extents`, without padding.
constexpr Size plainBytes(const Request& request, Side side, const Extents& extents) {
  return bytesOfAll(onChipDtype(request, side), extents[outerAxis(side)], extents.k);
}

/// One base tile of an input in L1.
constexpr Size l1TileBytes(const Request& request, Side side, const Extents& base) {
  return storedBytes(
      request, side,
      bytesOfAll(onChipDtype(request, side), paddedOuter(request, side, base[outerAxis(side)]),
                 paddedDepth(request, side, base.k)));
}

/// The whole block of a resident input, as stored.
constexpr Size residentBytes(const Request& request, Side side, const Extents& block) {
  const Dtype dtype = onChipDtype(request, side);
  const Axis columns = contiguousAxis(side, request.input(side));
  const Axis rows = columns == Axis::k ? outerAxis(side) : Axis::k;
  return bytesOfAll(dtype, roundUp(block[rows], fractalRows),
                    roundUp(block[columns], fractalColumns(dtype)));
}

/// The MX scales of one tile.
constexpr Size scaleTileBytes(Side side, const Extents& tile) {
  return saturatingProduct(tile[outerAxis(side)], ceilDiv(tile.k, mxGroupElements));
}

/// The MX scales of a whole block, when they do not come from GM.
constexpr Size residentScaleBytes(Side side, const Extents& block) {
  return saturatingProduct(roundUp(block[outerAxis(side)], fractalRows), 2,
                           ceilDiv(block.k, mxPairElements));
}

/// The largest block that the problem really has.
constexpr Extents largestBlock(const Request& request, const CubeTiling& tiling) {
  return {std::min(tiling.singleCoreM, request.m), std::min(tiling.singleCoreN, request.n),
          std::min(tiling.singleCoreK, request.k)};
}

/// The base tiles of the largest block along an axis.
constexpr Size tileCount(const Request& request, const CubeTiling& tiling, Axis axis) {
  return ceilDiv(largestBlock(request, tiling)[axis], tiling.base()[axis]);
}

/// L0A and L0B alternate together, so a 1 in either field leaves both single.
constexpr Size l0Halves(const Options& options, const CubeTiling& tiling) {
  if (options.schedule == ScheduleType::outer && options.template_ == Template::norm) return 2;
  return tiling.dbL0A == 1 || tiling.dbL0B == 1 ? 1 : 2;
}

constexpr Size accumulators(const Options& options, const CubeTiling& tiling) {
  const Size copies = tiling.dbL0C == 2 ? 2 : 1;
  if (options.schedule != ScheduleType::outer) return copies;
  return options.template_ == Template::mdl ? 2 * copies : 2;
}

/// The base tiles in one MDL chunk.
constexpr Size chunkTiles(const CubeTiling& tiling, Side side) {
  return saturatingProduct(tiling.*outerStepField[side], tiling.*kStepField[side]);
}

/// The MDL kernel reads only the parity of the chunks that the depth has room for.
constexpr Size chunkBuffers(const CubeTiling& tiling, Side side) {
  return tiling.*depthField[side] / chunkTiles(tiling, side) % 2 == 0 ? 2 : 1;
}

/// How an input's room in L1 is cut up.
struct Slots {
  Size copies = 0;
  Size tilesEach = 0;
};

constexpr Slots l1Slots(const Request& request, const CubeTiling& tiling, Side side) {
  if (request.options.schedule == ScheduleType::nbuffer33 && side == Side::a) {
    return {tileCount(request, tiling, Axis::m), tileCount(request, tiling, Axis::k)};
  }
  if (request.options.template_ == Template::norm) return {tiling.*depthField[side], 1};
  return {chunkBuffers(tiling, side), chunkTiles(tiling, side)};
}

constexpr Reservation padded(Size copies, Size bytesEach, Size plainBytesEach) {
  return {copies, bytesEach, std::max<Size>(bytesEach - plainBytesEach, 0)};
}

constexpr Reservation l1Input(const Request& request, const CubeTiling& tiling, Side side) {
  if (isResident(request, side)) {
    const Extents block = largestBlock(request, tiling);
    return padded(1, residentBytes(request, side, block), plainBytes(request, side, block));
  }
  const Slots slots = l1Slots(request, tiling, side);
  const Size plainTile = storedBytes(request, side, plainBytes(request, side, tiling.base()));
  return padded(slots.copies,
                saturatingProduct(slots.tilesEach, l1TileBytes(request, side, tiling.base())),
                saturatingProduct(slots.tilesEach, plainTile));
}

constexpr Reservation l1Scale(const Request& request, const CubeTiling& tiling, Side side) {
  if (!request.isMx()) return {};
  if (request.scale(side).position != Position::gm) {
    const Extents block = largestBlock(request, tiling);
    return padded(1, residentScaleBytes(side, block), scaleTileBytes(side, block));
  }
  const bool spansChunks = request.options.template_ == Template::mdl;
  const MxFactors factors = spansChunks ? MxFactors::unpack(tiling.mxTypePara) : MxFactors{};
  const Slots slots = l1Slots(request, tiling, side);
  return {slots.copies, saturatingProduct(scaleTileBytes(side, tiling.base()), slots.tilesEach,
                                          std::max<Size>(factors.alongK[side], 1),
                                          std::max<Size>(factors.alongOuter[side], 1))};
}

constexpr Reservation l1Bias(const Request& request, const CubeTiling& tiling) {
  if (tiling.isBias != 1 || !hasFixpipe(request)) return {};
  const bool paired = request.options.schedule == ScheduleType::outer && tiling.iterateOrder == 0;
  return {paired ? 2 : 1, bytesOf(request.bias.value_or(Bias{}).dtype, tiling.baseN)};
}

constexpr Reservation l1Dequant(const Request& request, const CubeTiling& tiling) {
  if (request.options.dequant != Dequant::vector || !hasFixpipe(request)) return {};
  return {1, dequantWordBytes * tiling.baseN};
}

constexpr Reservation accumulatorsOf(Size copies, const Extents& tile) {
  return {copies, saturatingProduct(tile.m, tile.n, accumulatorBytes)};
}

constexpr Reservation biasTable(const Request& request, const CubeTiling& tiling) {
  if (!request.bias || tiling.isBias != 1 || !hasFixpipe(request)) return {};
  const Size blockColumns = roundUp(largestBlock(request, tiling).n, fractalRows);
  return {1, std::min(tiling.baseN, blockColumns) * accumulatorBytes};
}

/// The longest K, in whole fractals, at which `copies` of an `l0` tile fit both L0A and L0B.
constexpr Size deepestL0(const Request& request, const Extents& tile, Size copies) {
  const auto depthIn = [&](Size bytes, Side side) {
    const Dtype dtype = onChipDtype(request, side);
    return roundDown(bytes * 8 / bitsOf(dtype) / copies / tile[outerAxis(side)],
                     request.isMx() ? mxPairElements : fractalColumns(dtype));
  };
  const CoreBuffers& buffers = request.chip.buffers;
  return std::min(depthIn(buffers.l0aBytes, Side::a), depthIn(buffers.l0bBytes, Side::b));
}

}  // namespace footprint

constexpr Footprint footprintOf(const Request& request, const CubeTiling& tiling) {
  using namespace footprint;
  const Size halves = l0Halves(request.options, tiling);
  return {.l1Inputs = perSide([&](Side side) { return l1Input(request, tiling, side); }),
          .l1Scales = perSide([&](Side side) { return l1Scale(request, tiling, side); }),
          .l1Bias = l1Bias(request, tiling),
          .l1Dequant = l1Dequant(request, tiling),
          .l0Inputs = perSide([&](Side side) {
            return Reservation{halves, plainBytes(request, side, tiling.base())};
          }),
          .l0c = accumulatorsOf(accumulators(request.options, tiling), tiling.base()),
          .biasTable = biasTable(request, tiling)};
}

/// The `aiv` kernel runs on vector cores and reserves nothing here.
constexpr Footprint footprintOf(const Request& request, const TileShapes& shapes) {
  using namespace footprint;
  if (shapes.kernel == CatlassKernel::aiv) return {};
  const auto inputs = [&](Size copies, const Extents& tile) {
    return perSide([&](Side side) { return Reservation{copies, plainBytes(request, side, tile)}; });
  };
  Footprint used{.l1Inputs = inputs(shapes.l1Buffers, shapes.l1),
                 .l0Inputs = inputs(shapes.l0Buffers, shapes.l0),
                 .l0c = accumulatorsOf(1, shapes.l0)};
  if (request.isMx()) {
    const Extents scaled{shapes.l1.m, shapes.l1.n, shapes.scaleL1K.value_or(shapes.l1.k)};
    used.l1Scales = perSide(
        [&](Side side) { return Reservation{shapes.l1Buffers, scaleTileBytes(side, scaled)}; });
  }
  if (request.bias && hasFixpipe(request)) {
    used.l1Bias = {1, bytesOf(request.bias->dtype, shapes.l1.n)};
    used.biasTable = {1, shapes.l0.n * accumulatorBytes};
  }
  return used;
}

}  // namespace cubetile
