// Two tilings of one request side by side, and why one is faster.
#pragma once

#include <optional>
#include <vector>

#include <cubetile/verbs/simulate.hpp>

namespace cubetile {

struct CompareSettings {
  std::optional<PartialTiling> otherTiling{};  ///< the one that `tile` gives, if absent
  std::optional<Features> otherFeatures{};     ///< the case's, if absent
};

struct CompareResult {
  SimulateResult first;   ///< the case's tiling
  SimulateResult second;  ///< the other
  double speedup = 1;     ///< of the second over the first
  bool tie = false;       ///< too close for the model to call
  Message verdict;
  std::vector<Message> differences;  ///< what the kernels do differently, and what comes of it
};

inline CompareResult compare(const Case& /*input*/, const CompareSettings& /*settings*/ = {}) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
