// Runs a tiling on real numbers, and compares C with a plain reference. docs/run.md has the
// layouts of the arrays and the error bound.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <cubetile/values/run_data.hpp>

namespace cubetile {

struct RunResult {
  bool matches = false;  ///< no fault, and every element of the simulated C within its tolerance
  double maxError = 0;
  std::string checksum{};  ///< 64-bit FNV-1a of C's bytes, in hexadecimal
  double simulateMs = 0;   ///< the tiled run alone
  bool valid = true;       ///< the tiling
  Message tolerance{};     ///< the bound, the accumulator and the order of the sum
  OutputComparison simulated{};
  std::optional<OutputComparison> device{};
  Size faultCount = 0;
  std::vector<RunFault> faults{};  ///< the first few, by core
  std::vector<RunArray> arrays{};
  PartialTiling tiling{};
  PartialTiling assumed{};
  std::optional<Dense<std::uint8_t>> part{};  ///< of a share, which compares nothing
};

/// Throws `invalidTiling` unless the tiling is valid or `unchecked` is set, and `tooLarge` before
/// any work if the problem is beyond the limits.
RunResult run(const Case& input, const RunInputs& inputs = {}, const RunSettings& settings = {});

}  // namespace cubetile
