// The product of panels.
#pragma once

#include "values/vector/lanes.hpp"

namespace cubetile::values::HWY_NAMESPACE {

/// A patch spans a panel, or with AVX-512 two.
inline constexpr Size patchVectors = HWY_MAX(panelLines / lanes, 2);

/// Some rows by some vectors of the product, which stay in registers. Each "next" is the step from
/// one vector to the next.
struct Patch {
  const float* a;
  const float* b;
  const std::byte* start;
  std::byte* sums;
  Size startRowBytes;
  Size nextFloats;
  Size nextStartBytes;
  Size nextSumsBytes;
};

/// Multiplies the next `rows` rows, and moves on past them.
template <bool integers, Size vectors, Size rows>
HWY_INLINE void advance(Patch& patch, Size depth) {
  const auto start = [&](Size sum) {
    return patch.start + sum / vectors * patch.startRowBytes + sum % vectors * patch.nextStartBytes;
  };
  Array<Floats, rows * vectors> sums;
#pragma GCC unroll 16
  for (Size sum = 0; sum < rows * vectors; ++sum)
    sums[sum] = integers ? Zero(floats) : load(floats, start(sum));

  const float* a = patch.a;
  const Size next = lanes < panelLines ? lanes : patch.nextFloats;
  for (const float *b = patch.b, *end = b + depth * panelLines; b != end;
       a += panelLines, b += panelLines) {
    Array<Floats, vectors> columns;
#pragma GCC unroll 4
    for (Size vector = 0; vector < vectors; ++vector)
      columns[vector] = LoadU(floats, b + vector * next);
#pragma GCC unroll 16
    for (Size sum = 0; sum < rows * vectors; ++sum)
      sums[sum] = MulAdd(Set(floats, a[sum / vectors]), columns[sum % vectors], sums[sum]);
  }

#pragma GCC unroll 16
  for (Size sum = 0; sum < rows * vectors; ++sum) {
    std::byte* to = patch.sums + sum / vectors * sumsRowBytes + sum % vectors * patch.nextSumsBytes;
    if constexpr (integers) {
      store(SaturatedAdd(load(words, start(sum)), ConvertTo(words, sums[sum])), words, to);
    } else {
      store(sums[sum], floats, to);
    }
  }
  patch.a += rows;
  patch.start += rows * patch.startRowBytes;
  patch.sums += rows * sumsRowBytes;
}

/// Out of line, so that a WASM engine optimises it early in a long product.
template <bool integers, Size vectors>
HWY_NOINLINE void multiplyPanel(const Patch& first, Size rows, Size depth) {
  Patch patch = first;
  // A fused multiply-add needs many sums in flight to hide its latency. AVX2 has room for 12.
  if constexpr (lanes == 8) {
    if (rows == panelLines) {
      advance<integers, vectors, 6>(patch, depth);
      advance<integers, vectors, 5>(patch, depth);
      return advance<integers, vectors, 5>(patch, depth);
    }
  }
  constexpr Size atOnce = (HWY_NATIVE_FMA && lanes != 8 ? 16 : 8) / patchVectors;
  for (; rows >= atOnce; rows -= atOnce) advance<integers, vectors, atOnce>(patch, depth);
  for (; rows > 0; --rows) advance<integers, vectors, 1>(patch, depth);
}

template <bool integers, Size vectors>
void multiplyColumns(const PanelProduct& product, Size panel) {
  const bool adds = product.startRow == nullptr;
  const Size nextSumsBytes = lanes < panelLines ? lanes * wordBytes : product.sumsPanelBytes;
  std::byte* sums = product.sums + panel * product.sumsPanelBytes;
  Patch patch{.a = product.a,
              .b = product.b + panel * product.bPanelFloats,
              .start = adds ? sums : product.startRow + panel * sumsRowBytes,
              .sums = sums,
              .startRowBytes = adds ? sumsRowBytes : 0,
              .nextFloats = product.bPanelFloats,
              .nextStartBytes = adds ? nextSumsBytes : lanes * wordBytes,
              .nextSumsBytes = nextSumsBytes};
  for (Size rows = product.rows;; rows -= panelLines) {
    multiplyPanel<integers, vectors>(patch, HWY_MIN(rows, panelLines), product.depth);
    if (rows <= panelLines) return;
    patch.a += product.aPanelFloats;
    patch.start += panelLines * patch.startRowBytes;
    patch.sums += panelLines * sumsRowBytes;
  }
}

template <bool integers>
void multiplyAs(const PanelProduct& product) {
  constexpr Size panels = patchVectors * lanes / panelLines;
  Size panel = 0;
  for (; panel + panels <= product.columnPanels; panel += panels)
    multiplyColumns<integers, patchVectors>(product, panel);
  if constexpr (panels > 1) {
    if (panel < product.columnPanels) multiplyColumns<integers, 1>(product, panel);
  }
}

inline void multiply(const PanelProduct& product) {
  return product.integers ? multiplyAs<true>(product) : multiplyAs<false>(product);
}

/// A product of two inputs is exact in double precision, so fusing changes no bit.
HWY_NOINLINE inline void multiplyRowsPlainly(const PlainProduct& product, Size row, Size column) {
  constexpr hn::CappedTag<double, panelLines / 2> doubles;
  constexpr Size width = hn::MaxLanes(doubles);
  constexpr Size count = 2 * PlainProduct::rowUnit;
  const auto place = [&](Size sum) {
    return (row + sum / 2) * panelLines + column + sum % 2 * width;
  };
  Array<hn::Vec<decltype(doubles)>, count> sums;
#pragma GCC unroll 8
  for (Size sum = 0; sum < count; ++sum) sums[sum] = LoadU(doubles, product.sums + place(sum));
  const Size depth = product.depth;
  const double* a = product.a + row * depth;
  const double* b = product.b + column;
  for (const double* end = a + depth; a != end; ++a, b += panelLines) {
#pragma GCC unroll 8
    for (Size sum = 0; sum < count; ++sum) {
      sums[sum] =
          MulAdd(Set(doubles, a[sum / 2 * depth]), LoadU(doubles, b + sum % 2 * width), sums[sum]);
    }
  }
#pragma GCC unroll 8
  for (Size sum = 0; sum < count; ++sum) {
    double* lowest = product.lowest + place(sum);
    double* highest = product.highest + place(sum);
    StoreU(sums[sum], doubles, product.sums + place(sum));
    StoreU(Min(sums[sum], LoadU(doubles, lowest)), doubles, lowest);
    StoreU(Max(sums[sum], LoadU(doubles, highest)), doubles, highest);
  }
}

inline void multiplyPlainly(const PlainProduct& product) {
  for (Size row = 0; row < product.rows; row += PlainProduct::rowUnit) {
    for (Size column = 0; column < panelLines; column += lanes)
      multiplyRowsPlainly(product, row, column);
  }
}

}  // namespace cubetile::values::HWY_NAMESPACE
