#include "search/shortlist.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <cubetile/rules/validity.hpp>

#include "search/explain.hpp"
#include "timing/estimate.hpp"

namespace cubetile::searching {
namespace {

/// Outside these, the estimate alone tells whether a gain holds. They are empirical.
constexpr double clearLoss = 0.98;
constexpr double clearGain = 1.06;

/// A tiling that `check` would warn of must gain this share over a like one that it would not.
constexpr double oddityShare = 0.005;

bool isOdd(const Request& request, const Candidate& candidate) {
  constexpr std::array oddities{ruleNamed("l0-single-buffer"), ruleNamed("l1-single-buffer"),
                                ruleNamed("base-exceeds-block")};
  const auto isBroken = [&](RuleId rule) {
    return std::visit([&](const auto& form) { return breaks(rule, request, form); },
                      candidate.tiling);
  };
  return std::ranges::any_of(oddities, isBroken);
}

/// A tiling's time under each of the other sets of parameters that the measurements allow.
class Variations {
public:
  using Times = std::array<double, 4>;

  explicit Variations(const Brief& brief)
      : brief_(brief), sets_(timing::variationsOf(brief.request.chip.family)) {}

  /// Its simulated time, scaled as its estimate is.
  Times estimated(const Candidate& candidate) const {
    const Plan plan = *planOf(brief_.request, candidate.tiling, brief_.features);
    return under([&](const timing::Parameters& parameters) {
      return timing::estimateUs(plan, brief_.cache, parameters) / candidate.estimateUs *
             candidate.timing->us;
    });
  }

  Times simulated(const Candidate& candidate) const {
    const auto schedule =
        schedule::scheduleOf(*planOf(brief_.request, candidate.tiling, brief_.features));
    return under([&](const timing::Parameters& parameters) {
      const Result<timing::Timing> timing = simulate(*schedule, brief_.cache, parameters);
      return timing ? timing->us : std::numeric_limits<double>::max();
    });
  }

private:
  template <class TimeOf>
  Times under(TimeOf timeOf) const {
    Times times{};
    std::ranges::transform(sets_, times.begin(), timeOf);
    return times;
  }

  const Brief& brief_;
  std::array<timing::Parameters, 4> sets_;
};

class Ranking {
public:
  Ranking(const Brief& brief, Pool& pool)
      : brief_(brief),
        space_(spaceOf(brief)),
        pool_(pool),
        variations_(brief),
        vendor_(pool.playedVendor()) {
    if (vendor_) vendorEstimates_ = variations_.estimated(*vendor_);
  }

  SearchResult rank(Size top) {
    SearchResult result;
    double leaderUs = 0;
    Size rank = 0;
    for (const Candidate* candidate : choose(top)) {
      if (candidate->timing->us > leaderUs * (1 + tieShare)) {
        leaderUs = candidate->timing->us;
        rank = std::ssize(result.ranked) + 1;
      }
      result.ranked.push_back(entryOf(*candidate, rank));
    }
    if (result.ranked.empty()) throw obstacleOf(brief_);
    if (vendor_) result.vendor = {vendor_->tiling, vendor_->timing->us, brief_.vendor->repaired};
    result.verdict = verdictOf(brief_, result);
    result.notes = notesOf(brief_, fragile_);
    result.estimated = pool_.estimated();
    result.simulated = pool_.simulated();
    return result;
  }

private:
  bool isVendor(const Candidate& candidate) const { return vendor_ && &candidate == &*vendor_; }

  double leastSpeedup(const Candidate& candidate) {
    const auto known = std::ranges::find(speedups_, &candidate, &Speedup::first);
    if (known != speedups_.end()) return known->second;
    const double nominal = vendor_->timing->us / candidate.timing->us;
    const auto leastOf = [&](const Variations::Times& vendors, const Variations::Times& own) {
      double least = nominal;
      for (std::size_t set = 0; set < own.size(); ++set)
        least = std::min(least, vendors[set] / own[set]);
      return least;
    };
    double least = leastOf(vendorEstimates_, variations_.estimated(candidate));
    if (nominal > 1 && least > clearLoss && least < clearGain) {
      if (!vendorTimes_) vendorTimes_ = variations_.simulated(*vendor_);
      least = leastOf(*vendorTimes_, variations_.simulated(candidate));
    }
    speedups_.emplace_back(&candidate, least);
    return least;
  }

  bool isNeedlesslyOdd(const Candidate& candidate) const {
    const double us = candidate.timing->us;
    const bool leadsVendor = vendor_ && us <= vendor_->timing->us;
    const double limitUs =
        std::min(us * (1 + oddityShare), leadsVendor ? vendor_->timing->us : HUGE_VAL);
    const auto willDo = [&](const Candidate* like) {
      return like->timing->us <= limitUs &&
             like->kin[Likeness::tiles] == candidate.kin[Likeness::tiles] &&
             !isOdd(brief_.request, *like);
    };
    return isOdd(brief_.request, candidate) && std::ranges::any_of(pool_.fastest(), willDo);
  }

  /// The vendor's tiling wins an exact tie, if the stock kernel can take it as it is. If not, it is
  /// listed only when nothing else is as fast.
  std::vector<Candidate*> contenders(bool vendorWillDo) {
    std::vector<Candidate*> ordered = pool_.fastest();
    std::erase_if(ordered, [&](const Candidate* candidate) { return isNeedlesslyOdd(*candidate); });
    if (!vendor_ || !brief_.obeys(vendor_->tiling)) return ordered;
    const auto place = std::ranges::find_if(ordered, [&](const Candidate* candidate) {
      return candidate->timing->us >= vendor_->timing->us;
    });
    const bool alone = place == ordered.begin() &&
                       (ordered.empty() || ordered.front()->timing->us > vendor_->timing->us);
    if (vendorWillDo || alone) ordered.insert(place, &*vendor_);
    return ordered;
  }

  std::vector<Candidate*> choose(Size top) {
    const bool vendorWillDo = vendor_ && brief_.admits(vendor_->tiling);
    std::vector<Candidate*> ordered = contenders(vendorWillDo);
    for (;;) {
      std::vector<Candidate*> chosen;
      for (const Likeness likeness : {Likeness::tiles, Likeness::staging}) {
        chooseUnlike(chosen, ordered, top, likeness);
      }
      std::ranges::sort(chosen, {},
                        [&](Candidate* one) { return std::ranges::find(ordered, one); });
      const auto fragile = std::ranges::find_if(chosen, [&](const Candidate* candidate) {
        return vendorWillDo && candidate->timing->us < vendor_->timing->us &&
               leastSpeedup(*candidate) < 1;
      });
      if (fragile == chosen.end()) return chosen;
      ++fragile_;
      std::erase(ordered, *fragile);
    }
  }

  RankedTiling entryOf(const Candidate& candidate, Size rank) {
    const bool vendors = isVendor(candidate);
    RankedTiling entry{.tiling = vendors ? candidate.tiling : space_->finished(candidate.tiling),
                       .us = candidate.timing->us,
                       .why = vendors ? Message("search.why-vendor")
                                      : whyOf(brief_, candidate, vendor_ ? &*vendor_ : nullptr),
                       .rank = rank,
                       .isVendor = vendors,
                       .speedup = {},
                       .leastSpeedup = {},
                       .kernelMust = demandsOf(brief_, candidate.tiling)};
    if (vendor_) {
      entry.speedup = vendor_->timing->us / entry.us;
      entry.leastSpeedup = leastSpeedup(candidate);
    }
    return entry;
  }

  using Speedup = std::pair<const Candidate*, double>;

  const Brief& brief_;
  std::unique_ptr<Space> space_;
  Pool& pool_;
  Variations variations_;
  std::optional<Candidate> vendor_;
  Variations::Times vendorEstimates_{};
  std::optional<Variations::Times> vendorTimes_;
  std::vector<Speedup> speedups_;
  Size fragile_ = 0;  // faster than the vendor's, but not under every variation
};

}  // namespace

SearchResult shortlist(const Brief& brief, Size top, Effort effort) {
  Pool pool(brief);
  effort.finalists = std::max(effort.finalists, top + 2);
  explore(brief, effort, pool);
  return Ranking(brief, pool).rank(top);
}

}  // namespace cubetile::searching
