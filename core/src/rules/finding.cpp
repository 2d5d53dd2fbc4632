#include <algorithm>

#include <cubetile/rules/finding.hpp>

#include "rules/nearest.hpp"
#include "rules/remedies.hpp"

namespace cubetile {
namespace {

using namespace rules;

constexpr std::size_t mostTilingFixes = 3;
constexpr Size errorLeftCost = 10'000;  // more than any distance

template <class Form>
Fix fixFor(const Form& before, const Form& after) {
  if (before == after) return {};
  return {.tiling = changesBetween(before, after)};
}

/// Each remedy carried on until it clears the rule and has broken nothing else. Those that leave
/// the fewest errors come first, and of those the nearest.
template <class Form>
std::vector<Fix> cleanTilingFixes(const Remedies<Form>& remedies, const Goal<Form>& goal) {
  std::vector<Reached<Form>> found;
  for (const Form& start : remedies.tilings) {
    auto reached = nearest(goal, {start});
    if (!reached || std::ranges::count(found, reached->tiling, &Reached<Form>::tiling) > 0)
      continue;
    const RuleSet left = brokenRules(goal.request, reached->tiling, allErrors());
    reached->distance += errorLeftCost * static_cast<Size>(left.count());
    found.insert(std::ranges::upper_bound(found, reached->distance, {}, &Reached<Form>::distance),
                 *reached);
    if (found.size() > mostTilingFixes) found.pop_back();
  }
  std::vector<Fix> fixes;
  fixes.reserve(found.size());
  for (const Reached<Form>& reached : found) fixes.push_back(fixFor(goal.origin, reached.tiling));
  return fixes;
}

/// A changed option must clear the rule by itself; the tiling then follows as far as it has to.
template <class Form>
void addOptionFixes(const Remedies<Form>& remedies, const Goal<Form>& goal,
                    std::vector<Fix>& fixes) {
  for (const Options& options : remedies.options) {
    Request request = goal.request;
    request.options = options;
    if (breaks(remedies.rule, request, goal.origin)) continue;
    const auto reached = nearest(Goal<Form>{request, goal.origin, goal.forbidden}, {goal.origin});
    if (!reached && !fixes.empty()) continue;
    Fix& fix = fixes.emplace_back(reached ? fixFor(goal.origin, reached->tiling) : Fix{});
    fix.options = changesBetween(goal.request.options, options);
  }
}

template <class Form>
std::vector<Fix> fixesFor(RuleId rule, const Request& request, const Form& tiling) {
  const Remedies<Form> remedies = remediesFor(rule, request, tiling);
  // Until a tiling is well formed, nothing is known of its other errors.
  if (rule < formRuleCount) return {fixFor(tiling, remedies.tilings.at(0))};

  Goal<Form> goal = clearing(rule, request, tiling);
  // Advice is worth a remedy and one more to make room for it, but not a tiling made anew.
  if (table[rule].severity == Severity::warning) goal.longestChain = 2;
  std::vector<Fix> fixes = cleanTilingFixes(remedies, goal);
  addOptionFixes(remedies, goal, fixes);
  if (!fixes.empty() || table[rule].severity == Severity::warning) return fixes;
  // An error is worth clearing even at the price of another.
  const auto reached = nearest(Goal<Form>{request, tiling, RuleSet{}.set(rule)}, remedies.tilings);
  if (reached) fixes.push_back(fixFor(tiling, reached->tiling));
  return fixes;
}

std::vector<double> numbersIn(const Message& message) {
  std::vector<double> numbers;
  for (const Message::Argument& argument : message.arguments()) {
    if (const auto* const count = std::get_if<Size>(&argument)) {
      numbers.push_back(static_cast<double>(*count));
    } else if (const auto* const bytes = std::get_if<Bytes>(&argument)) {
      numbers.push_back(static_cast<double>(bytes->count));
    } else if (const auto* const fraction = std::get_if<double>(&argument)) {
      numbers.push_back(*fraction);
    }
  }
  return numbers;
}

template <class Form>
std::vector<Finding> findingsOfForm(const Request& request, const Form& tiling) {
  const RuleSet broken = brokenRules(request, tiling, ~RuleSet{});
  std::vector<Finding> findings;
  findings.reserve(broken.count());
  for (RuleId id = 0; id < table.size(); ++id) {
    if (!broken[id]) continue;
    const Rule& rule = table[id];
    Finding& finding = findings.emplace_back();
    rule.holds(request, tiling, Witness(finding));
    finding.rule = rule.name();
    finding.severity = rule.severity;
    finding.requirement = Message(rule.wording);
    finding.cause = finding.message.id();
    finding.numbers = numbersIn(finding.message);
    finding.fixes = fixesFor(id, request, tiling);
  }
  return findings;
}

}  // namespace

std::vector<Finding> findingsOf(const Request& request, const Tiling& tiling) {
  return std::visit([&](const auto& form) { return findingsOfForm(request, form); }, tiling);
}

}  // namespace cubetile
