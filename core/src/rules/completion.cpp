#include <array>
#include <string_view>

#include <cubetile/rules/completion.hpp>

#include "rules/guess.hpp"
#include "rules/nearest.hpp"

namespace cubetile {
namespace {

using namespace rules;
using T = CubeTiling;

struct Assumption {
  CubeField field;
  std::string_view reason;
};

/// The fields that a kernel reads. The others may stay 0.
constexpr auto assumptions = std::to_array<Assumption>({
    {&T::usedCoreNum, "assume.why.cores"},
    {&T::M, "assume.why.dense"},
    {&T::N, "assume.why.dense"},
    {&T::Ka, "assume.why.dense"},
    {&T::Kb, "assume.why.dense"},
    {&T::singleCoreM, "assume.why.block"},
    {&T::singleCoreN, "assume.why.block"},
    {&T::singleCoreK, "assume.why.block"},
    {&T::baseM, "assume.why.tile"},
    {&T::baseN, "assume.why.tile"},
    {&T::baseK, "assume.why.deepest-l0"},
    {&T::stepM, "assume.why.group"},
    {&T::stepN, "assume.why.group"},
    {&T::stepKa, "assume.why.deepest-l1"},
    {&T::stepKb, "assume.why.deepest-l1"},
    {&T::depthA1, "assume.why.depth"},
    {&T::depthB1, "assume.why.depth"},
    {&T::dbL0A, "assume.why.buffers"},
    {&T::dbL0B, "assume.why.buffers"},
    {&T::dbL0C, "assume.why.buffers"},
    {&T::iterateOrder, "assume.why.order"},
    {&T::isBias, "assume.why.bias"},
    {&T::transLength, "assume.why.staging"},
    {&T::mxTypePara, "assume.why.mx"},
});

bool isRead(const Request& request, CubeField field) {
  if (field == &T::transLength) return isOn(request, Family::ascend310p);
  return field != &T::mxTypePara || request.isMx();
}

/// Clears each error of a guess that other values of the open fields can clear.
template <class Form>
Form mended(const Request& request, const Form& guess, const Partial<Form>& given) {
  Form tiling = patched(guess, given);
  if (isValid(request, tiling) || !isWellFormed(request, tiling)) return tiling;
  if (const auto valid = nearest(Goal<Form>{request, tiling, allErrors(), &given}, {tiling})) {
    return valid->tiling;
  }
  for (RuleId rule = 0; rule < errorCount; ++rule) {
    if (!breaks(rule, request, tiling)) continue;
    Goal<Form> goal = clearing(rule, request, tiling);
    goal.fixed = &given;
    if (const auto better = nearest(goal, {tiling})) tiling = better->tiling;
  }
  return tiling;
}

CompletedTiling completedForm(const Request& request, const Partial<CubeTiling>& given) {
  const auto isAssumed = [&](CubeField field) {
    return !given.has(field) && isRead(request, field);
  };
  CubeFields open = fieldsOutOfRange(given.value());
  for (const auto& [field, reason] : assumptions) {
    if (isAssumed(field)) open.push_back(field);
  }
  const CubeTiling tiling =
      open.empty() ? given.value() : mended(request, guessed(request, given.value(), open), given);
  Partial<CubeTiling> filled;
  std::vector<Message> assumed;
  for (const auto& [field, reason] : assumptions) {
    if (!isAssumed(field)) continue;
    filled.set(field, tiling.*field);
    assumed.emplace_back("assume.number", nameOf(field), tiling.*field, Term{reason});
  }
  return {tiling, filled, assumed};
}

/// `shapes`, with each of its fields that `given` lacks put into words.
CompletedTiling described(const TileShapes& shapes, const Partial<TileShapes>& given) {
  Partial<TileShapes> filled;
  std::vector<Message> assumed;
  const auto extents = [&](Extents TileShapes::* field, std::string_view name, Term reason) {
    if (given.has(field)) return;
    const Extents tile = shapes.*field;
    filled.set(field, tile);
    assumed.emplace_back("assume.extents", name, tile.m, tile.n, tile.k, reason);
  };
  const auto buffers = [&](Size TileShapes::* field, std::string_view name) {
    if (given.has(field)) return;
    filled.set(field, shapes.*field);
    const bool isSmall = shapes.kernel == CatlassKernel::small;
    assumed.emplace_back("assume.number", name, shapes.*field,
                         Term{isSmall ? "assume.why.small-kernel" : "assume.why.buffers"});
  };
  extents(&TileShapes::l1, "l1", Term{"assume.why.deepest-l1"});
  if (usesCube(shapes)) {
    extents(&TileShapes::l0, "l0", Term{"assume.why.deepest-l0"});
    buffers(&TileShapes::l1Buffers, "l1Buffers");
    buffers(&TileShapes::l0Buffers, "l0Buffers");
  }
  return {shapes, filled, assumed};
}

CompletedTiling completedForm(const Request& request, const Partial<TileShapes>& given) {
  const TileShapes open = patched(TileShapes{.l1Buffers = 0, .l0Buffers = 0}, given);
  // Only tiles and buffers are assumed: the other fields mean something by their absence.
  Partial<TileShapes> fixed = given;
  fixed.set(&TileShapes::kernel, open.kernel).set(&TileShapes::blockDim, open.blockDim);
  return described(mended(request, guessed(request, open), fixed), given);
}

CompletedTiling writtenForm(const Request& /*request*/, const Partial<CubeTiling>& given) {
  return {given.value(), Partial<CubeTiling>{}, {}};
}

CompletedTiling writtenForm(const Request& request, Partial<TileShapes> given) {
  for (const auto field : {&TileShapes::l1Buffers, &TileShapes::l0Buffers}) {
    if (!given.has(field)) given.set(field, usualBuffers(given->kernel));
  }
  given.set(&TileShapes::l1, given->l1);
  return described(patched(guessed(request, given.value()), given), given);
}

}  // namespace

CompletedTiling completed(const Request& request, const PartialTiling& given) {
  return std::visit([&](const auto& form) { return completedForm(request, form); }, given);
}

CompletedTiling asWritten(const Request& request, const PartialTiling& given) {
  return std::visit([&](const auto& form) { return writtenForm(request, form); }, given);
}

}  // namespace cubetile
