#include <array>

#include <cubetile/model/divisors.hpp>

#include "rules/guess.hpp"
#include "rules/remedies.hpp"

namespace cubetile::rules {
namespace {

using Out = Remedies<TileShapes>;

template <class Field>
TileShapes with(TileShapes shapes, Field TileShapes::* field,
                const std::type_identity_t<Field>& value) {
  shapes.*field = value;
  return shapes;
}

/// The L0 tile and the span of the MX scales follow the L1 tile.
TileShapes withL1(TileShapes shapes, Axis axis, Size extent) {
  if (axis == Axis::k && shapes.scaleL1K) {
    shapes.scaleL1K =
        saturatingProduct(ceilDiv(*shapes.scaleL1K, std::max<Size>(shapes.l1.k, 1)), extent);
  }
  shapes.l1[axis] = extent;
  shapes.l0[axis] = axis == Axis::k ? std::min(shapes.l0.k, extent) : extent;
  return shapes;
}

TileShapes withK0(TileShapes shapes, Size extent) {
  shapes.l0.k = extent;
  return shapes;
}

Size unitOf(const Request& request, Axis axis) {
  if (axis == Axis::k) return shapeKUnit(request);
  return std::max(fractalRows, c0Of(request, sideAlong(axis)));
}

void lowerL1(Out& out, Axis axis, Size unit) {
  lower(out, out.tiling.l1[axis], unit,
        [&](Size extent) { return withL1(out.tiling, axis, extent); });
}

void bringIntoRange(Out& out) { out.add(guessed(out.request, out.tiling)); }

void launchFewerCores(Out& out) {
  out.add(with(out.tiling, &TileShapes::blockDim, coresFor(out.request, out.tiling)));
}

void alignL1(Out& out, Axis axis, Size unit) {
  if (out.tiling.l1[axis] % unit == 0) return;
  align(out, out.tiling.l1[axis], unit,
        [&](Size extent) { return withL1(out.tiling, axis, extent); });
}

void alignMn(Out& out) {
  for (const Side side : bothSides) alignL1(out, outerAxis(side), shapeUnit(out.request, side));
}

void alignK(Out& out) {
  const Size unit = shapeKUnit(out.request);
  alignL1(out, Axis::k, unit);
  align(out, out.tiling.l0.k, unit, [&](Size extent) { return withK0(out.tiling, extent); });
}

void matchLevels(Out& out) {
  const auto [l1, l0] = std::pair(out.tiling.l1, out.tiling.l0);
  out.add(with(out.tiling, &TileShapes::l0, {l1.m, l1.n, std::min(l0.k, l1.k)}));
  out.add(with(out.tiling, &TileShapes::l1, {l0.m, l0.n, std::max(l0.k, l1.k)}));
}

void dropStages(Out& out) {
  TileShapes shapes = out.tiling;
  shapes.l1Buffers = std::min(shapes.l1Buffers, mostStages(out.request) / 2);
  shapes.l0Buffers = std::min(shapes.l0Buffers, mostStages(out.request) / 2);
  out.add(shapes);
}

/// Along M or along N if that is enough, else along both.
void narrowTile(Out& out) {
  TileShapes usual = out.tiling;
  for (const Axis axis : {Axis::m, Axis::n}) {
    const Size unit = unitOf(out.request, axis);
    if (out.clears(withL1(out.tiling, axis, unit))) lowerL1(out, axis, unit);
    usual = withL1(usual, axis, std::min(usual.l1[axis], usualTileExtent(out.request, axis)));
  }
  if (out.tilings.empty()) out.add(usual);
}

void dropBuffers(Out& out, Size TileShapes::* buffers) {
  lower(out, out.tiling.*buffers, 1, [&](Size count) { return with(out.tiling, buffers, count); });
}

void fitL0Input(Out& out) {
  lower(out, out.tiling.l0.k, shapeKUnit(out.request),
        [&](Size extent) { return withK0(out.tiling, extent); });
  narrowTile(out);
  dropBuffers(out, &TileShapes::l0Buffers);
}

void fitL1(Out& out) {
  // Whole L0 tiles first: a slab then has no short piece.
  lowerL1(out, Axis::k, out.tiling.l0.k);
  if (out.tilings.empty() || !out.clears(out.tilings.back())) {
    lowerL1(out, Axis::k, shapeKUnit(out.request));
  }
  narrowTile(out);
  dropBuffers(out, &TileShapes::l1Buffers);
  if (out.tiling.scaleL1K) out.add(with(out.tiling, &TileShapes::scaleL1K, out.tiling.l1.k));
}

void spanWholeSlabs(Out& out) {
  const Size span = *out.tiling.scaleL1K;
  align(out, span, out.tiling.l1.k,
        [&](Size extent) { return with(out.tiling, &TileShapes::scaleL1K, extent); });
  const Size slab = largestDivisor(span, out.tiling.l1.k);
  out.add(with(withL1(out.tiling, Axis::k, slab), &TileShapes::scaleL1K, span));
}

void dropHf32(Out& out) { out.setOption(&Options::hf32, false); }

void useCommonKernel(Out& out) {
  TileShapes shapes = with(out.tiling, &TileShapes::kernel, CatlassKernel::common);
  shapes.l1Buffers = shapes.l0Buffers = usualBuffers(shapes.kernel);
  if (!usesCube(out.tiling)) shapes.l1.k = shapes.l0.k = 0;
  out.add(guessed(out.request, shapes));
}

void suitSmallKernel(Out& out) {
  useCommonKernel(out);
  if (out.request.k > out.tiling.l1.k) {
    out.add(withL1(out.tiling, Axis::k, roundUp(out.request.k, shapeKUnit(out.request))));
  } else if (out.tiling.blockDim) {
    out.add(with(out.tiling, &TileShapes::blockDim,
                 std::min(blockCount(out.request, out.tiling), out.request.chip.cores)));
  }
}

void suitAivKernel(Out& out) {
  narrowTile(out);
  useCommonKernel(out);
}

void doubleL0(Out& out) { out.add(with(out.tiling, &TileShapes::l0Buffers, 2)); }
void doubleL1(Out& out) { out.add(with(out.tiling, &TileShapes::l1Buffers, 2)); }

constexpr auto remedies = std::to_array<Remedy<TileShapes>>({
    {ruleNamed("positive-fields"), bringIntoRange},
    {ruleNamed("field-range"), bringIntoRange},
    {ruleNamed("core-count"), launchFewerCores},
    {ruleNamed("base-mn-align"), alignMn},
    {ruleNamed("base-k-align"), alignK},
    {ruleNamed("l0-matches-l1"), matchLevels},
    {ruleNamed("stage-count"), dropStages},
    {ruleNamed("l0a-capacity"), fitL0Input},
    {ruleNamed("l0b-capacity"), fitL0Input},
    {ruleNamed("l0c-capacity"), narrowTile},
    {ruleNamed("bias-table-capacity"), narrowTile},
    {ruleNamed("l1-capacity"), fitL1},
    {ruleNamed("mx-scale-span"), spanWholeSlabs},
    {ruleNamed("hf32-needs-fp32"), dropHf32},
    {ruleNamed("small-kernel"), suitSmallKernel},
    {ruleNamed("aiv-kernel"), suitAivKernel},

    {ruleNamed("l1-reserve"), fitL1},
    {ruleNamed("l0-single-buffer"), doubleL0},
    {ruleNamed("l1-single-buffer"), doubleL1},
});

}  // namespace

Remedies<TileShapes> remediesFor(RuleId rule, const Request& request, const TileShapes& shapes) {
  return remediesIn<TileShapes>(remedies, rule, request, shapes);
}

std::vector<TileShapes> freshStarts(const Request& request, const TileShapes& shapes) {
  TileShapes open = shapes;
  open.l1 = open.l0 = {};
  open.l1Buffers = open.l0Buffers = 0;
  return {guessed(request, open)};
}

}  // namespace cubetile::rules
