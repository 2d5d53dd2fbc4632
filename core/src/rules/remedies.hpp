// For each rule, the edits that an engineer would try. A remedy is only a proposal: it may fail to
// clear its rule, or break another, and the search in nearest.hpp sorts that out.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <cubetile/rules/validity.hpp>

#include "rules/guess.hpp"

namespace cubetile::rules {

template <class Form>
struct Remedies {
  const Request& request;
  const Form& tiling;
  RuleId rule;
  std::vector<Form> tilings{};
  std::vector<Options> options{};

  void add(const Form& candidate) {
    if (candidate != tiling && std::ranges::find(tilings, candidate) == tilings.end()) {
      tilings.push_back(candidate);
    }
  }

  template <class Field>
  void setOption(Field Options::* field, const std::type_identity_t<Field>& value) {
    if (request.options.*field != value) options.emplace_back(request.options).*field = value;
  }

  bool clears(const Form& candidate) const { return table[rule].holds(request, candidate); }
};

/// Proposes the largest multiple of `unit` below `current` for which `edit` clears the rule, or
/// else `unit`.
template <class Form>
void lower(Remedies<Form>& out, Size current, Size unit, const auto& edit) {
  if (current <= unit) return;
  out.add(edit(largestThatFits(unit, current - 1, [&](Size to) { return out.clears(edit(to)); })));
}

/// Proposes the multiples of `unit` on either side of `current`.
template <class Form>
void align(Remedies<Form>& out, Size current, Size unit, const auto& edit) {
  if (current > unit) out.add(edit(roundDown(current, unit)));
  out.add(edit(roundUp(current, unit)));
}

template <class Form>
struct Remedy {
  RuleId rule;
  void (*propose)(Remedies<Form>&);
};

/// What the entry for `rule` proposes; nothing if there is none.
template <class Form>
Remedies<Form> remediesIn(std::span<const Remedy<Form>> entries, RuleId rule,
                          const Request& request, const Form& tiling) {
  Remedies<Form> remedies{request, tiling, rule};
  const auto entry = std::ranges::find(entries, rule, &Remedy<Form>::rule);
  if (entry != entries.end()) entry->propose(remedies);
  return remedies;
}

/// `rule` must be among the tiling's findings.
Remedies<CubeTiling> remediesFor(RuleId rule, const Request& request, const CubeTiling& tiling);
Remedies<TileShapes> remediesFor(RuleId rule, const Request& request, const TileShapes& shapes);

/// Where to begin again when no chain of remedies helps: ever less of `tiling` is kept.
std::vector<CubeTiling> freshStarts(const Request& request, const CubeTiling& tiling);
std::vector<TileShapes> freshStarts(const Request& request, const TileShapes& shapes);

}  // namespace cubetile::rules
