// Nested tuples such as (4,(2,3)), of which shapes, coordinates and layouts are all made.
//
// A nested value is one leaf, or a tuple of nested values, its modes. It is stored flat and inline:
// the leaves from left to right, each with the number of brackets that open before it and close
// after it. So it needs no heap, works at compile time, and copies only the leaves that it has.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <cubetile/layout/bounds.hpp>

namespace cubetile::algebra {

/// A list with room for one item for each leaf of a layout.
template <class T>
class PerLeaf {
public:
  constexpr PerLeaf() {
    if (std::is_constant_evaluated()) items_ = {};  // a constant may hold nothing indeterminate
  }
  constexpr PerLeaf(const PerLeaf& other) : PerLeaf() { *this = other; }
  constexpr PerLeaf& operator=(const PerLeaf& other) {
    if (this == &other) return *this;
    for (count_ = 0; count_ < other.count_; ++count_) items_[count_] = other.items_[count_];
    return *this;
  }

  constexpr void push(const T& item) {
    if (count_ == items_.size()) failForLeaves();
    items_[count_++] = item;
  }

  constexpr std::size_t size() const { return count_; }
  constexpr bool empty() const { return count_ == 0; }
  constexpr const T* begin() const { return items_.data(); }
  constexpr const T* end() const { return items_.data() + count_; }
  constexpr const T& operator[](std::size_t index) const { return items_[index]; }
  constexpr T& operator[](std::size_t index) { return items_[index]; }
  constexpr const T& back() const { return items_[count_ - 1]; }
  constexpr T& back() { return items_[count_ - 1]; }

  /// Inserts `item` after every item that is not greater, so that the list stays stably sorted.
  template <class Less>
  constexpr void insertSorted(const T& item, Less less) {
    push(item);
    std::size_t place = count_ - 1;
    for (; place > 0 && less(item, items_[place - 1]); --place) items_[place] = items_[place - 1];
    items_[place] = item;
  }

  constexpr bool operator==(const PerLeaf& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

private:
  std::size_t count_ = 0;
  std::array<T, limits::mostLeaves> items_;
};

/// The brackets around one leaf.
struct Brackets {
  std::uint8_t opening;
  std::uint8_t closing;

  constexpr bool operator==(const Brackets&) const = default;
};

template <class T>
class Nested {
public:
  /// The empty tuple, which is only a start for `append`.
  constexpr Nested() = default;

  constexpr Nested(const T& leaf) { push(leaf, {0, 0}); }

  /// The tuple of these modes. `of(x)` is `(x)`, which differs from `x`.
  template <class... Modes>
  static constexpr Nested of(const Modes&... modes) {
    Nested tuple;
    (tuple.append(modes), ...);
    return tuple;
  }

  /// The tuple of these leaves.
  static constexpr Nested flat(const PerLeaf<T>& leaves) {
    Nested tuple;
    for (const T& leaf : leaves) {
      tuple.push(leaf, {&leaf == leaves.begin(), &leaf + 1 == leaves.end()});
    }
    return tuple;
  }

  /// Adds a last mode to this tuple, which must not be a plain leaf nor `mode` itself.
  constexpr Nested& append(const Nested& mode) {
    if (mode.depth() == limits::deepestNesting) failForNesting();
    if (mode.empty()) return *this;
    const bool wasEmpty = empty();
    if (!wasEmpty) --brackets_.back().closing;
    for (std::size_t at = 0; at < mode.leaves_.size(); ++at) {
      push(mode.leaves_[at], mode.brackets_[at]);
    }
    if (wasEmpty) ++brackets_[0].opening;
    ++brackets_.back().closing;
    return *this;
  }

  constexpr bool empty() const { return leaves_.empty(); }
  constexpr bool isLeaf() const { return !empty() && brackets_[0].opening == 0; }
  constexpr const PerLeaf<T>& leaves() const { return leaves_; }
  constexpr const PerLeaf<Brackets>& brackets() const { return brackets_; }

  /// The number of modes. A leaf is its own only mode.
  constexpr Size rank() const {
    Size modes = 0;
    int level = 0;
    for (const auto [opening, closing] : brackets_) {
      level += opening - closing;
      if (level <= 1) ++modes;
    }
    return modes;
  }

  /// 0 for a leaf, 1 for a flat tuple, and so on.
  constexpr Size depth() const {
    int deepest = 0;
    int level = 0;
    for (const auto [opening, closing] : brackets_) {
      deepest = std::max(deepest, level + opening);
      level += opening - closing;
    }
    return deepest;
  }

  /// Needs `0 <= index < rank()`.
  constexpr Nested mode(Size index) const {
    Nested part;
    int level = 0;
    for (std::size_t at = 0; at < leaves_.size() && index >= 0; ++at) {
      Brackets around = brackets_[at];
      level += around.opening - around.closing;
      if (at == 0 && !isLeaf()) --around.opening;
      if (level == 0 && !isLeaf()) --around.closing;
      if (index == 0) part.push(leaves_[at], around);
      if (level <= 1) --index;
    }
    return part;
  }

  /// The same nesting with `replace(leaf)`, a `Nested<To>`, in place of each leaf, left to right.
  template <class To, class Replace>
  constexpr Nested<To> mapped(Replace replace) const {
    Nested<To> result;
    for (std::size_t at = 0; at < leaves_.size(); ++at) {
      result.graft(replace(leaves_[at]), brackets_[at]);
    }
    if (result.depth() > limits::deepestNesting) failForNesting();
    return result;
  }

  constexpr bool operator==(const Nested&) const = default;

private:
  template <class>
  friend class Nested;

  constexpr void push(const T& leaf, Brackets around) {
    leaves_.push(leaf);
    brackets_.push(around);
  }

  constexpr void graft(const Nested& part, Brackets around) {
    for (std::size_t at = 0; at < part.leaves_.size(); ++at) {
      Brackets own = part.brackets_[at];
      if (at == 0) own.opening += around.opening;
      if (at + 1 == part.leaves_.size()) own.closing += around.closing;
      push(part.leaves_[at], own);
    }
  }

  PerLeaf<T> leaves_;
  PerLeaf<Brackets> brackets_;
};

/// A shape, a stride or a coordinate.
using IntTuple = Nested<Size>;

}  // namespace cubetile::algebra
