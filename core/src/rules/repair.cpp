#include <algorithm>
#include <array>

#include <cubetile/rules/repair.hpp>

#include "rules/nearest.hpp"
#include "rules/remedies.hpp"

namespace cubetile {
namespace {

using namespace rules;

/// A limit is a smaller chip.
Request onChipWithin(const RepairLimits& limits, Size mostCores, Request request) {
  const auto cap = [](Size& figure, std::optional<Size> limit) {
    figure = std::min(figure, std::max<Size>(limit.value_or(figure), 0));
  };
  Chip& chip = request.chip;
  cap(chip.buffers.l1Bytes, limits.l1Bytes);
  cap(chip.buffers.l0cBytes, limits.l0cBytes);
  cap(chip.buffers.biasTableBytes, limits.biasTableBytes);
  if (limits.cores) chip.cores = std::clamp<Size>(*limits.cores, 1, mostCores);
  return request;
}

RuleSet forbiddenBy(const RepairLimits& limits) {
  constexpr RuleId needsMix = ruleNamed("cores-need-mix");
  constexpr RuleId loops = ruleNamed("blocks-exceed-cores");
  return allErrors().set(needsMix, limits.cores.has_value()).set(loops, limits.oneBlockPerCore);
}

template <class Form>
std::optional<Tiling> repairedForm(const Request& original, const Form& tiling,
                                   const RepairLimits& limits) {
  const Chip& chip = original.chip;
  const Size mostCores = std::same_as<Form, CubeTiling> ? mostCoresOf(chip) : chip.cores;
  const Request request = onChipWithin(limits, mostCores, original);
  const Goal<Form> goal{request, tiling, forbiddenBy(limits)};
  auto found = nearest(goal, {tiling});
  if (!found) found = nearest(goal, freshStarts(request, tiling));
  if (!found) return std::nullopt;
  return found->tiling;
}

/// The rules that read only the request, and the arrays' extents, which are at least its own.
constexpr std::array rulesOnRequest{ruleNamed("dtype-support"),     ruleNamed("nd-stride-limit"),
                                    ruleNamed("packed-inner-even"), ruleNamed("c-row-align"),
                                    ruleNamed("c-format"),          ruleNamed("gemv-shape"),
                                    ruleNamed("sparse-config"),     ruleNamed("hf32-needs-fp32")};

}  // namespace

std::optional<Message> faultOfRequest(const Request& request, const Tiling& tiling) {
  const CubeTiling dense{.M = request.m, .N = request.n, .Ka = request.k, .Kb = request.k};
  const auto* shapes = std::get_if<TileShapes>(&tiling);
  Finding finding;
  const Witness witness(finding);
  const auto holds = [&](RuleId id) {
    const Rule& rule = table[id];
    return shapes != nullptr ? rule.holds(request, *shapes, witness)
                             : rule.holds(request, dense, witness);
  };
  if (std::ranges::all_of(rulesOnRequest, holds)) return std::nullopt;
  return finding.message;
}

std::optional<Tiling> repaired(const Request& request, const Tiling& tiling,
                               const RepairLimits& limits) {
  if (faultOfRequest(request, tiling)) return std::nullopt;
  return std::visit([&](const auto& form) { return repairedForm(request, form, limits); }, tiling);
}

PartialTiling changesBetween(const Tiling& before, const Tiling& after) {
  const auto changes = [&]<class Form>(const Form& form) {
    const Form* const earlier = std::get_if<Form>(&before);
    return PartialTiling{earlier ? changesBetween<Form>(*earlier, form) : Partial<Form>(form)};
  };
  return std::visit(changes, after);
}

}  // namespace cubetile
