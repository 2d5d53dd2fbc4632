#include <cubetile/model/limits.hpp>
#include <cubetile/model/request.hpp>

#include "model/fields.hpp"
#include "model/range.hpp"

namespace cubetile {
namespace {

void requireWithinLimits(const Chip& chip) {
  constexpr std::string_view parent = "request.chip.";
  const auto requireBuffer = [&](std::string_view name, Size bytes, Size leastBytes) {
    requireRange(name, bytes, leastBytes, limits::largestField, parent);
  };
  requireRange("cores", chip.cores, 1, limits::mostCores, parent);
  requireRange("clockMHz", chip.clockMHz, 1, limits::largestField, parent);
  requireBuffer("l1", chip.buffers.l1Bytes, 1);
  requireBuffer("l0a", chip.buffers.l0aBytes, 1);
  requireBuffer("l0b", chip.buffers.l0bBytes, 1);
  requireBuffer("l0c", chip.buffers.l0cBytes, 1);
  requireBuffer("ub", chip.buffers.ubBytes, 0);
  requireBuffer("bt", chip.buffers.biasTableBytes, 0);
}

// Negative values pass: the vendor's tilers give them meanings, or refuse them, themselves.
void requireWithinLimits(const Options& options) {
  constexpr std::string_view parent = "request.options.";
  const auto requireField = [&]<class Field>(std::string_view name, const Field& field) {
    if constexpr (std::same_as<Field, Size> || std::same_as<Field, Options::OptionalSize>) {
      requireRange(name, Options::OptionalSize(field).value_or(0), -limits::largestField - 1,
                   limits::largestField, parent);
    }
  };
  forEachField(requireField, options);
  if (options.cores > limits::mostCores) {
    requireRange("cores", *options.cores, 1, limits::mostCores, parent);
  }
}

}  // namespace

void requireWithinLimits(const Request& request) {
  requireRange("request.m", request.m, 1, limits::largestField);
  requireRange("request.n", request.n, 1, limits::largestField);
  requireRange("request.k", request.k, 1, limits::largestField);
  requireWithinLimits(request.chip);
  requireWithinLimits(request.options);
}

}  // namespace cubetile
