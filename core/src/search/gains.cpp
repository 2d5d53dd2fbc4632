#include "search/gains.hpp"

#include <algorithm>
#include <limits>

#include "timing/estimate.hpp"

namespace cubetile::searching {
namespace {

/// Outside these, the estimate alone tells whether a gain holds. They are empirical.
constexpr double clearLoss = 0.98;
constexpr double clearGain = 1.06;

}  // namespace

Gains::Gains(const Brief& brief, const Candidate& vendor) : brief_(brief), vendor_(vendor) {
  for (const timing::Parameters& parameters : timing::variationsOf(brief.request.chip.family))
    variations_.push_back({parameters, estimatedUs(vendor, parameters)});
}

Plan Gains::planFor(const Candidate& candidate) const {
  return *planOf(brief_.request, candidate.tiling, brief_.features);
}

/// The simulated time, moved as far as the estimate moves.
double Gains::estimatedUs(const Candidate& candidate, const timing::Parameters& parameters) const {
  return timing::estimateUs(planFor(candidate), brief_.cache, parameters) / candidate.estimateUs *
         candidate.us;
}

double Gains::simulatedUs(const Candidate& candidate, const timing::Parameters& parameters) const {
  const Result<timing::Timing> timing =
      simulate(*schedule::scheduleOf(planFor(candidate)), brief_.cache, parameters);
  return timing ? timing->us : std::numeric_limits<double>::max();
}

double Gains::leastSpeedup(const Candidate& candidate) {
  for (const auto& [known, least] : known_) {
    if (known == &candidate) return least;
  }
  double least = vendor_.us / candidate.us;
  for (auto& [parameters, vendorEstimatedUs, vendorUs] : variations_) {
    double speedup = vendorEstimatedUs / estimatedUs(candidate, parameters);
    if (least > 1 && speedup > clearLoss && speedup < clearGain) {
      if (!vendorUs) vendorUs = simulatedUs(vendor_, parameters);
      speedup = *vendorUs / simulatedUs(candidate, parameters);
    }
    least = std::min(least, speedup);
  }
  known_.emplace_back(&candidate, least);
  return least;
}

}  // namespace cubetile::searching
