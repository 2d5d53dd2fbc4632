#include <numeric>

#include <gtest/gtest.h>

#include <cubetile/model/limits.hpp>
#include <cubetile/verbs/blocks.hpp>

#include "cases.hpp"

namespace cubetile {
namespace {

using test::fp16Case;

BlocksResult blocksOn20Cores(const Extents& shape, std::string_view rest) {
  return blocks(fp16Case(shape, R"("splitK":true)", rest, "ascend910b3"));
}

TEST(Blocks, CountsWavesAndIdleCores) {
  const BlocksResult wide = blocksOn20Cores({1024, 576, 6144}, R"("tiling":{"l1":[128,256,256]})");
  EXPECT_EQ(wide.count, 24);
  EXPECT_EQ(wide.waves, 2);
  EXPECT_EQ(wide.lastWaveCores, 4);
  EXPECT_EQ(wide.lastBlock, (Extents{128, 64, 6144}));

  const BlocksResult tall = blocksOn20Cores({1024, 576, 6144}, R"("tiling":{"l1":[256,128,256]})");
  EXPECT_EQ(tall.count, 20);
  EXPECT_EQ(tall.waves, 1);
  EXPECT_DOUBLE_EQ(tall.balance, 576.0 / 640);
  EXPECT_FALSE(tall.splitPrice);
  EXPECT_EQ(blocksOn20Cores({256, 256, 64}, R"("tiling":{"l1":[128,128,64]})").idleCores, 16);
}

TEST(Blocks, TheListCoversTheProblemOnceAndAddsUpToEachCoresLoad) {
  const Extents shape{700, 900, 1000};
  for (const char* rest : {
           R"("tiling":{"singleCoreM":100,"singleCoreN":333,"singleCoreK":400})",
           R"("tiling":{"l1":[128,128,128],"swizzle":[3,1]})",
           R"("tiling":{"l1":[128,128,128],"kernel":"stream-k"})",
           R"("tiling":{"l1":[128,128,128],"kernel":"multi-core-split-k","splitkFactor":3})",
           R"("tiling":{"l1":[128,128,128]},"features":["tailSplit","slidingWindow"])",
       }) {
    SCOPED_TRACE(rest);
    const BlocksResult result = blocksOn20Cores(shape, rest);
    const BlockList& list = result.list;
    Dense<double> load;
    load.resize(20);
    for (std::size_t one = 0; one < list.core.size(); ++one) {
      load[static_cast<std::size_t>(list.core[one])] +=
          1.0 * list.m[one] * list.n[one] * list.k[one];
      for (std::size_t another = 0; another < one; ++another) {
        const auto meet = [&](const auto& first, const auto& length) {
          return first[one] < first[another] + length[another] &&
                 first[another] < first[one] + length[one];
        };
        EXPECT_FALSE(meet(list.firstM, list.m) && meet(list.firstN, list.n) &&
                     meet(list.firstK, list.k));
      }
    }
    EXPECT_EQ(std::accumulate(load.begin(), load.end(), 0.0), 700.0 * 900 * 1000);
    EXPECT_EQ(load, result.load.multiplyAdds);
  }
}

TEST(Blocks, SplittingKShowsItsPrice) {
  const auto priceOf = [](const char* rest) {
    return blocksOn20Cores({64, 64, 4096}, rest).splitPrice.value().id();
  };
  EXPECT_EQ(priceOf(R"("tiling":{"singleCoreK":1024})"), "blocks.split-atomic");
  EXPECT_EQ(
      priceOf(R"("tiling":{"l1":[64,64,256],"kernel":"multi-core-split-k","splitkFactor":4})"),
      "blocks.split-reduce");
}

TEST(Blocks, ListsTilesInTheKernelsOrder) {
  const auto firstRows = [](int order) {
    const std::string rest = fmt::format(
        R"("tiling":{{"singleCoreM":32,"singleCoreN":32,"baseM":16,"baseN":16,"stepM":1,"stepN":1,"iterateOrder":{}}})",
        order);
    const Dense<std::int32_t> rows = blocksOn20Cores({64, 64, 64}, rest).tileFirstM;
    return std::vector(rows.begin(), rows.end());
  };
  EXPECT_EQ(firstRows(0), (std::vector{0, 16, 0, 16}));
  EXPECT_EQ(firstRows(1), (std::vector{0, 0, 16, 16}));
}

TEST(Blocks, AHugeGridIsListedInAWindow) {
  const Case input =
      fp16Case({limits::largestField, 1 << 20, 64}, "", R"("tiling":{"l1":[128,256,64]})");
  const BlocksResult result = blocks(input, {.firstBlock = {1'000'000, 7, 0}, .mostBlocks = 100});
  EXPECT_EQ(result.count, Size{1} << 36);
  EXPECT_LE(result.list.core.size(), 100U);
  EXPECT_EQ(std::ssize(result.list.core), result.listedGrid.m * result.listedGrid.n);
  EXPECT_EQ(std::ranges::min(result.list.firstM), 128'000'000);
}

}  // namespace
}  // namespace cubetile
