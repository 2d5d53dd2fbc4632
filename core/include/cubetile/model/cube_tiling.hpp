// The vendor's `TCubeTiling`: the same fifty fields in the same order, widened to 64 bits.
//
// Work is cut three times. The problem is cut into blocks, one core's job each (`singleCore*`); a
// block into chunks, one L1 buffer's contents each (`step*`); a chunk into base tiles, one multiply
// instruction each (`base*`).
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/axes.hpp>

namespace cubetile {

struct CubeTiling {
  Size usedCoreNum = 0;
  Size M = 0, N = 0, Ka = 0, Kb = 0;  ///< the arrays in GM, which give the leading dimensions
  Size singleCoreM = 0, singleCoreN = 0, singleCoreK = 0;
  Size baseM = 0, baseN = 0, baseK = 0;
  Size depthA1 = 0, depthB1 = 0;  ///< room in L1, in base tiles
  Size stepM = 0, stepN = 0;
  Size isBias = 0;
  Size transLength = 0;
  Size iterateOrder = 0;  ///< 0 goes down M first, 1 along N first
  Size shareMode = 0, shareL1Size = 0, shareL0CSize = 0, shareUbSize = 0;
  Size batchM = 0, batchN = 0, singleBatchM = 0, singleBatchN = 0;
  Size stepKa = 0, stepKb = 0;
  Size depthAL1CacheUB = 0, depthBL1CacheUB = 0;
  Size dbL0A = 0, dbL0B = 0, dbL0C = 0;
  Size ALayoutInfoB = 0, ALayoutInfoS = 0, ALayoutInfoN = 0, ALayoutInfoG = 0, ALayoutInfoD = 0;
  Size BLayoutInfoB = 0, BLayoutInfoS = 0, BLayoutInfoN = 0, BLayoutInfoG = 0, BLayoutInfoD = 0;
  Size CLayoutInfoB = 0, CLayoutInfoS1 = 0, CLayoutInfoN = 0, CLayoutInfoG = 0, CLayoutInfoS2 = 0;
  Size BatchNum = 0;
  Size mxTypePara = 0;  ///< packed `MxFactors`

  constexpr Extents block() const { return {singleCoreM, singleCoreN, singleCoreK}; }
  constexpr Extents base() const { return {baseM, baseN, baseK}; }
  constexpr bool operator==(const CubeTiling&) const = default;
};

/// A field as a value, for logic that serves several: `tiling.*depthField[side]`.
using CubeField = Size CubeTiling::*;

inline constexpr PerSide<CubeField> depthField{&CubeTiling::depthA1, &CubeTiling::depthB1};
inline constexpr PerSide<CubeField> outerStepField{&CubeTiling::stepM, &CubeTiling::stepN};
inline constexpr PerSide<CubeField> kStepField{&CubeTiling::stepKa, &CubeTiling::stepKb};
inline constexpr PerSide<CubeField> l0BuffersField{&CubeTiling::dbL0A, &CubeTiling::dbL0B};
inline constexpr PerSide<CubeField> kExtentField{&CubeTiling::Ka, &CubeTiling::Kb};

constexpr CubeField blockField(Axis axis) {
  return std::array{&CubeTiling::singleCoreM, &CubeTiling::singleCoreN,
                    &CubeTiling::singleCoreK}[static_cast<std::size_t>(axis)];
}
constexpr CubeField baseField(Axis axis) {
  return std::array{&CubeTiling::baseM, &CubeTiling::baseN,
                    &CubeTiling::baseK}[static_cast<std::size_t>(axis)];
}

/// The vendor's name for a field.
std::string_view nameOf(CubeField field);

/// How many data chunks one copy of MX scales covers, along K and along M or N.
struct MxFactors {
  static constexpr Size largest = 127;

  PerSide<Size> alongK{1, 1};
  PerSide<Size> alongOuter{1, 1};

  static constexpr MxFactors unpack(Size word) {
    return {{word & largest, (word >> 8) & largest},
            {(word >> 16) & largest, (word >> 24) & largest}};
  }
  constexpr Size pack() const {
    return alongK.a | (alongK.b << 8) | (alongOuter.a << 16) | (alongOuter.b << 24);
  }
};

}  // namespace cubetile
