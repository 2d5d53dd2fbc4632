// Each operation's law, point by point, on seeded random layouts.
#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include <cubetile/layout/formats.hpp>
#include <cubetile/layout/table.hpp>

#include "random_layouts.hpp"

namespace cubetile::algebra {
namespace {

constexpr Layout matrix = formats::rowMajor(8, 6, 6);
constexpr Result<Layout> tiled = divide(matrix, IntTuple::of(4, 2), Grouping::zipped);
static_assert(tiled.value().mode(0) == formats::rowMajor(4, 2, 6));
static_assert(offset(rightInverse(matrix), offset(matrix, 29)) == 29);
static_assert(Locator(formats::l0c(32, 32)).indexAt(512) == 16 * 32);
constexpr Result<Layout> crowded = logicalProduct(Leaf{4, 2}, Leaf{3, 1});
static_assert(crowded.refusal().id() == "layout.shape-divisibility");

/// Runs `check`, which tells whether its operation had an answer, until it has had enough of them.
void forManyAnswers(const std::function<bool(RandomLayouts&)>& check, int wanted = 150) {
  RandomLayouts random(2027);
  int answers = 0;
  for (int trial = 0; trial < 100 * wanted && answers < wanted && !testing::Test::HasFailure();
       ++trial) {
    answers += check(random) ? 1 : 0;
  }
  EXPECT_EQ(answers, wanted);
}

Size numberIn(const Message& message, std::size_t position) {
  return std::get<Size>(message.arguments()[position]);
}

TEST(Laws, SimplifyingKeepsTheOffsets) {
  forManyAnswers([](RandomLayouts& random) {
    const Layout layout = random.either();
    SCOPED_TRACE(printed(layout));
    EXPECT_EQ(offsetsOf(flatten(layout)), offsetsOf(layout));
    EXPECT_EQ(offsetsOf(coalesce(layout)), offsetsOf(layout));
    EXPECT_EQ(coalesce(coalesce(layout)), coalesce(layout));
    EXPECT_LE(coalesce(layout).depth(), 1);
    EXPECT_EQ(offsetSetOf(filter(layout)), offsetSetOf(layout));
    EXPECT_EQ(cosize(layout), *offsetSetOf(layout).rbegin() + 1);
    const Layout byMode = coalesce(layout, IntTuple::of(1, 1)).value();
    EXPECT_EQ(offsetsOf(byMode), offsetsOf(layout));
    EXPECT_EQ(byMode.rank(), layout.rank());
    return true;
  });
}

TEST(Laws, CompositionAppliesOneAfterTheOther) {
  forManyAnswers([](RandomLayouts& random) {
    const Layout a = random.either();
    const Layout b = random.either();
    const Result<Layout> composed = composition(a, b);
    if (!composed) return false;
    std::vector<Size> expected = offsetsOf(b);
    for (Size& entry : expected) entry = offset(a, entry);
    EXPECT_EQ(offsetsOf(*composed), expected) << printed(a) << " o " << printed(b);
    EXPECT_EQ(size(composed->mode(0)), size(b.mode(0)));
    return true;
  });
}

TEST(Laws, ACarryIsRefusedWithAnIndexThatBreaksTheLaw) {
  forManyAnswers(
      [](RandomLayouts& random) {
        const Layout a = random.either();
        const Layout b = random.any();
        const Result<Layout> composed = composition(a, b);
        if (composed || composed.refusal().id() != "layout.carry") return false;
        const Layout leafByLeaf =
            b.mapped<Leaf>([&](Leaf leaf) { return composition(a, Layout(leaf)).value(); });
        const Size index = numberIn(composed.refusal(), 0);
        EXPECT_LT(index, size(b));
        EXPECT_NE(offset(leafByLeaf, index), offset(a, offset(b, index)))
            << printed(a) << " o " << printed(b);
        return true;
      },
      60);
}

TEST(Laws, TheComplementFillsTheGapsOrNamesTheFirstHole) {
  forManyAnswers([](RandomLayouts& random) {
    const Layout a = random.either();
    const Size extent = cosize(a) + random.below(2 * cosize(a));
    const Result<Layout> rest = complement(a, extent);
    if (!rest || extent > 400) return false;
    SCOPED_TRACE(printed(a));
    const std::vector<Size> starts = offsetsOf(*rest);
    EXPECT_EQ(std::ranges::adjacent_find(starts, std::greater_equal()), starts.end());
    const Layout both = Layout::of(filter(a), *rest);
    const std::set<Size> reached = offsetSetOf(both);
    EXPECT_EQ(std::ssize(reached), size(both));
    Size firstMissed = 0;
    while (reached.contains(firstMissed)) ++firstMissed;
    const Gaps gaps = gapsOf(a).value();
    EXPECT_EQ(firstMissed, gaps.firstHole.value_or(roundUp(extent, gaps.span)));
    return true;
  });
}

TEST(Laws, InversesUndo) {
  forManyAnswers([](RandomLayouts& random) {
    const Layout a = random.either();
    SCOPED_TRACE(printed(a));
    const Layout right = rightInverse(a);
    for (Size wanted = 0; wanted < size(right); ++wanted)
      EXPECT_EQ(offset(a, offset(right, wanted)), wanted);
    const std::set<Size> reached = offsetSetOf(a);
    EXPECT_FALSE(std::ssize(reached) == size(filter(a)) && reached.contains(size(right)));
    const Result<Layout> left = leftInverse(a);
    if (!left) return false;
    for (const Size wanted : reached) EXPECT_EQ(offset(a, offset(*left, wanted)), wanted);
    return true;
  });
}

TEST(Laws, ADivideVisitsEveryIndexOnce) {
  forManyAnswers([](RandomLayouts& random) {
    const Layout a = random.injective();
    const Layout tile = random.injective().mode(0);
    const Result<Layout> divided = logicalDivide(a, tile);
    if (!divided) return false;
    SCOPED_TRACE(printed(a) + " / " + printed(tile));
    EXPECT_EQ(divided->mode(0), composition(a, tile).value());
    std::vector<Size> visited = offsetsOf(*divided);
    std::vector<Size> expected(visited.size());
    for (Size index = 0; Size& entry : expected) entry = offset(a, index++);
    std::ranges::sort(visited);
    std::ranges::sort(expected);
    EXPECT_EQ(visited, expected);
    EXPECT_GE(size(*divided), size(a));
    return true;
  });
}

TEST(Laws, AProductPlacesCopiesThatDoNotMeet) {
  forManyAnswers(
      [](RandomLayouts& random) {
        const Layout block = random.injective();
        const Layout places = random.injective();
        const Result<Layout> repeated = logicalProduct(block, places);
        if (!repeated || size(*repeated) > 400) return false;
        SCOPED_TRACE(printed(block) + " * " + printed(places));
        EXPECT_EQ(repeated->mode(0), block);
        EXPECT_EQ(std::ssize(offsetSetOf(*repeated)), size(block) * size(places));
        const Layout blocked = product(block, places, Interleaving::blocked).value();
        const Layout raked = product(block, places, Interleaving::raked).value();
        EXPECT_EQ(offsetSetOf(blocked), offsetSetOf(*repeated));
        EXPECT_EQ(offsetSetOf(raked), offsetSetOf(*repeated));
        EXPECT_EQ(blocked.mode(1).mode(0), block.mode(1));
        EXPECT_EQ(raked.mode(1).mode(1), block.mode(1));
        return true;
      },
      60);
}

TEST(Laws, GroupingsOnlyMoveTheBrackets) {
  for (const auto pair :
       std::array<Result<Layout> (*)(const Layout&, const LayoutTiler&, Grouping), 2>{divide,
                                                                                      product}) {
    forManyAnswers([&](RandomLayouts& random) {
      const Layout a = random.injective();
      const IntTuple tile = IntTuple::of(random.oneOf({1, 2, 3}), 2);
      const Result<Layout> logical = pair(a, tile, Grouping::logical);
      if (!logical) return false;
      const Layout zipped = pair(a, tile, Grouping::zipped).value();
      EXPECT_EQ(zipped.mode(0).mode(1), logical->mode(1).mode(0));
      EXPECT_EQ(zipped.mode(1).mode(0), logical->mode(0).mode(1));
      EXPECT_EQ(flatten(pair(a, tile, Grouping::tiled).value()), flatten(zipped));
      EXPECT_EQ(flatten(pair(a, tile, Grouping::flat).value()), flatten(zipped));
      return true;
    });
  }
}

TEST(Laws, CoordinatesNameTheSameElements) {
  forManyAnswers(
      [](RandomLayouts& random) {
        const Layout layout = random.either();
        SCOPED_TRACE(printed(layout));
        const Size index = random.below(size(layout));
        const Size rows = size(layout.mode(0));
        EXPECT_EQ(offset(layout, coordinateOfIndex(index, shape(layout)).value()).value(),
                  offset(layout, index));
        const Slice column = slice(layout, IntTuple::of(wildcard, index / rows)).value();
        EXPECT_EQ(column.start + offset(column.layout, index % rows), offset(layout, index));

        const std::vector<Size> offsets = offsetsOf(layout);
        const Size wanted = random.below(cosize(layout));
        const auto first = std::ranges::find(offsets, wanted);
        EXPECT_EQ(Locator(layout).indexAt(wanted).value_or(size(layout)), first - offsets.begin());
        return true;
      },
      400);
}

TEST(Laws, ATableListsTheSwizzledOffsets) {
  forManyAnswers([](RandomLayouts& random) {
    const Size bits = random.below(3);
    const Size base = random.below(3);
    const Swizzle swizzle = makeSwizzle(bits, base, random.oneOf({-3, -2, 2, 4})).value();
    const PlacedLayout placed{random.either(), random.below(9), swizzle};
    std::vector<Size> table(static_cast<std::size_t>(size(placed.layout)));
    fillOffsets<Size>(placed, table);
    EXPECT_LT(std::ranges::max(table), placed.bound());
    for (Size& entry : table) entry = swizzle(entry) - placed.start;
    EXPECT_EQ(table, offsetsOf(placed.layout));
    return true;
  });
}

TEST(Laws, ALongTableIsFilledInChunks) {
  const Layout layout = formats::fractal(formats::BlockOrder::nZ, Dtype::int8, 70, 200);
  std::vector<std::int32_t> table(static_cast<std::size_t>(size(layout)));
  fillOffsets<std::int32_t>({layout}, table);
  EXPECT_TRUE(std::ranges::equal(table, offsetsOf(layout)));
  EXPECT_THROW(fillOffsets<std::int32_t>({layout, Size{1} << 31}, table), Error);
}

}  // namespace
}  // namespace cubetile::algebra
