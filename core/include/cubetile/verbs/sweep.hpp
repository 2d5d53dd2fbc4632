// The vendor's tiling against the search's best over many shapes. Times are modelled.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
/// That the verb returns at once. The CLI streams its rows, and has no such limit.
inline constexpr Size mostSweepRows = 100'000;
}  // namespace limits

/// The shapes are those of `model`, or `shapes`, or else the request's. Each extent that has values
/// here takes them all in turn, M fastest.
struct SweepSettings {
  /// Numbers and ranges, separated by commas: "1..64", "64..8192:64" in steps, "1..8192*2"
  /// doubling.
  std::string mValues{};
  std::string nValues{};
  std::string kValues{};
  std::vector<Extents> shapes{};
  std::string model{};  ///< one of `knownModels()`
  Size tensorParallel = 1;
  bool vendorOnly = false;  ///< skips the search, which takes most of the time
  Progress progress{};
};

enum class SweepStatus : std::uint8_t {
  ok,
  vendorInvalid,  ///< the vendor's answer breaks a rule; its time is that of its repair
  vendorRefused,
  noTiling,  ///< not even the search finds one
};
constexpr auto namesOf(SweepStatus /*tag*/) {
  return nameList("ok", "vendor-invalid", "vendor-refused", "no-tiling");
}

struct SweepTime {
  double us = 0;
  double teraOps = 0;
  /// At a cliff, the share of the previous shape's throughput that is lost although the problem
  /// has grown.
  std::optional<double> cliff;
};

struct SweepRow {
  std::string layer;  ///< empty if the shape has no name
  Extents shape;
  SweepStatus status = SweepStatus::ok;
  std::vector<std::string_view> rules;  ///< that the vendor's answer breaks
  std::optional<Message> problem;       ///< unless the status is ok
  std::optional<SweepTime> vendor;
  std::optional<SweepTime> best;
  std::optional<double> speedup;
  std::optional<Tiling> tiling;  ///< the best
};

struct SweepSummary {
  Size shapes = 0;
  Size invalid = 0;  ///< whose status is not ok
  Size vendorCliffs = 0;
  Size bestCliffs = 0;
  double meanSpeedup = 1;  ///< geometric
  double greatestSpeedup = 1;
  std::optional<Extents> greatestAt;
};

struct SweepResult {
  std::vector<SweepRow> rows;
  SweepSummary summary;
};

/// The case gives everything but the shape, as it does to `search`.
SweepResult sweep(const Case& input, const SweepSettings& settings);

}  // namespace cubetile
