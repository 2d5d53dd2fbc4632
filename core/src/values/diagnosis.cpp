#include "values/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "values/device.hpp"

namespace cubetile::values {
namespace {

/// A guess at the values is tried on this many wrong elements, and must explain nearly all.
constexpr Size mostSamples = 48;
constexpr Size leastSamples = 4;
constexpr Size mostCutsOfK = 4096;
constexpr std::size_t mostCutsToPair = 256;

/// Sums in 16 bits, or inputs cut to bf16, stay below this share of a usual element.
constexpr double lowPrecisionShare = 1.0 / 32;

struct Sample {
  ElementOfC at;
  Expected expected;
};
using Samples = std::vector<Sample>;

Samples samplesOf(const Differences& differences) {
  // An odd step, so that the samples do not all fall in one column.
  const Size step = ceilDiv(differences.wrongCount(), mostSamples) | 1;
  Samples samples;
  Size seen = 0;
  differences.forEach([&](const ElementOfC& at) {
    if (differences.isWrong(at) && seen++ % step == 0)
      samples.push_back({at, differences.reference().expect(at)});
  });
  return samples;
}

template <class Samples, class Explains>
bool explainsNearlyAll(const Samples& samples, Explains explains) {
  return std::ssize(samples) >= leastSamples &&
         std::ranges::count_if(samples, explains) * 10 >= std::ssize(samples) * 9;
}

bool isTransposed(const Differences& differences, const Samples& samples) {
  const ArrayShape& shape = differences.shape();
  const auto [rows, columns] = shape.size;
  const Addressing turned(rows == columns ? algebra::transposed(shape.addressing.layout())
                                          : formats::columnMajor(rows, columns, rows),
                          bitsOf(shape.dtype));
  return explainsNearlyAll(samples, [&](const Sample& sample) {
    const ElementOfC& at = sample.at;
    const std::byte* item = shape.item(differences.output(), at.item).data();
    return differences.allows(sample.expected,
                              loadValue(item, shape.dtype, turned.offset({at.row, at.column})));
  });
}

/// A wrong element, and what its sum has reached at each cut of K.
struct Probe {
  Sample sample;
  double bias = 0;
  std::vector<double> sums;
};

/// Tries sums that lack a term, or have it twice.
class Guesses {
public:
  Guesses(const Differences& differences, const Samples& samples)
      : differences_(differences), plan_(differences.plan()) {
    // K is cut at the slices. Within them it is cut at fractals if it is short, since the device
    // may have run another tiling, and else at tiles or groups of them.
    const Size k = plan_.request.k;
    const Size stride = ceilDiv(plan_.slices.count, mostCutsOfK);
    const Size fine = std::gcd(plan_.tile.k, fractalRows);
    const Size step = k / fine < Size{mostCutsToPair}
                          ? fine
                          : plan_.tile.k * ceilDiv(ceilDiv(k, plan_.tile.k), mostCutsOfK);
    for (Size slice = 0; slice < plan_.slices.count; slice += stride) {
      const Size end = std::min(plan_.slices.start(slice + stride), k);
      sliceCuts_.push_back(cuts_.size());
      for (Size cut = plan_.slices.start(slice); cut < end; cut += step) cuts_.push_back(cut);
    }
    cuts_.push_back(k);
    for (const Sample& sample : samples) probes_.push_back(probe(sample));
  }

  std::optional<Diagnosis> aboutBias() const {
    if (!plan_.request.bias) return std::nullopt;
    for (const Size times : {Size{0}, Size{2}, plan_.slices.count}) {
      const auto sum = [&](const Probe& probe) {
        return probe.sums.back() + static_cast<double>(times) * probe.bias;
      };
      if (times == 1 || !fits(sum)) continue;
      return Diagnosis{ErrorPattern::bias, times == 0 ? Message("run.bias-missing")
                                                      : Message("run.bias-repeated", times)};
    }
    return std::nullopt;
  }

  /// Looks for the range of K that is lost, doubled or alone. Two probes rule most ranges out.
  std::optional<Diagnosis> aboutK() const {
    const std::size_t last = cuts_.size() - 1;
    for (std::size_t length = 1; length < last; ++length) {
      // Of very many ranges only the short ones are tried, and those at either end.
      const bool triesAll = last <= mostCutsToPair || length <= mostCutsToPair / 8;
      for (std::size_t first = 0; first + length <= last; first += triesAll ? 1 : last - length) {
        if (auto diagnosis = aboutRange(first, first + length)) return diagnosis;
      }
    }
    for (std::size_t slice = 1; slice < sliceCuts_.size(); ++slice) {
      if (auto diagnosis = aboutRange(sliceCuts_[slice - 1], sliceCuts_[slice])) return diagnosis;
    }
    return std::nullopt;
  }

private:
  Probe probe(const Sample& sample) const {
    const Reference& reference = differences_.reference();
    const ElementOfC& at = sample.at;
    Probe probe{sample, reference.biasOf(at.column), {0}};
    for (std::size_t cut = 1; cut < cuts_.size(); ++cut) {
      const Size depth = cuts_[cut] - cuts_[cut - 1];
      const auto [a, b] = perSide([&](Side side) {
        std::vector<double> line(static_cast<std::size_t>(depth));
        reference.factors(side).read(at.item,
                                     {side == Side::a ? at.row : at.column, cuts_[cut - 1]},
                                     {1, depth}, line.data(), {0, 1});
        return line;
      });
      probe.sums.push_back(std::inner_product(a.begin(), a.end(), b.begin(), probe.sums.back()));
    }
    return probe;
  }

  template <class Sum>
  bool fits(Sum sum) const {
    const auto explains = [&](const Probe& probe) {
      const Dtype dtype = plan_.request.c.dtype;
      const auto& [at, expected] = probe.sample;
      const double guess = decode(
          dtype, differences_.reference().epilogue().result(sum(probe), {at.row, at.column}));
      return std::abs(differences_.actual(at) - guess) <=
             expected.tolerance + 2 * roundingError(dtype, std::abs(guess));
    };
    return (explains(probes_.front()) || explains(probes_.back())) &&
           explainsNearlyAll(probes_, explains);
  }

  std::optional<Diagnosis> aboutRange(std::size_t first, std::size_t end) const {
    const auto with = [&](double times) {
      return fits([&](const Probe& probe) {
        return probe.bias + probe.sums.back() + (times - 1) * (probe.sums[end] - probe.sums[first]);
      });
    };
    const auto alone = [&](const Probe& probe) { return probe.sums[end] - probe.sums[first]; };
    const auto aloneWithBias = [&](const Probe& probe) { return probe.bias + alone(probe); };
    const auto found = [&](std::string_view id) {
      return Diagnosis{ErrorPattern::kSlice, Message(id, cuts_[first], cuts_[end] - 1)};
    };
    if (with(0)) return found("run.k-missing");
    if (with(2)) return found("run.k-twice");
    if (fits(aloneWithBias) || fits(alone)) return found("run.k-alone");
    return std::nullopt;
  }

  const Differences& differences_;
  const Plan& plan_;
  std::vector<Size> cuts_;
  std::vector<std::size_t> sliceCuts_;  // indices of the cuts that start a slice
  std::vector<Probe> probes_;
};

/// A part of C that holds every wrong element.
struct Region {
  Size elements = 0;
  Diagnosis diagnosis;
};

/// The rows and columns of tiles that are cut short, and those of blocks that are.
void addTails(const Differences& differences, std::vector<Region>& regions) {
  const Plan& plan = differences.plan();
  const auto inShortBlock = [&](Axis axis, Size index) {
    return roundDown(index, plan.block[axis]) + plan.block[axis] > plan.shape()[axis];
  };
  const auto inShortTile = [&](Axis axis, Size index) {
    const Size block = roundDown(index, plan.block[axis]);
    const Size tile = std::min(plan.tile[axis], plan.block[axis]);
    return block + roundDown(index - block, tile) + tile >
           std::min(block + plan.block[axis], plan.shape()[axis]);
  };
  const auto add = [&](auto inTail, const Message& message) {
    const auto marksAlong = [&](Axis axis) {
      std::vector<bool> marks;
      for (Size index = 0; index < plan.shape()[axis]; ++index)
        marks.push_back(inTail(axis, index));
      return marks;
    };
    const std::vector<bool> rows = marksAlong(Axis::m);
    const std::vector<bool> columns = marksAlong(Axis::n);
    Size elements = 0;
    bool holdsAll = true;
    differences.forEach([&](const ElementOfC& at) {
      const bool inside =
          rows[static_cast<std::size_t>(at.row)] || columns[static_cast<std::size_t>(at.column)];
      elements += inside ? 1 : 0;
      holdsAll = holdsAll && (inside || !differences.isWrong(at));
    });
    if (holdsAll) regions.push_back({elements, {ErrorPattern::tails, message}});
  };
  add(inShortTile, Message("run.tail-tiles"));
  add(inShortBlock, Message("run.tail-blocks"));
}

void addCores(const Differences& differences, std::vector<Region>& regions) {
  for (Size core = 0; core < differences.plan().cores; ++core) {
    Size elements = 0;
    Size wrong = 0;
    std::set<std::array<Size, 3>> seen;  // a core may do several K slices of one block
    forEachBlock(differences.plan(), core, [&](const Block& block) {
      if (!seen.insert({block.item, block.origin.m, block.origin.n}).second) return;
      elements += block.job.extent.m * block.job.extent.n;
      for (Size row = 0; row < block.job.extent.m; ++row) {
        for (Size column = 0; column < block.job.extent.n; ++column)
          wrong += differences.isWrong({block.item, block.origin.m + row, block.origin.n + column})
                       ? 1
                       : 0;
      }
    });
    if (wrong == differences.wrongCount())
      regions.push_back({elements, {ErrorPattern::oneCore, Message("run.one-core", core)}});
  }
}

/// The smallest region that is not all of C.
std::optional<Diagnosis> whereTheyAre(const Differences& differences) {
  const Plan& plan = differences.plan();
  std::vector<Region> regions;
  addTails(differences, regions);
  addCores(differences, regions);
  const auto smallest = std::ranges::min_element(regions, {}, &Region::elements);
  if (smallest == regions.end() ||
      smallest->elements == plan.batchItems() * plan.request.m * plan.request.n)
    return std::nullopt;
  return smallest->diagnosis;
}

/// The largest error as a share of a usual element; infinite if a wrong one is not a number.
double errorShare(const Differences& differences) {
  double squares = 0;
  double count = 0;
  bool finite = true;
  differences.forEach([&](const ElementOfC& at) {
    const double expected = differences.expected(at);
    if (differences.isWrong(at))
      finite = finite && std::isfinite(expected - differences.actual(at));
    if (std::isfinite(expected)) squares += expected * expected;
    ++count;
  });
  return finite && squares > 0 ? differences.maxError() / std::sqrt(squares / count) : HUGE_VAL;
}

}  // namespace

Diagnosis diagnose(const Differences& differences) {
  if (differences.identical()) return {ErrorPattern::identical, Message("run.identical")};
  if (differences.wrongCount() == 0) return {ErrorPattern::rounding, Message("run.rounding")};

  const Samples samples = samplesOf(differences);
  if (isTransposed(differences, samples))
    return {ErrorPattern::transposed, Message("run.transposed")};
  const Guesses guesses(differences, samples);
  if (const auto diagnosis = guesses.aboutBias()) return *diagnosis;
  if (const auto diagnosis = guesses.aboutK()) return *diagnosis;
  if (const auto diagnosis = whereTheyAre(differences)) return *diagnosis;
  if (explainsNearlyAll(samples,
                        [&](const Sample& sample) { return differences.actual(sample.at) == 0; }))
    return {ErrorPattern::zeros, Message("run.zeros")};
  const Dtype output = differences.plan().request.c.dtype;
  if (const double share = errorShare(differences);
      share < lowPrecisionShare && output != Dtype::int32)
    return {ErrorPattern::lowPrecision, Message("run.low-precision", 100 * share)};
  return {ErrorPattern::scattered, Message("run.scattered")};
}

}  // namespace cubetile::values
