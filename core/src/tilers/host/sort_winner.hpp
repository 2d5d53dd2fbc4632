// The element that libstdc++'s `std::sort` leaves in front.
//
// Quirk: the vendor sorts its grids with a comparison that has tolerances, and so is no ordering.
// The winner then depends on the algorithm, and a real `std::sort` may run off the array. These are
// the same steps (a quicksort down to short runs, then one insertion sort), with bounds.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>

namespace cubetile::host {

template <class T, class Before>
class SortWinner {
public:
  SortWinner(std::span<T> values, Before before)
      : first_(values.data()), end_(values.data() + values.size()), before_(before) {}

  /// Reorders the values, of which there must be at least one.
  const T& find() const {
    const auto count = static_cast<std::size_t>(end_ - first_);
    partition(first_, end_, 2 * (static_cast<int>(std::bit_width(count)) - 1));
    for (T* next = first_ + 1; next < end_; ++next) insert(next);
    return *first_;
  }

private:
  static constexpr std::ptrdiff_t shortRun = 16;

  T* median(T* a, T* b, T* c) const {
    if (before_(*a, *b)) {
      if (before_(*b, *c)) return b;
      return before_(*a, *c) ? c : a;
    }
    if (before_(*a, *c)) return a;
    return before_(*b, *c) ? c : b;
  }

  void partition(T* low, T* high, int depthLeft) const {
    if (high - low <= shortRun || depthLeft == 0) return;
    std::iter_swap(low, median(low + 1, low + (high - low) / 2, high - 1));
    T* left = low + 1;
    for (T* right = high;; std::iter_swap(left++, right)) {
      while (left < end_ && before_(*left, *low)) ++left;
      --right;
      while (before_(*low, *right)) --right;
      if (left >= right) break;
    }
    partition(left, high, depthLeft - 1);
    partition(low, left, depthLeft - 1);
  }

  void insert(T* next) const {
    T* place = next - first_ < shortRun && before_(*next, *first_) ? first_ : next;
    while (place > first_ && before_(*next, place[-1])) --place;
    std::rotate(place, next, next + 1);
  }

  T* first_;
  T* end_;
  Before before_;
};

}  // namespace cubetile::host
