#include <array>
#include <numeric>

#include "rules/cube_edits.hpp"

namespace cubetile::rules {
namespace {

using namespace cube_edits;
using T = CubeTiling;
using Out = CubeRemedies;

constexpr std::array chunkFields{&T::stepM,  &T::stepN,   &T::stepKa,
                                 &T::stepKb, &T::depthA1, &T::depthB1};
constexpr std::array tileFields{&T::baseM, &T::baseN, &T::baseK};
constexpr std::array gridFields{&T::usedCoreNum, &T::singleCoreM, &T::singleCoreN};

CubeFields joined(const auto&... groups) {
  CubeFields fields;
  (fields.insert(fields.end(), groups.begin(), groups.end()), ...);
  return fields;
}

template <const auto& ranges>
void bringIntoRange(Out& out) {
  const CubeTiling guess = guessed(out.request, out.tiling, fieldsOutOfRange(out.tiling));
  CubeTiling tiling = out.tiling;
  for (const FieldRange& range : ranges) tiling.*range.field = guess.*range.field;
  out.add(tiling);
}

void coverProblem(Out& out) {
  CubeTiling tiling = out.tiling;
  for (const auto& [field, axis] : arrayExtents) {
    tiling.*field = std::max(tiling.*field, out.request.shape()[axis]);
  }
  out.add(tiling);
}

void matchBias(Out& out) { set(out, &T::isBias, out.request.bias ? 1 : 0); }

void cutBlocksAgain(Out& out) {
  guessAgain(out, joined(gridFields));
  guessAgain(out, joined(gridFields, tileFields, chunkFields));
}

void matchCoresToBlocks(Out& out) {
  const Size blocks = blockCount(out.request, out.tiling);
  set(out, &T::usedCoreNum, std::min(blocks, out.request.chip.cores));
  if (blocks <= out.request.chip.cores) return;
  for (const Axis axis : allAxes) guessAgain(out, {&T::usedCoreNum, blockField(axis)});
  cutBlocksAgain(out);
}

void keepKWhole(Out& out) { out.add(withBlock(out, Axis::k, out.request.k)); }

void coverK(Out& out) {
  keepKWhole(out);
  if (isInGm(out.request.c)) out.setOption(&Options::splitK, true);
}

void alignBaseMn(Out& out) {
  for (const Side side : bothSides) {
    alignBase(out, outerAxis(side), baseUnit(out.request, side));
  }
}

void alignBaseK(Out& out) {
  alignBase(out, Axis::k, out.request.isMx() ? mxPairElements : c0Of(out.request, Side::a));
}

void shrinkTile(Out& out) {
  for (const Axis axis : allAxes) {
    const CubeTiling least = with(out.tiling, baseField(axis), unitOfBase(out.request, axis));
    if (out.clears(least)) lowerBase(out, axis);
  }
  if (out.tilings.empty()) guessAgain(out, joined(tileFields));
}

void fitL0Input(Out& out) {
  shrinkTile(out);
  if (footprint::l0Halves(out.request.options, out.tiling) == 2) out.add(withHalves(out.tiling, 1));
}

void fitL0c(Out& out) {
  shrinkTile(out);
  if (out.tiling.dbL0C == 2) set(out, &T::dbL0C, 1);
}

void stopSharing(Out& out) {
  shrinkTile(out);
  set(out, &T::shareMode, 0);
}

void shrinkChunks(Out& out, Side side) {
  const CubeTiling& tiling = out.tiling;
  if (!isMdl(out.request)) {
    lower(out, tiling.*depthField[side], 1,
          [&](Size depth) { return with(tiling, depthField[side], depth); });
    return;
  }
  const Size kTiles = tileCount(out.request, tiling, Axis::k);
  lower(out, tiling.*kStepField[side], 1, [&](Size step) {
    return withStep(tiling, side, kStepField[side],
                    nestedStep(step, tiling.*kStepField[other(side)], kTiles));
  });
  lower(out, tiling.*outerStepField[side], 1,
        [&](Size step) { return withStep(tiling, side, outerStepField[side], step); });
  out.add(withBuffers(tiling, side, 1));
}

void shrinkBlocks(Out& out) {
  for (const Axis axis : allAxes) {
    if (axis == Axis::k && !out.request.options.splitK) continue;
    const Size unit = fractalExtent(out.request, axis);
    const auto edit = [&](Size extent) { return withBlock(out, axis, extent); };
    if (out.clears(edit(unit))) lower(out, out.tiling.block()[axis], unit, edit);
  }
}

void resetMxFactors(Out& out) { set(out, &T::mxTypePara, MxFactors{}.pack()); }

void fitL1(Out& out) {
  shrinkTile(out);
  for (const Side side : bothSides) shrinkChunks(out, side);
  guessAgain(out, joined(chunkFields));
  shrinkBlocks(out);
  if (out.request.isMx()) resetMxFactors(out);
}

template <Side side>
void matchDepth(Out& out) {
  const CubeTiling& tiling = out.tiling;
  if (hasWholeChunks(tiling, side, {}, {})) return;
  for (const Size buffers : {2, 1}) {
    out.add(withBuffers(tiling, side, buffers));
    // Or keep the depth, and find the step that it implies.
    const Size perKStep = buffers * tiling.*outerStepField[side];
    const Size depth = tiling.*depthField[side];
    if (depth % perKStep == 0) set(out, kStepField[side], depth / perKStep);
  }
}

void matchDepths(Out& out) {
  matchDepth<Side::a>(out);
  matchDepth<Side::b>(out);
}

template <Side side>
void allowOuterStep(Out& out) {
  out.add(withStep(out.tiling, side, outerStepField[side], 1));
  holdFullK(out, side);
}

void nestKSteps(Out& out) {
  const Size kTiles = tileCount(out.request, out.tiling, Axis::k);
  for (const Side side : bothSides) {
    const Size step = out.tiling.*kStepField[side];
    const Size otherStep = out.tiling.*kStepField[other(side)];
    setKStep(out, side, otherStep);
    setKStep(out, side, nestedStep(step, otherStep, kTiles));
    setKStep(out, side, roundUp(step, otherStep));
    if (footprint::chunkBuffers(out.tiling, side) == 2) set(out, kStepField[side], 2 * step);
    holdFullK(out, side);
  }
}

void alignNzBlocks(Out& out, Side side, Axis axis, Size unit) {
  if (!nzBlocksAlign(out.request, out.tiling, side, axis, unit, {}, {})) {
    alignBlock(out, axis, unit);
  }
}

void alignSlices(Out& out) { alignBlock(out, Axis::k, kGroupOf(out.request)); }

void alignNzColumns(Out& out) {
  for (const Side side : bothSides) {
    alignNzBlocks(out, side, columnAxis(out.request, side), c0Of(out.request, side));
  }
}

void alignNzRows(Out& out) {
  for (const Side side : bothSides) {
    alignNzBlocks(out, side, rowAxis(out.request, side), fractalRows);
  }
}

/// Rows that are longer than the problem's may be a slip; otherwise the kernel must check.
void shortenRows(Out& out) {
  CubeTiling tiling = out.tiling;
  for (const Side side : bothSides) {
    Size& pitch = tiling.*pitchField(out.request, side);
    if (pitch > largestNdStride) pitch = out.request.shape()[columnAxis(out.request, side)];
  }
  out.add(tiling);
  out.setOption(&Options::intrinsicsCheck, true);
}

void reserveStaging(Out& out) { guessAgain(out, {&T::transLength}); }

void leaveSchedule(Out& out) {
  out.setOption(&Options::schedule, ScheduleType::inner);
  out.setOption(&Options::template_, Template::mdl);
}

/// Brings a block down to `most` tiles along an axis, by a shorter block or by longer tiles.
void limitTiles(Out& out, Axis axis, Size most) {
  const Size block = out.tiling.block()[axis];
  const Size reach = most * out.tiling.base()[axis];
  if (block <= reach) return;
  const Size whole = out.request.shape()[axis];
  if (block > whole) out.add(withBlock(out, axis, whole));
  if (axis != Axis::k || out.request.options.splitK) out.add(withBlock(out, axis, reach));
  set(out, baseField(axis), roundUp(ceilDiv(block, most), unitOfBase(out.request, axis)));
}

void suitOuterProduct(Out& out) {
  const CubeTiling& tiling = out.tiling;
  leaveSchedule(out);
  if (!isMdl(out.request)) return;
  out.setOption(&Options::template_, Template::norm);
  limitTiles(out, Axis::k, 1);
  const Side side = pairedSide(tiling);
  if (tiling.*outerStepField[side] >= 2) return;
  out.add(withStep(tiling, side, outerStepField[side], 2));
  set(out, outerStepField[side], 2);
  set(out, &T::iterateOrder, 1 - tiling.iterateOrder);
}

void suitNBuffer(Out& out) {
  const CubeTiling& tiling = out.tiling;
  leaveSchedule(out);
  limitTiles(out, Axis::m, nBufferTiles);
  limitTiles(out, Axis::k, nBufferTiles);
  if (!out.tilings.empty()) return;
  const Size kTiles = ceilDiv(tiling.singleCoreK, tiling.baseK);
  CubeTiling stepped = withStep(tiling, Side::a, &T::stepM, std::min(tiling.stepM, nBufferTiles));
  for (const Side side : bothSides) stepped = withStep(stepped, side, kStepField[side], kTiles);
  out.add(stepped);
}

void allowSparse(Out& out) {
  out.setOption(&Options::template_, Template::mdl);
  out.setOption(&Options::sparse, false);
}

void raiseMxFactors(Out& out) {
  MxFactors factors = MxFactors::unpack(out.tiling.mxTypePara);
  for (const Side side : bothSides) {
    factors.alongK[side] = std::max<Size>(factors.alongK[side], 1);
    factors.alongOuter[side] = std::max<Size>(factors.alongOuter[side], 1);
  }
  set(out, &T::mxTypePara, factors.pack());
}

void spanKWithScales(Out& out) {
  const Size kTiles = tileCount(out.request, out.tiling, Axis::k);
  MxFactors narrower = MxFactors::unpack(out.tiling.mxTypePara);
  MxFactors deeper = narrower;
  for (const Side side : bothSides) {
    const Size chunks = ceilDiv(kTiles, out.tiling.*kStepField[side]);
    if (deeper.alongOuter[side] == 1 || deeper.alongK[side] >= chunks) continue;
    narrower.alongOuter[side] = 1;
    deeper.alongK[side] = std::min(chunks, MxFactors::largest);
    holdFullK(out, side);
  }
  set(out, &T::mxTypePara, narrower.pack());
  set(out, &T::mxTypePara, deeper.pack());
}

void pairScales(Out& out) { alignBlock(out, Axis::k, mxPairElements); }

void allowPreload(Out& out) { holdFullK(out, preloadedSide(*out.request.options.preload)); }

/// As the kernel reads them.
void spellOutBuffers(Out& out) {
  CubeTiling tiling = withHalves(out.tiling, footprint::l0Halves(out.request.options, out.tiling));
  out.add(with(tiling, &T::dbL0C, std::max<Size>(tiling.dbL0C, 1)));
}

void doubleL0(Out& out) { out.add(withHalves(out.tiling, 2)); }

void doubleL1(Out& out) {
  for (const Side side : bothSides) {
    if (holdsFullK(out.request, out.tiling, side)) continue;
    out.add(withBuffers(out.tiling, side, 2));
    const Size step = out.tiling.*kStepField[side];
    if (step % 2 == 0 && footprint::chunkBuffers(out.tiling, side) == 1) {
      set(out, kStepField[side], step / 2);
    }
  }
}

void trimBlock(Out& out) {
  CubeTiling tiling = out.tiling;
  for (const Axis axis : allAxes) {
    if (tiling.block()[axis] > inWholeFractals(out.request, out.request.shape(), axis)) {
      tiling.*blockField(axis) = out.request.shape()[axis];
    }
  }
  out.add(tiling);
}

void trimTile(Out& out) {
  CubeTiling tiling = out.tiling;
  const Extents block = largestBlock(out.request, tiling);
  for (const Axis axis : allAxes) {
    tiling.*baseField(axis) =
        std::min(tiling.base()[axis], inWholeFractals(out.request, block, axis));
  }
  out.add(tiling);
}

void enlargeTile(Out& out) { guessAgain(out, joined(tileFields, chunkFields)); }

void alignBaseKToRows(Out& out) { alignBase(out, Axis::k, fractalRows); }

void widenCopies(Out& out) {
  const Request& request = out.request;
  for (const Side side : bothSides) {
    const Axis axis = columnAxis(request, side);
    const CubeField step = copyStepField(request, side);
    const Size lineElements = gmLineBytes(request) * 8 / bitsOf(request.input(side).dtype);
    const Size tiles = lineElements / std::gcd(lineElements, out.tiling.base()[axis]);
    if (!isMdl(request) || tiles > tileCount(request, out.tiling, axis)) continue;
    align(out, out.tiling.*step, tiles,
          [&](Size value) { return withStep(out.tiling, side, step, value); });
  }
}

constexpr auto remedies = std::to_array<Remedy<CubeTiling>>({
    {ruleNamed("positive-fields"), bringIntoRange<sizeRanges>},
    {ruleNamed("field-range"), bringIntoRange<switchRanges>},
    {ruleNamed("shape-mismatch"), coverProblem},
    {ruleNamed("bias-flag"), matchBias},
    {ruleNamed("core-count"), matchCoresToBlocks},
    {ruleNamed("k-coverage"), coverK},
    {ruleNamed("splitk-output"), keepKWhole},
    {ruleNamed("splitk-groups"), alignSlices},
    {ruleNamed("base-mn-align"), alignBaseMn},
    {ruleNamed("base-k-align"), alignBaseK},
    {ruleNamed("base-limit"), shrinkTile},
    {ruleNamed("l0a-capacity"), fitL0Input},
    {ruleNamed("l0b-capacity"), fitL0Input},
    {ruleNamed("l0c-capacity"), fitL0c},
    {ruleNamed("bias-table-capacity"), shrinkTile},
    {ruleNamed("l1-capacity"), fitL1},
    {ruleNamed("depth-a"), matchDepth<Side::a>},
    {ruleNamed("depth-b"), matchDepth<Side::b>},
    {ruleNamed("step-m-needs-full-k"), allowOuterStep<Side::a>},
    {ruleNamed("step-n-needs-full-k"), allowOuterStep<Side::b>},
    {ruleNamed("step-k-nesting"), nestKSteps},
    {ruleNamed("nz-block-align"), alignNzColumns},
    {ruleNamed("nd-stride-limit"), shortenRows},
    {ruleNamed("trans-length"), reserveStaging},
    {ruleNamed("outer-product"), suitOuterProduct},
    {ruleNamed("nbuffer33"), suitNBuffer},
    {ruleNamed("sparse-config"), allowSparse},
    {ruleNamed("mx-factor-range"), raiseMxFactors},
    {ruleNamed("mx-factor-needs-full-k"), spanKWithScales},
    {ruleNamed("mx-k-even"), pairScales},
    {ruleNamed("share-mode-half"), stopSharing},
    {ruleNamed("preload-needs-full-k"), allowPreload},

    {ruleNamed("blocks-exceed-cores"), matchCoresToBlocks},
    {ruleNamed("cores-exceed-blocks"), matchCoresToBlocks},
    {ruleNamed("cores-need-mix"), matchCoresToBlocks},
    {ruleNamed("splitk-bias"), keepKWhole},
    {ruleNamed("bias-unused"), matchBias},
    {ruleNamed("db-unset"), spellOutBuffers},
    {ruleNamed("k-chunk-count"), nestKSteps},
    {ruleNamed("norm-depth"), matchDepths},
    {ruleNamed("base-k-fp32"), alignBaseKToRows},
    {ruleNamed("nz-row-align"), alignNzRows},
    {ruleNamed("l1-reserve"), fitL1},
    {ruleNamed("l0-single-buffer"), doubleL0},
    {ruleNamed("l1-single-buffer"), doubleL1},
    {ruleNamed("block-exceeds-problem"), trimBlock},
    {ruleNamed("base-exceeds-block"), trimTile},
    {ruleNamed("idle-cores"), cutBlocksAgain},
    {ruleNamed("small-tile"), enlargeTile},
    {ruleNamed("gm-row-alignment"), widenCopies},
});

}  // namespace

Remedies<CubeTiling> remediesFor(RuleId rule, const Request& request, const CubeTiling& tiling) {
  return remediesIn<CubeTiling>(remedies, rule, request, tiling);
}

std::vector<CubeTiling> freshStarts(const Request& request, const CubeTiling& tiling) {
  constexpr std::array switches{&T::dbL0A, &T::dbL0B, &T::dbL0C, &T::mxTypePara, &T::singleCoreK};
  const CubeFields faults = fieldsOutOfRange(tiling);
  return {guessed(request, tiling, joined(faults, chunkFields, tileFields)),
          guessed(request, tiling, joined(faults, chunkFields, tileFields, gridFields, switches))};
}

}  // namespace cubetile::rules
