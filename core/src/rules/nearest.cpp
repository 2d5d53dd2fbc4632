#include "rules/nearest.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "rules/remedies.hpp"

namespace cubetile::rules {
namespace {

constexpr std::size_t beamWidth = 6;

// Distances. A changed field costs `fieldCost`, and up to `factorCost` more the larger its factor.
constexpr Size fieldCost = 100;
constexpr Size factorCost = 60;
// A smaller base tile takes more instructions, and along M or N it rereads its inputs more often.
constexpr Extents smallerTileCost{30, 30, 20};
constexpr Size pinCost = 3 * fieldCost;

/// Warnings that a change should not bring in, and what each costs if it does.
constexpr auto regrets = std::to_array<std::pair<RuleId, Size>>({
    {ruleNamed("blocks-exceed-cores"), 4 * fieldCost},
    {ruleNamed("cores-exceed-blocks"), 2 * fieldCost},
    {ruleNamed("cores-need-mix"), 4 * fieldCost},
    {ruleNamed("l0-single-buffer"), 3 * fieldCost},
    {ruleNamed("l1-single-buffer"), 3 * fieldCost},
    {ruleNamed("small-tile"), 2 * fieldCost},
    {ruleNamed("k-chunk-count"), fieldCost / 2},
    {ruleNamed("db-unset"), fieldCost / 2},
});

using CubeNumbers = std::array<Size, sizeof(CubeTiling) / sizeof(Size)>;

CubeNumbers numbersOf(const CubeTiling& tiling) { return std::bit_cast<CubeNumbers>(tiling); }

/// Those that remedies change. `l0` follows `l1` along M and N, and is not counted twice.
auto numbersOf(const TileShapes& shapes) {
  return std::array{shapes.l1.m,
                    shapes.l1.n,
                    shapes.l1.k,
                    shapes.l0.k,
                    shapes.l1Buffers,
                    shapes.l0Buffers,
                    shapes.scaleL1K.value_or(0),
                    shapes.blockDim.value_or(0),
                    static_cast<Size>(shapes.kernel)};
}

Size changeCost(Size was, Size is) {
  if (was == is) return 0;
  const Size low = std::clamp<Size>(std::min(was, is), 0, limits::largestField);
  const Size high = std::clamp<Size>(std::max(was, is), 1, limits::largestField);
  return fieldCost + factorCost * (high - low) / high;
}

/// A depth that only follows its steps is not a change of its own.
Size costOfFollowingDepths(const CubeTiling& origin, const CubeTiling& tiling) {
  Size cost = 0;
  for (const Side side : bothSides) {
    const auto isBuffered = [&](const CubeTiling& one, Size buffers) {
      return one.*depthField[side] ==
             saturatingProduct(buffers, one.*outerStepField[side], one.*kStepField[side]);
    };
    for (const Size buffers : {1, 2}) {
      if (!isBuffered(origin, buffers) || !isBuffered(tiling, buffers)) continue;
      cost += changeCost(origin.*depthField[side], tiling.*depthField[side]);
    }
  }
  return cost;
}

Size pinsGivenUp(const Options& options, const CubeTiling& origin, const CubeTiling& tiling) {
  const auto lost = [&](std::optional<Size> pin, CubeField field) -> Size {
    return pin == origin.*field && pin != tiling.*field ? 1 : 0;
  };
  using T = CubeTiling;
  return lost(options.baseM, &T::baseM) + lost(options.baseN, &T::baseN) +
         lost(options.baseK, &T::baseK) + lost(options.singleCoreM, &T::singleCoreM) +
         lost(options.singleCoreN, &T::singleCoreN) + lost(options.singleCoreK, &T::singleCoreK);
}

template <class Form>
class Beam {
public:
  explicit Beam(const Goal<Form>& goal) : goal_(goal) {
    for (const auto& [rule, cost] : regrets) unwelcome_.set(rule);
    unwelcome_ &= ~brokenRules(goal.request, goal.origin, unwelcome_);
  }

  std::optional<Reached<Form>> from(const std::vector<Form>& candidates) {
    std::vector<Step> beam = mostPromising(candidates);
    for (int length = 1; length < goal_.longestChain && !beam.empty(); ++length) {
      beam = mostPromising(successors(beam));
    }
    if constexpr (std::same_as<Form, CubeTiling>) {
      if (best_) undoNeedlessChanges();
    }
    return best_;
  }

private:
  struct Step {
    Form tiling;
    RuleSet broken;
    Size changes = 0;   // what the changed fields cost, which further remedies only add to
    Size distance = 0;  // with the warnings brought in

    Size outlook() const { return distance + 2 * fieldCost * static_cast<Size>(broken.count()); }
  };

  Step judged(const Form& tiling) const {
    const RuleSet formRules = ~(~RuleSet{} << formRuleCount);
    const RuleSet asked = goal_.forbidden | formRules;
    const RuleSet found = brokenRules(goal_.request, tiling, asked | unwelcome_);
    Step step{tiling, found & asked};
    const auto was = numbersOf(goal_.origin);
    const auto is = numbersOf(tiling);
    for (std::size_t at = 0; at < was.size(); ++at) step.changes += changeCost(was[at], is[at]);
    if constexpr (std::same_as<Form, CubeTiling>) {
      step.changes += pinCost * pinsGivenUp(goal_.request.options, goal_.origin, tiling);
      step.changes -= costOfFollowingDepths(goal_.origin, tiling);
      for (const Axis axis : allAxes) {
        if (tiling.base()[axis] < goal_.origin.base()[axis]) step.changes += smallerTileCost[axis];
      }
    }
    step.distance = step.changes;
    for (const auto& [rule, cost] : regrets) {
      if (found[rule] && unwelcome_[rule]) step.distance += cost;
    }
    return step;
  }

  void keepIfBest(const Step& step) {
    if (step.broken.none() && (!best_ || step.distance < best_->distance)) {
      best_ = Reached<Form>{step.tiling, step.distance};
    }
  }

  std::vector<Step> mostPromising(const std::vector<Form>& candidates) {
    std::vector<Step> beam;
    for (const Form& candidate : candidates) {
      const Form tiling = goal_.fixed ? patched(candidate, *goal_.fixed) : candidate;
      if (std::ranges::find(expanded_, tiling) != expanded_.end() ||
          std::ranges::find(beam, tiling, &Step::tiling) != beam.end()) {
        continue;
      }
      const Step step = judged(tiling);
      keepIfBest(step);
      if (step.broken.none()) continue;
      beam.insert(std::ranges::upper_bound(beam, step.outlook(), {}, &Step::outlook), step);
      if (beam.size() > beamWidth) beam.pop_back();
    }
    return beam;
  }

  /// The remedies of each step's first broken rule.
  std::vector<Form> successors(const std::vector<Step>& beam) {
    std::vector<Form> next;
    for (const Step& step : beam) {
      if (best_ && step.changes >= best_->distance) continue;
      expanded_.push_back(step.tiling);
      RuleId rule = 0;
      while (!step.broken[rule]) ++rule;
      const std::vector<Form> tilings = remediesFor(rule, goal_.request, step.tiling).tilings;
      next.insert(next.end(), tilings.begin(), tilings.end());
    }
    return next;
  }

  /// A later remedy may have made an earlier one unnecessary.
  void undoNeedlessChanges() {
    const CubeNumbers origin = numbersOf(goal_.origin);
    for (std::size_t at = 0; at < origin.size(); ++at) {
      CubeNumbers undone = numbersOf(best_->tiling);
      if (std::exchange(undone[at], origin[at]) == origin[at]) continue;
      keepIfBest(judged(std::bit_cast<CubeTiling>(undone)));
    }
  }

  const Goal<Form>& goal_;
  RuleSet unwelcome_;
  std::vector<Form> expanded_;
  std::optional<Reached<Form>> best_;
};

}  // namespace

template <class Form>
RuleSet brokenRules(const Request& request, const Form& tiling, const RuleSet& among) {
  const RuleId first = findError(request, tiling);
  const RuleId end = first < formRuleCount ? formRuleCount : table.size();
  RuleSet broken;
  for (RuleId rule = first; rule < end; ++rule) {
    if (among[rule] && !table[rule].holds(request, tiling)) broken.set(rule);
  }
  return broken;
}

template <class Form>
std::optional<Reached<Form>> nearest(const Goal<Form>& goal, const std::vector<Form>& starts) {
  return Beam<Form>(goal).from(starts);
}

template RuleSet brokenRules(const Request&, const CubeTiling&, const RuleSet&);
template RuleSet brokenRules(const Request&, const TileShapes&, const RuleSet&);
template std::optional<Reached<CubeTiling>> nearest(const Goal<CubeTiling>&,
                                                    const std::vector<CubeTiling>&);
template std::optional<Reached<TileShapes>> nearest(const Goal<TileShapes>&,
                                                    const std::vector<TileShapes>&);

}  // namespace cubetile::rules
