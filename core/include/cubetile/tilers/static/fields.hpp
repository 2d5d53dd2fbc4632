// From a plan to the fields of a tiling.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/limits.hpp>
#include <cubetile/tilers/static/adjustments.hpp>
#include <cubetile/tilers/static/plan_choice.hpp>

namespace cubetile {

/// A static tiling's value for a field that the kernel reads from the host's tiling instead.
inline constexpr Size leftToRunTime = -1;

namespace static_tiler {

using Fields = std::array<Size, sizeof(CubeTiling) / sizeof(Size)>;

constexpr CubeTiling nothingFixed() {
  Fields fields{};
  fields.fill(leftToRunTime);
  return std::bit_cast<CubeTiling>(fields);
}

/// All that can be fixed without knowing the block.
constexpr CubeTiling baseTileFields(const Request& request, Reasons reasons) {
  constexpr Size halfOfL0Bytes = 32 * kibibyte;  // the vendor takes this for every chip
  const Extents base = baseExtents(request.options);
  CubeTiling tiling = nothingFixed();
  for (const Axis axis : allAxes) tiling.*baseField(axis) = base[axis];
  reasons.add("baseM baseN baseK", "static.given");
  for (const Side side : bothSides) {
    const Size bytes = base[outerAxis(side)] * base.k * bitsOf(request.input(side).dtype) / 8;
    tiling.*l0BuffersField[side] = bytes <= halfOfL0Bytes ? 2 : 1;
    reasons.add(side == Side::a ? "dbL0A" : "dbL0B",
                bytes <= halfOfL0Bytes ? "static.l0-double" : "static.l0-single", side,
                Bytes{bytes}, Bytes{halfOfL0Bytes});
  }
  tiling.isBias = request.bias ? 1 : 0;
  return tiling;
}

constexpr CubeTiling planFields(const Block& block, const L1Plan& plan, Reasons reasons) {
  CubeTiling tiling = baseTileFields(block.request, reasons);
  for (const Axis axis : allAxes) tiling.*blockField(axis) = block.extents[axis];
  tiling.M = block.extents.m;
  tiling.N = block.extents.n;
  tiling.Ka = tiling.Kb = block.extents.k;
  reasons.add("M N Ka Kb singleCoreM singleCoreN singleCoreK", "static.one-block");
  for (const Side side : bothSides) {
    tiling.*outerStepField[side] = plan[side].outerStep;
    tiling.*kStepField[side] = kStep(block, plan[side]);
    tiling.*depthField[side] = footprint::chunkTiles(tiling, side) * plan[side].buffers;
  }
  tiling.dbL0C = 1;
  tiling.shareMode = tiling.shareUbSize = tiling.iterateOrder = 0;
  tiling.shareL0CSize = block.base.m * block.base.n * accumulatorBytes;
  return tiling;
}

/// Keeps the operand whose chunk spans K, or where both do the one that makes for fewer loads.
constexpr Size iterateOrder(const Block& block, const L1Plan& plan, Reasons reasons) {
  const auto linesLoaded = [&](Side kept) {
    const Size passes = ceilDiv(block.outer(kept), plan[kept].outerStep * block.baseOuter(kept));
    return block.outer(kept) + block.outer(other(kept)) * passes;
  };
  const bool keepsA = isDeep(block, plan.a) &&
                      (!isDeep(block, plan.b) || linesLoaded(Side::a) < linesLoaded(Side::b));
  reasons.add("iterateOrder", keepsA ? "static.order-n" : "static.order-m");
  return keepsA ? 1 : 0;
}

/// The staging space for one tile of C, where the kernel converts its layout.
constexpr Size outputStagingBytes(const Block& block) {
  const Output& c = block.request.c;
  const bool staged = c.format == Format::nd || (!isInL1(c.position) && !isInUb(c.position));
  return staged ? block.base.m * block.base.n * bitsOf(c.dtype) / 8 : 0;
}

// In these two, B counts at A's width: an int8 B under a 16-bit A is widened before it reaches L1.

constexpr Size inputStagingBytes(const Block& block, Side side) {
  const Operand& operand = block.request.input(side);
  if (operand.format != Format::nd || !isInUb(operand.position)) return 0;
  return wrappedBytes(block.dtype(Side::a), block.outer(side), block.extents.k);
}

constexpr Size sharedL1Bytes(const Block& block, const CubeTiling& tiling) {
  const auto& bias = block.request.bias;
  Size bytes = bias && !isInL1(bias->position) ? bytesOf(bias->dtype, block.base.n) : 0;
  for (const Side side : bothSides) {
    if (block.isResident(side)) continue;
    bytes += wrappedBytes(block.dtype(Side::a), tiling.*depthField[side], block.baseOuter(side),
                          block.base.k);
  }
  return bytes;
}

constexpr Result<CubeTiling> searchedTiling(const Block& block, Reasons reasons) {
  const Result<L1Plan> plan = choosePlan(block, reasons);
  if (!plan) return plan.refusal();
  CubeTiling tiling = withThinBlockRule(block, planFields(block, *plan, reasons), reasons);
  if (block.request.isMx() && block.request.chip.family == Family::ascend950) {
    if (tiling.stepM == 0) return Message("static.refused-scales");
    tiling = withScaleFactors(block, tiling, reasons);
  }
  tiling.iterateOrder = iterateOrder(block, *plan, reasons);
  tiling.transLength = std::max({biasBytes(block, plan->b), inputStagingBytes(block, Side::a),
                                 inputStagingBytes(block, Side::b), outputStagingBytes(block)});
  tiling.shareL1Size = sharedL1Bytes(block, tiling) + quantBytes(block, plan->b.outerStep);
  return tiling;
}

/// The extents of one L1 buffer of an operand, where the user gives them.
struct L1Shape {
  Size outer = 0;
  Size k = 0;
};

constexpr PerSide<L1Shape> givenL1Shapes(const Options& options) {
  const Size kOfA = options.l1Ka.value_or(0);
  return {{options.l1M.value_or(0), kOfA}, {options.l1N.value_or(0), options.l1Kb.value_or(kOfA)}};
}

/// Nothing is searched and nothing checked.
constexpr CubeTiling explicitTiling(const Block& block, Reasons reasons) {
  const PerSide<L1Shape> shapes = givenL1Shapes(block.request.options);
  const L1Plan plan = perSide([&](Side side) {
    return Chunk{ceilDiv(shapes[side].k, block.base.k) * block.unitsPerTile,
                 ceilDiv(shapes[side].outer, block.baseOuter(side)), 2};
  });
  CubeTiling tiling = planFields(block, plan, reasons);
  reasons.add("stepM stepN stepKa stepKb depthA1 depthB1 iterateOrder", "static.explicit");
  tiling.transLength = std::max(biasBytes(block, {.outerStep = tiling.stepN, .buffers = 1}),
                                outputStagingBytes(block));
  tiling.shareL1Size = sharedL1Bytes(block, tiling) +
                       quantBytes(block, std::min(tiling.depthB1, limits::largestField));
  return tiling;
}

}  // namespace static_tiler
}  // namespace cubetile
