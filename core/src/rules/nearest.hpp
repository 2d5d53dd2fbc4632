// The search behind fixes, repair and completion: from a tiling, follow the remedies of whatever
// forbidden rule it breaks, until it breaks none. It is a beam search, so its work is bounded.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include <cubetile/rules/validity.hpp>

namespace cubetile::rules {

using RuleSet = std::bitset<table.size()>;

inline RuleSet allErrors() { return ~RuleSet{} >> (table.size() - errorCount); }

/// Those of `among` that the tiling breaks.
template <class Form>
RuleSet brokenRules(const Request& request, const Form& tiling, const RuleSet& among);

template <class Form>
struct Goal {
  const Request& request;
  const Form& origin;                    ///< what to stay near
  RuleSet forbidden;                     ///< a tiling that is not well formed never meets a goal
  const Partial<Form>* fixed = nullptr;  ///< fields that remedies may not change
  int longestChain = 16;                 ///< of remedies, one after another
};

template <class Form>
struct Reached {
  Form tiling;
  Size distance = 0;
};

/// The tiling nearest to the origin that the search finds from `starts`.
template <class Form>
std::optional<Reached<Form>> nearest(const Goal<Form>& goal, const std::vector<Form>& starts);

/// The goal of clearing one rule, and breaking no error that `origin` does not break already.
template <class Form>
Goal<Form> clearing(RuleId rule, const Request& request, const Form& origin) {
  return {request, origin, (allErrors() & ~brokenRules(request, origin, allErrors())).set(rule)};
}

}  // namespace cubetile::rules
