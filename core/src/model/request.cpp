#include <string>

#include <cubetile/model/error.hpp>
#include <cubetile/model/limits.hpp>
#include <cubetile/model/request.hpp>

#include "model/fields.hpp"

namespace cubetile {
namespace {

[[noreturn, gnu::cold]] void refuse(std::string_view parent, std::string_view name, Size value,
                                    Size least, Size most) {
  throw Error(ErrorCode::badInput, Message("input.range", least, most, value),
              {std::string(parent).append(name)});
}

[[gnu::always_inline]] inline void requireRange(std::string_view parent, std::string_view name,
                                                Size value, Size least, Size most) {
  if (value < least || value > most) refuse(parent, name, value, least, most);
}

void requireWithinLimits(const Chip& chip) {
  constexpr std::string_view parent = "request.chip.";
  const auto requireBuffer = [&](std::string_view name, Size bytes, Size leastBytes) {
    requireRange(parent, name, bytes, leastBytes, limits::largestField);
  };
  requireRange(parent, "cores", chip.cores, 1, limits::mostCores);
  requireRange(parent, "clockMHz", chip.clockMHz, 1, limits::largestField);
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
      requireRange(parent, name, Options::OptionalSize(field).value_or(0),
                   -limits::largestField - 1, limits::largestField);
    }
  };
  forEachField(requireField, options);
  if (options.cores > limits::mostCores) {
    requireRange(parent, "cores", *options.cores, 1, limits::mostCores);
  }
}

}  // namespace

void requireWithinLimits(const Request& request) {
  requireRange("request.", "m", request.m, 1, limits::largestField);
  requireRange("request.", "n", request.n, 1, limits::largestField);
  requireRange("request.", "k", request.k, 1, limits::largestField);
  requireWithinLimits(request.chip);
  requireWithinLimits(request.options);
}

}  // namespace cubetile
