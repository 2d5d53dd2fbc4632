#include <array>
#include <cmath>

#include "tilers/host/divisor_bits.hpp"
#include "tilers/host/grid_costs.hpp"
#include "tilers/host/smoothing.hpp"
#include "tilers/host/stages.hpp"

namespace cubetile::host {
namespace {

/// The extents that the cores' shares are smoothed towards.
Extents targetsOf(const Job& job) {
  const Extents& all = job.workUnits;
  if (!job.splitK) return {smoothingTarget(all.m), smoothingTarget(all.n), all.k};
  return {all.m, all.n, isAwkwardToSplit(all.k) ? smoothingTarget(all.k) / 2 : all.k};
}

/// An axis cut into parts, and the units that each has.
struct Cut {
  Size parts;
  Size share;
};

/// The cuts worth trying along one axis, in ascending order.
class Cuts {
public:
  /// Those up to `most` parts that divide the extent, its target or the cores, and the `extra`
  /// ones.
  Cuts(Size most, Size units, Size target, Size cores, std::array<Size, 2> extra = {}) {
    const Size lastEven = std::min(most, cores);
    for (Size first = 1; first <= cores; first += wordBits) {
      std::uint64_t bits = divisorBits(cores, first, lastEven) |
                           divisorBits(units, first, lastEven) |
                           divisorBits(target, first, lastEven);
      for (const Size parts : extra) {
        if (parts >= first && parts < first + wordBits) bits |= std::uint64_t{1} << (parts - first);
      }
      for (; bits != 0; bits &= bits - 1) {
        const Size parts = first + std::countr_zero(bits);
        *end_++ = {parts, ceilDiv(units, parts)};
      }
    }
  }
  Cuts(const Cuts&) = delete;
  Cuts& operator=(const Cuts&) = delete;

  const Cut* begin() const { return cuts_.data(); }
  const Cut* end() const { return end_; }

private:
  // Below 2^28 no number has more than 960 divisors, and the cores and the target add at most 60.
  std::array<Cut, 1024> cuts_;
  Cut* end_ = cuts_.data();
};

/// The vendor keeps an incumbent and lets each later grid challenge it. The rule is no ordering, so
/// the order of the challengers matters.
class GridContest {
public:
  explicit GridContest(const Job& job) : job_(job) {}

  void enter(const GridTrial& trial) {
    if (job_.inputs.b.inL1 && !holdsShareOfB(job_, trial)) return;
    const bool rowsDecide =
        caresForRows_ && hasLongRows(trial.units, attainableRows_) != bestIsWide_;
    if (best_ && (rowsDecide ? bestIsWide_ : isSurelySlower(trial))) return;
    const Size multiplies = multiplyCount(trial.units);
    if (!best_ || rowsDecide || wins(trial, multiplies)) crown(trial, multiplies);
  }

  const std::optional<GridTrial>& winner() const { return best_; }

private:
  static constexpr Size longRowUnits = 16;

  /// Whether each input that is contiguous along M or N has rows of `enough` units.
  bool hasLongRows(const Extents& units, const Extents& enough) const {
    return (job_.inputs.a.alongK || units.m >= enough.m) &&
           (job_.inputs.b.alongK || units.n >= enough.n);
  }

  /// Most grids lose by their volume alone, which takes no division to see.
  bool isSurelySlower(const GridTrial& trial) const {
    const Extents& units = trial.units;
    return trial.cores() != best_->cores() &&
           saturatingProduct(units.m * units.n, units.k) > volumeToBeat_;
  }

  bool wins(const GridTrial& trial, Size multiplies) {
    if (multiplies < bestMultiplies_) return true;
    if (trial.cores() != best_->cores())
      return multiplies == bestMultiplies_ && trial.cores() > best_->cores();
    if (!bestTraffic_) bestTraffic_ = trafficOf(job_, *best_);
    const Size traffic = trafficOf(job_, trial);
    return traffic < *bestTraffic_ || (traffic == *bestTraffic_ && trial.parts.k < best_->parts.k);
  }

  void crown(const GridTrial& trial, Size multiplies) {
    best_ = trial;
    bestMultiplies_ = multiplies;
    volumeToBeat_ = saturatingProduct(multiplies, largestNominalTileUnits);
    bestTraffic_.reset();
    bestIsWide_ = trial.cores() > 1 && hasLongRows(trial.units, {longRowUnits, longRowUnits, 0});
  }

  const Job& job_;
  bool caresForRows_ = !job_.inputs.a.alongK || !job_.inputs.b.alongK;
  /// Long rows are not asked of an input that is itself narrow.
  Extents attainableRows_{job_.workUnits.m < longRowUnits ? 0 : longRowUnits,
                          job_.workUnits.n < longRowUnits ? 0 : longRowUnits, 0};
  std::optional<GridTrial> best_;
  Size bestMultiplies_ = 0;
  Size volumeToBeat_ = 0;
  std::optional<Size> bestTraffic_;  // only ties need it
  bool bestIsWide_ = false;
};

[[gnu::flatten]] std::optional<Extents> bestParts(const Job& job, const Extents& targets,
                                                  std::optional<Extents> favourite) {
  const Extents& all = job.workUnits;
  const Size cores = job.plannedCores;
  // The grid whose blocks would be square, in the vendor's float32.
  const float squareRows =
      std::sqrt(static_cast<float>(all.m) / static_cast<float>(all.n) * static_cast<float>(cores));
  const auto rows = static_cast<Size>(std::ceil(squareRows));
  const auto columns = static_cast<Size>(std::ceil(static_cast<float>(cores) / squareRows));
  const Cuts alongM(all.m, all.m, targets.m, cores, {rows, cores / columns});
  const Cuts alongN(all.n, all.n, targets.n, cores, {columns, cores / rows});
  const Cuts alongK(job.splitK ? cores : 1, all.k, targets.k, cores);
  // Quirk: a slice of K is rounded down, and an awkward K counts as twice its target.
  const auto depthOf = [&](Size slices) {
    return targets.k == all.k ? all.k / slices : 2 * (targets.k / slices);
  };

  GridContest contest(job);
  if (favourite) {
    const Extents share = ceilDiv(all, *favourite);
    contest.enter({*favourite, {share.m, share.n, depthOf(favourite->k)}});
  }
  const auto enterSlices = [&](const Cut& m, const Cut& n) {
    for (const Cut& k : alongK) {
      if (m.parts * n.parts * k.parts > cores) break;
      if (k.parts > 1)
        contest.enter({{m.parts, n.parts, k.parts}, {m.share, n.share, depthOf(k.parts)}});
    }
  };
  const Size wholeDepth = depthOf(1);
  for (const Cut& n : alongN) {
    for (const Cut& m : alongM) {
      if (m.parts * n.parts > cores) break;
      contest.enter({{m.parts, n.parts, 1}, {m.share, n.share, wholeDepth}});
      if (job.splitK) enterSlices(m, n);
    }
  }
  return contest.winner() ? std::optional(contest.winner()->parts) : std::nullopt;
}

Extents smoothedShare(const Job& job, const Extents& targets, const Extents& parts) {
  const Extents& all = job.workUnits;
  const Extents share = ceilDiv(all, parts);
  const Extents aim = ceilDiv(targets, parts);
  const Extents smooth{smoothed(share.m, aim.m), smoothed(share.n, aim.n),
                       all.k % parts.k == 0 ? share.k : aim.k};
  const Extents grid = ceilDiv(all, smooth);
  return saturatingProduct(grid.m, grid.n, grid.k) > job.plannedCores ? share : smooth;
}

/// One core's share of a problem so small that it is not worth a search.
std::optional<Extents> tinyShare(const Job& job, const Extents& targets) {
  constexpr Size longestShare = 32;
  const Extents& all = job.workUnits;
  if (all.m * all.n > std::min(job.plannedCores, job.l0cBytes / (2 * fractalBytes)) ||
      std::max(all.m, all.n) * all.k > job.inputs.a.l0Bytes / fractalBytes) {
    return std::nullopt;
  }
  Extents share{std::min(all.m, longestShare), std::min(all.n, longestShare), all.k};
  if (!job.splitK) return share;
  if (all.m % share.m != 0 || all.n % share.n != 0) return std::nullopt;
  for (Size slices = 2; all.k > longestShare && slices <= job.plannedCores; ++slices) {
    if (all.k % slices == 0) return Extents{share.m, share.n, ceilDiv(targets.k, slices)};
  }
  return share;
}

Split onOneCore(const Job& job, Reasons reasons) {
  reasons.add("usedCoreNum", job.pinnedBlock ? "host.grid-pinned" : "host.grid-one", job.cores);
  const auto smooth = [](Size units) { return smoothed(units, smoothingTarget(units)); };
  return {{1, 1, 1}, {smooth(job.workUnits.m), smooth(job.workUnits.n), smooth(job.workUnits.k)}};
}

}  // namespace

Result<Split> splitOverCores(const Job& job, std::optional<Extents> favourite, Reasons reasons) {
  if (job.plannedCores == 1) return onOneCore(job, reasons);
  const Extents targets = targetsOf(job);
  const auto tiny = tinyShare(job, targets);
  const auto parts = tiny ? std::nullopt : bestParts(job, targets, favourite);
  if (!tiny && !parts)
    return Message("host.b-in-l1", job.problem.k, job.problem.n, job.cores, Bytes{job.l1Bytes});
  const Extents share = tiny ? *tiny : smoothedShare(job, targets, *parts);
  const Extents grid = ceilDiv(job.workUnits, share);
  reasons.add("usedCoreNum", tiny ? "host.grid-tiny" : "host.grid-search", grid.m, grid.n, grid.k,
              job.cores);
  if (!job.inputs.b.inL1) return Split{grid, share};
  return Split{
      grid, share,
      saturatingProduct(2 * fractalBytes, roundUp(share.n, residentColumnGranule(job)), share.k)};
}

}  // namespace cubetile::host
