#pragma once

#include <algorithm>

#include <cubetile/model/arithmetic.hpp>

namespace cubetile {

/// The largest divisor of a positive `value` that is at most `most`; 0 if `most` is below 1. It
/// takes at most sqrt(value) steps.
constexpr Size largestDivisor(Size value, Size most) {
  if (most >= value) return value;
  if (most < 1) return 0;
  // Above the square root there are fewer cofactors to try than divisors.
  Size cofactor = ceilDiv(value, most);
  for (; cofactor * cofactor <= value; ++cofactor) {
    if (value % cofactor == 0) return value / cofactor;
  }
  most = std::min(most, cofactor - 1);
  while (value % most != 0) --most;
  return most;
}

/// How both of the vendor's Matmul tilers make the longer of two chunks a multiple of the shorter,
/// when they cut a length of `whole`.
constexpr Size nestedLength(Size longer, Size shorter, Size whole) {
  if (longer % shorter == 0) return longer;
  return shorter * (whole % shorter == 0 ? largestDivisor(whole / shorter, longer / shorter) : 1);
}

}  // namespace cubetile
