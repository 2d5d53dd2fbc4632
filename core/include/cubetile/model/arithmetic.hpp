// Whole-number arithmetic on sizes. Every extent, count and byte size in cubetile is a `Size`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>

namespace cubetile {

using Size = std::int64_t;

inline constexpr Size kibibyte = 1024;
inline constexpr Size mebibyte = 1024 * kibibyte;
inline constexpr Size gibibyte = 1024 * mebibyte;

/// The smallest q with q * divisor >= value. Needs value >= 0 and divisor > 0.
constexpr Size ceilDiv(Size value, Size divisor) { return (value + divisor - 1) / divisor; }

constexpr Size roundUp(Size value, Size multiple) { return ceilDiv(value, multiple) * multiple; }

constexpr Size roundDown(Size value, Size multiple) { return value / multiple * multiple; }

/// Where products stop growing: far above any capacity, and low enough to add a thousand of them.
/// It is also the last power of two that JavaScript counts to exactly.
inline constexpr Size saturatedSize = Size{1} << 53;

/// The product of non-negative factors, or `saturatedSize` if that is less. Three 32-bit tiling
/// fields are enough to overflow 64 bits.
constexpr Size saturatingProduct(std::convertible_to<Size> auto... factors) {
  Size product = 1;
  const auto multiplyBy = [&](Size factor) {
    if (__builtin_mul_overflow(product, factor, &product)) product = saturatedSize;
  };
  (multiplyBy(factors), ...);
  return std::min(product, saturatedSize);
}

}  // namespace cubetile
