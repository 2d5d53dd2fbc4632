// Measurements as evidence: what the model predicts for each, and how much a misfit counts.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <cubetile/timing/units.hpp>

#include "schedule/schedule.hpp"
#include "support/measured.hpp"
#include "timing/parameters.hpp"

namespace cubetile::calibration {

struct Experiment {
  test::Measurement row;
  schedule::Schedule schedule;  ///< of a library row, that of the search's best tiling

  bool isLibrary() const { return !row.input.tiling; }
};

std::vector<Experiment> experiments();

test::MeasuredTimes predict(const Experiment& experiment, const timing::Parameters& parameters);

struct PipeEvidence {
  CoreUnit unit;
  std::optional<double> test::MeasuredTimes::* time;
  double doubt;  ///< as a share: the profiler's counters include stalls that are not published

  /// Predicted over measured, if the measurement is of the unit's own work.
  std::optional<double> ratio(const Experiment& experiment,
                              const test::MeasuredTimes& predicted) const;
};

inline constexpr auto pipeEvidence = std::to_array<PipeEvidence>({
    {CoreUnit::mte2, &test::MeasuredTimes::mte2Us, 0.08},
    {CoreUnit::mte1, &test::MeasuredTimes::mte1Us, 0.15},
    {CoreUnit::cube, &test::MeasuredTimes::macUs, 0.05},
    {CoreUnit::fixpipe, &test::MeasuredTimes::fixpipeUs, 0.2},
    {CoreUnit::scalar, &test::MeasuredTimes::scalarUs, 0.25},
});

struct Fit {
  timing::Parameters values;
  timing::Parameters range;  ///< the factor by which each may be off
};

/// The parameters that best reconcile the priors with experiments on one family of chips.
Fit fit(Family family, std::span<const Experiment* const> evidence);

}  // namespace cubetile::calibration
