// Measurements as evidence: what the model predicts for each, and how much a misfit counts.
#pragma once

#include <span>
#include <vector>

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

struct Fit {
  timing::Parameters values;
  timing::Parameters range;  ///< the factor by which each may be off
};

/// The parameters that best reconcile the priors with experiments on one family of chips.
Fit fit(Family family, std::span<const Experiment* const> evidence);

}  // namespace cubetile::calibration
