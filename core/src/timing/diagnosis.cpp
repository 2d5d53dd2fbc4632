#include "timing/diagnosis.hpp"

#include <algorithm>

namespace cubetile::timing {
namespace {

// Where a cause becomes worth naming.
constexpr double saturatedShare = 0.85;  // of the time, for the busiest unit
constexpr double idlingShare = 0.75;     // below which its waiting matters most, whatever the cause
constexpr double closeShare = 0.95;      // of the busiest unit's time, for the cube to be the limit
constexpr double hbmBoundShare = 0.7;    // of MTE2's time
constexpr double rereadFactor = 1.2;
constexpr double evenShare = 0.9;       // of the slowest core's work, for the chip's mean core
constexpr double lopsidedShare = 0.75;  // the same, where copying has other remedies too

class Doctor {
public:
  Doctor(const Costs& costs, const Timing& timing)
      : costs_(costs),
        plan_(costs.plan()),
        chip_(plan_.request.chip),
        sharing_(costs.sharing()),
        timing_(timing),
        lineBytes_(datapathOf(chip_.family).lineBytes),
        startUs_(costs.microseconds(costs.startCycles())) {
    if (timing.groups.empty()) return;
    busyUs_ = timing.groups.front().busyUs;
    busyUs_[CoreUnit::scalar] -= startUs_;
    busiest_ = *std::ranges::max_element(allOf<CoreUnit>, {},
                                         [&](CoreUnit unit) { return busyUs_[unit]; });
    // MTE2's time counts latency too, so it would shrink without the cube going any faster.
    if (busyUs_[CoreUnit::cube] >= closeShare * busyUs_[busiest_]) busiest_ = CoreUnit::cube;
  }

  Diagnosis diagnosis() const {
    const double workingUs = timing_.coreMaxUs - startUs_;
    const double fixedUs = timing_.launchUs + startUs_;
    if (!plan_.usesCube()) return {TimeBound::vector, Message("timing.bound.no-cube"), {}};
    if (timing_.vectorUs > std::max(workingUs, fixedUs)) {
      return {TimeBound::vector, Message("timing.bound.vector", timing_.vectorUs, timing_.us),
              notes()};
    }
    if (fixedUs > workingUs) {
      return {TimeBound::launch, Message("timing.bound.launch", fixedUs, timing_.us), notes()};
    }
    return {static_cast<TimeBound>(busiest_), bottleneck(busyUs_[busiest_] / workingUs), notes()};
  }

private:
  Message bottleneck(double share) const {
    const double percent = 100 * share;
    if (share < saturatedShare) {
      if (const auto cause = causeOfWaiting())
        return Message("timing.bound.waiting", busiest_, percent, *cause);
    }
    if (share < idlingShare)
      return Message("timing.bound.waiting", busiest_, percent, Term{"timing.waiting.chunks"});
    switch (busiest_) {
      case CoreUnit::mte2: return copyingBottleneck(percent);
      case CoreUnit::mte1: return Message("timing.bound.mte1", percent);
      case CoreUnit::cube: return cubeBottleneck(percent);
      case CoreUnit::fixpipe:
        return hasUnalignedOutput()
                   ? Message("timing.bound.unaligned-output", percent, fractalRowBytes)
                   : Message("timing.bound.fixpipe", percent);
      default: return Message("timing.bound.scalar", percent);
    }
  }

  std::optional<Term> causeOfWaiting() const {
    const auto refillsOneBuffer = [&](Side side) {
      const schedule::Cargo cargo = schedule::inputCargo(side);
      const CopyCounts counts = costs_.copyCounts(cargo, chunkingOf(plan_, cargo));
      return plan_.inputs[side].buffers == 1 && counts.opening + counts.later > 1;
    };
    if (std::ranges::any_of(bothSides, refillsOneBuffer)) return Term{"timing.waiting.l1"};
    if (plan_.l0Buffers == 1) return Term{"timing.waiting.l0"};
    const double idleUs = timing_.coreMaxUs - startUs_ - busyUs_[busiest_];
    const double turnUs = std::min(busyUs_[CoreUnit::fixpipe], busyUs_[CoreUnit::cube]);
    if (plan_.accumulators == 1 && 2 * turnUs > idleUs)
      return Term{plan_.unitFlag ? "timing.waiting.store" : "timing.waiting.l0c"};
    const Size stepsInChunk = std::min(plan_.inputs.a.k, plan_.inputs.b.k) / plan_.tile.k;
    if (costs_.prefetch() == Prefetch::never && stepsInChunk > Size{scalarLead})
      return Term{"timing.waiting.issue"};
    return std::nullopt;
  }

  Message copyingBottleneck(double percent) const {
    const double hbmCycles = (sharing_.hbmReadBytes + sharing_.hbmWrittenBytes) /
                             hbmBytesPerCycle(chip_, costs_.parameters());
    if (costs_.microseconds(hbmCycles) > hbmBoundShare * busyUs_[CoreUnit::mte2]) {
      return hbmReads() > rereadFactor ? Message("timing.bound.l2", percent, hbmReads())
                                       : Message("timing.bound.hbm", percent);
    }
    for (const Side side : bothSides) {
      if (hasOddPitch(side)) return Message("timing.bound.unaligned", percent, side, lineBytes_);
    }
    if (2 * sharing_.busyCores < chip_.cores)
      return Message("timing.bound.few-cores", percent, sharing_.busyCores, chip_.cores);
    if (balance() < lopsidedShare) return unevenBottleneck(percent);
    for (const Side side : bothSides) {
      if (hasShortRows(side))
        return Message("timing.bound.short-rows", percent, side, *copiedRowBytes(costs_, side),
                       lineBytes_);
    }
    const double reads = sharing_.copiedBytes / inputBytes();
    return reads > rereadFactor ? Message("timing.bound.reloads", percent, reads)
                                : Message("timing.bound.latency", percent);
  }

  Message cubeBottleneck(double percent) const {
    if (balance() < evenShare) return unevenBottleneck(percent);
    return Message("timing.bound.cube", percent);
  }

  Message unevenBottleneck(double percent) const {
    return Message("timing.bound.uneven", busiest_, percent, 100 * balance());
  }

  std::vector<Message> notes() const {
    std::vector<Message> all;
    for (const Side side : bothSides) {
      const RowLayout& rows = costs_.inputRows(side);
      if (hasOddPitch(side)) {
        all.emplace_back("timing.note.pitch", side, rows.pitchBytes, lineBytes_);
      } else if (hasShortRows(side)) {
        all.emplace_back("timing.note.short-rows", side, *copiedRowBytes(costs_, side), lineBytes_);
      } else if (rows.startAlignment < rows.pitchAlignment && sharing_.readsPerBlock[side] > 0) {
        all.emplace_back("timing.note.start", side, rows.startAlignment, lineBytes_);
      }
    }
    if (hasUnalignedOutput()) all.emplace_back("timing.note.output", fractalRowBytes);
    if (const double bytes = inputBytes() + sharing_.outputBytes; bytes > real(chip_.l2Bytes)) {
      all.emplace_back("timing.note.l2", bytes / real(mebibyte), Bytes{chip_.l2Bytes}, hbmReads());
    }
    if (sharing_.busyCores < chip_.cores) {
      all.emplace_back("timing.note.idle", chip_.cores - sharing_.busyCores, chip_.cores);
    }
    if (const double mean = timing_.meanCore().us; mean < evenShare * timing_.coreMaxUs) {
      all.emplace_back("timing.note.uneven", timing_.coreMaxUs, mean);
    }
    if (plan_.grid.k > 1 && timing_.vectorUs > 0)
      all.emplace_back("timing.note.split-k", plan_.grid.k, timing_.vectorUs);
    return all;
  }

  double inputBytes() const { return sharing_.inputBytes.a + sharing_.inputBytes.b; }
  double hbmReads() const { return sharing_.hbmReadBytes / inputBytes(); }

  /// The mean work of the chip's cores over that of the slowest.
  double balance() const {
    return timing_.meanCore().busyUs[CoreUnit::cube] / busyUs_[CoreUnit::cube] *
           real(sharing_.busyCores) / real(chip_.cores);
  }

  /// Whole rows that lie end to end are one stretch of memory, however short they are.
  bool copiesPartsOfRows(Side side) const {
    const std::optional<Size> bytes = copiedRowBytes(costs_, side);
    return bytes && !costs_.inputRows(side).isUnbroken(real(*bytes));
  }
  bool hasOddPitch(Side side) const {
    return copiesPartsOfRows(side) && costs_.inputRows(side).pitchAlignment < lineBytes_;
  }
  bool hasShortRows(Side side) const {
    return copiesPartsOfRows(side) && *copiedRowBytes(costs_, side) < lineBytes_;
  }
  bool hasUnalignedOutput() const { return costs_.splitsSectors(plan_.landing); }

  const Costs& costs_;
  const Plan& plan_;
  const Chip& chip_;
  const Sharing& sharing_;
  const Timing& timing_;
  Size lineBytes_;
  double startUs_;
  schedule::Per<CoreUnit, double> busyUs_;  // of the slowest core, once it has started
  CoreUnit busiest_ = CoreUnit::cube;
};

}  // namespace

std::optional<Size> copiedRowBytes(const Costs& costs, Side side) {
  const Plan& plan = costs.plan();
  const RowLayout& rows = costs.inputRows(side);
  const Staging& staging = plan.inputs[side];
  if (rows.fractal || staging.source != Source::gm) return std::nullopt;
  const Size elements =
      std::min(rows.along == Axis::k ? staging.k : staging.outer, plan.block[rows.along]);
  return bytesOf(plan.request.input(side).dtype, elements);
}

Diagnosis diagnose(const Costs& costs, const Timing& timing) {
  return Doctor(costs, timing).diagnosis();
}

}  // namespace cubetile::timing
