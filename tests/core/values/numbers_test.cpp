// Every code of every format of up to 16 bits.
#include "values/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <gtest/gtest.h>

#include "codes.hpp"

namespace cubetile::values {
namespace {

using enum Dtype;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::array floatFormats{fp16, bf16, fp8e4m3, fp8e5m2, hifp8, fp4e2m1, fp4e1m2};

/// A float of so many exponent and mantissa bits, from its fields.
double fromFields(Code code, int exponentBits, int mantissaBits, bool ieee) {
  const int bias = std::max((1 << (exponentBits - 1)) - 1, 1);
  const Code mantissa = code % (1U << mantissaBits);
  const int exponent = static_cast<int>(code >> mantissaBits) % (1 << exponentBits);
  double value = exponent == 0
                     ? std::ldexp(mantissa, 1 - bias - mantissaBits)
                     : std::ldexp(mantissa + (1U << mantissaBits), exponent - bias - mantissaBits);
  if (ieee && exponent == (1 << exponentBits) - 1) value = mantissa == 0 ? infinity : notANumber;
  return code >> (exponentBits + mantissaBits) == 0 ? value : -value;
}

double fromHifp8Fields(Code code) {
  if (code == 0x80) return notANumber;
  if (code > 0x80) return -fromHifp8Fields(code - 0x80);
  if (code == 0x6F) return infinity;
  const auto tapered = [&](int exponentBits, int mantissaBits) {
    const int half = 1 << (exponentBits - 1);
    const int field = static_cast<int>(code >> mantissaBits) % (2 * half);
    return std::ldexp(1 + std::ldexp(code % (1U << mantissaBits), -mantissaBits),
                      field < half ? half + field : -field);
  };
  if (code >> 5 == 0b11) return tapered(4, 1);
  if (code >> 5 == 0b10) return tapered(3, 2);
  if (code >> 5 == 0b01) return tapered(2, 3);
  if (code >> 4 == 0b001) return tapered(1, 3);
  if (code >> 3 == 0b0001) return 1 + code % 8 / 8.0;
  return code == 0 ? 0 : std::ldexp(1, static_cast<int>(code) - 23);
}

double definedValue(Dtype dtype, Code code) {
  switch (dtype) {
    case fp16: return fromFields(code, 5, 10, true);
    case bf16: return fromFields(code, 8, 7, true);
    case fp8e5m2: return fromFields(code, 5, 2, true);
    case fp8e4m3: return code % 0x80 == 0x7F ? notANumber : fromFields(code, 4, 3, false);
    case fp4e2m1: return fromFields(code, 2, 1, false);
    case fp4e1m2: return (code < 8 ? 0.25 : -0.25) * (code % 8);
    case hifp8: return fromHifp8Fields(code);
    case fp8e8m0: return code == 0xFF ? notANumber : std::ldexp(1, static_cast<int>(code) - 127);
    case uint8: return code;
    default: return code < codesOf(dtype) / 2 ? code : static_cast<double>(code) - codesOf(dtype);
  }
}

TEST(Numbers, EveryCodeHasItsDefinedValueAndComesBack) {
  for (const Dtype dtype : allOf<Dtype>) {
    for (Code code = 0; bitsOf(dtype) <= 16 && code < codesOf(dtype); ++code) {
      const double value = decode(dtype, code);
      ASSERT_TRUE(same(value, definedValue(dtype, code))) << nameOf(dtype) << " " << code;
      ASSERT_TRUE(same(roundedTo(dtype, value), value)) << nameOf(dtype) << " " << code;
    }
  }
}

TEST(Numbers, PublishedValues) {
  EXPECT_EQ(largestOf(fp16), 65504);
  EXPECT_EQ(largestOf(fp8e5m2), 57344);
  EXPECT_EQ(largestOf(fp8e4m3), 448);
  EXPECT_EQ(largestOf(fp4e2m1), 6);
  EXPECT_EQ(largestOf(fp4e1m2), 1.75);
  EXPECT_EQ(largestOf(hifp8), 32768);
  EXPECT_EQ(decode(hifp8, 0x08), 1);
  EXPECT_EQ(decode(hifp8, 0x18), 0.5);
  EXPECT_EQ(decode(hifp8, 0x2E), 14);
  EXPECT_EQ(decode(hifp8, 0x01), 0x1p-22);
}

/// The finite values from 0 up, with their codes.
std::vector<std::pair<double, Code>> ladderOf(Dtype dtype) {
  std::vector<std::pair<double, Code>> ladder;
  for (Code code = 0; code < codesOf(dtype) / 2; ++code) {
    if (std::isfinite(decode(dtype, code))) ladder.emplace_back(decode(dtype, code), code);
  }
  std::ranges::sort(ladder);
  return ladder;
}

TEST(Numbers, RoundingTurnsHalfWayBetweenAllNeighbours) {
  for (const Dtype dtype : floatFormats) {
    const auto ladder = ladderOf(dtype);
    for (std::size_t step = 1; step < ladder.size(); ++step) {
      const auto [low, lowCode] = ladder[step - 1];
      const auto [high, highCode] = ladder[step];
      const double middle = (low + high) / 2;
      ASSERT_EQ(encode(dtype, std::nextafter(middle, low)), lowCode);
      ASSERT_EQ(encode(dtype, std::nextafter(middle, high)), highCode);
      ASSERT_EQ(encode(dtype, middle), dtype == hifp8 || lowCode % 2 == 1 ? highCode : lowCode);
      ASSERT_LE(middle - low, roundingError(dtype, middle)) << nameOf(dtype) << " " << middle;
    }
  }
}

TEST(Numbers, OverflowGivesWhatTheFormatHas) {
  EXPECT_EQ(roundedTo(fp16, 65519), 65504);
  EXPECT_EQ(roundedTo(fp16, -65520), -infinity);
  EXPECT_TRUE(std::isnan(roundedTo(fp8e4m3, 500)));
  EXPECT_EQ(roundedTo(fp4e2m1, 1e300), 6);
  EXPECT_EQ(roundedTo(int8, -300), -128);
  EXPECT_EQ(roundedTo(uint8, -1), 0);
  EXPECT_EQ(roundedTo(int32, 1e10), 2147483647);
}

TEST(Numbers, Hf32RoundsTiesToEven) {
  EXPECT_EQ(roundedToHf32(1 + 0x1p-11F, 13), 1);
  EXPECT_EQ(roundedToHf32(1 + 0x3p-11F, 13), 1 + 0x1p-9F);
  EXPECT_EQ(roundedToHf32(-1 - 0x1p-11F, 12), -1 - 0x1p-11F);
}

}  // namespace
}  // namespace cubetile::values
