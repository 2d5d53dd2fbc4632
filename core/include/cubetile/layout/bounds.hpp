// The limits of the layout algebra. Passing one throws an `Error` with the code `tooLarge`, whereas
// an operation that has no answer returns its refusal as a value.
#pragma once

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::limits {

inline constexpr Size mostLeaves = 32;
inline constexpr Size deepestNesting = 32;  ///< of a layout, and of an expression
inline constexpr Size longestExpression = 4096;
inline constexpr Size longestPrintedTable = Size{1} << 20;
inline constexpr Size longestOffsetTable = Size{1} << 26;

/// Finding the coordinate of an offset is a knapsack problem once leaves overlap.
inline constexpr Size mostSearchSteps = Size{1} << 20;

}  // namespace cubetile::limits

namespace cubetile::algebra {

// Out of line, so that the code around them stays small.
[[noreturn]] void failForOverflow();
[[noreturn]] void failForLeaves();
[[noreturn]] void failForNesting();
[[noreturn]] void failForSearch();
[[noreturn]] void failForLeaf(Size extent, Size stride);

constexpr Size times(Size value, Size factor) {
  Size product = 0;
  if (__builtin_mul_overflow(value, factor, &product)) failForOverflow();
  return product;
}

constexpr Size plus(Size left, Size right) {
  Size sum = 0;
  if (__builtin_add_overflow(left, right, &sum)) failForOverflow();
  return sum;
}

/// `ceilDiv` for values up to the last 64-bit integer.
constexpr Size piecesOf(Size whole, Size piece) { return whole > 0 ? (whole - 1) / piece + 1 : 0; }

/// `roundUp` for the same values.
constexpr Size paddedTo(Size whole, Size piece) { return times(piecesOf(whole, piece), piece); }

}  // namespace cubetile::algebra
