// From sums to elements of C.
#pragma once

#include "values/vector/lanes.hpp"

namespace cubetile::values::HWY_NAMESPACE {

/// NaN stays NaN, which `Min` and `Max` promise on no processor.
HWY_INLINE Floats clamped(Floats value, Floats least, Floats most) {
  return IfThenElse(Lt(value, least), least, IfThenElse(Gt(value, most), most, value));
}

/// Ties go to even, and NaN to 0. For sizes below 2^22.
HWY_INLINE Floats nearestWhole(Floats value) {
  const Floats noFraction = Set(floats, 0x1.8p23F);
  return IfThenZeroElse(IsNaN(value), Sub(Add(value, noFraction), noFraction));
}

inline void scale(const Scaling& given, const std::byte* sums, Size rows, std::byte* to) {
  const Scaling scaling = given;  // which no store can change
  for (Size line = 0; line < panelLines; line += lanes) {
    const Words shifts = LoadU(words, scaling.shifts + line);
    const auto narrows = Gt(shifts, Zero(words));
    const bool shiftsAny = !AllFalse(words, narrows);
    const Words most = IfThenElse(narrows, all(0x7FFF), all(0x7FFF'FFFF));
    const Floats factors = LoadU(floats, scaling.factors + line);
    for (Size row = 0; row < rows; ++row) {
      const Size at = row * sumsRowBytes + line * wordBytes;
      Words sum = load(words, sums + at);
      if (shiftsAny) sum = Max(Min(Shr(sum, shifts), most), Not(most));
      Floats value = Mul(scaling.integers ? ConvertTo(floats, sum) : asFloats(sum), factors);
      if (scaling.rowFactors != nullptr) {
        float factor = 0;
        hwy::CopyBytes<sizeof factor>(scaling.rowFactors + row * wordBytes, &factor);
        value = Mul(value, Set(floats, factor));
      }
      value = clamped(value, Set(floats, scaling.least), Set(floats, scaling.most));
      if (scaling.offsets != nullptr)
        value = Add(nearestWhole(value), LoadU(floats, scaling.offsets + line));
      store(value, floats, to + at);
    }
  }
}

/// A 16-bit code, extended by its sign.
template <class Round>
HWY_INLINE Words codeOf(Floats value, std::uint32_t nan, Round round) {
  const Words bits = BitCast(words, value);
  const Words sign = And(hn::ShiftRight<16>(bits), all(0xFFFF'8000));
  const Words magnitude = magnitudeOf(bits);
  return IfThenElse(Gt(magnitude, all(fp32Infinity)), all(nan), Or(sign, round(magnitude)));
}

struct Fp16 {
  using Stored = std::int16_t;

  static HWY_INLINE Floats decode(Words top) { return fromFp16(top); }
  static HWY_INLINE Words encode(Floats value) {
    return codeOf(value, 0x7E00, [](Words magnitude) {
      const Words normal =
          Min(roundedOff(Sub(magnitude, all(112U << fp32MantissaBits)), 13), all(0x7C00));
      // The last place of 0.5 is that of a subnormal fp16, so the addition does the rounding.
      const Floats half = Set(floats, 0.5F);
      const Words subnormal = BitCast(words, Xor(Add(asFloats(magnitude), half), half));
      return IfThenElse(Lt(magnitude, all(113U << fp32MantissaBits)), subnormal, normal);
    });
  }
};

struct Bf16 {
  using Stored = std::int16_t;

  static HWY_INLINE Floats decode(Words top) { return fromBf16(top); }
  static HWY_INLINE Words encode(Floats value) {
    return codeOf(value, 0x7FC0, [](Words magnitude) { return roundedOff(magnitude, 16); });
  }
};

/// Storing saturates.
template <class Byte>
struct Integer {
  using Stored = Byte;

  static HWY_INLINE Words encode(Floats value) {
    return ConvertTo(words, nearestWhole(clamped(value, Set(floats, -256), Set(floats, 256))));
  }
};

template <class Format>
bool narrowTo(const std::byte* from, Size count, std::byte* to) {
  const hn::Rebind<typename Format::Stored, decltype(words)> codes;
  for (Size done = 0; done < count; done += lanes) {
    store(DemoteTo(codes, Format::encode(load(floats, from + done * wordBytes))), codes,
          to + done * Size{sizeof(typename Format::Stored)});
  }
  return true;
}

inline bool narrow(const std::byte* from, Size count, Dtype dtype, std::byte* to) {
  switch (dtype) {
    case Dtype::fp16: return narrowTo<Fp16>(from, count, to);
    case Dtype::bf16: return narrowTo<Bf16>(from, count, to);
    case Dtype::int8: return narrowTo<Integer<std::int8_t>>(from, count, to);
    case Dtype::uint8: return narrowTo<Integer<std::uint8_t>>(from, count, to);
    default: return false;
  }
}

template <class Stored, class Sum>
bool addWith(const std::byte* terms, Size count, std::byte* totals, Sum sum) {
  const hn::Rebind<Stored, decltype(words)> tag;
  constexpr Size bytes = sizeof(Stored);
  for (Size at = 0; at < count * bytes; at += lanes * bytes)
    store(sum(load(tag, totals + at), load(tag, terms + at)), tag, totals + at);
  return true;
}

/// fp32 has more than twice the mantissa of either 16-bit format, so rounding twice does no harm.
template <class Format>
bool addHalves(const std::byte* terms, Size count, std::byte* totals) {
  return addWith<std::int16_t>(terms, count, totals, [](auto total, auto term) {
    const auto value = [](auto code) {
      return Format::decode(hn::ShiftLeft<16>(PromoteTo(words, code)));
    };
    return DemoteTo(hn::DFromV<decltype(total)>(), Format::encode(Add(value(total), value(term))));
  });
}

inline bool add(const std::byte* terms, Size count, Dtype dtype, std::byte* totals) {
  switch (dtype) {
    case Dtype::fp16: return addHalves<Fp16>(terms, count, totals);
    case Dtype::bf16: return addHalves<Bf16>(terms, count, totals);
    case Dtype::fp32:
      return addWith<float>(terms, count, totals,
                            [](Floats total, Floats term) { return Add(total, term); });
    case Dtype::int32:
      return addWith<std::int32_t>(
          terms, count, totals, [](Words total, Words term) { return SaturatedAdd(total, term); });
    default: return false;
  }
}

}  // namespace cubetile::values::HWY_NAMESPACE
