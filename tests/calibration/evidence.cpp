#include "evidence.hpp"

#include <cmath>

#include <cubetile/verbs/search.hpp>

#include "least_squares.hpp"
#include "priors.hpp"
#include "timing/simulation.hpp"
#include "verbs/resolve.hpp"

namespace cubetile::calibration {
namespace {

using test::MeasuredTimes;
using timing::Parameters;

// How far a sound model may be from a measurement, as a share of it.
constexpr double statedDoubt = 0.03;
constexpr double inferredDoubt = 0.05;
constexpr double contrastDoubt = 0.025;  // between tilings of one problem
constexpr double libraryDoubt = 0.2;     // its tiling is a guess

/// Its square grows only linearly for an outlier.
double softened(double misfit) {
  return std::copysign(std::sqrt(2 * (std::hypot(1, misfit) - 1)), misfit);
}

void addPipeMisfits(const Experiment& experiment, const MeasuredTimes& predicted, Vector& misfits) {
  for (const PipeEvidence& pipe : pipeEvidence) {
    if (const std::optional<double> ratio = pipe.ratio(experiment, predicted))
      misfits.push_back(softened(std::log(*ratio) / pipe.doubt));
  }
}

Vector misfitsOf(std::span<const Experiment* const> evidence, const Parameters& parameters) {
  Vector misfits;
  Vector errors;
  for (const Experiment* experiment : evidence) {
    const MeasuredTimes predicted = predict(*experiment, parameters);
    errors.push_back(std::log(predicted.us / experiment->row.times.us));
    const double tiledDoubt = experiment->row.grade == 'A' ? statedDoubt : inferredDoubt;
    misfits.push_back(
        softened(errors.back() / (experiment->isLibrary() ? libraryDoubt : tiledDoubt)));
    if (!experiment->isLibrary()) addPipeMisfits(*experiment, predicted, misfits);
  }
  for (std::size_t index = 1; index < evidence.size(); ++index) {
    if (!evidence[index]->row.isSameProblem(evidence[index - 1]->row)) continue;
    misfits.push_back(softened((errors[index] - errors[index - 1]) / contrastDoubt));
  }
  return misfits;
}

/// Each unknown says how many times its doubt a parameter lies from its prior.
Parameters scaled(Parameters parameters, const Vector& unknowns) {
  for (std::size_t index = 0; const Prior& prior : priors) {
    if (prior.fitted) parameters.*prior.member *= std::pow(prior.doubt, unknowns[index++]);
  }
  return parameters;
}

schedule::Schedule scheduleFor(Case input) {
  if (!input.tiling) {
    input = test::asLibrary(input);
    input.tiling = whole(search(input).ranked.front().tiling);
  }
  return schedule::scheduleOf(planOf(resolve(input), input.features)).value();
}

}  // namespace

std::optional<double> PipeEvidence::ratio(const Experiment& experiment,
                                          const MeasuredTimes& predicted) const {
  const std::optional<double> measured = experiment.row.times.*time;
  const bool countsWaiting = unit == CoreUnit::fixpipe && experiment.schedule.plan.unitFlag;
  if (!measured || countsWaiting) return std::nullopt;
  return (predicted.*time).value() / *measured;
}

std::vector<Experiment> experiments() {
  std::vector<Experiment> all;
  for (const test::Measurement& row : test::measurements()) {
    if (row.input.tiling || row.grade != 'C') all.push_back({row, scheduleFor(row.input)});
  }
  return all;
}

MeasuredTimes predict(const Experiment& experiment, const Parameters& parameters) {
  const timing::Timing timing =
      timing::simulate(experiment.schedule, experiment.row.input.cache, parameters).value();
  const timing::CoreTiming mean = timing.meanCore();
  using enum CoreUnit;
  return {experiment.row.reading(timing.us, mean.us, timing.coreMaxUs),
          mean.busyUs[cube],
          mean.busyUs[mte1],
          mean.busyUs[mte2],
          mean.busyUs[fixpipe],
          mean.busyUs[scalar]};
}

Fit fit(Family family, std::span<const Experiment* const> evidence) {
  Parameters sourced{};
  Parameters doubts{};
  std::size_t unknowns = 0;
  for (const Prior& prior : priors) {
    sourced.*prior.member = family == Family::ascend950 ? prior.on950 : prior.on910b;
    doubts.*prior.member = prior.fitted ? 1 : prior.doubt;
    if (prior.fitted) ++unknowns;
  }
  const Solution solution = leastSquares(
      unknowns, [&](const Vector& at) { return misfitsOf(evidence, scaled(sourced, at)); });
  return {scaled(sourced, solution.unknowns), scaled(doubts, solution.deviations)};
}

}  // namespace cubetile::calibration
