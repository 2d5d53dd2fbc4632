#include "tilers/host/smoothing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace cubetile::host {
namespace {

// Divisors up to the first can be tiles; those up to the second, chunks.
constexpr Size smallDivisors = 64;
constexpr Size usefulDivisors = 128;

constexpr Size divisorsUpTo(Size value, Size most) {
  Size count = 0;
  for (Size divisor = 1; divisor <= most; ++divisor) count += value % divisor == 0 ? 1 : 0;
  return count;
}

constexpr auto divisorCounts = [] {
  std::array<std::uint8_t, smallDivisors + 1> counts{};
  for (Size value = 1; value <= smallDivisors; ++value) {
    counts[static_cast<std::size_t>(value)] = static_cast<std::uint8_t>(divisorsUpTo(value, value));
  }
  return counts;
}();

/// A short extent needs a small divisor that can be divided again. A long one needs a small divisor
/// that can be divided in many ways, or else a middling divisor as well.
constexpr bool isRich(Size units) {
  if (units <= 8) return true;
  bool hasComposite = false;
  for (Size divisor = 4; divisor <= smallDivisors; ++divisor) {
    if (units % divisor != 0) continue;
    const int ways = divisorCounts[static_cast<std::size_t>(divisor)];
    hasComposite = hasComposite || ways > 2;
    if (ways > 4 || (hasComposite && units <= usefulDivisors)) return true;
  }
  for (Size divisor = smallDivisors + 1; hasComposite && divisor <= usefulDivisors; ++divisor) {
    if (units % divisor == 0) return true;
  }
  return false;
}

constexpr auto richness = [] {
  std::array<bool, 512> rich{};
  for (std::size_t units = 0; units < rich.size(); ++units)
    rich[units] = isRich(static_cast<Size>(units));
  return rich;
}();

}  // namespace

Size smoothingTarget(Size units) {
  constexpr Size firstSmoothed = 16;
  constexpr Size farthest = 2048;
  if (units < firstSmoothed) return units;
  // Quirk: 16 itself falls between the vendor's ranges.
  if (units == firstSmoothed) return farthest;
  return std::min(static_cast<Size>(std::bit_ceil(static_cast<std::uint64_t>(units))), farthest);
}

Size smoothed(Size units, Size target) {
  const auto rich = [](Size value) {
    return value < std::ssize(richness) ? richness[static_cast<std::size_t>(value)] : isRich(value);
  };
  while (units != target && !rich(units)) units += units < target ? 1 : -1;
  return units;
}

bool isAwkwardToSplit(Size units) {
  return (units > smallDivisors && divisorsUpTo(units, smallDivisors) <= 2) ||
         (units > usefulDivisors && divisorsUpTo(units, usefulDivisors) <= 4);
}

}  // namespace cubetile::host
