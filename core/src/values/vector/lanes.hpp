// Vectors of up to 16 lanes of 32 bits, and the number formats in them.
//
// This folder is compiled once for each instruction set (core/Kernels.cmake), each in a namespace
// of its own. It calls nothing from the standard library, so that the linker cannot hand an AVX
// copy of an inline function to other code. Hence the plain arrays.
#pragma once

#include <hwy/highway.h>

#include "values/kernels.hpp"

namespace cubetile::values::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, panelLines> floats;
inline constexpr hn::RebindToSigned<decltype(floats)> words;
using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;

inline constexpr Size lanes = hn::MaxLanes(floats);
inline constexpr Size wordBytes = 4;

/// Indexed by `Size`.
template <class T, Size length>
using Array = T[static_cast<std::size_t>(length)];  // NOLINT(modernize-avoid-c-arrays)

HWY_INLINE Words all(std::uint32_t bits) { return Set(words, static_cast<std::int32_t>(bits)); }
HWY_INLINE Floats asFloats(Words bits) { return BitCast(floats, bits); }

template <class Tag>
HWY_INLINE auto load(Tag tag, const std::byte* from) {
  return LoadU(tag, reinterpret_cast<const hn::TFromD<Tag>*>(from));
}

template <class Tag>
HWY_INLINE void store(hn::Vec<Tag> vector, Tag tag, std::byte* to) {
  StoreU(vector, tag, reinterpret_cast<hn::TFromD<Tag>*>(to));
}

inline constexpr int fp32MantissaBits = 23;
inline constexpr std::uint32_t fp32Sign = 0x8000'0000;
inline constexpr std::uint32_t fp32Infinity = 0x7F80'0000;

HWY_INLINE Words magnitudeOf(Words bits) { return And(bits, all(~fp32Sign)); }

// Each decoder finds its code in the top bits of a word, and ignores the others.

/// Moved to the places of an fp32 and given its bias, a code reads as a normal number. If that is
/// below the least normal one, twice it less that one is the value. No step meets a subnormal fp32,
/// on which some processors are a hundred times slower.
template <int bits, int mantissaBits, std::uint32_t bias>
HWY_INLINE Floats fromFinite(Words top) {
  constexpr int exponentBits = bits - 1 - mantissaBits;
  constexpr std::uint32_t fields = ((1U << (bits - 1)) - 1) << (fp32MantissaBits - mantissaBits);
  const Words moved = And(hn::ShiftRight<8 - exponentBits>(top), all(fields));
  const Floats normal = asFloats(Add(moved, all((127 - bias) << fp32MantissaBits)));
  const Floats leastNormal = asFloats(all((128 - bias) << fp32MantissaBits));
  const Floats magnitude = Min(normal, MulSub(normal, Set(floats, 2), leastNormal));
  return OrAnd(magnitude, asFloats(top), asFloats(all(fp32Sign)));
}

/// The codes that have all of the bits `mask` get the exponent of infinity and NaN.
HWY_INLINE Floats withSpecials(Floats value, Words top, std::uint32_t mask) {
  return Or(value, asFloats(IfThenElseZero(Eq(And(top, all(mask)), all(mask)), all(fp32Infinity))));
}

inline constexpr bool convertsFp16 = HWY_TARGET <= HWY_AVX2;

/// fp16, or its first byte alone, which is fp8e5m2.
template <int bits = 16>
HWY_INLINE Floats fromFp16(Words top) {
#if HWY_TARGET <= HWY_AVX2
  const hn::RebindToUnsigned<decltype(words)> codes;
  const hn::Rebind<std::uint16_t, decltype(words)> halves;
  const Words code = bits == 16 ? top : And(top, all(0xFF00'0000));
  return PromoteTo(floats, BitCast(hn::Rebind<hwy::float16_t, decltype(words)>(),
                                   TruncateTo(halves, hn::ShiftRight<16>(BitCast(codes, code)))));
#else
  // Highway's own emulation loses infinities and NaNs.
  return withSpecials(fromFinite<bits, bits - 6, 15>(top), top, 0x7C00'0000);
#endif
}

HWY_INLINE Floats fromBf16(Words top) { return asFloats(And(top, all(0xFFFF'0000))); }

/// Without the low `dropped` bits, ties to even.
HWY_INLINE Words roundedOff(Words magnitude, int dropped) {
  const Words odd = And(ShiftRightSame(magnitude, dropped), all(1));
  return ShiftRightSame(Add(Add(magnitude, all((1U << (dropped - 1)) - 1)), odd), dropped);
}

}  // namespace cubetile::values::HWY_NAMESPACE
