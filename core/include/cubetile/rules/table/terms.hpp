// The terms in which the rules are stated. An overloaded one means the same of both forms of a
// tiling, so that a rule which they share is written once.
#pragma once

#include <algorithm>
#include <string_view>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/footprint.hpp>
#include <cubetile/rules/table/witness.hpp>

namespace cubetile::rules {

using footprint::largestBlock;
using footprint::tileCount;

constexpr bool isOn(const Request& request, Family family) { return request.chip.family == family; }
constexpr bool isMdl(const Request& request) { return request.options.template_ == Template::mdl; }
constexpr bool isScheduled(const Request& request, ScheduleType type) {
  return request.options.schedule == type;
}

/// The kernel that walks K in chunks of `stepKa` and `stepKb` tiles.
constexpr bool walksChunks(const Request& request) {
  return isMdl(request) && !isScheduled(request, ScheduleType::nbuffer33);
}

constexpr bool isNd(const Operand& operand) {
  return operand.format == Format::nd || operand.format == Format::columnMajor;
}
constexpr bool isInGm(const auto& matrix) { return matrix.position == Position::gm; }

constexpr Size c0Of(const Request& request, Side side) {
  return fractalColumns(footprint::onChipDtype(request, side));
}

/// The axes of an input's stored columns and rows.
constexpr Axis columnAxis(const Request& request, Side side) {
  return contiguousAxis(side, request.input(side));
}
constexpr Axis rowAxis(const Request& request, Side side) {
  return columnAxis(request, side) == Axis::k ? outerAxis(side) : Axis::k;
}

/// A length along `axis` that is whole fractals for both inputs, and whole pairs of MX scales.
constexpr Size fractalExtent(const Request& request, Axis axis) {
  const auto extentOf = [&](Side side) {
    return columnAxis(request, side) == axis ? c0Of(request, side) : fractalRows;
  };
  if (axis != Axis::k) return std::max(fractalRows, extentOf(sideAlong(axis)));
  return request.isMx() ? mxPairElements : std::max(fractalRows, c0Of(request, Side::a));
}

/// The field that gives the distance between an input's stored rows.
constexpr CubeField pitchField(const Request& request, Side side) {
  if (columnAxis(request, side) == Axis::k) return kExtentField[side];
  return side == Side::a ? &CubeTiling::M : &CubeTiling::N;
}

constexpr bool holdsFullK(const Request& request, const CubeTiling& tiling, Side side) {
  return tiling.*kStepField[side] >= tileCount(request, tiling, Axis::k);
}

/// The input of which the outer product takes two tiles at a time.
constexpr Side pairedSide(const CubeTiling& tiling) {
  return tiling.iterateOrder == 0 ? Side::b : Side::a;
}

/// The matrices in an input; 0 if the tiling describes no batch.
constexpr Size batchCount(const CubeTiling& tiling, Side side) {
  const auto count = [](Size batches, Size heads, Size groups) -> Size {
    if (batches < 1 || heads < 1 || groups < 1) return 0;
    return saturatingProduct(batches, heads, groups);
  };
  return side == Side::a ? count(tiling.ALayoutInfoB, tiling.ALayoutInfoN, tiling.ALayoutInfoG)
                         : count(tiling.BLayoutInfoB, tiling.BLayoutInfoN, tiling.BLayoutInfoG);
}

constexpr bool eitherDivides(Size first, Size second) {
  return first % second == 0 || second % first == 0;
}

constexpr bool isPositiveField(Size value) { return value >= 1 && value <= limits::largestField; }

constexpr bool usesCube(const CubeTiling& /*tiling*/) { return true; }
constexpr bool usesCube(const TileShapes& shapes) { return shapes.kernel != CatlassKernel::aiv; }

/// What one multiply instruction takes.
constexpr Extents l0Tile(const CubeTiling& tiling) { return tiling.base(); }
constexpr Extents l0Tile(const TileShapes& shapes) { return shapes.l0; }

constexpr CubeField l0TileField(const CubeTiling& /*tiling*/, Axis axis) { return baseField(axis); }
constexpr std::string_view l0TileField(const TileShapes& /*shapes*/, Axis /*axis*/) { return "l0"; }

constexpr CubeField l0CopiesField(const CubeTiling& /*tiling*/, Side side) {
  return l0BuffersField[side];
}
constexpr std::string_view l0CopiesField(const TileShapes& /*shapes*/, Side /*side*/) {
  return "l0Buffers";
}

constexpr Witness blameL1(Witness witness, const CubeTiling& /*tiling*/) {
  return witness.blames(depthField.a, depthField.b, kStepField.a, kStepField.b, outerStepField.a,
                        outerStepField.b);
}
constexpr Witness blameL1(Witness witness, const TileShapes& /*shapes*/) {
  return witness.blames("l1", "l1Buffers");
}

constexpr Witness blameBlock(Witness witness, const CubeTiling& /*tiling*/) {
  return witness.blames(&CubeTiling::singleCoreM, &CubeTiling::singleCoreN);
}
constexpr Witness blameBlock(Witness witness, const TileShapes& /*shapes*/) {
  return witness.blames("l1");
}

/// The blocks along each axis.
constexpr Extents blockGrid(const Request& request, const CubeTiling& tiling) {
  return ceilDiv(request.shape(), tiling.block());
}
constexpr Extents blockGrid(const Request& request, const TileShapes& shapes) {
  return {ceilDiv(request.m, shapes.l1.m), ceilDiv(request.n, shapes.l1.n), shapes.splitkFactor};
}

constexpr Size blockCount(const Request& request, const auto& tiling) {
  const Extents grid = blockGrid(request, tiling);
  return saturatingProduct(grid.m, grid.n, grid.k);
}

constexpr Term buffersTerm(Size count) {
  return Term{count == 1 ? "breach.term.buffer" : "breach.term.buffers"};
}

}  // namespace cubetile::rules
