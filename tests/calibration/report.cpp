#include "report.hpp"

#include <cmath>

#include <fmt/format.h>

#include "model/fields.hpp"

namespace cubetile::calibration {
namespace {

using test::Prediction;

std::string definition(std::string_view name, std::string_view suffix,
                       const timing::Parameters& parameters) {
  std::string text = fmt::format("\ninline constexpr Parameters {}{}{{\n", name, suffix);
  forEachField([&](std::string_view field,
                   double value) { text += fmt::format("    .{} = {:.4g},\n", field, value); },
               parameters);
  return text + "};\n";
}

std::string definition(std::string_view name, std::span<const Prediction> predictions) {
  const test::Score score = scoreOf(predictions);
  return fmt::format("inline constexpr FitError {}{{{}, {:.3f}, {:.3f}}};\n", name,
                     predictions.size(), score.median, score.ninetieth);
}

std::string spread(std::string_view title, std::size_t rows, double median, double ninetieth) {
  return fmt::format("{:<30}{:>4} rows, median {:4.1f}%, 90th percentile {:4.1f}%", title, rows,
                     100 * median, 100 * ninetieth);
}

// The plot has two panels over one logarithmic axis of measured time.
constexpr double left = 70;
constexpr double width = 560;
constexpr int decades = 6;  // from 3 us
constexpr double leastUs = 3;
constexpr double timesTop = 20;
constexpr double timesHeight = 340;
constexpr double errorsTop = 390;
constexpr double errorsHeight = 200;
constexpr double widestError = 0.6;

double alongAxis(double us) { return std::log10(us / leastUs) / decades; }
double xOf(double us) { return left + width * alongAxis(us); }
double yOfTime(double us) { return timesTop + timesHeight * (1 - alongAxis(us)); }
double yOfError(double error) {
  return errorsTop + errorsHeight * (1 - std::clamp(error / widestError, -1.0, 1.0)) / 2;
}

std::string line(double x1, double y1, double x2, double y2, std::string_view colour = "#e3e3e3") {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2,
                     colour);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y + 4, anchor,
                     text);
}

std::string axes() {
  constexpr double right = left + width;
  constexpr double bottom = errorsTop + errorsHeight;
  std::string svg;
  for (double us = 10;
       const std::string_view name : {"10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"}) {
    svg += line(xOf(us), timesTop, xOf(us), timesTop + timesHeight) +
           line(xOf(us), errorsTop, xOf(us), bottom) + line(left, yOfTime(us), right, yOfTime(us)) +
           label(xOf(us), bottom + 14, "middle", name) + label(left - 6, yOfTime(us), "end", name);
    us *= 10;
  }
  for (const int percent : {-40, -20, 0, 20, 40}) {
    const double y = yOfError(percent / 100.0);
    svg += line(left, y, right, y, percent == 0 ? "#777" : "#e3e3e3") +
           label(left - 6, y, "end", percent == 0 ? "0" : fmt::format("{:+}%", percent));
  }
  return svg + line(left, timesTop + timesHeight, right, timesTop, "#777") +
         label(left - 6, timesTop, "end", "predicted") +
         label(left - 6, errorsTop - 4, "end", "error") +
         label(left + width / 2, bottom + 34, "middle", "measured");
}

std::string dots(std::span<const Prediction> predictions, std::string_view colour, double radius,
                 int legendRow, std::string_view legend) {
  const auto dot = [&](double x, double y) {
    return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}'/>", x, y, radius);
  };
  const double legendY = timesTop + 14 + 18 * legendRow;
  std::string svg =
      fmt::format("<g fill='{}' fill-opacity='.8'>{}\n", colour, dot(left + 14, legendY));
  for (const Prediction& point : predictions) {
    const double x = xOf(point.row->times.us);
    svg += dot(x, yOfTime(point.us)) + dot(x, yOfError(point.error())) + "\n";
  }
  return svg + "</g>\n" + label(left + 24, legendY, "start", legend);
}

}  // namespace

std::string fittedHeader(std::span<const FamilyFit> fits, std::span<const Prediction> heldOut,
                         std::span<const Prediction> withVectorCores) {
  std::string text = R"(// Written by the `calibrate` target; do not edit.
// A range is the factor by which a value may be off.
#pragma once

#include "timing/parameters.hpp"

namespace cubetile::timing::fitted {
)";
  for (const FamilyFit& each : fits) {
    std::string suffix(nameOf(each.family));
    std::ranges::transform(suffix, suffix.begin(), lowerCase);
    text +=
        definition("values", suffix, each.fit.values) + definition("range", suffix, each.fit.range);
  }
  return text + "\n" + definition("error", heldOut) +
         definition("errorWithVectorCores", withVectorCores) +
         "\n}  // namespace cubetile::timing::fitted\n";
}

std::string plot(std::span<const FamilyFit> fits, std::span<const Prediction> library) {
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 650 640' width='650' "
      "font-family='sans-serif' font-size='12'>\n"
      "<title>Predicted against measured time</title>\n"
      "<rect width='650' height='640' fill='#fff'/>\n" +
      axes() + dots(library, "#9a9a9a", 2, 2, "vendor library, against the search's best tiling");
  for (int row = 0; const FamilyFit& each : fits) {
    svg +=
        dots(each.heldOut, row == 0 ? "#0b62c4" : "#d9600b", 3.5, row,
             fmt::format("{}, known tiling, its series left out of the fit", nameOf(each.family)));
    ++row;
  }
  return svg + "</svg>\n";
}

std::string scoreLine(std::string_view title, std::span<const Prediction> predictions) {
  const test::Score score = scoreOf(predictions);
  const std::string text = spread(title, predictions.size(), score.median, score.ninetieth);
  if (score.pairs == 0) return text + "\n";
  return fmt::format("{}, {} of {} pairs in order\n", text, score.orderedPairs, score.pairs);
}

std::string pipeLines(const PipeErrors& errors) {
  std::string text;
  for (const CoreUnit unit : allOf<CoreUnit>) {
    text += spread(fmt::format("  busy time of {}", nameOf(unit)), errors[unit].size(),
                   test::percentile(errors[unit], 50), test::percentile(errors[unit], 90)) +
            "\n";
  }
  return text;
}

std::string errorLine(const Experiment& experiment, const timing::Parameters& parameters) {
  const test::Measurement& row = experiment.row;
  const test::MeasuredTimes predicted = predict(experiment, parameters);
  std::string text = fmt::format("{:<44} {} {:>10.1f}", row.id, row.grade, row.times.us);
  forEachField(
      [&](std::string_view name, std::optional<double> measured, std::optional<double> modelled) {
        if (measured) text += fmt::format("  {} {:+.1f}%", name, 100 * (*modelled / *measured - 1));
      },
      row.times, predicted);
  return text + "\n";
}

}  // namespace cubetile::calibration
