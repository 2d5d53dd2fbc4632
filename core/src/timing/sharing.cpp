#include "timing/sharing.hpp"

#include <algorithm>

#include "schedule/blocks.hpp"
#include "schedule/feed.hpp"

namespace cubetile::timing {
namespace {

double clamped(double share) { return std::clamp(share, 0.0, 1.0); }

/// Bytes for each element of an input, with its MX scales.
double elementBytes(const Plan& plan, Side side) {
  constexpr double sparseShare = 5.0 / 8;  // half of the values, and two bits for each of those
  const bool sparse = side == Side::b && plan.request.options.sparse;
  return real(bitsOf(plan.request.input(side).dtype)) / 8 * (sparse ? sparseShare : 1) +
         (plan.scales ? 1 / real(mxGroupElements) : 0);
}

/// How often a block that is `across` long on the other input's axis copies this input.
double readsInBlock(const Plan& plan, Side side, Size across) {
  const Staging& staging = plan.inputs[side];
  if (staging.source != Source::gm) return 0;
  const Axis axis = outerAxis(side);
  const Size uses = ceilDiv(across, plan.tile[outerAxis(other(side))]);
  const bool held = side == plan.held;
  const bool isWhole = staging.outer >= plan.block[axis] && !staging.cachesTiles;
  const bool staysPut = held || plan.keepsRows || isWhole;
  const Size visits = staysPut ? 1 : ceilDiv(uses, plan.group);
  if (!staging.cachesTiles) {
    return real(staging.holdsFullK && staging.k >= plan.block.k ? visits : uses);
  }
  const Size kTiles = ceilDiv(plan.block.k, plan.tile.k);
  const Size wanted = kTiles * (held ? plan.group : 1);
  const Size kept = std::min(schedule::cacheSize(staging, kTiles), wanted);
  return real(uses) - real(kept) / real(wanted) * real(uses - visits);
}

/// The grid lines that one round of blocks touches.
Extents spanOfRound(const Plan& plan, Size cores) {
  const Axis along = plan.order.axis;
  const Axis across = along == Axis::m ? Axis::n : Axis::m;
  const Size width = std::clamp<Size>(plan.order.bandWidth, 1, plan.grid[along]);
  const Size slices = plan.slicesStayOnCore ? 1 : ceilDiv(cores, plan.grid.m * plan.grid.n);
  Extents span{.k = std::min(slices, plan.grid.k)};
  span[across] = std::min(ceilDiv(cores, width), plan.grid[across]);
  span[along] =
      std::min({ceilDiv(cores, width * plan.grid[across]) * width, cores, plan.grid[along]});
  return span;
}

/// One input's way from HBM to the cores. Cores that read together count once in a *stream*.
struct Flow {
  double copiedBytes = 0;
  double openingBytes = 0;  ///< of the stream, for the cores' first tiles
  double streamBytes = 0;
  double freshBytes = 0;
};

class Memory {
public:
  Memory(const Plan& plan, CacheState cache, const Parameters& parameters)
      : plan_(plan), parameters_(parameters) {
    dealBlocks();
    span_ = spanOfRound(plan, sharing_.busyCores);
    for (const Side side : bothSides) {
      sharing_.inputBytes[side] = real(plan.shape()[outerAxis(side)]) * real(plan.request.k) *
                                  real(plan.batch[side]) * elementBytes(plan, side);
    }
    sharing_.outputBytes = real(plan.request.m) * real(plan.request.n) * real(plan.batchItems()) *
                           outputElementBytes();
    const double allBytes = sharing_.inputBytes.a + sharing_.inputBytes.b + sharing_.outputBytes;
    sharing_.hbmWrittenBytes = sharing_.outputBytes * evictedBy(allBytes);
    for (const Side side : bothSides) {
      const Size others = side == Side::b ? cache.rotatedInputs - 1 : 0;
      const bool cold = cache.kind == CacheState::Kind::cold && !plan.repacked[side];
      sharing_.absentShare[side] =
          cold ? 1 : evictedBy(allBytes + real(others) * sharing_.inputBytes[side]);
      flows_[side] = flowOf(side);
      sharing_.copiedBytes += flows_[side].copiedBytes;
      sharing_.hbmReadBytes += flows_[side].freshBytes;
    }
    priceThePhases();
  }

  const Sharing& sharing() const { return sharing_; }

private:
  double outputElementBytes() const { return real(bitsOf(plan_.request.c.dtype)) / 8; }

  void dealBlocks() {
    const Size slicesInTurn = plan_.slicesStayOnCore ? plan_.grid.k : 1;
    const Size blocks = blockCount(plan_) / slicesInTurn;
    const Size fullRounds = (blocks - 1) / plan_.cores;
    const Size left = blocks - fullRounds * plan_.cores;
    sharing_.rounds = (fullRounds + 1) * slicesInTurn;
    sharing_.closingCores = left;
    if (plan_.lastRound == LastRound::sharedAlongK) sharing_.closingCores = plan_.cores;
    if (plan_.lastRound == LastRound::cutInPieces)
      sharing_.closingCores *= plan_.pieces.m * plan_.pieces.n;
    sharing_.closingShare = real(left) / real(sharing_.closingCores);
    sharing_.busyCores = fullRounds > 0 ? plan_.cores : sharing_.closingCores;
  }

  /// The share of what was in L2 that is gone after so many bytes have passed.
  double evictedBy(double bytes) const {
    const double fill = bytes / real(plan_.request.chip.l2Bytes);
    return clamped((fill - parameters_.l2KeepsShare) / parameters_.l2ThrashShare);
  }

  /// The same after the cores have computed a rectangle of C.
  double evictedByRectangle(Side side, Size own, Size across) const {
    const double rows = real(std::min(own, plan_.shape()[outerAxis(side)]));
    const double columns = real(std::min(across, plan_.shape()[outerAxis(other(side))]));
    const double inputs =
        rows * elementBytes(plan_, side) + columns * elementBytes(plan_, other(side));
    return evictedBy(inputs * real(plan_.block.k * span_.k) +
                     rows * columns * outputElementBytes());
  }

  /// Between two reads by one block: the held input is wanted by the very next tile, the moving
  /// one after a sweep of the block.
  double evictedWithinBlock(Side side) const {
    const Axis axis = outerAxis(side);
    const Axis across = outerAxis(other(side));
    const Size own = side == plan_.held ? plan_.tile[axis] : plan_.block[axis];
    return evictedByRectangle(side, own * span_[axis], plan_.tile[across] * span_[across]);
  }

  /// Between two reads by different rounds: a band's own input is wanted by the next round, the
  /// other one after the whole band.
  double evictedBetweenRounds(Side side) const {
    const Axis axis = outerAxis(side);
    const Axis across = outerAxis(other(side));
    const Axis bandAxis = plan_.order.axis;
    Extents lines = span_;
    lines[bandAxis] = std::clamp(plan_.order.bandWidth, span_[bandAxis], plan_.grid[bandAxis]);
    if (axis != bandAxis && lines[bandAxis] < plan_.grid[bandAxis]) lines[axis] = plan_.grid[axis];
    return evictedByRectangle(side, lines[axis] * plan_.block[axis],
                              lines[across] * plan_.block[across]);
  }

  Flow flowOf(Side side) {
    const Axis axis = outerAxis(side);
    const Axis across = outerAxis(other(side));
    const double once = sharing_.inputBytes[side];
    const double items = real(plan_.batchItems()) / real(plan_.batch[side]);
    const double together = real(std::min(sharing_.busyCores, plan_.grid.m * plan_.grid.n));
    const double sharers = std::max(together / real(span_[axis]), 1.0);
    const double reads = readsInBlock(plan_, side, plan_.block[across]);
    sharing_.sharers[side] = sharers;
    sharing_.readsPerBlock[side] = reads;
    if (reads == 0) return {};

    const Size fullLines = plan_.grid[across] - 1;
    const Size lastLine =
        std::max<Size>(plan_.shape()[across] - fullLines * plan_.block[across], 1);
    const double lines = plan_.inputs[side].outlivesBlock ? sharers : real(plan_.grid[across]);
    const double allReads = (lines - 1) * reads + readsInBlock(plan_, side, lastLine);
    const double roundReads = std::max(lines / sharers, 1.0) * items;
    const double streamReads = roundReads * allReads / lines;
    const double firstTiles =
        real(span_[axis] * std::min(plan_.inputs[side].outer, plan_.block[axis]));
    return {.copiedBytes = once * allReads * items,
            .openingBytes = std::min(
                once, firstTiles * real(plan_.block.k * span_.k) * elementBytes(plan_, side)),
            .streamBytes = once * streamReads,
            .freshBytes =
                once * (sharing_.absentShare[side] + (roundReads - 1) * evictedBetweenRounds(side) +
                        (streamReads - roundReads) * evictedWithinBlock(side))};
  }

  /// The cores' mean traffic over that of a core with whole blocks: the others leave it their
  /// share.
  double evenness() const {
    double wholeBytes = 0;
    for (const Side side : bothSides) {
      wholeBytes += real(plan_.block[outerAxis(side)]) * real(plan_.block.k) *
                    elementBytes(plan_, side) * sharing_.readsPerBlock[side];
    }
    if (wholeBytes == 0 || plan_.inputs.a.outlivesBlock) return 1;
    return clamped(sharing_.copiedBytes / (wholeBytes * real(blockCount(plan_))));
  }

  void priceThePhases() {
    const auto laterFresh = perSide([&](Side side) {
      const Flow& flow = flows_[side];
      const double later = flow.streamBytes - flow.openingBytes;
      if (later < 1) return sharing_.absentShare[side];
      return clamped((flow.freshBytes - flow.openingBytes * sharing_.absentShare[side]) / later);
    });
    const double share = evenness();
    const auto cores = [&](Size count) { return std::max(real(count) * share, 1.0); };
    sharing_.phases[Phase::opening] = contention(sharing_.absentShare, cores(sharing_.busyCores));
    sharing_.phases[Phase::steady] = contention(laterFresh, cores(sharing_.busyCores));
    sharing_.phases[Phase::closing] = contention(laterFresh, cores(sharing_.closingCores));
  }

  /// The share of a fresh panel that its slowest reader waits for. With a K shuffle each core
  /// starts one chunk further on, and finds in L2 what the cores ahead of it have read.
  double leadShare(Side side) const {
    if (!plan_.shufflesK) return 1;
    const double chunks =
        real(ceilDiv(plan_.block.k, std::max(plan_.inputs.a.k, plan_.inputs.b.k)));
    // The longest stretch of K in which no reader starts.
    const auto widestGap = [&](double firstToLast, double between) {
      return std::max(chunks - firstToLast, between);
    };
    const double sharers = sharing_.sharers[side];
    const Axis bandAxis = plan_.order.axis;
    const double width = real(std::min(plan_.order.bandWidth, span_[bandAxis]));
    double gap = widestGap((sharers - 1) * width, width);
    if (outerAxis(side) != bandAxis) {
      const double band = width * real(span_[outerAxis(side)]);
      const double furtherBands = std::max(sharers / width - 1, 0.0);
      gap = std::min(widestGap(std::min(sharers, width) - 1, 1),
                     widestGap(furtherBands * band + width - 1, band - width + 1));
    }
    return clamped(std::max(gap / chunks, 1 / sharers));
  }

  /// Misses take turns at HBM and hits at L2. The larger of the two streams, copies or stores,
  /// also waits for all that the other moves through HBM.
  Contention contention(const PerSide<double>& fresh, double cores) const {
    const double hbmCycles = cores / hbmBytesPerCycle(plan_.request.chip, parameters_);
    const double l2Cycles = cores / parameters_.l2ReadBytesPerCycle;
    const double larger = std::max(sharing_.copiedBytes, sharing_.outputBytes);
    const auto missed = perSide([&](Side side) { return fresh[side] / sharing_.sharers[side]; });
    const double missedBytes = missed.a * flows_.a.copiedBytes + missed.b * flows_.b.copiedBytes;
    const double missing = missedBytes * hbmCycles;
    const double writeBack = sharing_.hbmWrittenBytes / larger * hbmCycles;
    return {perSide([&](Side side) { return fresh[side] * leadShare(side); }),
            perSide([&](Side side) {
              return missed[side] * hbmCycles + (1 - missed[side]) * l2Cycles + writeBack;
            }),
            std::max(cores / parameters_.l2WriteBytesPerCycle, writeBack + missing / larger)};
  }

  const Plan& plan_;
  const Parameters& parameters_;
  Extents span_;
  PerSide<Flow> flows_;
  Sharing sharing_;
};

}  // namespace

double hbmBytesPerCycle(const Chip& chip, const Parameters& parameters) {
  return real(chip.memoryGBps) * 1000 * parameters.hbmEfficiency / real(chip.clockMHz);
}

Sharing sharingOf(const Plan& plan, CacheState cache, const Parameters& parameters) {
  return Memory(plan, cache, parameters).sharing();
}

}  // namespace cubetile::timing
