#include "model/sorting.hpp"

#include <algorithm>
#include <numeric>

namespace cubetile {

std::vector<std::size_t> stableOrder(
    std::size_t count, const std::function<bool(std::size_t, std::size_t)>& isBefore) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, [&](std::size_t left, std::size_t right) {
    return left < right ? !isBefore(right, left) : isBefore(left, right);
  });
  return order;
}

}  // namespace cubetile
