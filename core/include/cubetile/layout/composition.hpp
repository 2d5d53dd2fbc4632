// Composition, complement and the inverses: the operations from which the rest is built. Each
// refuses, naming the condition that fails, where no layout obeys its law.
#pragma once

#include <optional>

#include <cubetile/layout/simplify.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile::algebra {
namespace detail {

/// Reads A as a number system: each leaf is a digit whose radix is its extent and whose weight is
/// its stride, and the last digit has no bound. A leaf of B is an arithmetic progression, which is
/// cut into runs that each move one digit.
class Composer {
public:
  constexpr Composer(const Layout& a, const Layout& b) : a_(a), b_(b) {
    for (const Leaf& leaf : a.leaves()) {
      if (leaf.extent > 1 || &leaf == &a.leaves().back()) pushFused(digits_, leaf);
    }
    while (loads_.size() < digits_.size()) loads_.push({0, 0});
  }

  constexpr Result<Layout> compose() {
    const Layout composed = b_.mapped<Leaf>([&](Leaf leaf) { return layoutOf(runsOf(leaf)); });
    if (undivided_) return indivisible(*undivided_);
    if (!carryIndex_) return composed;
    const Size inner = offset(b_, *carryIndex_);
    return Message("layout.carry", *carryIndex_, inner, offset(a_, inner),
                   offset(composed, *carryIndex_));
  }

private:
  /// The highest value to which the runs so far take a digit, and the index of B that does it.
  struct Load {
    Size value;
    Size index;
  };

  /// What was left of a leaf of B at the digit that could not cut it.
  struct Undivided {
    Leaf leaf;
    Leaf rest;
    Size radix;
  };

  constexpr Leaves runsOf(Leaf leaf) {
    Leaves runs;
    Size count = leaf.extent;
    Size step = leaf.stride;
    for (std::size_t place = 0; place + 1 < digits_.size() && step > 0; ++place) {
      const auto [radix, weight] = digits_[place];
      if (count == 1 && !runs.empty()) break;
      if (count == 1 || step % radix == 0) {
        step = piecesOf(step, radix);
        continue;
      }
      const bool fits = times(count - 1, step) < radix;
      if (!fits && (radix % step != 0 || count % (radix / step) != 0)) {
        if (!undivided_) undivided_ = Undivided{leaf, {count, step}, radix};
        return runs;
      }
      const Size run = fits ? count : radix / step;
      runs.push({run, times(step, weight)});
      addLoad(place, run, step);
      count /= run;
      step = 1;
    }
    if (count > 1 || runs.empty()) runs.push({count, times(step, digits_.back().stride)});
    indexWeight_ = times(indexWeight_, count);
    return runs;
  }

  /// B's leaves are composed one by one, which is right only while their sum never carries.
  constexpr void addLoad(std::size_t place, Size run, Size step) {
    Load& load = loads_[place];
    load = {plus(load.value, (run - 1) * step), plus(load.index, times(run - 1, indexWeight_))};
    if (load.value >= digits_[place].extent && !carryIndex_) carryIndex_ = load.index;
    indexWeight_ = times(indexWeight_, run);
  }

  static constexpr Message indivisible(const Undivided& fault) {
    const auto [leaf, rest, radix] = fault;
    if (radix % rest.stride != 0) {
      return Message("layout.stride-divisibility", leaf.extent, leaf.stride, rest.stride, radix);
    }
    return Message("layout.shape-divisibility", leaf.extent, leaf.stride, rest.extent, radix,
                   radix / rest.stride);
  }

  const Layout& a_;
  const Layout& b_;
  Leaves digits_;
  PerLeaf<Load> loads_;
  Size indexWeight_ = 1;
  std::optional<Size> carryIndex_;
  std::optional<Undivided> undivided_;
};

/// A leaf, and how much the layout's index grows with each of its steps.
struct WeightedLeaf {
  Size extent;
  Size stride;
  Size weight;
};

/// The coalesced leaves that move the offset, by rising stride.
constexpr PerLeaf<WeightedLeaf> byStride(const Layout& layout) {
  PerLeaf<WeightedLeaf> sorted;
  Size weight = 1;
  for (const auto [extent, stride] : fused(layout.leaves())) {
    if (stride > 0) {
      sorted.insertSorted({extent, stride, weight}, [](const auto& left, const auto& right) {
        return left.stride < right.stride;
      });
    }
    weight = times(weight, extent);
  }
  return sorted;
}

}  // namespace detail

/// `R(i) = A(B(i))` for every index of B, with A extended. R has the nesting of B.
constexpr Result<Layout> composition(const Layout& a, const Layout& b) {
  return detail::Composer(a, b).compose();
}

/// The room between a layout's offsets, and how copies of the layout fill it.
struct Gaps {
  Leaves leaves;
  Size span = 1;                  ///< the copies repeat after this many offsets
  std::optional<Size> firstHole;  ///< the first offset that no copy reaches, if the layout is gappy

  /// The starts of the copies that fill `[0, extent)`.
  constexpr Layout filling(Size extent) const {
    Leaves all = leaves;
    if (extent > span) pushFused(all, {piecesOf(extent, span), span});
    return layoutOf(all);
  }
};

constexpr Result<Gaps> gapsOf(const Layout& layout) {
  Gaps gaps;
  for (const detail::WeightedLeaf& leaf : detail::byStride(layout)) {
    const Size copies = leaf.stride / gaps.span;
    if (copies == 0) return Message("layout.overlap", leaf.extent, leaf.stride, gaps.span);
    if (copies > 1) gaps.leaves.push({copies, gaps.span});
    if (leaf.stride % gaps.span != 0 && !gaps.firstHole) gaps.firstHole = copies * gaps.span;
    gaps.span = times(leaf.extent, leaf.stride);
  }
  return gaps;
}

/// R is strictly increasing and `(filter(A), R)` is injective. Unless A is gappy, that pair also
/// reaches every offset below `extent`.
constexpr Result<Layout> complement(const Layout& a, Size extent) {
  const Result<Gaps> gaps = gapsOf(a);
  if (!gaps) return gaps.refusal();
  return gaps->filling(extent);
}

/// `A(R(x)) = x` for every index of R. If `filter(A)` is injective, `size(R)` is the first offset
/// that A misses.
constexpr Layout rightInverse(const Layout& a) {
  Leaves inverse;
  Size reach = 1;
  for (const detail::WeightedLeaf& leaf : detail::byStride(a)) {
    if (leaf.stride != reach) continue;
    pushFused(inverse, {leaf.extent, leaf.weight});
    reach = times(reach, leaf.extent);
  }
  return layoutOf(inverse);
}

/// `A(R(A(i))) = A(i)` for every index of A, and so `R(A(i)) = i` if A is injective.
constexpr Result<Layout> leftInverse(const Layout& a) {
  const auto sorted = detail::byStride(a);
  if (sorted.empty()) return coalesce(a);
  Leaves inverse;
  detail::WeightedLeaf below{1, 1, 0};
  for (const detail::WeightedLeaf& leaf : sorted) {
    const Size span = times(below.extent, below.stride);
    if (leaf.stride < span) return Message("layout.overlap", leaf.extent, leaf.stride, span);
    if (leaf.stride % below.stride != 0) {
      return Message("layout.inverse-divisibility", below.stride, leaf.stride);
    }
    if (leaf.stride > below.stride) pushFused(inverse, {leaf.stride / below.stride, below.weight});
    below = leaf;
  }
  pushFused(inverse, {below.extent, below.weight});
  return layoutOf(inverse);
}

}  // namespace cubetile::algebra
