#include <algorithm>
#include <array>
#include <string>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/verbs/landscape.hpp>

#include "model/range.hpp"
#include "rules/guess.hpp"
#include "search/cube_staging.hpp"
#include "timing/simulation.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

using Parameter = TilingParameter;

/// Values that an axis has unless the user chooses them.
constexpr Size usualValues = 12;

constexpr bool isOfCube(Parameter parameter) { return parameter < Parameter::tileM; }

CubeField fieldOf(Parameter parameter) {
  using T = CubeTiling;
  return std::array{
      &T::baseM,       &T::baseN,  &T::baseK,  &T::singleCoreM, &T::singleCoreN,
      &T::singleCoreK, &T::stepKa, &T::stepKb, &T::stepM,       &T::stepN}[static_cast<std::size_t>(
      parameter)];
}

Size& valueIn(Tiling& tiling, Parameter parameter) {
  if (isOfCube(parameter)) return std::get<CubeTiling>(tiling).*fieldOf(parameter);
  auto& shapes = std::get<TileShapes>(tiling);
  switch (parameter) {
    case Parameter::tileM: return shapes.l1.m;
    case Parameter::tileN: return shapes.l1.n;
    case Parameter::l1K: return shapes.l1.k;
    case Parameter::l0K: return shapes.l0.k;
    default: return shapes.swizzle.offset;
  }
}

void follow(const Request& request, const CubeTiling& before, CubeTiling& tiling) {
  for (const Side side : bothSides) {
    const Size tiles = footprint::chunkTiles(tiling, side);
    if (tiles == footprint::chunkTiles(before, side)) continue;
    tiling.*depthField[side] =
        std::min(tiles * searching::chunkOf(before, side).buffers, limits::largestField);
  }
  if (tiling.block() == before.block()) return;
  const Extents grid = ceilDiv(request.shape(), tiling.block());
  tiling.usedCoreNum = std::min(saturatingProduct(grid.m, grid.n, grid.k),
                                std::max(rules::coresOnOffer(request), before.usedCoreNum));
}

void follow(const Request& /*request*/, const TileShapes& before, TileShapes& shapes) {
  for (const Axis axis : {Axis::m, Axis::n}) {
    if (shapes.l1[axis] == before.l1[axis]) continue;
    shapes.l0[axis] = shapes.l1[axis];
    if (shapes.blockDim) shapes.blockDim = std::nullopt;
  }
}

/// Multiples of a unit, which doubles until they reach past the current value.
std::vector<Size> multiplesAround(Size current, Size unit) {
  while (unit * usualValues < current && unit < limits::largestField / (2 * usualValues)) unit *= 2;
  std::vector<Size> values;
  for (Size count = 1; count <= usualValues; ++count) values.push_back(count * unit);
  return values;
}

/// The blocks that cut an axis into one, two, three and more parts.
std::vector<Size> evenBlocks(Size extent) {
  constexpr std::array<Size, usualValues> counts{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32};
  std::vector<Size> values;
  values.reserve(counts.size());
  for (const Size count : counts) {
    values.push_back(std::min(roundUp(ceilDiv(extent, count), fractalRows), extent));
  }
  return values;
}

std::vector<Size> usualValuesOf(const Request& request, Parameter parameter, Size current) {
  using enum TilingParameter;
  const Size depthUnit = std::max(fractalRows, fractalColumns(request.a.dtype));
  switch (parameter) {
    case baseM:
    case baseN:
    case tileM:
    case tileN: return multiplesAround(current + current / 4, fractalRows);
    case baseK:
    case l0K: return multiplesAround(current + current / 4, depthUnit);
    case l1K: return multiplesAround(current + current / 4, 2 * depthUnit);
    case singleCoreM: return evenBlocks(request.m);
    case singleCoreN: return evenBlocks(request.n);
    case singleCoreK: return evenBlocks(request.k);
    default: return multiplesAround(0, 1);
  }
}

LandscapeAxis axisOf(const Request& request, Tiling tiling, const std::string& name,
                     Parameter parameter, std::vector<Size> values) {
  if (isOfCube(parameter) != std::holds_alternative<CubeTiling>(tiling)) {
    throw Error(ErrorCode::badInput, Message("landscape.other-form", parameter), {name});
  }
  if (std::ssize(values) > limits::mostLandscapeValues) {
    throw Error(ErrorCode::tooLarge,
                Message("landscape.too-many-values", limits::mostLandscapeValues),
                {name + "Values"});
  }
  for (const Size value : values) requireRange(name + "Values", value, 1, limits::largestField);
  if (values.empty()) {
    values = usualValuesOf(request, parameter, valueIn(tiling, parameter));
    values.push_back(std::max<Size>(valueIn(tiling, parameter), 1));
  }
  std::ranges::sort(values);
  // NOLINTNEXTLINE(modernize-use-ranges): clang 14 cannot compile the subrange that it returns
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return {parameter, std::move(values)};
}

class Painter {
public:
  Painter(const Case& input, const Request& request, LandscapeResult& result)
      : input_(input), request_(request), result_(result) {}

  void paint(Size xValue, Size yValue) {
    Tiling tiling = result_.tiling;
    valueIn(tiling, result_.x.parameter) = xValue;
    valueIn(tiling, result_.y.parameter) = yValue;
    std::visit(
        [&]<class Form>(Form& form) { follow(request_, std::get<Form>(result_.tiling), form); },
        tiling);

    const Size cell = std::ssize(result_.us);
    const std::optional<std::string_view> rule = firstError(request_, tiling);
    const double us = rule ? 0 : timeOf(tiling);
    result_.us.push_back(us);
    result_.broken.push_back(rule ? count(*rule, tiling) : -1);
    result_.changes.push_back(changesBetween(result_.tiling, tiling));
    if (tiling == result_.tiling) result_.current = cell;
    if (us > 0 && (!result_.best || us < result_.us[static_cast<std::size_t>(*result_.best)])) {
      result_.best = cell;
    }
  }

private:
  /// All the cells share one allowance of work, so that absurd ones cannot add up to a hang.
  double timeOf(const Tiling& tiling) {
    const schedule::Schedule schedule =
        schedule::scheduleOf(planOf(request_, tiling, input_.features).value()).value();
    for (const schedule::Nest& nest : schedule.nests) operationsLeft_ -= std::ssize(nest.steps);
    const timing::Costs costs(schedule.plan, input_.cache,
                              timing::parametersOf(request_.chip.family));
    timing::Stage stage{.costs = costs, .operationsLeft = operationsLeft_};
    const double us = simulate(schedule, stage).value().us;
    operationsLeft_ = stage.operationsLeft;
    return us;
  }

  std::int32_t count(std::string_view rule, const Tiling& tiling) {
    std::vector<LandscapeRule>& rules = result_.rules;
    const auto index = std::ranges::find(rules, rule, &LandscapeRule::rule) - rules.begin();
    if (index == std::ssize(rules)) rules.push_back({rule, *errorOf(request_, tiling)});
    ++rules[static_cast<std::size_t>(index)].cells;
    return static_cast<std::int32_t>(index);
  }

  const Case& input_;
  const Request& request_;
  LandscapeResult& result_;
  Size operationsLeft_ = 3 * limits::mostPlayedOperations;
};

}  // namespace

LandscapeResult landscape(const Case& input, const LandscapeSettings& settings) {
  const ResolvedCase resolved = resolve(input);
  const Request& request = resolved.request;
  static_cast<void>(planOf(resolved, input.features));  // it refuses sizes that nothing can follow
  const bool isCube = std::holds_alternative<CubeTiling>(resolved.tiling);
  const Parameter width = isCube ? Parameter::baseN : Parameter::tileN;
  const Parameter height = isCube ? Parameter::baseM : Parameter::tileM;
  const Parameter x = settings.x.value_or(settings.y == width ? height : width);
  const Parameter y = settings.y.value_or(x == height ? width : height);
  if (x == y) throw Error(ErrorCode::badInput, Message("landscape.same-parameter", x), {"y"});

  LandscapeResult result;
  result.tiling = resolved.tiling;
  result.x = axisOf(request, resolved.tiling, "x", x, settings.xValues);
  result.y = axisOf(request, resolved.tiling, "y", y, settings.yValues);
  for (const Parameter parameter : allOf<Parameter>) {
    if (isOfCube(parameter) == isCube) result.parameters.push_back(parameter);
  }
  Painter painter(input, request, result);
  for (const Size yValue : result.y.values) {
    for (const Size xValue : result.x.values) painter.paint(xValue, yValue);
  }
  return result;
}

}  // namespace cubetile
