#include <algorithm>

#include <cubetile/rules/validity.hpp>

namespace cubetile {
namespace rules {

void Witness::blame(CubeField field) const { blame(nameOf(field)); }

void Witness::blame(std::string_view field) const {
  std::vector<std::string_view>& fields = finding_->fields;
  if (std::ranges::find(fields, field) == fields.end()) fields.push_back(field);
}

// The tiler and the search call this for every candidate. Flattened, the rules share their
// divisions, and all that only a witness would need falls away.
[[gnu::flatten]] RuleId compiledFindError(const Request& request, const CubeTiling& tiling) {
  return findError(request, tiling, std::make_index_sequence<errorCount>{});
}

RuleId compiledFindError(const Request& request, const TileShapes& shapes) {
  RuleId rule = 0;
  while (rule < errorCount && table[rule].holds(request, shapes)) ++rule;
  return rule;
}

}  // namespace rules

std::optional<Message> errorOf(const Request& request, const Tiling& tiling) {
  const RuleId rule = rules::findError(request, tiling);
  if (rule == rules::errorCount) return std::nullopt;
  Finding finding;
  const rules::Witness witness(finding);
  std::visit([&](const auto& form) { rules::table[rule].holds(request, form, witness); }, tiling);
  return finding.message;
}

}  // namespace cubetile
