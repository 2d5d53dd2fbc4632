// The number formats, one value at a time. A *code* is an element's bits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include <cubetile/model/request.hpp>

namespace cubetile::values {

static_assert(std::endian::native == std::endian::little, "arrays are read as they are stored");

using Code = std::uint32_t;

double decode(Dtype dtype, Code code);

/// The nearest code, ties to even, but for hifp8 away from zero. Beyond the largest value a format
/// gives infinity, or lacking that NaN, or lacking that its largest; integers saturate.
Code encode(Dtype dtype, double value);

inline double roundedTo(Dtype dtype, double value) { return decode(dtype, encode(dtype, value)); }

/// The largest finite value.
double largestOf(Dtype dtype);

/// The most that rounding changes a value of this size; 0 for an integer type.
double roundingError(Dtype dtype, double magnitude);

/// The value of every code of a type of up to 16 bits.
std::vector<float> valuesOfCodes(Dtype dtype);

/// How many bits of its mantissa an input of this type loses on its way into the cube.
constexpr int droppedBitsOf(const Request& request, Dtype dtype) {
  if (!request.options.hf32 || dtype != Dtype::fp32) return 0;
  return request.chip.family == Family::ascend950 ? 13 : 12;
}

/// An fp32 input as the cube sees it in HF32 mode: with a shorter mantissa, ties to even.
inline float roundedToHf32(float value, int dropped) {
  const auto bits = std::bit_cast<Code>(value);
  const Code rounded = (bits + (Code{1} << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
  const bool isNan = (bits & 0x7FFF'FFFF) > 0x7F80'0000;
  return std::bit_cast<float>(isNan ? bits : rounded << dropped);
}

/// What the cube adds products in.
constexpr Dtype accumulatorOf(Dtype input) { return isInteger(input) ? Dtype::int32 : Dtype::fp32; }

template <class T>
T loadAs(const std::byte* array, Size index) {
  T value;
  std::memcpy(static_cast<void*>(&value), array + index * Size{sizeof value}, sizeof value);
  return value;
}

template <class T>
void storeAs(std::byte* array, Size index, T value) {
  std::memcpy(array + index * Size{sizeof value}, &value, sizeof value);
}

/// Of two 4-bit elements the first is in the low half of their byte.
inline Code loadCode(const std::byte* array, Size bits, Size index) {
  switch (bits) {
    case 4: return std::to_integer<Code>(array[index / 2]) >> (index % 2 * 4) & 0xF;
    case 8: return loadAs<std::uint8_t>(array, index);
    case 16: return loadAs<std::uint16_t>(array, index);
    default: return loadAs<Code>(array, index);
  }
}

inline void storeCode(std::byte* array, Size bits, Size index, Code code) {
  switch (bits) {
    case 4:
      array[index / 2] &= static_cast<std::byte>(0xF0 >> (index % 2 * 4));
      array[index / 2] |= static_cast<std::byte>((code & 0xF) << (index % 2 * 4));
      return;
    case 8: return storeAs(array, index, static_cast<std::uint8_t>(code));
    case 16: return storeAs(array, index, static_cast<std::uint16_t>(code));
    default: return storeAs(array, index, code);
  }
}

inline double loadValue(const std::byte* array, Dtype dtype, Size index) {
  return decode(dtype, loadCode(array, bitsOf(dtype), index));
}

inline void storeValue(std::byte* array, Dtype dtype, Size index, double value) {
  storeCode(array, bitsOf(dtype), index, encode(dtype, value));
}

/// 2:4 sparse B keeps two of every four values along K, and four bits that say where they were.
inline constexpr Size sparseGroup = 4;
inline constexpr Size sparseKept = 2;

/// Where in its group kept value 0 or 1 belongs. Index 3 has no meaning, and wraps round.
constexpr Size sparsePosition(Code indices, Size kept) {
  return ((indices >> (2 * kept) & 3) + kept) % sparseGroup;
}

}  // namespace cubetile::values
