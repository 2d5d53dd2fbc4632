#include "values/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace cubetile::values {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr int doubleMantissaBits = 52;
constexpr int doubleBias = 1023;

constexpr double powerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + doubleBias)
                               << doubleMantissaBits);
}

int exponentOf(double magnitude) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> doubleMantissaBits) -
         doubleBias;
}

/// To the nearest whole number, ties to even, for sizes below 2^51. It needs no library call.
double nearestWhole(double value) { return value + 0x1.8p52 - 0x1.8p52; }

/// A sign, a biased exponent and a mantissa, with subnormals. Codes here have no sign.
struct FloatFormat {
  int mantissaBits;
  int bias;
  Code largest;
  Code overflow;  ///< what larger values become
  Code nan;

  constexpr bool hasInfinity() const { return overflow > largest && overflow != nan; }
};

constexpr FloatFormat formatOf(Dtype dtype) {
  switch (dtype) {
    case Dtype::fp16: return {10, 15, 0x7BFF, 0x7C00, 0x7E00};
    case Dtype::bf16: return {7, 127, 0x7F7F, 0x7F80, 0x7FC0};
    case Dtype::fp8e4m3: return {3, 7, 0x7E, 0x7F, 0x7F};
    case Dtype::fp8e5m2: return {2, 15, 0x7B, 0x7C, 0x7E};
    case Dtype::fp4e2m1: return {1, 1, 7, 7, 0};
    case Dtype::fp4e1m2: return {2, 1, 7, 7, 0};
    default: return {23, 127, 0x7F7F'FFFF, 0x7F80'0000, 0x7FC0'0000};
  }
}

constexpr Code signBitOf(Dtype dtype) { return Code{1} << (bitsOf(dtype) - 1); }

double decodeMagnitude(const FloatFormat& format, Code code) {
  if (code > format.largest)
    return format.hasInfinity() && code == format.overflow ? infinity : notANumber;
  const Code binade = std::max<Code>(code >> format.mantissaBits, 1) - 1;
  return (code - (binade << format.mantissaBits)) *
         powerOfTwo(static_cast<int>(binade) + 1 - format.bias - format.mantissaBits);
}

Code encodeMagnitude(const FloatFormat& format, double magnitude) {
  if (magnitude >= 0x1p128) return format.overflow;
  const int exponent = std::max(exponentOf(magnitude), 1 - format.bias);
  const double steps = nearestWhole(magnitude * powerOfTwo(format.mantissaBits - exponent));
  const Code code = (static_cast<Code>(exponent + format.bias - 1) << format.mantissaBits) +
                    static_cast<Code>(steps);
  return code > format.largest ? format.overflow : code;
}

constexpr Code hifp8Nan = 0x80;
constexpr Code hifp8Infinity = 0x6F;

/// A prefix shares the rest out between exponent and mantissa. Infinity reads as the next value.
constexpr double hifp8Magnitude(Code code) {
  if (code < 8) return code == 0 ? 0 : powerOfTwo(static_cast<int>(code) - 23);
  const int exponentBits =
      code >= 0x20 ? static_cast<int>(code >> 5) + 1 : static_cast<int>(code >> 4);
  const int mantissaBits = std::min(3, 5 - exponentBits);
  int exponent = 0;
  if (exponentBits > 0) {
    const Code field = code >> mantissaBits;
    const Code sign = Code{1} << (exponentBits - 1);
    exponent = static_cast<int>(sign | (field & (sign - 1))) * ((field & sign) != 0 ? -1 : 1);
  }
  const Code one = Code{1} << mantissaBits;
  return (one | (code & (one - 1))) * powerOfTwo(exponent - mantissaBits);
}

struct Hifp8Step {
  double from = 0;  ///< the least magnitude that rounds to it
  Code code = 0;
};

constexpr auto hifp8Steps = [] {
  std::array<Hifp8Step, hifp8Nan> steps;
  for (Code code = 0; code < hifp8Nan; ++code) steps[code] = {hifp8Magnitude(code), code};
  std::ranges::sort(steps, {}, &Hifp8Step::from);
  for (std::size_t step = steps.size() - 1; step > 0; --step)
    steps[step].from = (steps[step].from + steps[step - 1].from) / 2;
  return steps;
}();

double decodeHifp8(Code code) {
  if (code == hifp8Nan) return notANumber;
  const Code bare = code % hifp8Nan;
  const double magnitude = bare == hifp8Infinity ? infinity : hifp8Magnitude(bare);
  return code == bare ? magnitude : -magnitude;
}

Code encodeHifp8(double value) {
  if (std::isnan(value)) return hifp8Nan;
  const auto above = std::ranges::upper_bound(hifp8Steps, std::abs(value), {}, &Hifp8Step::from);
  const Code code = std::prev(above)->code;
  return value < 0 && code != 0 ? code | signBitOf(Dtype::hifp8) : code;
}

constexpr Code scaleNan = 0xFF;
constexpr int scaleBias = 127;

Code encodeInteger(Dtype dtype, double value) {
  if (std::isnan(value)) return 0;
  const double largest = largestOf(dtype);
  const double clamped = std::clamp(value, dtype == Dtype::uint8 ? 0 : -largest - 1, largest);
  return static_cast<Code>(static_cast<Size>(nearestWhole(clamped))) & (2 * signBitOf(dtype) - 1);
}

}  // namespace

double decode(Dtype dtype, Code code) {
  const Code sign = code & signBitOf(dtype);
  switch (dtype) {
    case Dtype::fp32: return std::bit_cast<float>(code);
    case Dtype::uint8: return code;
    case Dtype::int32:
    case Dtype::int8:
    case Dtype::int4: return static_cast<double>(Size{code} - 2 * Size{sign});
    case Dtype::hifp8: return decodeHifp8(code);
    case Dtype::fp8e8m0:
      return code == scaleNan ? notANumber : powerOfTwo(static_cast<int>(code) - scaleBias);
    default:
      // No branch on the sign, which in real data cannot be predicted.
      return std::copysign(decodeMagnitude(formatOf(dtype), code - sign), 0.5 - sign);
  }
}

Code encode(Dtype dtype, double value) {
  if (isInteger(dtype)) return encodeInteger(dtype, value);
  if (dtype == Dtype::hifp8) return encodeHifp8(value);
  if (dtype == Dtype::fp8e8m0) {
    // Times 4/3, what is half way to the next power of two reaches it.
    const int biased = exponentOf(std::abs(value) * 4 / 3) + scaleBias;
    return static_cast<Code>(std::clamp<int>(biased, 0, scaleNan));
  }
  const FloatFormat format = formatOf(dtype);
  if (std::isnan(value)) return format.nan;
  return encodeMagnitude(format, std::abs(value)) |
         static_cast<Code>(std::signbit(value)) * signBitOf(dtype);
}

std::vector<float> valuesOfCodes(Dtype dtype) {
  std::vector<float> values(std::size_t{1} << bitsOf(dtype));
  for (Code code = 0; float& value : values) value = static_cast<float>(decode(dtype, code++));
  return values;
}

double largestOf(Dtype dtype) {
  if (dtype == Dtype::uint8) return std::numeric_limits<std::uint8_t>::max();
  if (isInteger(dtype)) return signBitOf(dtype) - 1;
  if (dtype == Dtype::hifp8) return hifp8Magnitude(hifp8Infinity - 1);
  return decode(dtype, dtype == Dtype::fp8e8m0 ? scaleNan - 1 : formatOf(dtype).largest);
}

double roundingError(Dtype dtype, double magnitude) {
  if (isInteger(dtype)) return 0;
  // hifp8's mantissa tapers to one bit, and then to none.
  if (dtype == Dtype::hifp8) return std::max(magnitude / 4, powerOfTwo(-16));
  const FloatFormat format = formatOf(dtype);
  return std::max(magnitude, powerOfTwo(1 - format.bias)) * powerOfTwo(-format.mantissaBits - 1);
}

}  // namespace cubetile::values
