// Every code of every format of up to 16 bits, one at a time and in each build of the vector code.
#include "values/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "values/addressing.hpp"
#include "values/kernels.hpp"

namespace cubetile::values {
namespace {

using enum Dtype;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::array floatFormats{fp16, bf16, fp8e4m3, fp8e5m2, hifp8, fp4e2m1, fp4e1m2};

Code codesOf(Dtype dtype) { return Code{1} << bitsOf(dtype); }

bool same(double left, double right) {
  return std::isnan(left) ? std::isnan(right)
                          : left == right && std::signbit(left) == std::signbit(right);
}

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

/// Widens one row of fractals that holds `codes`, and returns their values in the same order.
std::vector<float> widened(const Kernels& kernels, Dtype dtype, const std::vector<Code>& codes,
                           int droppedBits = 0) {
  const Size depth = fractalColumns(dtype);
  const Size fractals = ceilDiv(std::ssize(codes), panelLines * depth);
  AlignedBytes storage;
  std::byte* bytes = storage.first(fractals * fractalBytes).data();
  for (Size index = 0; const Code code : codes) storeCode(bytes, bitsOf(dtype), index++, code);
  std::vector<float> panel(static_cast<std::size_t>(fractals * depth * panelLines));
  const std::vector<float> table = isNarrow(dtype) ? valuesOfCodes(dtype) : std::vector<float>();
  kernels.widen({bytes, 1, 0, fractals, fractalBytes, dtype, droppedBits, table.data()},
                panel.data());
  std::vector<float> values;
  for (Size index = 0; index < std::ssize(codes); ++index) {
    const Size k = index / (panelLines * depth) * depth + index % depth;
    values.push_back(panel[static_cast<std::size_t>(k * panelLines + index / depth % panelLines)]);
  }
  return values;
}

TEST(Kernels, WidenEveryCode) {
  for (const Dtype dtype : allOf<Dtype>) {
    if (bitsOf(dtype) > 16 || dtype == fp8e8m0) continue;
    std::vector<Code> codes(std::max<Code>(codesOf(dtype), 1024));
    // Each round of a narrow type's codes is turned by one, to meet other places in a word.
    for (Code at = 0; at < codes.size(); ++at)
      codes[at] = (at + at / codesOf(dtype)) % codesOf(dtype);
    for (const Kernels* kernels : usableKernels()) {
      const std::vector<float> values = widened(*kernels, dtype, codes);
      for (std::size_t at = 0; at < codes.size(); ++at)
        ASSERT_TRUE(same(values[at], decode(dtype, codes[at])))
            << nameOf(dtype) << " " << codes[at];
    }
  }
}

/// The specials, and random bits with many ties among them.
std::vector<Code> awkwardFloats() {
  std::vector<Code> codes{0,           0x8000'0000, 0x7F80'0000, 0xFF80'0000,
                          0x7F80'0001, 0xFFFF'FFFF, 0x7F7F'FFFF};
  std::mt19937 random(1);
  while (codes.size() < 16384) {
    const auto bits = static_cast<Code>(random());
    const Code inFp16Range = (bits & 0x8FFF'FFFF) + 0x3200'0000 + (bits & 4) * 0x200'0000;
    codes.push_back((bits % 4 == 0 ? bits : inFp16Range) & ~Code{0} << random() % 24);
  }
  return codes;
}

TEST(Kernels, RoundToHf32) {
  const std::vector<Code> codes = awkwardFloats();
  for (const Kernels* kernels : usableKernels()) {
    const std::vector<float> values = widened(*kernels, fp32, codes, 13);
    for (std::size_t at = 0; at < codes.size(); ++at)
      ASSERT_TRUE(same(values[at], roundedToHf32(std::bit_cast<float>(codes[at]), 13)))
          << codes[at];
  }
}

TEST(Kernels, NarrowAsEncodeDoes) {
  const std::vector<Code> codes = awkwardFloats();
  std::vector<std::byte> narrow(2 * codes.size());
  for (const Kernels* kernels : usableKernels()) {
    for (const Dtype dtype : {fp16, bf16, int8, uint8}) {
      ASSERT_TRUE(kernels->narrow(std::as_bytes(std::span(codes)).data(), std::ssize(codes), dtype,
                                  narrow.data()));
      for (Size at = 0; const Code code : codes) {
        ASSERT_EQ(loadCode(narrow.data(), bitsOf(dtype), at++), encode(dtype, decode(fp32, code)))
            << nameOf(dtype) << " " << code;
      }
    }
  }
}

TEST(Kernels, AddInTheTypeOfC) {
  const std::vector<Code> codes = awkwardFloats();
  const ByteView bytes = std::as_bytes(std::span(codes));
  const ByteView terms = bytes.last(bytes.size() / 2);
  for (const Kernels* kernels : usableKernels()) {
    for (const Dtype dtype : {fp16, bf16, fp32, int32}) {
      std::vector<std::byte> totals(bytes.begin(), terms.begin());
      const Size count = std::ssize(terms) * 8 / bitsOf(dtype);
      ASSERT_TRUE(kernels->add(terms.data(), count, dtype, totals.data()));
      for (Size at = 0; at < count; ++at) {
        const double sum = loadValue(bytes.data(), dtype, at) + loadValue(terms.data(), dtype, at);
        ASSERT_TRUE(same(loadValue(totals.data(), dtype, at), roundedTo(dtype, sum))) << at;
      }
    }
  }
}

/// Small whole numbers, whose sums are exact in any type.
template <class T>
std::vector<T> wholeNumbers(Size count, std::mt19937& random) {
  std::vector<T> values(static_cast<std::size_t>(count));
  for (T& value : values) value = static_cast<T>(random() % 19) - 9;
  return values;
}

template <class Sum>
void expectProducts(const Kernels& kernels, Size rows, Size panels, bool opens) {
  constexpr Size depth = 5;
  constexpr Size each = depth * panelLines;
  std::mt19937 random(2);
  const auto a = wholeNumbers<float>(ceilDiv(rows, panelLines) * each, random);
  const auto b = wholeNumbers<float>(panels * each, random);
  const auto start = wholeNumbers<Sum>(panels * panelLines, random);
  std::vector<Sum> sums = wholeNumbers<Sum>(panels * rows * panelLines, random);
  std::vector<Sum> expected = sums;
  for (Size at = 0; Sum& sum : expected) {
    const Size panel = at / panelLines / rows;
    const Size row = at / panelLines % rows;
    const Size line = at++ % panelLines;
    if (opens) sum = *(start.begin() + panel * panelLines + line);
    for (Size k = 0; k < each; k += panelLines) {
      sum += static_cast<Sum>(*(a.begin() + row / panelLines * each + k + row % panelLines) *
                              *(b.begin() + panel * each + k + line));
    }
  }
  kernels.multiply({a.data(), b.data(), each, each, rows, panels, depth, std::is_integral_v<Sum>,
                    std::as_writable_bytes(std::span(sums)).data(), rows * sumsRowBytes,
                    opens ? std::as_bytes(std::span(start)).data() : nullptr});
  EXPECT_EQ(sums, expected) << rows << " rows, " << panels << " panels";
}

TEST(Kernels, MultiplyAnyRowsAndPanels) {
  for (const Kernels* kernels : usableKernels()) {
    for (const Size rows : {1, 7, 16, 29, 48}) {
      for (Size panels = 1; panels <= 3; ++panels) {
        expectProducts<float>(*kernels, rows, panels, panels % 2 == rows % 2);
        expectProducts<std::int32_t>(*kernels, rows, panels, panels % 2 != rows % 2);
      }
    }
  }
}

}  // namespace
}  // namespace cubetile::values
