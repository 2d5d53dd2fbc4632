// Whether a gain over the vendor's tiling holds when the model's uncertain parameters move.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "search/pool.hpp"

namespace cubetile::searching {

class Gains {
public:
  /// Refers to both. The vendor's tiling, like every candidate below, has been simulated.
  Gains(const Brief& brief, const Candidate& vendor);

  /// The vendor's time over the candidate's, with whichever parameters make that least.
  double leastSpeedup(const Candidate& candidate);

private:
  /// Another set of parameters that the measurements allow, and the vendor's time with it.
  struct Variation {
    timing::Parameters parameters;
    double estimatedUs = 0;
    std::optional<double> simulatedUs{};
  };

  Plan planFor(const Candidate& candidate) const;
  double estimatedUs(const Candidate& candidate, const timing::Parameters& parameters) const;
  double simulatedUs(const Candidate& candidate, const timing::Parameters& parameters) const;

  const Brief& brief_;
  const Candidate& vendor_;
  std::vector<Variation> variations_;
  std::vector<std::pair<const Candidate*, double>> known_;
};

}  // namespace cubetile::searching
