// From the fractals of L0A and L0B to panels.
#pragma once

#include "values/vector/lanes.hpp"

namespace cubetile::values::HWY_NAMESPACE {

/// Four words of a line, then those of every fourth line after it until the vector is full.
template <class Tag>
HWY_INLINE hn::Vec<Tag> loadQuads(Tag tag, const std::byte* line) {
  constexpr Size count = hn::MaxLanes(Tag{});
  if constexpr (count == 4) {
    return load(tag, line);
  } else {
    const hn::Half<Tag> half;
    return Combine(tag, loadQuads(half, line + count / 2 * fractalRowBytes), loadQuads(half, line));
  }
}

/// Word `i` of `lanes` lines, for four neighbouring `i`.
HWY_INLINE void loadAcrossLines(const std::byte* first, Array<Words, 4>& across) {
#pragma GCC unroll 4
  for (Size line = 0; line < 4; ++line)
    across[line] = loadQuads(words, first + line * fractalRowBytes);
  const Array<Words, 2> low{InterleaveLower(words, across[0], across[2]),
                            InterleaveLower(words, across[1], across[3])};
  const Array<Words, 2> high{InterleaveUpper(words, across[0], across[2]),
                             InterleaveUpper(words, across[1], across[3])};
  across[0] = InterleaveLower(words, low[0], low[1]);
  across[1] = InterleaveUpper(words, low[0], low[1]);
  across[2] = InterleaveLower(words, high[0], high[1]);
  across[3] = InterleaveUpper(words, high[0], high[1]);
}

/// Writes each element of a word to its K index.
template <int bits, int element = 0, class Decode>
HWY_INLINE void spread(Words word, float* to, Decode decode) {
  constexpr int end = bits * (element + 1);
  StoreU(decode(hn::ShiftLeft<32 - end>(word)), floats, to + element * panelLines);
  if constexpr (end < 32) spread<bits, element + 1>(word, to, decode);
}

template <int bits, class Decode>
HWY_NOINLINE void widenWith(const Fractals& given, float* to, Decode decode) {
  constexpr Size wordFloats = 32 / bits * panelLines;
  const Fractals fractals = given;  // which no store can change
  for (Size panel = 0; panel < fractals.panels; ++panel) {
    const std::byte* fractal = fractals.first + panel * fractals.panelStrideBytes;
    for (Size done = 0; done < fractals.perPanel; ++done, fractal += fractals.strideBytes) {
      for (Size half = 0; half < fractalRowBytes; half += 4 * wordBytes, to += 4 * wordFloats) {
        for (Size line = 0; line < panelLines; line += lanes) {
          Array<Words, 4> across;
          loadAcrossLines(fractal + half + line * fractalRowBytes, across);
#pragma GCC unroll 4
          for (Size word = 0; word < 4; ++word)
            spread<bits>(across[word], to + word * wordFloats + line, decode);
        }
      }
    }
  }
}

template <int bits>
void widenIntegers(const Fractals& fractals, float* panels) {
  widenWith<bits>(fractals, panels,
                  [](Words top) { return ConvertTo(floats, hn::ShiftRight<32 - bits>(top)); });
}

template <int mantissaBits>
void widenFp4(const Fractals& fractals, float* panels) {
  widenWith<4>(fractals, panels, [](Words top) { return fromFinite<4, mantissaBits, 1>(top); });
}

inline void widenFp32(const Fractals& fractals, float* panels) {
  const int dropped = fractals.droppedBits;
  if (dropped == 0) return widenWith<32>(fractals, panels, [](Words top) { return asFloats(top); });
  widenWith<32>(fractals, panels, [dropped](Words top) {
    const Words rounded = ShiftLeftSame(roundedOff(top, dropped), dropped);
    return asFloats(IfThenElse(Gt(magnitudeOf(top), all(fp32Infinity)), top, rounded));
  });
}

/// Whether any fp16 in the fractals is infinite or NaN.
inline bool hasSpecials(const Fractals& fractals) {
  const hn::Repartition<std::int16_t, decltype(words)> halves;
  const auto magnitudeBits = Set(halves, 0x7FFF);
  auto largest = Zero(halves);
  for (Size panel = 0; panel < fractals.panels; ++panel) {
    const std::byte* fractal = fractals.first + panel * fractals.panelStrideBytes;
    for (Size done = 0; done < fractals.perPanel; ++done, fractal += fractals.strideBytes) {
#pragma GCC unroll 32
      for (Size at = 0; at < fractalBytes; at += lanes * wordBytes)
        largest = Max(largest, And(load(halves, fractal + at), magnitudeBits));
    }
  }
  return !AllTrue(halves, Lt(largest, Set(halves, 0x7C00)));
}

inline void widenFp16(const Fractals& fractals, float* panels) {
  if (convertsFp16 || hasSpecials(fractals))
    return widenWith<16>(fractals, panels, [](Words top) { return fromFp16(top); });
  // In the places of an fp32, a finite code is only wrong by the exponent's bias.
  widenWith<16>(fractals, panels, [](Words top) {
    return Mul(asFloats(And(hn::ShiftRight<3>(top), all(0x8FFF'E000))), Set(floats, 0x1p112F));
  });
}

inline void widen(const Fractals& fractals, float* panels) {
  switch (fractals.dtype) {
    case Dtype::fp32: return widenFp32(fractals, panels);
    case Dtype::fp16: return widenFp16(fractals, panels);
    case Dtype::bf16:
      return widenWith<16>(fractals, panels, [](Words top) { return fromBf16(top); });
    case Dtype::fp8e5m2:
      return widenWith<8>(fractals, panels, [](Words top) { return fromFp16<8>(top); });
    case Dtype::fp8e4m3:
      return widenWith<8>(fractals, panels, [](Words top) {
        return withSpecials(fromFinite<8, 3, 7>(top), top, 0x7F00'0000);
      });
    case Dtype::fp4e2m1: return widenFp4<1>(fractals, panels);
    case Dtype::fp4e1m2: return widenFp4<2>(fractals, panels);
    case Dtype::int8: return widenIntegers<8>(fractals, panels);
    case Dtype::int4: return widenIntegers<4>(fractals, panels);
    default:
      return widenWith<8>(fractals, panels, [values = fractals.values](Words top) {
        return GatherIndex(floats, values, And(hn::ShiftRight<24>(top), all(0xFF)));
      });
  }
}

inline void scaleLines(float* panel, Size depth, const float* scales) {
  for (Size line = 0; line < panelLines; line += lanes) {
    const Floats scale = LoadU(floats, scales + line);
    for (float* at = panel + line; at < panel + depth * panelLines; at += panelLines)
      StoreU(Mul(LoadU(floats, at), scale), floats, at);
  }
}

}  // namespace cubetile::values::HWY_NAMESPACE
