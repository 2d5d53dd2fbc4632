#include <array>
#include <bit>

#include "tilers/host/divisor_bits.hpp"
#include "tilers/host/sizes.hpp"
#include "tilers/host/stages.hpp"

namespace cubetile::host {
namespace {

/// In units. The first side of a tile aims at the square that would fill L0C.
constexpr Size squareSide = 11;
constexpr Size longestSide = 64;

/// Up to four lengths for one side of the tile, longest first.
class Lengths {
public:
  explicit Lengths(Size most) : most_(most) {}

  void add(Size length) {
    if (length < 1 || length > most_) return;
    for (std::size_t index = 0; index < count_; ++index) {
      if (lengths_[index] == length) return;
      if (lengths_[index] < length) std::swap(lengths_[index], length);
    }
    lengths_[count_++] = length;
  }

  void addNear(Size extent, Size aim, Size limit, Size multiple = 1) {
    if (extent == 1) return add(multiple);
    const auto [nearest, next] = divisorsAround(extent, aim, limit);
    add(roundUp(nearest, multiple));
    add(roundUp(next, multiple));
  }

  const Size* begin() const { return lengths_.data(); }
  const Size* end() const { return lengths_.data() + count_; }

private:
  Size most_;
  std::array<Size, 4> lengths_{};
  std::size_t count_ = 0;
};

Size powerOfTwoWithin(Size units) {
  constexpr Size largest = 4096;
  return static_cast<Size>(std::bit_floor(static_cast<std::uint64_t>(std::min(units, largest))));
}

struct Candidate {
  Extents units;
  bool hidesLoads = false;
  Size traffic = 0;
  Size work = 0;
};

/// The first measure that differs decides.
bool beats(const Candidate& challenger, const Candidate& incumbent) {
  if (challenger.hidesLoads != incumbent.hidesLoads) return challenger.hidesLoads;
  if (challenger.traffic != incumbent.traffic) return challenger.traffic < incumbent.traffic;
  if (challenger.work == incumbent.work)
    return loadInstructions(challenger.units) < loadInstructions(incumbent.units);
  const auto filling = [](const Candidate& tile) {
    return saturatingProduct(tile.work, tile.units.m * tile.units.n);
  };
  return challenger.work > incumbent.work && filling(challenger) >= filling(incumbent);
}

Size l0BuffersFor(const Input& input) {
  return fractalRowBytes * input.pin > input.l0Bytes / 2 ? 1 : 2;
}

class TileSearch {
public:
  TileSearch(const Job& job, const Extents& coreUnits) : job_(job), core_(coreUnits) {}

  /// The best tile when the side of `first` is chosen before the other.
  [[gnu::flatten]] std::optional<Candidate> best(Side first) const {
    const Side second = other(first);
    std::optional<Candidate> best;
    Extents units;
    for (const Size firstLength : outerLengths(first, squareSide, longestSide)) {
      if (firstLength > room_[first] || !admitsLength(first, firstLength)) continue;
      units[outerAxis(first)] = firstLength;
      const Size longest = std::min(l0cRoom_ / firstLength, room_[second]);
      for (const Size secondLength : outerLengths(second, longest, longest)) {
        if (secondLength > std::min(longest, room_[first]) || !admitsLength(second, secondLength))
          continue;
        units[outerAxis(second)] = secondLength;
        tryDepths(units, best);
      }
    }
    return best;
  }

private:
  /// Fractals that one buffer of L0A or L0B takes.
  Size roomOf(Side side) const {
    const Input& input = job_.inputs[side];
    return input.inL1 ? longestSide
                      : std::min(job_.l1Bytes, input.l0Bytes / l0BuffersFor(input)) / fractalBytes;
  }

  Lengths outerLengths(Side side, Size aim, Size limit) const {
    const Input& input = job_.inputs[side];
    const Size multiple = side == Side::b && isNarrow(input.dtype) ? 2 : 1;
    const Size extent = roundUp(core_[outerAxis(side)], multiple);
    Lengths lengths(extent);
    if (input.pin > 0) {
      lengths.add(input.pin / fractalRows);
      return lengths;
    }
    if (side == Side::b && job_.request.bias) {
      const Size biasRoom =
          job_.hasBiasTable ? job_.biasTableBytes / (fractalRows * accumulatorBytes) : longestSide;
      aim = std::min(aim, biasRoom);
      limit = std::min(limit, biasRoom);
    }
    lengths.addNear(extent, aim, limit, multiple);
    if (const Size power = powerOfTwoWithin(extent); power != extent)
      lengths.addNear(power, aim, limit, multiple);
    return lengths;
  }

  /// Rows of B and C are kept at 512 bytes where the block is wide enough.
  bool admitsLength(Side side, Size length) const {
    if (side == Side::a) return true;
    if (job_.request.bias && length > longestSide) return false;
    const Size wideUnits = job_.anyInputIs(Dtype::fp32) ? 8 : 16;
    return job_.inputs.b.pin > 0 || core_.n < wideUnits || length >= wideUnits;
  }

  void tryDepths(Extents units, std::optional<Candidate>& best) const {
    const Size deepest = std::min(room_.a / units.m, room_.b / units.n);
    Lengths depths(deepest);
    depths.addNear(core_.k, deepest, deepest);
    depths.addNear(powerOfTwoWithin(core_.k), deepest, longestSide);
    for (const Size depth : depths) {
      units.k = pairsK_ && depth == 1 ? 2 : depth;
      if ((pairsK_ && units.k % 2 != 0) || !fitsPadded(units) || !fitsL1(units)) continue;
      const Candidate candidate = measured(units);
      if (!best || beats(candidate, *best)) best = candidate;
    }
  }

  /// fp32 and narrow data are transposed in pairs of fractals. A's type decides for both inputs.
  bool fitsPadded(const Extents& units) const {
    const Dtype dtype = job_.inputs.a.dtype;
    if (dtype != Dtype::fp32 && !isNarrow(dtype)) return true;
    const auto fits = [&](const Input& input, Size outer) {
      const Size fractals = dtype == Dtype::fp32 ? outer * roundUp(units.k, input.kPairing)
                                                 : roundUp(outer, input.alongK ? 1 : 2) * units.k;
      return 2 * fractalBytes * fractals <= input.l0Bytes;
    };
    return fits(job_.inputs.a, units.m) && fits(job_.inputs.b, units.n);
  }

  bool fitsL1(const Extents& units) const {
    const Size outer = (job_.inputs.a.inL1 ? 0 : units.m) + (job_.inputs.b.inL1 ? 0 : units.n);
    return fractalBytes * units.k * outer + fractalRows * units.n * columnBytes_ <= job_.l1Bytes;
  }

  Size trafficOf(const Extents& units) const {
    const bool oneFitsL0 = core_.m * core_.k <= job_.inputs.a.l0Bytes / fractalBytes ||
                           core_.n * core_.k <= job_.inputs.b.l0Bytes / fractalBytes;
    if (oneFitsL0) return core_.m + core_.n;
    const Size rereadA = core_.m * ceilDiv(core_.n, units.n);
    const Size rereadB = core_.n * ceilDiv(core_.m, units.m);
    return units.k >= core_.k ? std::min(core_.n + rereadA, core_.m + rereadB) : rereadA + rereadB;
  }

  Candidate measured(const Extents& units) const {
    // Cycles: a fractal takes two to reach L0A, four to reach L0B, and one to multiply.
    constexpr Size leastLoadCycles = 6;
    const Size loadCycles = std::max(leastLoadCycles, 2 * units.m * units.k) +
                            std::max(leastLoadCycles, 4 * units.n * units.k);
    const Size work = units.m * units.n * units.k;
    return {units, loadCycles < work, trafficOf(units), work};
  }

  static bool needsPairedK(const Input& input) {
    return input.dtype == Dtype::fp32 && input.format == Format::nz && !input.alongK;
  }

  const Job& job_;
  Extents core_;
  PerSide<Size> room_{roomOf(Side::a), roomOf(Side::b)};
  Size l0cRoom_ =
      job_.is(ScheduleType::nbuffer33) ? 2 * longestSide : job_.l0cBytes / (2 * fractalBytes);
  Size columnBytes_ =
      (job_.hasBiasTable && !job_.biasInL1 ? job_.biasBytes : 0) + job_.dequantBytes;
  bool pairsK_ = needsPairedK(job_.inputs.a) || needsPairedK(job_.inputs.b);
};

Message noTile(const Job& job, const Extents& coreUnits) {
  for (const Side side : bothSides) {
    const Size extent = fractalRows * coreUnits[outerAxis(side)];
    if (job.inputs[side].pin > extent)
      return Message("host.pin-exceeds-share", outerAxis(side), job.inputs[side].pin, extent);
  }
  return Message("host.no-tile", fractalRows * coreUnits.m, fractalRows * coreUnits.n,
                 Bytes{std::max<Size>(job.l1Bytes, 0)}, Bytes{job.inputs.a.l0Bytes},
                 Bytes{job.inputs.b.l0Bytes}, Bytes{job.l0cBytes});
}

}  // namespace

Size loadInstructions(const Extents& tileUnits) {
  return (tileUnits.n == 1 ? 1 : tileUnits.k) + (tileUnits.k == 1 ? 1 : tileUnits.m);
}

Result<Tile> searchedTile(const Job& job, const Extents& coreUnits, Reasons reasons) {
  const TileSearch search(job, coreUnits);
  // Quirk: the two orders are never compared. The second counts only if the first finds nothing.
  auto best = search.best(Side::b);
  if (!best) best = search.best(Side::a);
  if (!best) return noTile(job, coreUnits);
  const Tile tile{best->units, perSide([&](Side side) { return l0BuffersFor(job.inputs[side]); })};
  if (reasons.wanted()) {
    const Extents base = tile.elements(job);
    const bool pinned = job.inputs.a.pin > 0 || job.inputs.b.pin > 0;
    const std::string_view unpinnedId = best->hidesLoads ? "host.tile-hidden" : "host.tile-exposed";
    reasons.add("baseM baseN baseK", pinned ? "host.tile-pinned" : unpinnedId, base.m, base.n,
                base.k);
  }
  return tile;
}

}  // namespace cubetile::host
