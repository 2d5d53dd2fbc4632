// A layout says where each element of an array lies. The notation and the algebra are CuTe's.
//
// `(4,(2,3)):(1,(4,8))` pairs a shape with a stride of the same nesting. Each `extent:stride` pair
// is a leaf, and each top-level entry a mode; a matrix has its rows in mode 0 and its columns in
// mode 1. As a function, a layout writes an index in mixed radix over the extents, leftmost leaf
// fastest, and takes the dot product with the strides. Offsets count elements, 4-bit ones included.
#pragma once

#include <cubetile/layout/nested.hpp>

namespace cubetile::algebra {

struct Leaf {
  Size extent;
  Size stride;

  Leaf() = default;
  constexpr Leaf(Size extent, Size stride) : extent(extent), stride(stride) {
    if (extent < 1 || stride < 0) failForLeaf(extent, stride);
  }

  constexpr bool operator==(const Leaf&) const = default;
};

/// `Layout::of(Leaf{4, 1}, Layout::of(Leaf{2, 4}, Leaf{3, 8}))` is the layout above.
using Layout = Nested<Leaf>;

/// The number of indices.
constexpr Size size(const Layout& layout) {
  Size indices = 1;
  for (const Leaf& leaf : layout.leaves()) indices = times(indices, leaf.extent);
  return indices;
}

/// The largest offset plus one.
constexpr Size cosize(const Layout& layout) {
  Size reach = 1;
  for (const auto [extent, stride] : layout.leaves())
    reach = plus(reach, times(extent - 1, stride));
  return reach;
}

constexpr IntTuple shape(const Layout& layout) {
  return layout.mapped<Size>([](Leaf leaf) { return leaf.extent; });
}

constexpr IntTuple stride(const Layout& layout) {
  return layout.mapped<Size>([](Leaf leaf) { return leaf.stride; });
}

/// The layout with `offset(i) = i`. A leaf of extent 1 gets stride 0.
constexpr Layout compact(const IntTuple& extents) {
  Size weight = 1;
  return extents.mapped<Leaf>([&](Size extent) {
    const Leaf leaf{extent, extent == 1 ? 0 : weight};
    weight = times(weight, extent);
    return leaf;
  });
}

/// The layout as a function. It is extended past its size: the last leaf's digit has no bound.
constexpr Size offset(const Layout& layout, Size index) {
  Size sum = 0;
  for (const Leaf& leaf : layout.leaves()) {
    const bool isLast = &leaf == &layout.leaves().back();
    sum = plus(sum, times(isLast ? index : index % leaf.extent, leaf.stride));
    if (!isLast) index /= leaf.extent;
  }
  return sum;
}

/// The offset of an element of a matrix, with both modes extended.
constexpr Size offset(const Layout& matrix, Size row, Size column) {
  return plus(offset(matrix.mode(0), row), offset(matrix.mode(1), column));
}

/// `offset(transposed(L), row, column) = offset(L, column, row)`
constexpr Layout transposed(const Layout& matrix) {
  return Layout::of(matrix.mode(1), matrix.mode(0));
}

}  // namespace cubetile::algebra

namespace cubetile {
using algebra::Layout;
}  // namespace cubetile
