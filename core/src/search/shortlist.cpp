#include "search/shortlist.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <cubetile/rules/validity.hpp>

#include "model/sorting.hpp"
#include "search/explain.hpp"
#include "search/gains.hpp"

namespace cubetile::searching {
namespace {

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

class Ranking {
public:
  Ranking(const Brief& brief, Pool& pool)
      : brief_(brief), space_(spaceOf(brief)), pool_(pool), vendor_(pool.playedVendor()) {
    if (vendor_) gains_.emplace(brief, *vendor_);
  }

  SearchResult rank(Size top) {
    SearchResult result;
    double leaderUs = 0;
    Size rank = 0;
    for (const Candidate* candidate : choose(top)) {
      if (candidate->us > leaderUs * (1 + tieShare)) {
        leaderUs = candidate->us;
        rank = std::ssize(result.ranked) + 1;
      }
      result.ranked.push_back(entryOf(*candidate, rank));
    }
    if (result.ranked.empty()) throw obstacleOf(brief_);
    if (vendor_) result.vendor = {vendor_->tiling, vendor_->us, brief_.vendor->repaired};
    result.verdict = verdictOf(brief_, result);
    result.notes = notesOf(brief_, fragile_);
    result.estimated = pool_.estimated();
    result.simulated = pool_.simulated();
    return result;
  }

private:
  bool isVendor(const Candidate& candidate) const { return vendor_ && &candidate == &*vendor_; }

  bool isNeedlesslyOdd(const Candidate& candidate) const {
    const double us = candidate.us;
    const bool leadsVendor = vendor_ && us <= vendor_->us;
    const double limitUs = std::min(us * (1 + oddityShare), leadsVendor ? vendor_->us : HUGE_VAL);
    const auto willDo = [&](const Candidate* like) {
      return like->us <= limitUs && like->kin[Likeness::tiles] == candidate.kin[Likeness::tiles] &&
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
    const auto place = std::ranges::find_if(
        ordered, [&](const Candidate* candidate) { return candidate->us >= vendor_->us; });
    const bool alone =
        place == ordered.begin() && (ordered.empty() || ordered.front()->us > vendor_->us);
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
      sortBy(chosen, [&](Candidate* one) { return std::ranges::find(ordered, one); });
      const auto fragile = std::ranges::find_if(chosen, [&](const Candidate* candidate) {
        return vendorWillDo && candidate->us < vendor_->us && gains_->leastSpeedup(*candidate) < 1;
      });
      if (fragile == chosen.end()) return chosen;
      ++fragile_;
      std::erase(ordered, *fragile);
    }
  }

  RankedTiling entryOf(const Candidate& candidate, Size rank) {
    const bool vendors = isVendor(candidate);
    RankedTiling entry{.tiling = vendors ? candidate.tiling : space_->finished(candidate.tiling),
                       .us = candidate.us,
                       .why = vendors ? Message("search.why-vendor")
                                      : whyOf(brief_, candidate, vendor_ ? &*vendor_ : nullptr),
                       .rank = rank,
                       .isVendor = vendors,
                       .speedup = {},
                       .leastSpeedup = {},
                       .kernelMust = demandsOf(brief_, candidate.tiling)};
    if (vendor_) {
      entry.speedup = vendor_->us / entry.us;
      entry.leastSpeedup = gains_->leastSpeedup(candidate);
    }
    return entry;
  }

  const Brief& brief_;
  std::unique_ptr<Space> space_;
  Pool& pool_;
  std::optional<Candidate> vendor_;
  std::optional<Gains> gains_;  // if the vendor has a tiling
  Size fragile_ = 0;            // faster than the vendor's, but not under every variation
};

}  // namespace

SearchResult shortlist(const Brief& brief, Size top, Effort effort) {
  Pool pool(brief);
  effort.finalists = std::max(effort.finalists, top + 2);
  explore(brief, effort, pool);
  return Ranking(brief, pool).rank(top);
}

}  // namespace cubetile::searching
