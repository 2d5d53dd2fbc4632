#include <algorithm>
#include <cmath>
#include <utility>

#include <cubetile/model/limits.hpp>
#include <cubetile/verbs/tile.hpp>

#include "model/nearest_name.hpp"
#include "model/range.hpp"
#include "search/shortlist.hpp"
#include "verbs/sweeping.hpp"

namespace cubetile {
namespace {

using timing::real;

/// The share of its throughput that a larger problem must lose for the step to count as a cliff.
constexpr double cliffShare = 0.1;

std::vector<NamedShape> layersOf(const SweepSettings& settings, Size tokens) {
  requireRange("tensorParallel", settings.tensorParallel, 1, limits::largestField);
  std::vector<std::string_view> names;
  for (const LanguageModel& model : knownModels()) {
    names.push_back(model.name);
    if (!sameName(model.name, settings.model)) continue;
    std::vector<NamedShape> shapes;
    shapes.reserve(model.layers.size());
    for (const ModelLayer& layer : model.layers) {
      shapes.push_back({std::string(layer.name), shardOf(layer, tokens, settings.tensorParallel)});
    }
    return shapes;
  }
  throw Error(ErrorCode::badInput,
              Message("input.unknown-name", settings.model, nearestName(settings.model, names)),
              {"model"});
}

SweepTime timeOf(const Extents& shape, double us) {
  return {us, 2 * real(shape.m) * real(shape.n) * real(shape.k) / us / 1e6, {}};
}

bool growsAlongOneAxis(const Extents& from, const Extents& to) {
  const auto count = [&](auto compare) {
    return std::ranges::count_if(allAxes, [&](Axis axis) { return compare(to[axis], from[axis]); });
  };
  return count(std::greater{}) == 1 && count(std::less{}) == 0;
}

void markCliff(const std::optional<SweepTime>& before, std::optional<SweepTime>& time,
               Size& cliffs) {
  if (!before || !time) return;
  const double lost = 1 - time->teraOps / before->teraOps;
  if (lost < cliffShare) return;
  time->cliff = lost;
  ++cliffs;
}

/// Says why the vendor's answer cannot be used as it is.
void addVendorFault(const Request& request, SweepRow& row) {
  if (const Result<VendorAnswer> answer = vendorAnswer(request); !answer) {
    row.status = SweepStatus::vendorRefused;
    row.problem = answer.refusal();
    return;
  }
  const TileResult answer = tile(request);
  row.status = SweepStatus::vendorInvalid;
  for (const Finding& finding : answer.findings) {
    if (finding.severity != Severity::error) continue;
    if (!row.problem) row.problem = finding.message;
    row.rules.push_back(finding.rule);
  }
  if (!row.problem) row.problem = answer.notes.at(answer.tiling ? 0 : 1);
}

void addBest(const searching::Brief& brief, SweepRow& row) {
  try {
    const SearchResult result = searching::shortlist(brief, 1);
    const RankedTiling& best = result.ranked.front();
    row.best = timeOf(row.shape, best.us);
    row.speedup = best.speedup;
    row.tiling = best.tiling;
  } catch (const Error& refusal) {
    row.status = SweepStatus::noTiling;
    row.problem = refusal.message();
  }
}

}  // namespace

SweepShapes::SweepShapes(const Request& request, const SweepSettings& settings,
                         std::vector<NamedShape> listed)
    : bases_(std::move(listed)),
      values_{ValueList(settings.mValues, "mValues"), ValueList(settings.nValues, "nValues"),
              ValueList(settings.kValues, "kValues")} {
  for (const Extents& shape : settings.shapes) {
    for (const Axis axis : allAxes) requireRange("shapes", shape[axis], 1, limits::largestField);
    bases_.push_back({{}, shape});
  }
  if (!settings.model.empty()) {
    if (!bases_.empty())
      throw Error(ErrorCode::badInput, Message("sweep.model-and-shapes"), {"model"});
    bases_ = layersOf(settings, request.m);
  }
  if (bases_.empty()) bases_.push_back({{}, request.shape()});
  size_ = std::ssize(bases_);
  for (const ValueList& values : values_)
    size_ = saturatingProduct(size_, std::max<Size>(values.size(), 1));
}

NamedShape SweepShapes::operator[](Size index) const {
  Extents varied;
  for (const Axis axis : allAxes) {
    const ValueList& values = values_[static_cast<std::size_t>(axis)];
    if (values.size() == 0) continue;
    varied[axis] = values[index % values.size()];
    index /= values.size();
  }
  NamedShape named = bases_[static_cast<std::size_t>(index)];
  for (const Axis axis : allAxes) {
    if (varied[axis] > 0) named.shape[axis] = varied[axis];
  }
  return named;
}

void requireFewEnoughToKeep(const SweepShapes& shapes) {
  if (shapes.size() <= limits::mostSweepRows) return;
  throw Error(ErrorCode::tooLarge, Message("sweep.too-many", shapes.size(), limits::mostSweepRows));
}

SweepRow sweepRow(Case input, const NamedShape& shape, bool vendorOnly) {
  input.request.m = shape.shape.m;
  input.request.n = shape.shape.n;
  input.request.k = shape.shape.k;
  const searching::Brief brief(input);

  SweepRow row;
  row.layer = shape.name;
  row.shape = shape.shape;
  if (!brief.vendor || brief.vendor->repaired) addVendorFault(brief.asked, row);
  if (const auto vendor = searching::Pool(brief).playedVendor())
    row.vendor = timeOf(row.shape, vendor->us);
  if (!vendorOnly) addBest(brief, row);
  return row;
}

void SweepTally::add(SweepRow& row) {
  ++summary_.shapes;
  if (row.status != SweepStatus::ok) ++summary_.invalid;
  if (previous_ && previous_->layer == row.layer &&
      growsAlongOneAxis(previous_->shape, row.shape)) {
    markCliff(previous_->vendor, row.vendor, summary_.vendorCliffs);
    markCliff(previous_->best, row.best, summary_.bestCliffs);
  }
  previous_ = row;
  if (!row.speedup) return;
  logSpeedups_ += std::log(*row.speedup);
  ++speedups_;
  if (summary_.greatestAt && *row.speedup <= summary_.greatestSpeedup) return;
  summary_.greatestSpeedup = *row.speedup;
  summary_.greatestAt = row.shape;
}

SweepSummary SweepTally::summary() const {
  constexpr double digits = 1e6;  // fewer than those on which C libraries disagree
  SweepSummary summary = summary_;
  if (speedups_ > 0)
    summary.meanSpeedup = std::round(std::exp(logSpeedups_ / real(speedups_)) * digits) / digits;
  return summary;
}

SweepResult sweep(const Case& input, const SweepSettings& settings) {
  requireWithinLimits(input.request);
  const SweepShapes shapes(input.request, settings);
  requireFewEnoughToKeep(shapes);
  SweepResult result;
  SweepTally tally;
  for (Size index = 0; index < shapes.size(); ++index) {
    tally.add(result.rows.emplace_back(sweepRow(input, shapes[index], settings.vendorOnly)));
    if (settings.progress) settings.progress(real(index + 1) / real(shapes.size()));
  }
  result.summary = tally.summary();
  return result;
}

}  // namespace cubetile
