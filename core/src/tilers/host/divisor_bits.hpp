// The small divisors of a number, as the bits of a word. The tiler asks for them at every turn,
// nearly always of a number that a table can hold.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <cubetile/model/divisors.hpp>

namespace cubetile::host {

inline constexpr Size wordBits = 64;

/// Bit d - 1 of an entry is set if d divides its index.
inline constexpr auto divisorTable = [] {
  std::array<std::uint64_t, 2049> table{};
  for (std::size_t divisor = 1; divisor <= wordBits; ++divisor) {
    for (std::size_t value = 0; value < table.size(); value += divisor) {
      table[value] |= std::uint64_t{1} << (divisor - 1);
    }
  }
  return table;
}();

/// A word whose lowest `count` bits are set.
constexpr std::uint64_t lowBits(Size count) {
  if (count <= 0) return 0;
  return count >= wordBits ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// Bit i says whether `first` + i divides `value`, for the 64 numbers from `first` but none past
/// `last`. Needs a value that fits 32 bits.
constexpr std::uint64_t divisorBits(Size value, Size first, Size last) {
  const Size count = std::min(last - first + 1, wordBits);
  if (first == 1 && value < std::ssize(divisorTable)) {
    return divisorTable[static_cast<std::size_t>(value)] & lowBits(count);
  }
  std::uint64_t bits = 0;
  for (Size bit = 0; bit < count; ++bit) {
    const bool divides =
        static_cast<std::uint32_t>(value) % static_cast<std::uint32_t>(first + bit) == 0;
    bits |= std::uint64_t{divides} << bit;
  }
  return bits;
}

/// The largest divisor of `value` up to `aim`, and the next larger one; or, if that is past `last`,
/// the next smaller. Each is 0 if there is none.
constexpr std::array<Size, 2> divisorsAround(Size value, Size aim, Size last) {
  if (std::max(aim, last) <= wordBits && value < std::ssize(divisorTable)) [[likely]] {
    const auto highest = [](std::uint64_t bits) { return static_cast<Size>(std::bit_width(bits)); };
    const std::uint64_t all = divisorTable[static_cast<std::size_t>(value)];
    const std::uint64_t lower = all & lowBits(aim);
    const std::uint64_t upper = (all ^ lower) & lowBits(last);
    return {highest(lower),
            upper != 0 ? std::countr_zero(upper) + 1 : highest(lower ^ std::bit_floor(lower))};
  }
  const Size below = largestDivisor(value, aim);
  for (Size above = std::max<Size>(aim, 0) + 1; above <= std::min(last, value); ++above) {
    if (value % above == 0) return {below, above};
  }
  return {below, largestDivisor(value, below - 1)};
}

}  // namespace cubetile::host
