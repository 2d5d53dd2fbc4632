// Fits the timing model to measured.jsonl, and judges it by leaving out one series at a time.
//
//   fit_timing          prints the errors
//   fit_timing ROOT     also rewrites the parameters and the plot in that source tree
#include <filesystem>
#include <fstream>
#include <iostream>

#include <cubetile/verbs/simulate.hpp>

#include "report.hpp"
#include "timing/simulation.hpp"

namespace cubetile::calibration {
namespace {

using test::Prediction;

/// Grade C is never fitted. Of the library's series every second one is, so that the others can
/// judge the result.
std::vector<const Experiment*> evidenceFor(Family family, const std::vector<Experiment>& all) {
  std::vector<const Experiment*> evidence;
  std::string_view series;
  bool takesLibrary = false;
  for (const Experiment& experiment : all) {
    if (experiment.row.input.request.chip.family != family || experiment.row.grade == 'C') continue;
    if (experiment.isLibrary() && experiment.row.series != series) takesLibrary = !takesLibrary;
    series = experiment.row.series;
    if (!experiment.isLibrary() || takesLibrary) evidence.push_back(&experiment);
  }
  return evidence;
}

std::vector<Prediction> crossValidate(Family family, const std::vector<const Experiment*>& evidence,
                                      PipeErrors& pipeErrors) {
  std::vector<Prediction> heldOut;
  std::vector<std::string_view> done;
  for (const Experiment* first : evidence) {
    const std::string& series = first->row.series;
    if (first->isLibrary() || std::ranges::count(done, series) > 0) continue;
    done.push_back(series);
    const auto isLeftOut = [&](const Experiment* each) { return each->row.series == series; };
    std::vector<const Experiment*> others = evidence;
    std::erase_if(others, isLeftOut);
    const timing::Parameters parameters = fit(family, others).values;
    for (const Experiment* each : evidence) {
      if (!isLeftOut(each)) continue;
      const test::MeasuredTimes predicted = predict(*each, parameters);
      heldOut.push_back({&each->row, predicted.us});
      for (const PipeEvidence& pipe : pipeEvidence) {
        if (const std::optional<double> ratio = pipe.ratio(*each, predicted))
          pipeErrors[pipe.unit].push_back(std::abs(*ratio - 1));
      }
      std::cout << "left out  " << errorLine(*each, parameters);
    }
  }
  return heldOut;
}

struct Predictions {
  std::vector<Prediction> fitted, heldOut, roofline, library, unfittedLibrary, withVectorCores,
      otherGradeC;
  PipeErrors pipeErrors;
};

FamilyFit calibrate(Family family, const std::vector<Experiment>& all, Predictions& predictions) {
  const std::vector<const Experiment*> evidence = evidenceFor(family, all);
  const Fit whole = fit(family, evidence);
  for (const Experiment& experiment : all) {
    if (experiment.row.input.request.chip.family != family) continue;
    std::cout << "whole fit " << errorLine(experiment, whole.values);
    const Prediction prediction{&experiment.row, predict(experiment, whole.values).us};
    if (experiment.row.grade == 'C') {
      (timing::usesVectorCores(experiment.schedule) ? predictions.withVectorCores
                                                    : predictions.otherGradeC)
          .push_back(prediction);
    } else if (experiment.isLibrary()) {
      predictions.library.push_back(prediction);
      if (std::ranges::count(evidence, &experiment) == 0)
        predictions.unfittedLibrary.push_back(prediction);
    } else {
      predictions.fitted.push_back(prediction);
      const Roofline roofline = simulate(experiment.row.input).roofline;
      predictions.roofline.push_back(
          {&experiment.row, std::max(roofline.computeUs, roofline.memoryUs)});
    }
  }
  const std::vector<Prediction> heldOut = crossValidate(family, evidence, predictions.pipeErrors);
  predictions.heldOut.insert(predictions.heldOut.end(), heldOut.begin(), heldOut.end());
  return {family, whole, heldOut};
}

bool save(const std::filesystem::path& path, const std::string& text) {
  std::ofstream file(path);
  if (file << text << std::flush) return true;
  std::cerr << "cannot write " << path << '\n';
  return false;
}

int run(std::span<char*> arguments) {
  const std::vector<Experiment> all = experiments();
  Predictions predictions;
  const std::array fits{calibrate(Family::ascend910b, all, predictions),
                        calibrate(Family::ascend950, all, predictions)};
  std::cout << '\n'
            << scoreLine("tiled, fitted", predictions.fitted)
            << scoreLine("tiled, series left out", predictions.heldOut)
            << scoreLine("  910B", fits[0].heldOut) << scoreLine("  950", fits[1].heldOut)
            << pipeLines(predictions.pipeErrors)
            << scoreLine("tiled, by the roofline alone", predictions.roofline)
            << scoreLine("library", predictions.library)
            << scoreLine("  series not fitted", predictions.unfittedLibrary)
            << scoreLine("grade C, with vector cores", predictions.withVectorCores)
            << scoreLine("grade C, others", predictions.otherGradeC);
  if (arguments.size() < 2) return 0;
  const std::filesystem::path root = arguments[1];
  const bool saved = save(root / "core/src/timing/fitted.hpp",
                          fittedHeader(fits, predictions.heldOut, predictions.withVectorCores)) &&
                     save(root / "docs/images/timing.svg", plot(fits, predictions.library));
  return saved ? 0 : 1;
}

}  // namespace
}  // namespace cubetile::calibration

int main(int count, char** arguments) {
  try {
    return cubetile::calibration::run({arguments, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
