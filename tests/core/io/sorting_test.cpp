#include "model/sorting.hpp"

#include <algorithm>

#include <gtest/gtest.h>

namespace cubetile {
namespace {

TEST(SortBy, AgreesWithAStableSort) {
  using Item = std::pair<int, int>;
  for (int count = 0; count < 60; ++count) {
    std::vector<Item> items;
    items.reserve(60);
    for (int index = 0; index < count; ++index) items.emplace_back(index * count * 7 % 11, index);
    std::vector<Item> expected = items;
    std::ranges::sort(expected);  // the second of each pair is its place
    sortBy(items, &Item::first);
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace cubetile
