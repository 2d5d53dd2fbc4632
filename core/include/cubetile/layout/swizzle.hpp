// Swizzles: permutations of offsets that XOR one field of bits into another, to spread an access
// over memory banks.
#pragma once

#include <limits>
#include <optional>

#include <cubetile/layout/layout.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile::algebra {

/// CuTe's `Sw<bits,base,shift>`. The two fields are `bits` wide; the lower one starts at bit `base`
/// and the upper one `abs(shift)` above it. A positive shift changes the lower field, a negative
/// one the upper. Each swizzle is its own inverse.
struct Swizzle {
  Size bits = 0;
  Size base = 0;
  Size shift = 0;

  constexpr Size operator()(Size offset) const {
    const Size lower = ((Size{1} << bits) - 1) << base;
    return offset ^ (shift >= 0 ? (offset >> shift) & lower : (offset & lower) << -shift);
  }

  /// The swizzle permutes each aligned run of this many bits' worth of offsets.
  constexpr Size changedBits() const { return base + bits + std::max(-shift, Size{0}); }
};

/// Refuses fields that overlap or that lie beyond an offset's bits.
constexpr Result<Swizzle> makeSwizzle(Size bits, Size base, Size shift) {
  constexpr Size width = std::numeric_limits<Size>::digits - 1;
  const Size distance = shift < 0 ? times(shift, -1) : shift;
  if (std::min(bits, base) < 0 || plus(plus(bits, base), distance) > width) {
    return Message("layout.swizzle-range", width);
  }
  if (distance < bits) return Message("layout.swizzle-overlap", shift, bits);
  return Swizzle{bits, base, shift};
}

/// A layout that starts at an offset and may be swizzled: `swizzle(start + L(i))`.
struct PlacedLayout {
  Layout layout;
  Size start = 0;
  std::optional<Swizzle> swizzle{};

  /// Where the layout's own offset ends up.
  constexpr Size placed(Size offset) const {
    return swizzle.value_or(Swizzle{})(plus(start, offset));
  }

  /// The inverse of `placed`.
  constexpr Size unplaced(Size offset) const { return swizzle.value_or(Swizzle{})(offset) - start; }

  /// No placed offset reaches this.
  constexpr Size bound() const {
    return paddedTo(plus(start, cosize(layout)),
                    Size{1} << swizzle.value_or(Swizzle{}).changedBits());
  }
};

}  // namespace cubetile::algebra
