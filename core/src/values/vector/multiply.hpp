// The product of panels.
#pragma once

#include "values/vector/lanes.hpp"

namespace cubetile::values::HWY_NAMESPACE {

/// Some rows by one or two vectors of the product, which stay in registers. Each "next" is the step
/// from the first vector to the second: within a panel, or with AVX-512 to the following one.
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
    const Array<Floats, 2> columns{LoadU(floats, b), LoadU(floats, b + (vectors - 1) * next)};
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
  // As many sums as the registers hold hide the latency of a fused multiply-add.
  if constexpr (lanes == panelLines) {
    for (; rows >= 8; rows -= 8) advance<integers, vectors, 8>(patch, depth);
  } else if (HWY_NATIVE_FMA && rows == panelLines) {
    advance<integers, vectors, 6>(patch, depth);
    for (rows -= 6; rows > 0; rows -= 5) advance<integers, vectors, 5>(patch, depth);
  }
  for (; rows >= 4; rows -= 4) advance<integers, vectors, 4>(patch, depth);
  for (; rows > 0; --rows) advance<integers, vectors, 1>(patch, depth);
}

template <bool integers, Size vectors>
void multiplyColumns(const PanelProduct& product, Size column) {
  const bool adds = product.startRow == nullptr;
  const Size nextSumsBytes = lanes < panelLines ? lanes * wordBytes : product.sumsPanelBytes;
  const Size panel = column / panelLines;
  const Size line = column % panelLines;
  std::byte* sums = product.sums + panel * product.sumsPanelBytes + line * wordBytes;
  Patch patch{.a = product.a,
              .b = product.b + panel * product.bPanelFloats + line,
              .start = adds ? sums : product.startRow + column * wordBytes,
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
  const Size columns = product.columnPanels * panelLines;
  Size column = 0;
  for (; column + 2 * lanes <= columns; column += 2 * lanes)
    multiplyColumns<integers, 2>(product, column);
  if constexpr (lanes == panelLines) {
    if (column < columns) multiplyColumns<integers, 1>(product, column);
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
