// The first plan that works wins: hold both operands, hold A, hold B, or stream both.
#pragma once

#include <algorithm>
#include <optional>

#include <cubetile/model/error.hpp>
#include <cubetile/model/reasons.hpp>
#include <cubetile/tilers/static/l1_plan.hpp>

namespace cubetile::static_tiler {

constexpr Chunk heldChunk(const Block& block, Side side) {
  return {block.kTiles * block.unitsPerTile, block.outerTiles(side), 1};
}

constexpr Chunk smallestChunk(const Block& block, Side side) {
  return {block.unitsPerTile, block.leastOuterStep(side), 1};
}

constexpr std::optional<L1Plan> holdBoth(const Block& block) {
  L1Plan plan = perSide([&](Side side) { return heldChunk(block, side); });
  if (block.isResident(Side::a) && block.isResident(Side::b)) {
    plan.a.outerStep = plan.b.outerStep = 1;
    return plan;
  }
  return fits(block, plan) ? std::optional(plan) : std::nullopt;
}

/// Unlike `operandBytes`, this counts whole tiles even in UB, and pads K in the units of A.
constexpr Size heldBytes(const Block& block, Side side) {
  if (block.isResident(side)) return 0;
  const Size baseK =
      roundUp(block.base.k, block.unitMultiple(side) * fractalColumns(block.dtype(Side::a)));
  return wrappedBytes(block.dtype(side), block.outerTiles(side), block.kTiles,
                      block.baseOuter(side), baseK);
}

/// The other operand streams, in chunks that are made deep first and then wide.
constexpr std::optional<L1Plan> holdOne(const Block& block, Side held) {
  const Side side = other(held);
  if (block.isResident(side)) return std::nullopt;
  L1Plan plan;
  plan[held] = heldChunk(block, held);
  Chunk& chunk = plan[side] = smallestChunk(block, side);
  if (!fits(block, plan)) return std::nullopt;
  chunk.buffers = 2;
  if (!fits(block, plan)) chunk.buffers = 1;

  const Size room = block.l1Bytes - heldBytes(block, held);
  const Size units = unitsThatFit(block, side, chunk, room - columnExtraBytes(block, plan.b));
  chunk.kUnits = block.evenUnits(std::min(block.tilesIn(units), block.streamedTileCap(side)));
  if (chunk.kUnits == block.kUnits) {
    const Size bias = side == Side::a ? biasBytes(block, plan.b) : 0;
    chunk.outerStep =
        largestDivisor(block.outerTiles(side), outerStepThatFits(block, side, chunk, room - bias));
    if (chunk.outerStep * block.baseOuter(side) == block.outer(side)) chunk.buffers = 1;
  }
  return chunk.kUnits > 0 && chunk.outerStep > 0 ? std::optional(plan) : std::nullopt;
}

/// Both double-buffered if that fits, else A alone, else neither.
constexpr L1Plan withMostBuffers(const Block& block, L1Plan plan) {
  plan.a.buffers = plan.b.buffers = 2;
  if (!fits(block, plan)) plan.b.buffers = 1;
  if (!fits(block, plan)) plan.a.buffers = 1;
  return plan;
}

constexpr L1Plan withUnitsOfB(L1Plan plan, Size kUnits) {
  plan.b.kUnits = kUnits;
  return plan;
}

/// The vendor first chooses the buffers for two units of B, whatever a base tile has, and only
/// sometimes chooses again.
constexpr L1Plan smallestStreamedPlan(const Block& block) {
  const L1Plan smallest = perSide([&](Side side) { return smallestChunk(block, side); });
  const L1Plan firstChoice = withMostBuffers(block, withUnitsOfB(smallest, 2));
  const bool choosesAgain = block.outerFractals(Side::a) != block.baseFractals(Side::a) &&
                            block.extents.k > block.base.k &&
                            !fits(block, withUnitsOfB(firstChoice, block.kUnits));
  return choosesAgain ? withMostBuffers(block, smallest)
                      : withUnitsOfB(firstChoice, block.unitsPerTile);
}

/// Depth along K helps the operand whose memory runs that way.
constexpr std::optional<Side> servedFirst(const Block& block) {
  if (!block.runsAlongK(Side::b)) {
    return block.runsAlongK(Side::a) ? std::optional(Side::a) : std::nullopt;
  }
  return block.runsAlongK(Side::a) && block.base.m > block.base.n ? Side::a : Side::b;
}

constexpr L1Plan deepenedInTurn(const Block& block, L1Plan plan, Side first, Size room) {
  const Side second = other(first);
  const Size firstUnitBytes = bytesPerUnit(block, first, plan[first]);
  const Size firstUnits =
      unsignedQuotient(room - operandBytes(block, second, plan[second]), firstUnitBytes);
  plan[first].kUnits = block.evenUnits(std::max<Size>(1, block.tilesIn(firstUnits)));

  // The vendor divides by the bytes of `unitsPerTile` whole tiles and takes the result for units,
  // which usually leaves the second operand one tile deep and L1 part empty.
  Chunk& chunk = plan[second];
  const Size elements = chunk.outerStep * block.baseOuter(second) * chunk.buffers * block.base.k;
  const Size secondUnits =
      unsignedQuotient(room - plan[first].kUnits * firstUnitBytes,
                       elements * block.unitsPerTile * bitsOf(block.dtype(second)) / 8);
  chunk.kUnits = block.evenUnits(
      std::clamp<Size>(block.tilesIn(secondUnits), 1, block.streamedTileCap(second)));
  return plan;
}

/// The shared depth can be 0.
constexpr L1Plan deepenedTogether(const Block& block, L1Plan plan, Size room) {
  if (L1Plan deepB = withUnitsOfB(plan, block.kUnits); fits(block, deepB)) {
    const Size units =
        unitsThatFit(block, Side::a, plan.a, room - operandBytes(block, Side::b, deepB.b));
    // The vendor caps A's depth along K by its tiles along M.
    deepB.a.kUnits =
        block.evenUnits(std::clamp<Size>(block.tilesIn(units), 1, block.outerTiles(Side::a)));
    return deepB;
  }
  const Size lines = block.base.m * plan.a.buffers + block.base.n * plan.b.buffers;
  const Size cap = std::max(block.streamedTileCap(Side::a), block.streamedTileCap(Side::b));
  plan.a.kUnits = plan.b.kUnits = block.evenUnits(
      std::min(block.tilesIn(unsignedQuotient(room, fractalRowBytes * lines)), cap));
  return plan;
}

/// Makes the deeper chunk a multiple of the shallower.
constexpr L1Plan nested(const Block& block, L1Plan plan) {
  const Size shallower = std::min(plan.a.kUnits, plan.b.kUnits);
  Size& deeper = plan.a.kUnits > plan.b.kUnits ? plan.a.kUnits : plan.b.kUnits;
  deeper = nestedLength(deeper, shallower, block.kUnits);
  return plan;
}

/// Grows two deep chunks across M and N, `first` before the other.
constexpr L1Plan widenedInTurn(const Block& block, L1Plan plan, Side first, Size room) {
  for (const Side side : {first, other(first)}) {
    const Size taken = operandBytes(block, other(side), plan[other(side)]);
    const Size most = std::max<Size>(1, outerStepThatFits(block, side, plan[side], room - taken));
    const bool cutsEvenly = side == first || side == Side::a;
    plan[side].outerStep = cutsEvenly ? largestDivisor(block.outerTiles(side), most) : most;
  }
  // The vendor lowers the step along N to a divisor of the tiles along M.
  plan.b.outerStep = largestDivisor(block.outerTiles(Side::a), plan.b.outerStep);
  return plan;
}

/// The fractal rows loaded when each chunk of `kept` stays while the other operand passes.
constexpr Size fractalsLoaded(const Block& block, const L1Plan& plan, Side kept) {
  const Size passes =
      ceilDiv(block.outerFractals(kept), plan[kept].outerStep * block.baseFractals(kept));
  return block.outerFractals(kept) + block.outerFractals(other(kept)) * passes;
}

constexpr L1Plan widened(const Block& block, L1Plan plan, Size room, Reasons reasons) {
  if (!isDeep(block, plan.a) || !isDeep(block, plan.b)) {
    for (const Side side : bothSides) {
      if (!isDeep(block, plan[side])) plan[side].outerStep = 1;
    }
    reasons.add("stepM stepN", "static.not-widened");
    return plan;
  }
  const auto grown = perSide([&](Side first) { return widenedInTurn(block, plan, first, room); });
  const auto loads =
      perSide([&](Side first) { return fractalsLoaded(block, grown[first], first); });
  const Side first = loads.a < loads.b ? Side::a : Side::b;
  reasons.add("stepM stepN", "static.widened", outerAxis(first), loads[first], loads[other(first)]);
  return grown[first];
}

constexpr std::optional<L1Plan> streamBoth(const Block& block, Reasons reasons = {}) {
  L1Plan plan = smallestStreamedPlan(block);
  const Size room = block.l1Bytes - columnExtraBytes(block, plan.b);
  if (const auto first = servedFirst(block)) {
    plan = deepenedInTurn(block, plan, *first, room);
    reasons.add("stepKa stepKb", "static.deepened-in-turn", *first, other(*first));
  } else {
    plan = deepenedTogether(block, plan, room);
    reasons.add("stepKa stepKb", "static.deepened-together");
  }
  if (plan.a.kUnits == 0) return std::nullopt;
  return widened(block, nested(block, plan), room, reasons);
}

constexpr Result<L1Plan> choosePlan(const Block& block, Reasons reasons) {
  constexpr std::string_view fields = "stepM stepN stepKa stepKb depthA1 depthB1";
  const Bytes l1{block.l1Bytes};
  if (const auto plan = holdBoth(block)) {
    reasons.add(fields, "static.both-held", Bytes{plannedBytes(block, *plan)}, l1);
    return *plan;
  }
  // The vendor works out the streamed plan even where another wins, and divides by its depth.
  const bool mayStream = !block.isResident(Side::a) && !block.isResident(Side::b);
  if (mayStream && !streamBoth(block)) return Message("static.refused-depth", l1);
  for (const Side held : bothSides) {
    if (const auto plan = holdOne(block, held)) {
      reasons.add(fields, "static.one-held", held, Bytes{heldBytes(block, held)}, l1, other(held),
                  kStep(block, (*plan)[other(held)]), (*plan)[other(held)].outerStep);
      return *plan;
    }
  }
  if (!mayStream) {
    reasons.add(fields, "static.no-plan");
    return L1Plan{};
  }
  reasons.add("depthA1 depthB1", "static.neither-held", l1);
  return *streamBoth(block, reasons);
}

}  // namespace cubetile::static_tiler
