// What a search finds.
#pragma once

#include <optional>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

struct RankedTiling {
  Tiling tiling;
  double us = 0;  ///< what `simulate` gives
  Message why;
  Size rank = 1;  ///< tilings that the model cannot tell apart share one
  bool isVendor = false;
  /// The vendor's time over this one's, and the least that this becomes when the model's uncertain
  /// parameters move within their ranges. Absent if the vendor has no tiling.
  std::optional<double> speedup;
  std::optional<double> leastSpeedup;
  std::vector<Message> kernelMust;  ///< empty if it drops into the vendor's stock kernel
};

/// What `tile` gives.
struct VendorBaseline {
  Tiling tiling;
  double us = 0;
  bool repaired = false;  ///< the vendor's own answer cannot be used as it is
};

struct SearchResult {
  /// The fastest first. One that beats the vendor's only with some parameters is left out.
  std::vector<RankedTiling> ranked;
  std::optional<VendorBaseline> vendor;
  Message verdict;
  std::vector<Message> notes;
  Size estimated = 0;  ///< tilings that were priced in closed form
  Size simulated = 0;
};

}  // namespace cubetile
