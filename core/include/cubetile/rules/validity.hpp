// Whether a tiling is valid, without words and without the heap. A build can ask too:
//
//   constexpr Request request{...};
//   constexpr CubeTiling tiling{...};
//   static_assert(requireValid(request, tiling));  // the compiler names the rule that is broken
//
// Each function takes a `CubeTiling` or `TileShapes` with any values, and a request within
// cubetile's limits. <cubetile/rules/finding.hpp> has the messages and the fixes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>

#include <cubetile/model/error.hpp>
#include <cubetile/rules/table.hpp>

namespace cubetile {

/// A rule's place in `rules::table`.
using RuleId = std::size_t;

/// Use it for a `constexpr` variable, and a misspelt name will not compile.
constexpr RuleId ruleNamed(std::string_view name) {
  for (RuleId rule = 0; rule < rules::table.size(); ++rule) {
    if (rules::table[rule].name() == name) return rule;
  }
  throw std::invalid_argument("no rule has this name");
}

namespace rules {

/// One rule by a direct call, which a compiler can inline.
template <RuleId rule, class Form>
constexpr bool holds(const Request& request, const Form& tiling) {
  constexpr Test<Form> test = table[rule].template testOf<Form>();
  return test(request, tiling, {});
}

/// The first error that is broken, or `errorCount`.
template <RuleId... ids>
constexpr RuleId findError(const Request& request, const auto& tiling,
                           std::index_sequence<ids...> /*errors*/) {
  RuleId found = errorCount;
  static_cast<void>(((holds<ids>(request, tiling) || (found = ids, false)) && ...));
  return found;
}

/// `findError`, compiled once with the arithmetic of all rules shared.
RuleId compiledFindError(const Request& request, const CubeTiling& tiling);
RuleId compiledFindError(const Request& request, const TileShapes& shapes);

constexpr RuleId findError(const Request& request, const auto& tiling) {
  if (!std::is_constant_evaluated()) return compiledFindError(request, tiling);
  return findError(request, tiling, std::make_index_sequence<errorCount>{});
}

constexpr RuleId findError(const Request& request, const Tiling& tiling) {
  return std::visit([&](const auto& form) { return findError(request, form); }, tiling);
}

/// A name as a template argument, which g++ prints where it would not print a function's.
struct RuleName {
  char text[32]{};  // NOLINT(modernize-avoid-c-arrays): only a plain array is printed as a string

  constexpr explicit RuleName(std::string_view name) { std::ranges::copy(name, text); }
};

/// Not `constexpr`: reaching it is what stops the build.
inline void tilingIsInvalid() {}

/// Clang prints the function's argument, g++ the template's.
template <RuleName>
constexpr void breaksRule(const char* name) {
  if (*name != '\0') tilingIsInvalid();
}

template <RuleId... ids>
constexpr void stopTheBuild(RuleId broken, std::index_sequence<ids...> /*errors*/) {
  ((ids == broken ? breaksRule<RuleName(table[ids].name())>(table[ids].name().data()) : void()),
   ...);
}

}  // namespace rules

/// Whether every field is in its range, so that the tiling has blocks, tiles and a footprint.
constexpr bool isWellFormed(const Request& request, const auto& tiling) {
  static_assert(rules::formRuleCount == 2);
  return rules::holds<0>(request, tiling) && rules::holds<1>(request, tiling);
}

/// Whether one rule, which may be a warning, is among the tiling's findings.
constexpr bool breaks(RuleId rule, const Request& request, const auto& tiling) {
  return (rule < rules::formRuleCount || isWellFormed(request, tiling)) &&
         !rules::table[rule].holds(request, tiling);
}

constexpr bool isValid(const Request& request, const auto& tiling) {
  return rules::findError(request, tiling) == rules::errorCount;
}

/// The name of the first error in the table's order.
constexpr std::optional<std::string_view> firstError(const Request& request, const auto& tiling) {
  const RuleId rule = rules::findError(request, tiling);
  if (rule == rules::errorCount) return std::nullopt;
  return rules::table[rule].name();
}

/// The first error with its arithmetic.
std::optional<Message> errorOf(const Request& request, const Tiling& tiling);

/// True, or else it fails: in a constant expression with the rule's name in the compiler's
/// message, and at run time with an `Error` that holds `errorOf`.
constexpr bool requireValid(const Request& request, const auto& tiling) {
  const RuleId rule = rules::findError(request, tiling);
  if (rule == rules::errorCount) return true;
  if (std::is_constant_evaluated()) {
    rules::stopTheBuild(rule, std::make_index_sequence<rules::errorCount>{});
  }
  throw Error(ErrorCode::invalidTiling, *errorOf(request, tiling));
}

}  // namespace cubetile
