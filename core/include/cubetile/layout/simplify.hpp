// Simpler spellings of the same function.
#pragma once

#include <cubetile/layout/layout.hpp>

namespace cubetile::algebra {

using Leaves = PerLeaf<Leaf>;

/// No leaves are `1:0`, one is a plain leaf, and more are a flat tuple.
constexpr Layout layoutOf(const Leaves& leaves) {
  if (leaves.size() <= 1) return leaves.empty() ? Leaf{1, 0} : leaves[0];
  return Layout::flat(leaves);
}

/// Adds a leaf, or lengthens the last one if this only continues it.
constexpr void pushFused(Leaves& leaves, Leaf leaf) {
  Size next = 0;
  if (!leaves.empty() &&
      !__builtin_mul_overflow(leaves.back().extent, leaves.back().stride, &next) &&
      next == leaf.stride) {
    leaves.back().extent = times(leaves.back().extent, leaf.extent);
  } else {
    leaves.push(leaf);
  }
}

/// The fewest leaves with the same offsets in the same order.
constexpr Leaves fused(const Leaves& leaves) {
  Leaves kept;
  for (const Leaf& leaf : leaves) {
    if (leaf.extent > 1) pushFused(kept, leaf);
  }
  return kept;
}

/// The same leaves in one flat tuple; a plain leaf stays one.
constexpr Layout flatten(const Layout& layout) {
  return layout.isLeaf() ? layout : Layout::flat(layout.leaves());
}

/// `R(i) = L(i)` for every index of L, with the fewest leaves and a depth of at most 1.
constexpr Layout coalesce(const Layout& layout) { return layoutOf(fused(layout.leaves())); }

/// R has the set of offsets that L has, and no leaf that only repeats them with stride 0.
constexpr Layout filter(const Layout& layout) {
  Leaves kept;
  for (const Leaf& leaf : layout.leaves()) {
    if (leaf.extent > 1 && leaf.stride > 0) pushFused(kept, leaf);
  }
  return layoutOf(kept);
}

}  // namespace cubetile::algebra
