// The published device timings of measured.jsonl, and how predictions are scored against them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile::test {

enum class Timer : std::uint8_t { task, coreMax, coreMean, replay, host };
constexpr auto namesOf(Timer /*tag*/) {
  return nameList("task", "coreMax", "coreMean", "replay", "host");
}

struct MeasuredTimes {
  double us = 0;
  std::optional<double> macUs, mte1Us, mte2Us, fixpipeUs, scalarUs;
};

struct Measurement {
  std::string id;
  std::string series;
  char grade = 'A';  ///< C is doubtful, or has vector cores taking part
  Timer timer = Timer::task;
  Case input;  ///< without a tiling if the vendor's library chose its own
  MeasuredTimes times;

  /// What this row's timer would show.
  double reading(double taskUs, double coreMeanUs, double coreMaxUs) const {
    constexpr double hostOverheadUs = 25;
    if (timer == Timer::coreMean) return coreMeanUs;
    if (timer == Timer::coreMax) return coreMaxUs;
    return taskUs + (timer == Timer::host ? hostOverheadUs : 0);
  }

  bool isSameProblem(const Measurement& other) const {
    return series == other.series && input.request.shape() == other.input.request.shape();
  }
};

inline std::vector<Measurement> measurements() {
  std::vector<Measurement> all;
  for (const Document& line : documents("measured.jsonl")) {
    const Node root = line.root();
    Measurement& row = all.emplace_back(
        Measurement{std::string(root.find("id")->text()), std::string(root.find("series")->text()),
                    root.find("grade")->text().front(), readAs<Timer>(*root.find("timer")),
                    caseOf(line), readArgument<MeasuredTimes>(*root.find("measured"))});
    const Node hardware = *root.find("hw");
    if (const auto clock = hardware.find("clockMHz")) read(*clock, row.input.request.chip.clockMHz);
  }
  return all;
}

/// What a search may do to stand in for the vendor's library.
inline Case asLibrary(Case input) {
  Options& options = input.request.options;
  options.splitK = options.blockLoop = options.intrinsicsCheck = true;
  input.features.add(Feature::handWritten);
  input.features.add(Feature::unitFlag);
  return input;
}

struct Prediction {
  const Measurement* row;
  double us;

  double error() const { return us / row->times.us - 1; }
};

struct Score {
  double median = 0;  ///< of the relative errors
  double ninetieth = 0;
  Size pairs = 0;  ///< tilings of one problem whose times differ by over 5%
  Size orderedPairs = 0;
};

inline double percentile(std::vector<double> values, std::size_t rank) {
  std::ranges::sort(values);
  return values.at((values.size() * rank - 1) / 100);
}

inline Score scoreOf(std::span<const Prediction> predictions) {
  Score score;
  std::vector<double> errors;
  for (const Prediction& one : predictions) {
    errors.push_back(std::abs(one.error()));
    for (const Prediction& slower : predictions) {
      if (!one.row->isSameProblem(*slower.row)) continue;
      if (slower.row->times.us <= 1.05 * one.row->times.us) continue;
      ++score.pairs;
      if (slower.us > one.us) ++score.orderedPairs;
    }
  }
  score.median = percentile(errors, 50);
  score.ninetieth = percentile(errors, 90);
  return score;
}

}  // namespace cubetile::test
