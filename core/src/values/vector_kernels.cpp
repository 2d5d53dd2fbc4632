// Compiled once for each instruction set (core/Kernels.cmake). Everything here is local to the file
// and the standard library is kept out, so that no AVX2 code can be linked into another caller.
#include <hwy/highway.h>

#include "values/kernels.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring in functions that others share
namespace cubetile::values {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Size = std::int64_t;

constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToSigned<decltype(floats)> words;
using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;

constexpr Size lanes = hn::MaxLanes(floats);
constexpr Size wordBytes = 4;
constexpr Size lineBytes = 32;
constexpr Size sumsRowBytes = panelLines * wordBytes;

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

/// Four words of a line, and in a vector of eight those of the fourth line after it.
template <class Tag>
HWY_INLINE Words loadQuads(Tag tag, const std::byte* line) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return load(tag, line);
  } else {
    const hn::Half<Tag> half;
    return Combine(tag, load(half, line + 4 * lineBytes), load(half, line));
  }
}

/// Word `i` of `lanes` lines, for four neighbouring `i`.
HWY_INLINE void loadAcrossLines(const std::byte* first, Words (&across)[4]) {
  for (Size line = 0; line < 4; ++line) across[line] = loadQuads(words, first + line * lineBytes);
  const Words low[] = {InterleaveLower(words, across[0], across[2]),
                       InterleaveLower(words, across[1], across[3])};
  const Words high[] = {InterleaveUpper(words, across[0], across[2]),
                        InterleaveUpper(words, across[1], across[3])};
  across[0] = InterleaveLower(words, low[0], low[1]);
  across[1] = InterleaveUpper(words, low[0], low[1]);
  across[2] = InterleaveLower(words, high[0], high[1]);
  across[3] = InterleaveUpper(words, high[0], high[1]);
}

/// Writes each element of a word to its K index. `decode` finds it in the top bits.
template <int bits, int element = 0, class Decode>
HWY_INLINE void spread(Words word, float* to, Decode decode) {
  StoreU(decode(hn::ShiftLeft<32 - bits*(element + 1)>(word)), floats, to + element * panelLines);
  if constexpr (bits * (element + 1) < 32) spread<bits, element + 1>(word, to, decode);
}

template <int bits, class Decode>
HWY_NOINLINE void widenWith(const Fractals fractals, float* to, Decode decode) {
  constexpr Size wordFloats = 32 / bits * panelLines;
  for (Size panel = 0; panel < fractals.panels; ++panel) {
    const std::byte* fractal = fractals.first + panel * fractals.panelStrideBytes;
    for (Size half = 0; half < 2 * fractals.perPanel; ++half, to += 4 * wordFloats) {
      const std::byte* from = fractal + half / 2 * fractals.strideBytes + half % 2 * lineBytes / 2;
      for (Size line = 0; line < panelLines; line += lanes) {
        Words across[4];
        loadAcrossLines(from + line * lineBytes, across);
#pragma GCC unroll 4
        for (Size word = 0; word < 4; ++word)
          spread<bits>(across[word], to + word * wordFloats + line, decode);
      }
    }
  }
}

/// In the place of an fp32, only the exponent's bias is wrong. Highway's own emulation of this
/// loses infinities and NaNs.
HWY_INLINE Floats fromFp16(Words top) {
  const Floats value =
      Mul(asFloats(And(hn::ShiftRight<3>(top), all(0x8FFF'E000))), Set(floats, 0x1p112F));
  const auto special = Eq(And(top, all(0x7C00'0000)), all(0x7C00'0000));
  return Or(value, asFloats(IfThenElseZero(special, all(0x7F80'0000))));
}

template <int bits>
void widenIntegers(const Fractals& fractals, float* panels) {
  widenWith<bits>(fractals, panels,
                  [](Words top) { return ConvertTo(floats, hn::ShiftRight<32 - bits>(top)); });
}

template <int bits>
void widenByLookUp(const Fractals& fractals, float* panels) {
  widenWith<bits>(fractals, panels, [values = fractals.values](Words top) {
    return GatherIndex(floats, values, And(hn::ShiftRight<32 - bits>(top), all((1U << bits) - 1)));
  });
}

void widen(const Fractals& fractals, float* panels) {
  switch (fractals.widening) {
    case Widening::fp32:
      return widenWith<32>(fractals, panels, [](Words top) { return asFloats(top); });
    case Widening::fp16:
      return widenWith<16>(fractals, panels, [](Words top) { return fromFp16(top); });
    case Widening::bf16:
      return widenWith<16>(fractals, panels,
                           [](Words top) { return asFloats(And(top, all(0xFFFF'0000))); });
    case Widening::int8: return widenIntegers<8>(fractals, panels);
    case Widening::int4: return widenIntegers<4>(fractals, panels);
    case Widening::lookUp8: return widenByLookUp<8>(fractals, panels);
    case Widening::lookUp4: return widenByLookUp<4>(fractals, panels);
  }
}

/// Some rows by two vectors of the product, which stay in registers.
struct Patch {
  const float* a;
  const float* b;
  const std::byte* start;
  Size startRowBytes;
  std::byte* sums;
};

template <bool integers, Size rows>
HWY_INLINE void multiplyPatch(const Patch& patch, Size depth) {
  const auto start = [&](Size vector) {
    return patch.start + vector / 2 * patch.startRowBytes + vector % 2 * lanes * wordBytes;
  };
  Floats sums[static_cast<std::size_t>(2 * rows)];
#pragma GCC unroll 16
  for (Size vector = 0; vector < 2 * rows; ++vector)
    sums[vector] = integers ? Zero(floats) : load(floats, start(vector));

  const float* a = patch.a;
  for (const float *b = patch.b, *end = b + depth * panelLines; b != end;
       a += panelLines, b += panelLines) {
    const Floats left = LoadU(floats, b);
    const Floats right = LoadU(floats, b + lanes);
#pragma GCC unroll 8
    for (Size row = 0; row < rows; ++row) {
      const Floats factor = Set(floats, a[row]);
      sums[2 * row] = MulAdd(factor, left, sums[2 * row]);
      sums[2 * row + 1] = MulAdd(factor, right, sums[2 * row + 1]);
    }
  }

#pragma GCC unroll 16
  for (Size vector = 0; vector < 2 * rows; ++vector) {
    std::byte* to = patch.sums + vector / 2 * sumsRowBytes + vector % 2 * lanes * wordBytes;
    if constexpr (integers) {
      store(SaturatedAdd(load(words, start(vector)), ConvertTo(words, sums[vector])), words, to);
    } else {
      store(sums[vector], floats, to);
    }
  }
}

/// Multiplies the next `rows` rows, and moves on past them.
template <bool integers, Size rows>
HWY_INLINE void advance(Patch& patch, Size depth) {
  multiplyPatch<integers, rows>(patch, depth);
  patch.a += rows;
  patch.start += rows * patch.startRowBytes;
  patch.sums += rows * sumsRowBytes;
}

/// Out of line, so that a WASM engine optimises it early in a long product.
template <bool integers>
HWY_NOINLINE void multiplyPanel(Patch patch, Size rows, Size depth) {
  // A fused multiply-add needs no spare register, and more sums in flight to hide its latency.
  if (HWY_NATIVE_FMA && rows == panelLines) {
    advance<integers, 6>(patch, depth);
    advance<integers, 5>(patch, depth);
    advance<integers, 5>(patch, depth);
    return;
  }
  for (; rows >= 4; rows -= 4) advance<integers, 4>(patch, depth);
  for (; rows > 0; --rows) advance<integers, 1>(patch, depth);
}

template <bool integers>
void multiply(const PanelProduct& product) {
  for (Size column = 0; column < product.columnPanels * panelLines; column += 2 * lanes) {
    const Size panel = column / panelLines;
    const Size line = column % panelLines;
    for (Size row = 0; row < product.rows; row += panelLines) {
      std::byte* sums =
          product.sums + panel * product.sumsPanelBytes + row * sumsRowBytes + line * wordBytes;
      const bool adds = product.startRow == nullptr;
      multiplyPanel<integers>(
          {product.a + row / panelLines * product.aPanelFloats,
           product.b + panel * product.bPanelFloats + line,
           adds ? sums : product.startRow + column * wordBytes, adds ? sumsRowBytes : 0, sums},
          HWY_MIN(panelLines, product.rows - row), product.depth);
    }
  }
}

/// `magnitude` without its low `dropped` bits, ties to even.
template <int dropped>
HWY_INLINE Words roundedOff(Words magnitude) {
  const Words odd = And(hn::ShiftRight<dropped>(magnitude), all(1));
  return hn::ShiftRight<dropped>(Add(Add(magnitude, all((1U << (dropped - 1)) - 1)), odd));
}

template <class Round>
HWY_INLINE void narrow(const float* from, Size count, std::byte* to, std::uint32_t nan,
                       Round round) {
  const hn::Rebind<std::int16_t, decltype(words)> halves;
  for (Size done = 0; done < count; done += lanes) {
    const Words bits = BitCast(words, LoadU(floats, from + done));
    const Words magnitude = And(bits, all(0x7FFF'FFFF));
    const Words sign = And(hn::ShiftRight<16>(bits), all(0xFFFF'8000));
    const Words code =
        IfThenElse(Gt(magnitude, all(0x7F80'0000)), all(nan), Or(sign, round(magnitude)));
    store(DemoteTo(halves, code), halves, to + 2 * done);
  }
}

void narrowToFp16(const float* from, Size count, std::byte* to) {
  narrow(from, count, to, 0x7E00, [](Words magnitude) {
    const Words normal = Min(roundedOff<13>(Sub(magnitude, all(112U << 23))), all(0x7C00));
    // The last place of 0.5 is that of a subnormal fp16, so the addition does the rounding.
    const Floats half = Set(floats, 0.5F);
    const Words subnormal = BitCast(words, Xor(Add(asFloats(magnitude), half), half));
    return IfThenElse(Lt(magnitude, all(113U << 23)), subnormal, normal);
  });
}

void narrowToBf16(const float* from, Size count, std::byte* to) {
  narrow(from, count, to, 0x7FC0, [](Words magnitude) { return roundedOff<16>(magnitude); });
}

}  // namespace

#ifdef CUBETILE_KERNELS_FOR_AVX2
static_assert(HWY_TARGET <= HWY_AVX2);
const Kernels avx2Kernels{"AVX2",         widen,        multiply<false>,
                          multiply<true>, narrowToFp16, narrowToBf16};
#else
const Kernels baselineKernels{"baseline",     widen,        multiply<false>,
                              multiply<true>, narrowToFp16, narrowToBf16};
#endif

}  // namespace cubetile::values
// NOLINTEND(modernize-avoid-c-arrays)
