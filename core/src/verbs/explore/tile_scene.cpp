#include <fmt/format.h>

#include <cubetile/layout/formats.hpp>
#include <cubetile/rules/footprint.hpp>

#include "layout/arguments.hpp"
#include "verbs/explore/scene.hpp"
#include "verbs/resolve.hpp"

namespace cubetile::exploring {
namespace {

struct Shape {
  Size rows;
  Size columns;
};

/// A place that holds a part of the matrix.
struct Stage {
  GridRole role;
  Shape part;
  std::string expr;
};

Stage stageOf(GridRole role, std::string_view function, Dtype dtype, Shape part) {
  return {role, part,
          fmt::format("{}({},{},{})", function, nameOf(dtype), part.rows, part.columns)};
}

/// The format that the same bytes have as the transposed matrix.
Format transposed(Format format) {
  switch (format) {
    case Format::columnMajor: return Format::nd;
    case Format::nz: return Format::zn;
    case Format::zn: return Format::nz;
    case Format::zz: return Format::nn;
    case Format::nn: return Format::zz;
    default: return Format::columnMajor;
  }
}

/// The whole matrix as its owner stores it.
Stage homeOf(const Operand& operand, Shape whole, Size pitch) {
  const Format format = operand.transpose ? transposed(operand.format) : operand.format;
  const GridRole role = isInUb(operand.position) ? GridRole::ub : GridRole::gm;
  Stage stage = stageOf(role, algebra::functionFor(format), operand.dtype, whole);
  const bool isLinear = format == Format::nd || format == Format::columnMajor;
  const Size line = format == Format::nd ? whole.columns : whole.rows;
  if (isLinear && pitch > formats::densePitch(operand.dtype, line)) {
    stage.expr.insert(stage.expr.size() - 1, fmt::format(",{}", pitch));
  }
  return stage;
}

Shape shapeOf(FollowedMatrix matrix, Extents extents) {
  return {matrix == FollowedMatrix::b ? extents.k : extents.m,
          matrix == FollowedMatrix::a ? extents.k : extents.n};
}

std::vector<Stage> stagesOfInput(const Plan& plan, FollowedMatrix matrix) {
  const Side side = matrix == FollowedMatrix::a ? Side::a : Side::b;
  const Operand& operand = plan.request.input(side);
  const Staging& staging = plan.inputs[side];
  const std::string_view inL1 = nameOf(formats::l1Order(operand));
  const Dtype onChip = footprint::onChipDtype(plan.request, side);
  const Shape whole = shapeOf(matrix, plan.shape());
  std::vector<Stage> stages;
  if (staging.source != Source::l1) stages.push_back(homeOf(operand, whole, plan.pitch[side]));
  if (!plan.usesCube()) return stages;
  if (plan.repacked[side])
    stages.push_back(stageOf(GridRole::workspace, inL1, operand.dtype, whole));
  stages.push_back(stageOf(GridRole::l1, inL1, onChip,
                           shapeOf(matrix, {staging.outer, staging.outer, staging.k})));
  stages.push_back(stageOf(side == Side::a ? GridRole::l0a : GridRole::l0b,
                           nameOf(formats::l0Order(plan.request.chip.family, side)), onChip,
                           shapeOf(matrix, plan.tile)));
  return stages;
}

std::vector<Stage> stagesOfOutput(const Plan& plan) {
  const Output& c = plan.request.c;
  const Shape tile = shapeOf(FollowedMatrix::c, plan.tile);
  std::vector stages{homeOf({c.dtype, c.format, c.position},
                            shapeOf(FollowedMatrix::c, plan.shape()), plan.cPitch)};
  if (plan.usesCube())
    stages.push_back({GridRole::l0c, tile, fmt::format("L0C({},{})", tile.rows, tile.columns)});
  return stages;
}

/// A cell of a buffer is taken to belong to the first part of each place before it. On the way in,
/// the parts start afresh with each block.
std::vector<Spot> throughStages(const std::vector<Shape>& parts, Shape block, const Scene& scene,
                                Spot from) {
  const Size rows = scene.sheets[from.sheet].grid.rows;
  Shape at{from.index % rows, from.index / rows};
  std::vector<Spot> spots;
  for (std::size_t sheet = 0; sheet < parts.size(); ++sheet) {
    const Sheet& here = scene.sheets[sheet];
    const bool isShown = at.rows < here.grid.rows && at.columns < here.grid.columns;
    if (isShown) spots.push_back({sheet, here.indexOf(at.rows, at.columns)});
    if (sheet + 1 == parts.size() || scene.sheets[sheet + 1].grid.role == GridRole::workspace)
      continue;
    const Shape next = parts[sheet + 1];
    const Shape inBlock{at.rows % block.rows, at.columns % block.columns};
    const Shape inner =
        sheet < from.sheet ? at : Shape{inBlock.rows % next.rows, inBlock.columns % next.columns};
    if (isShown) {
      spots.back().passedOn = {
          at.rows - inner.rows, at.columns - inner.columns,
          std::min(next.rows, block.rows - inBlock.rows + inner.rows),
          std::min(next.columns, block.columns - inBlock.columns + inner.columns)};
    }
    at = inner;
  }
  return spots;
}

}  // namespace

Scene sceneOf(const Case& input, FollowedMatrix matrix) {
  requireWithinLimits(input.request);
  if (!input.tiling) throw Error(ErrorCode::badInput, Message("input.missing"), {"tiling"});
  const Tiling tiling =
      std::visit([](const auto& form) { return Tiling{form.value()}; }, *input.tiling);
  const Plan plan = planOf(input.request, tiling, input.features).value();
  const bool isOutput = matrix == FollowedMatrix::c;
  Scene scene;
  std::vector<Shape> parts;
  for (const Stage& stage : isOutput ? stagesOfOutput(plan) : stagesOfInput(plan, matrix)) {
    if (auto sheet = sheetOf(stage.role, algebra::evaluate(stage.expr), Dtype::fp32, scene)) {
      if (stage.role == GridRole::l0c && isInteger(plan.request.a.dtype))
        sheet->grid.dtype = Dtype::int32;
      scene.sheets.push_back(*std::move(sheet));
      parts.push_back(stage.part);
    }
  }
  scene.linked = [parts, block = shapeOf(matrix, plan.block)](const Scene& self, Spot from) {
    return throughStages(parts, block, self, from);
  };
  return scene;
}

}  // namespace cubetile::exploring
