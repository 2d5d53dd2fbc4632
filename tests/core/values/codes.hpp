#pragma once

#include <cmath>

#include "values/numbers.hpp"

namespace cubetile::values {

constexpr Code codesOf(Dtype dtype) { return Code{1} << bitsOf(dtype); }

/// Any NaN is the same as another, and the two zeros differ.
inline bool same(double left, double right) {
  return std::isnan(left) ? std::isnan(right)
                          : left == right && std::signbit(left) == std::signbit(right);
}

}  // namespace cubetile::values
