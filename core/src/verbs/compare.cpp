#include <algorithm>
#include <cmath>

#include <cubetile/verbs/compare.hpp>

#include "timing/diagnosis.hpp"
#include "verbs/timed_case.hpp"

namespace cubetile {
namespace {

using timing::real;

/// Times closer than this are a tie whatever the model says.
constexpr double tieShare = 0.01;

/// A difference is mentioned from this share of the larger figure, or of the longer task.
constexpr double notableShare = 0.03;

bool differ(double first, double second, double scale) {
  return std::abs(first - second) > notableShare * scale;
}

/// Whether the faster one stays so while the uncertain parameters move.
bool orderHolds(const TimedCase& first, const TimedCase& second) {
  const auto usOf = [](const TimedCase& timed, const timing::Parameters& parameters) {
    return withinLimits(timing::simulate(timed.schedule, timed.cache, parameters)).us;
  };
  return std::ranges::all_of(timing::variationsOf(first.resolved.request.chip.family),
                             [&](const timing::Parameters& varied) {
                               return (usOf(first, varied) < usOf(second, varied)) ==
                                      (first.timing.us < second.timing.us);
                             });
}

class Comparison {
public:
  Comparison(const TimedCase& first, const TimedCase& second, const CompareResult& results)
      : first_(first),
        second_(second),
        results_(results),
        longerUs_(std::max(first.timing.us, second.timing.us)) {}

  /// Causes first, then their effects.
  std::vector<Message> differences() && {
    if (!results_.first.valid) lines_.emplace_back("timing.compare.first-invalid");
    if (!results_.second.valid) lines_.emplace_back("timing.compare.second-invalid");
    count("timing.compare.cores",
          [](const TimedCase& timed) { return timed.costs.sharing().busyCores; });
    count("timing.compare.rounds",
          [](const TimedCase& timed) { return timed.costs.sharing().rounds; });
    count("timing.compare.slices",
          [](const TimedCase& timed) { return timed.schedule.plan.grid.k; });
    for (const Side side : bothSides) compareCopies(side);
    count("timing.compare.l0",
          [](const TimedCase& timed) { return timed.schedule.plan.l0Buffers; });
    count("timing.compare.l0c",
          [](const TimedCase& timed) { return timed.schedule.plan.accumulators; });
    if (first_.schedule.plan.unitFlag != second_.schedule.plan.unitFlag) {
      lines_.emplace_back(first_.schedule.plan.unitFlag ? "timing.compare.first-flag"
                                                        : "timing.compare.second-flag");
    }
    compareTimes();
    return std::move(lines_);
  }

private:
  void count(std::string_view id, Size (*of)(const TimedCase&)) {
    if (of(first_) != of(second_)) lines_.emplace_back(id, of(first_), of(second_));
  }

  void time(std::string_view id, double (*of)(const TimedCase&)) {
    if (differ(of(first_), of(second_), longerUs_))
      lines_.emplace_back(id, of(first_), of(second_));
  }

  void compareCopies(Side side) {
    const auto readsIn = [&](const SimulateResult& result) {
      const auto path = std::ranges::find(
          result.traffic, side == Side::a ? DataPath::aToL1 : DataPath::bToL1, &PathTraffic::path);
      return real(path->bytes) / real(path->onceBytes);
    };
    const double firstReads = readsIn(results_.first);
    const double secondReads = readsIn(results_.second);
    if (differ(firstReads, secondReads, std::max(firstReads, secondReads))) {
      lines_.emplace_back("timing.compare.reads", side, firstReads, secondReads);
    }
    const std::optional<Size> firstRow = copiedRowBytes(first_.costs, side);
    const std::optional<Size> secondRow = copiedRowBytes(second_.costs, side);
    if (firstRow && secondRow && firstRow != secondRow)
      lines_.emplace_back("timing.compare.rows", side, *firstRow, *secondRow);
    const Size firstBuffers = first_.schedule.plan.inputs[side].buffers;
    const Size secondBuffers = second_.schedule.plan.inputs[side].buffers;
    if (firstBuffers != secondBuffers)
      lines_.emplace_back("timing.compare.l1", side, firstBuffers, secondBuffers);
  }

  void compareTimes() {
    const double firstMiB = first_.costs.sharing().hbmReadBytes / real(mebibyte);
    const double secondMiB = second_.costs.sharing().hbmReadBytes / real(mebibyte);
    if (differ(firstMiB, secondMiB, std::max(firstMiB, secondMiB)))
      lines_.emplace_back("timing.compare.hbm", firstMiB, secondMiB);
    time("timing.compare.vector", [](const TimedCase& timed) { return timed.timing.vectorUs; });
    time("timing.compare.launch", [](const TimedCase& timed) {
      return timed.timing.launchUs + timed.costs.microseconds(timed.costs.startCycles());
    });
    if (first_.timing.groups.empty() || second_.timing.groups.empty()) return;
    for (const CoreUnit unit : allOf<CoreUnit>) {
      const double firstUs = first_.timing.groups.front().busyUs[unit];
      const double secondUs = second_.timing.groups.front().busyUs[unit];
      if (differ(firstUs, secondUs, longerUs_))
        lines_.emplace_back("timing.compare.unit", unit, firstUs, secondUs);
    }
    time("timing.compare.waiting", [](const TimedCase& timed) {
      return timed.timing.coreMaxUs - std::ranges::max(timed.timing.groups.front().busyUs.values);
    });
    if (results_.first.bound != results_.second.bound) {
      lines_.emplace_back("timing.compare.bound", results_.first.bound, results_.second.bound);
    }
  }

  const TimedCase& first_;
  const TimedCase& second_;
  const CompareResult& results_;
  double longerUs_;
  std::vector<Message> lines_;
};

}  // namespace

CompareResult compare(const Case& input, const CompareSettings& settings) {
  const TimedCase first(input);
  const bool onlyFeaturesChange = settings.otherFeatures && !settings.otherTiling;
  const TimedCase second({input.request,
                          onlyFeaturesChange ? whole(first.resolved.tiling) : settings.otherTiling,
                          settings.otherFeatures.value_or(input.features), input.cache});
  const double firstUs = first.timing.us;
  const double secondUs = second.timing.us;

  CompareResult result{reportOn(first), reportOn(second), firstUs / secondUs, false, {}, {}};
  result.tie = std::abs(result.speedup - 1) < tieShare || !orderHolds(first, second);
  if (result.tie) {
    result.verdict = Message("timing.compare.tie", firstUs, secondUs);
  } else if (result.speedup > 1) {
    result.verdict = Message("timing.compare.second-wins", result.speedup, secondUs, firstUs);
  } else {
    result.verdict = Message("timing.compare.first-wins", 1 / result.speedup, firstUs, secondUs);
  }
  result.differences = Comparison(first, second, result).differences();
  return result;
}

}  // namespace cubetile
