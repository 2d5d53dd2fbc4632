#include "model/nearest_name.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <cubetile/model/names.hpp>

namespace cubetile {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced =
          diagonal + (lowerCase(letter) == lowerCase(to[column - 1]) ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t longerThanAnyName = 64;
  typed = typed.substr(0, longerThanAnyName);
  return *std::ranges::min_element(
      names, {}, [&](std::string_view name) { return editDistance(typed, name); });
}

}  // namespace cubetile
