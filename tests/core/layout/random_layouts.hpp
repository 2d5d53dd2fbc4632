// Small random layouts, the same on every platform.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <vector>

#include <cubetile/layout/expression.hpp>

namespace cubetile::algebra {

class RandomLayouts {
public:
  explicit RandomLayouts(std::uint32_t seed) : engine_(seed) {}

  Size below(Size bound) {
    return static_cast<Size>(engine_() % static_cast<std::uint32_t>(bound));
  }
  Size oneOf(std::initializer_list<Size> values) {
    return values.begin()[below(std::ssize(values))];
  }

  /// Two modes, each of one or two leaves.
  IntTuple shape() {
    const auto extent = [&] { return oneOf({1, 2, 2, 3, 4, 6}); };
    IntTuple tuple;
    for (int mode = 0; mode < 2; ++mode) {
      const Size first = extent();
      tuple.append(below(2) == 0 ? IntTuple(first) : IntTuple::of(first, extent()));
    }
    return tuple;
  }

  /// Any strides: offsets may repeat.
  Layout any() {
    return shape().mapped<Leaf>(
        [&](Size extent) { return Leaf{extent, oneOf({0, 1, 1, 2, 3, 4, 6, 8, 12, 24})}; });
  }

  /// The leaves lie in memory in a random order, some with room to spare.
  Layout injective(const IntTuple& extents) {
    std::vector<Size> strides(extents.leaves().size());
    Size span = 1;
    for (std::size_t placed = 0; placed < strides.size();) {
      const auto leaf = static_cast<std::size_t>(below(std::ssize(strides)));
      if (strides[leaf] > 0) continue;
      strides[leaf] = span * oneOf({1, 1, 1, 2}) + oneOf({0, 0, 0, 0, 0, 1});
      span = strides[leaf] * extents.leaves()[leaf];
      ++placed;
    }
    std::size_t next = 0;
    return extents.mapped<Leaf>([&](Size extent) { return Leaf{extent, strides[next++]}; });
  }
  Layout injective() { return injective(shape()); }
  Layout either() { return below(2) == 0 ? any() : injective(); }

private:
  std::mt19937 engine_;
};

/// The offsets by their definition, one index at a time.
inline std::vector<Size> offsetsOf(const Layout& layout) {
  std::vector<Size> offsets(static_cast<std::size_t>(size(layout)));
  for (Size index = 0; Size& entry : offsets) entry = offset(layout, index++);
  return offsets;
}

inline std::set<Size> offsetSetOf(const Layout& layout) {
  const std::vector<Size> offsets = offsetsOf(layout);
  return {offsets.begin(), offsets.end()};
}

}  // namespace cubetile::algebra
