// How long a tiling takes, and why. Counts of bytes are exact unless they say otherwise; every time
// is an estimate, and docs/timing.md gives its method and its error.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/rules/finding.hpp>
#include <cubetile/timing/units.hpp>

namespace cubetile {

/// Busy time of each unit.
struct PipeTimes {
  double macUs = 0;
  double mte1Us = 0;
  double mte2Us = 0;
  double fixpipeUs = 0;
  double scalarUs = 0;
};

/// Busy time over core time, under the names of the vendor's profiler.
struct ProfilerRatios {
  double aic_mac_ratio = 0;
  double aic_mte1_ratio = 0;
  double aic_mte2_ratio = 0;
  double aic_fixpipe_ratio = 0;
  double aic_scalar_ratio = 0;
};

/// Exact totals over all cores.
struct MovedBytes {
  Size mte2A = 0;
  Size mte2B = 0;
  Size mte2 = 0;  ///< with the bias, MX scales and dequantisation words
  Size mte1 = 0;
  Size fixpipe = 0;
};

/// Nine in ten measurements that the model was not fitted to fell within such a band.
struct ErrorBand {
  double lowUs = 0;
  double highUs = 0;
};

struct TimeAccuracy {
  bool calibrated = false;  ///< against measurements of this family of chips
  std::optional<ErrorBand> band;
  Message note;
};

/// The time that no tiling can beat. The memory is HBM, or L2 if that is the tighter limit because
/// the matrices are there already.
struct Roofline {
  double teraOps = 0;  ///< achieved, counting a multiply-add as two
  double peakTeraOps = 0;
  double memoryGBps = 0;
  double opsPerByte = 0;  ///< of what must pass through that memory, once
  double computeUs = 0;
  double memoryUs = 0;
  double efficiency = 0;  ///< the larger of those two over the task time
};

/// Cores that do the same work.
struct CoreLoad {
  std::vector<Size> cores;
  Size blocks = 0;  ///< for each of them
  double us = 0;
  PipeTimes pipes;
};

enum class DataPath : std::uint8_t { hbmToL2, aToL1, bToL1, otherToL1, l1ToL0, l0cToGm, l2ToHbm };
constexpr auto namesOf(DataPath /*tag*/) {
  return nameList("HBM to L2", "A to L1", "B to L1", "other to L1", "L1 to L0", "L0C to GM",
                  "L2 to HBM");
}

struct PathTraffic {
  DataPath path = DataPath::hbmToL2;
  Size bytes = 0;
  Size onceBytes = 0;  ///< if each element went that way once
  bool exact = true;   ///< what passes between L2 and HBM is estimated
};

/// What the estimate takes the shared memory to do.
struct MemoryModel {
  CacheState cache;
  double hbmGBps = 0;  ///< attainable by all cores together
  double l2GBps = 0;
  double l2HitRate = 0;  ///< of the bytes that MTE2 copies
};

struct SimulateResult {
  double us = 0;      ///< the task: launch, the slowest core and any passes of the vector cores
  double coreUs = 0;  ///< the mean over the cores that have work
  double coreMaxUs = 0;
  double launchUs = 0;
  double vectorUs = 0;  ///< that the vector cores add before and after the cube's work
  PipeTimes pipes;      ///< means over the cores that have work
  ProfilerRatios ratios;
  MovedBytes bytes;

  TimeBound bound = TimeBound::cube;
  Message bottleneck;          ///< one sentence, with what would relieve it
  std::vector<Message> notes;  ///< what else costs time: unaligned rows, idle cores, L2 overflow
  TimeAccuracy accuracy;
  Roofline roofline;
  std::vector<CoreLoad> load;  ///< the slowest first
  Size idleCores = 0;          ///< of the chip
  std::vector<PathTraffic> traffic;
  MemoryModel memory;

  Tiling tiling;          ///< the one that was timed
  PartialTiling assumed;  ///< its fields that the case left out
  bool valid = true;
  std::vector<Finding> findings;
};

/// Times the case's tiling, completed if it is partial, or else the one that `tile` gives. An
/// invalid tiling is timed too, as the kernel would run it.
SimulateResult simulate(const Case& input);

}  // namespace cubetile
