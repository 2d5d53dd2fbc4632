// What a fit leaves behind: the model's parameters as C++, a plot, and tables for the terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "evidence.hpp"

namespace cubetile::calibration {

struct FamilyFit {
  Family family;
  Fit fit;
  std::vector<test::Prediction> heldOut;  ///< tiled rows, each by a fit without its series
};

std::string fittedHeader(std::span<const FamilyFit> fits, std::span<const test::Prediction> heldOut,
                         std::span<const test::Prediction> withVectorCores);

/// Predicted against measured, as SVG.
std::string plot(std::span<const FamilyFit> fits, std::span<const test::Prediction> library);

std::string scoreLine(std::string_view title, std::span<const test::Prediction> predictions);

using PipeErrors = schedule::Per<CoreUnit, std::vector<double>>;

std::string pipeLines(const PipeErrors& errors);

/// A row's errors in its total and in each pipe that was measured.
std::string errorLine(const Experiment& experiment, const timing::Parameters& parameters);

}  // namespace cubetile::calibration
