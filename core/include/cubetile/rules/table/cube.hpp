// Errors that any `TCubeTiling` can have: its fields, blocks, tiles and chunks.
#pragma once

#include <array>

#include <cubetile/rules/table/terms.hpp>

namespace cubetile::rules {

/// The values that a field can take.
struct FieldRange {
  CubeField field;
  Size least = 1;
  Size most = limits::largestField;

  constexpr bool admits(const CubeTiling& tiling) const {
    return tiling.*field >= least && tiling.*field <= most;
  }
};

inline constexpr auto sizeRanges = std::to_array<FieldRange>({
    {&CubeTiling::usedCoreNum},
    {&CubeTiling::M},
    {&CubeTiling::N},
    {&CubeTiling::Ka},
    {&CubeTiling::Kb},
    {&CubeTiling::singleCoreM},
    {&CubeTiling::singleCoreN},
    {&CubeTiling::singleCoreK},
    {&CubeTiling::baseM},
    {&CubeTiling::baseN},
    {&CubeTiling::baseK},
    {&CubeTiling::depthA1},
    {&CubeTiling::depthB1},
    {&CubeTiling::stepM},
    {&CubeTiling::stepN},
    {&CubeTiling::stepKa},
    {&CubeTiling::stepKb},
});

inline constexpr auto switchRanges = std::to_array<FieldRange>({
    {&CubeTiling::isBias, 0, 1},
    {&CubeTiling::iterateOrder, 0, 1},
    {&CubeTiling::dbL0A, 0, 2},
    {&CubeTiling::dbL0B, 0, 2},
    {&CubeTiling::dbL0C, 0, 2},
    {&CubeTiling::transLength, 0},
    {&CubeTiling::shareMode, 0},
    {&CubeTiling::shareL1Size, 0},
    {&CubeTiling::shareL0CSize, 0},
    {&CubeTiling::shareUbSize, 0},
});

/// Blames every field that is out of its range, and words the first.
template <const auto& ranges>
constexpr bool fieldsWithin(const Request& /*request*/, const CubeTiling& tiling, Witness witness) {
  Size faults = 0;
  FieldRange first = ranges.front();
#pragma GCC unroll 32
  for (const FieldRange& range : ranges) {
    if (range.admits(tiling)) continue;
    if (faults++ == 0) first = range;
    witness.blames(range.field);
  }
  return faults == 0 || witness.says(faults == 1 ? "breach.range" : "breach.ranges", first.field,
                                     tiling.*first.field, first.least, first.most, faults);
}

/// Each array extent, and the axis of the problem that it must cover.
inline constexpr std::array<std::pair<CubeField, Axis>, 4> arrayExtents{
    {{&CubeTiling::M, Axis::m},
     {&CubeTiling::N, Axis::n},
     {&CubeTiling::Ka, Axis::k},
     {&CubeTiling::Kb, Axis::k}}};

constexpr bool shapeMismatch(const Request& request, const CubeTiling& tiling, Witness witness) {
#pragma GCC unroll 4
  for (const auto& [field, axis] : arrayExtents) {
    if (tiling.*field >= request.shape()[axis]) continue;
    return witness.blames(field).says("breach.shape-mismatch", field, tiling.*field,
                                      request.shape()[axis]);
  }
  return true;
}

constexpr bool biasFlag(const Request& request, const CubeTiling& tiling, Witness witness) {
  return !request.bias || tiling.isBias == 1 ||
         witness.blames(&CubeTiling::isBias).says("breach.bias-flag");
}

/// A mixed kernel counts vector cores.
constexpr Size mostCoresOf(const Chip& chip) {
  return hasPairedVectorCores(chip.family) ? 2 * chip.cores : chip.cores;
}

constexpr bool coreCount(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Size most = mostCoresOf(request.chip);
  return tiling.usedCoreNum <= most ||
         witness.blames(&CubeTiling::usedCoreNum)
             .says(most > request.chip.cores ? "breach.core-count-mixed" : "breach.core-count",
                   &CubeTiling::usedCoreNum, tiling.usedCoreNum, request.chip.cores, most);
}

constexpr bool kCoverage(const Request& request, const CubeTiling& tiling, Witness witness) {
  return tiling.singleCoreK >= request.k || request.options.splitK ||
         witness.blames(&CubeTiling::singleCoreK, "request.options.splitK")
             .says("breach.k-coverage", tiling.singleCoreK, request.k);
}

constexpr bool splitsK(const Request& request, const CubeTiling& tiling) {
  return request.options.splitK && tiling.singleCoreK < request.k;
}

constexpr bool splitKOutput(const Request& request, const CubeTiling& tiling, Witness witness) {
  return isInGm(request.c) || !splitsK(request, tiling) ||
         witness.blames(&CubeTiling::singleCoreK, "request.c.position")
             .says("breach.splitk-output", blockGrid(request, tiling).k, request.c.position);
}

/// The elements along K that share an MX scale or a sparse index.
constexpr Size kGroupOf(const Request& request) {
  if (request.isMx()) return mxGroupElements;
  return request.options.sparse ? 4 : 1;
}

constexpr bool splitKGroups(const Request& request, const CubeTiling& tiling, Witness witness) {
  return !splitsK(request, tiling) || tiling.singleCoreK % kGroupOf(request) == 0 ||
         witness.blames(&CubeTiling::singleCoreK)
             .says("breach.splitk-groups", tiling.singleCoreK, kGroupOf(request));
}

/// What a base tile's extent along M or N must be a multiple of.
constexpr Size baseUnit(const Request& request, Side side) {
  const Format format = request.a.format;
  return side == Side::a && (format == Format::vector || format == Format::scalar) ? 1
                                                                                   : fractalRows;
}

constexpr bool baseMnAlign(const Request& request, const CubeTiling& tiling, Witness witness) {
  return onBothSides([&](Side side) {
    const CubeField field = baseField(outerAxis(side));
    return tiling.*field % fractalRows == 0 || baseUnit(request, side) == 1 ||
           witness.blames(field).says("breach.tile-align", field, tiling.*field, fractalRows);
  });
}

constexpr bool baseKAlign(const Request& request, const CubeTiling& tiling, Witness witness) {
  const bool isMx = request.isMx();
  const Size unit = isMx ? mxPairElements : c0Of(request, Side::a);
  return tiling.baseK % unit == 0 || (!isMx && tileCount(request, tiling, Axis::k) == 1) ||
         witness.blames(&CubeTiling::baseK)
             .says(isMx ? "breach.mx-align" : "breach.tile-align", &CubeTiling::baseK, tiling.baseK,
                   unit);
}

/// The multiply instruction has 12 bits for each extent.
inline constexpr Size largestMultiplyExtent = 4095;

constexpr bool baseLimit(const Request& request, const CubeTiling& tiling, Witness witness) {
  return onAllAxes([&](Axis axis) {
    if (tiling.base()[axis] <= largestMultiplyExtent) return true;
    const Size extent = std::min(tiling.base()[axis], largestBlock(request, tiling)[axis]);
    return extent <= largestMultiplyExtent ||
           witness.blames(baseField(axis))
               .says("breach.base-limit", axis, extent, largestMultiplyExtent);
  });
}

constexpr bool hasWholeChunks(const CubeTiling& tiling, Side side, Witness witness,
                              std::string_view id) {
  const Size depth = tiling.*depthField[side];
  const Size tiles = footprint::chunkTiles(tiling, side);
  return depth == tiles || depth == 2 * tiles ||
         witness.blames(depthField[side], outerStepField[side], kStepField[side])
             .says(id, depthField[side], depth, outerStepField[side], kStepField[side],
                   tiling.*outerStepField[side], tiling.*kStepField[side], tiles, 2 * tiles);
}

template <Side side>
constexpr bool depthMatchesSteps(const Request& request, const CubeTiling& tiling,
                                 Witness witness) {
  return !isMdl(request) || hasWholeChunks(tiling, side, witness, "breach.depth");
}

template <Side side>
constexpr bool stepNeedsFullK(const Request& request, const CubeTiling& tiling, Witness witness) {
  return tiling.*outerStepField[side] == 1 || !walksChunks(request) ||
         holdsFullK(request, tiling, side) ||
         witness.blames(outerStepField[side], kStepField[side])
             .says("breach.step-needs-full-k", outerStepField[side], tiling.*outerStepField[side],
                   kStepField[side], tiling.*kStepField[side], tileCount(request, tiling, Axis::k));
}

constexpr bool stepKNesting(const Request& request, const CubeTiling& tiling, Witness witness) {
  return eitherDivides(tiling.stepKa, tiling.stepKb) || !walksChunks(request) ||
         holdsFullK(request, tiling, Side::a) || holdsFullK(request, tiling, Side::b) ||
         witness.blames(kStepField.a, kStepField.b)
             .says("breach.step-k-nesting", tiling.stepKa, tiling.stepKb,
                   tileCount(request, tiling, Axis::k));
}

/// Whether the blocks of an input start at multiples of `unit` along `axis`, if it is NZ in GM.
constexpr bool nzBlocksAlign(const Request& request, const CubeTiling& tiling, Side side, Axis axis,
                             Size unit, Witness witness, std::string_view id) {
  const Operand& input = request.input(side);
  if (input.format != Format::nz || !isInGm(input)) return true;
  const Size extent = tiling.block()[axis];
  return extent >= request.shape()[axis] || extent % unit == 0 ||
         witness.blames(blockField(axis)).says(id, side, blockField(axis), extent, unit);
}

constexpr bool nzBlockAlign(const Request& request, const CubeTiling& tiling, Witness witness) {
  return onBothSides([&](Side side) {
    return nzBlocksAlign(request, tiling, side, columnAxis(request, side), c0Of(request, side),
                         witness, "breach.nz-block-align");
  });
}

/// The 910B's copy from ND to NZ has a 16-bit stride.
inline constexpr Size largestNdStride = 65535;

constexpr bool ndStrideLimit(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!isOn(request, Family::ascend910b) || request.options.intrinsicsCheck) return true;
  return onBothSides([&](Side side) {
    const CubeField pitch = pitchField(request, side);
    return tiling.*pitch <= largestNdStride || !isNd(request.input(side)) ||
           !isInGm(request.input(side)) ||
           witness.blames(pitch, "request.options.intrinsicsCheck")
               .says("breach.nd-stride-limit", side, pitch, tiling.*pitch, largestNdStride);
  });
}

constexpr bool transLength(const Request& request, const CubeTiling& tiling, Witness witness) {
  return !isOn(request, Family::ascend310p) || tiling.transLength >= 1 ||
         witness.blames(&CubeTiling::transLength).says("breach.trans-length");
}

}  // namespace cubetile::rules
