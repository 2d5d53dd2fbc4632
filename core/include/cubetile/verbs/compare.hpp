// Two tilings of one request side by side, and why one is faster.
#pragma once

#include <optional>
#include <vector>

#include <cubetile/verbs/simulate.hpp>

namespace cubetile {

/// What is absent is as in the case. With both absent, the other is the tiling that `tile` gives.
struct CompareSettings {
  std::optional<PartialTiling> otherTiling{};
  std::optional<Features> otherFeatures{};
};

struct CompareResult {
  SimulateResult first;   ///< the case's tiling
  SimulateResult second;  ///< the other
  double speedup = 1;     ///< of the second over the first
  bool tie = false;       ///< too close for the model to call
  Message verdict;
  std::vector<Message> differences;  ///< what the kernels do differently, and what comes of it
};

CompareResult compare(const Case& input, const CompareSettings& settings = {});

}  // namespace cubetile
