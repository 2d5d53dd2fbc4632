// One stable sort for all types. Equal keys keep their order under every standard library, and the
// WASM module holds the algorithm once rather than once for each type.
#pragma once

#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

namespace cubetile {

/// The indices below `count`, in the order that `isBefore` gives them.
std::vector<std::size_t> stableOrder(std::size_t count,
                                     const std::function<bool(std::size_t, std::size_t)>& isBefore);

template <class Items, class Key>
void sortBy(Items&& items, Key key) {
  auto* const item = std::data(items);
  auto order = stableOrder(std::size(items), [item, &key](std::size_t left, std::size_t right) {
    return std::invoke(key, item[left]) < std::invoke(key, item[right]);
  });
  // Each cycle of the permutation is walked once, and marked as done on the way.
  for (std::size_t start = 0; start < order.size(); ++start) {
    std::size_t at = start;
    while (order[at] != start) {
      std::swap(item[at], item[order[at]]);
      at = std::exchange(order[at], at);
    }
    order[at] = at;
  }
}

}  // namespace cubetile
