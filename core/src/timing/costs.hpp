// What each operation of a plan costs, in cycles. The simulation and the closed-form estimate both
// ask here, so they differ only in how they let operations overlap.
#pragma once

#include "schedule/schedule.hpp"
#include "timing/sharing.hpp"

namespace cubetile::timing {

using PhaseCycles = schedule::Per<Phase, double>;

constexpr PhaseCycles inEveryPhase(double cycles) { return {{cycles, cycles, cycles}}; }

/// How many multiplies the scalar unit can issue ahead of the cube before a queue is full. With the
/// unit flag the profiler counts a store's wait from its issue, which shows this lead.
inline constexpr std::size_t scalarLead = 6;

/// When the scalar unit asks for a copy.
enum class Prefetch : std::uint8_t {
  never,       ///< once it has issued all that comes before
  withinTile,  ///< ahead of time, but for an output tile's first copies
  always,
};

/// How a matrix in GM is cut into the rows that a copy or a store moves.
struct RowLayout {
  Axis along = Axis::k;  ///< the contiguous axis
  Axis across = Axis::m;
  bool fractal = false;  ///< stored as the cube wants it, in contiguous strips
  Size pitchBytes = 0;
  Size pitchAlignment = 0;  ///< the largest power of two, up to an L2 line, that divides the pitch
  Size startAlignment = 0;  ///< the same for the first byte of every row that is moved

  /// Whether rows of this length are whole and lie end to end, as one stretch of memory.
  bool isUnbroken(double rowBytes) const {
    return rowBytes == real(pitchBytes) && pitchAlignment >= fractalRowBytes;
  }
};

/// How a whole block's part of an input, or of its scales, is cut into copies.
struct Chunking {
  Extents panel;
  Extents chunks;  ///< along each axis

  Extents averageChunk() const { return ceilDiv(panel, chunks); }
  double count() const { return real(chunks.m) * real(chunks.n) * real(chunks.k); }
};

Chunking chunkingOf(const Plan& plan, schedule::Cargo cargo);

/// A and B, and their MX scales if they have any.
std::span<const schedule::Cargo> stagedCargoes(const Plan& plan);

/// How many copies of an input, or of its scales, the busiest core makes.
struct CopyCounts {
  double opening = 0;  ///< for its first output tile
  double later = 0;

  double in(Phase phase) const { return phase == Phase::opening ? opening : later; }
};

class Costs {
public:
  /// Refers to `plan` and `parameters`.
  Costs(const Plan& plan, CacheState cache, const Parameters& parameters);

  const Plan& plan() const { return plan_; }
  const Parameters& parameters() const { return parameters_; }
  const Sharing& sharing() const { return sharing_; }
  const RowLayout& inputRows(Side side) const { return inputRows_[side]; }

  CopyCounts copyCounts(schedule::Cargo cargo, const Chunking& chunking) const;

  /// Whether stores write parts of 32-byte sectors, which L2 must read and merge.
  bool splitsSectors(Landing landing) const;

  // How long an operation of this size occupies its unit.
  PhaseCycles copy(schedule::Cargo cargo, const Extents& extent) const;
  double load(schedule::Cargo cargo, const Extents& extent) const;
  double multiply(const Extents& extent) const;
  PhaseCycles store(Landing landing, const Extents& extent) const;

  /// How long it occupies the scalar unit.
  double issue(schedule::Action action) const { return issueCycles_[action]; }
  double latency(schedule::Action action) const;
  Prefetch prefetch() const;
  bool hasConstantTiling() const;
  bool usesApi() const { return !plan_.kernel && !plan_.features.has(Feature::handWritten); }

  /// Operations a microsecond of one cube at its peak, counting a multiply-add as two.
  double peakOpsPerUs() const;

  /// From a core's start to its first instruction.
  double startCycles() const;
  double launchUs() const;

  /// What the vector cores add to a task whose cube cores take `cubeUs`.
  double vectorUs(std::span<const schedule::Pass> passes, double cubeUs) const;

  double microseconds(double cycles) const { return cycles / real(plan_.request.chip.clockMHz); }
  double cycles(double us) const { return us * real(plan_.request.chip.clockMHz); }

private:
  /// A copy's time with the memory to itself.
  struct Unshared {
    double hitCycles = 0;
    double missCycles = 0;  ///< more if all of it is fresh
  };

  Unshared unshared(schedule::Cargo cargo, const Extents& extent, double bytes) const;
  Unshared unsharedInput(Side side, const Extents& extent, double bytes) const;
  Unshared unsharedScales(Side side, const Extents& extent, double bytes) const;
  PhaseCycles queueing() const;
  double linesOfRow(double rowBytes, Size alignment) const;
  double misalignment(Size alignment) const;

  bool storesRows(Landing landing) const;
  double passUs(const schedule::Pass& pass) const;

  const Plan& plan_;
  const Parameters& parameters_;
  Datapath datapath_;
  Sharing sharing_;
  PerSide<RowLayout> inputRows_;
  RowLayout outputRows_;
  schedule::Per<schedule::Action, double> issueCycles_;
  PhaseCycles queueing_;
};

}  // namespace cubetile::timing
