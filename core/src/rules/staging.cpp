#include "rules/staging.hpp"

#include <algorithm>

#include <cubetile/rules/footprint.hpp>

namespace cubetile {
namespace {

using namespace footprint;

/// Only the 950 and the 310P have a path from UB to L1. The others go through GM.
Source sourceOf(Position position, Family family) {
  if (isInL1(position)) return Source::l1;
  const bool hasPath = family == Family::ascend950 || family == Family::ascend310p;
  return isInUb(position) && hasPath ? Source::ub : Source::gm;
}

Staging wholeBlock(const Plan& plan, Side side, Size bytes) {
  return chunked(plan, side, saturatedSize, saturatedSize, 1, bytes);
}

/// What the caller keeps outside GM comes as a whole block, except from the 310P's UB.
void placeOutsideGm(const Plan& plan, Side side, Position position, Size bytes, Staging& staging) {
  const Family family = plan.request.chip.family;
  const Source source = sourceOf(position, family);
  if (source == Source::l1 || (source == Source::ub && family != Family::ascend310p)) {
    staging = wholeBlock(plan, side, bytes);
  }
  staging.source = source;
}

/// Whether a side's whole block fits in L1 beside the other side's buffers.
bool fitsWhole(const Plan& plan, Side side) {
  const auto bytesIn = [](const Staging& staging) {
    return saturatingProduct(staging.buffers, staging.bufferBytes);
  };
  Size bytes = residentBytes(plan.request, side, plan.block) + bytesIn(plan.inputs[other(side)]);
  if (plan.scales) bytes += bytesIn(plan.scales->a) + bytesIn(plan.scales->b);
  if (plan.addsBias) bytes += 2 * bytesOf(plan.request.bias->dtype, plan.tile.n);
  if (plan.scalesColumns) bytes += dequantWordBytes * plan.tile.n;
  return bytes <= plan.request.chip.buffers.l1Bytes;
}

/// A kernel that keeps an input gives each core blocks of one row, or column, of the grid. Returns
/// whether that can be done without a further round.
bool tieCoresToLines(Plan& plan, Axis axis) {
  const Size lines = plan.grid[axis];
  if (lines == 1) return true;
  const Size blocks = plan.grid.m * plan.grid.n;
  const Size cores = roundDown(plan.cores, lines);
  if (blocks <= plan.cores || cores == 0 || plan.batchItems() > 1) return false;
  if (plan.inputs.a.outlivesBlock) return false;
  if (cores < plan.cores && (plan.lastRound != LastRound::whole ||
                             ceilDiv(blocks, cores) > ceilDiv(blocks, plan.cores))) {
    return false;
  }
  plan.cores = cores;
  plan.order = {axis, lines};
  return true;
}

}  // namespace

Staging chunked(const Plan& plan, Side side, Size tiles, Size slabs, Size buffers, Size bytes) {
  const Axis axis = outerAxis(side);
  return {.outer = std::min(tiles, ceilDiv(plan.block[axis], plan.tile[axis])) * plan.tile[axis],
          .k = std::min(slabs, ceilDiv(plan.block.k, plan.slab)) * plan.slab,
          .buffers = buffers,
          .bufferBytes = bytes};
}

void placeWholeInputs(Plan& plan) {
  const Request& request = plan.request;
  for (const Side side : bothSides) {
    placeOutsideGm(plan, side, request.input(side).position,
                   residentBytes(request, side, plan.block), plan.inputs[side]);
    if (!plan.scales) continue;
    placeOutsideGm(plan, side, request.scale(side).position, residentScaleBytes(side, plan.block),
                   (*plan.scales)[side]);
  }
  for (const Side side : bothSides) {
    const bool kept = plan.features.has(side == Side::a ? Feature::fullLoadA : Feature::shareB);
    Staging& staging = plan.inputs[side];
    if ((!kept && plan.batchItems() <= 1) || staging.source != Source::gm) continue;
    if (!fitsWhole(plan, side)) continue;
    staging = wholeBlock(plan, side, residentBytes(request, side, plan.block));
    staging.outlivesBlock = kept && plan.grid.k == 1 && plan.batch[side] == 1 &&
                            plan.lastRound != LastRound::sharedAlongK &&
                            tieCoresToLines(plan, outerAxis(side));
  }
}

}  // namespace cubetile
