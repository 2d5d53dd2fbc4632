#include <algorithm>

#include <gtest/gtest.h>

#include <cubetile/verbs/search.hpp>

#include "cases.hpp"
#include "verbs/sweeping.hpp"

namespace cubetile {
namespace {

using test::complaintOf;
using test::fp16Case;

std::vector<Size> valuesIn(std::string_view text) {
  const ValueList list(text, "mValues");
  std::vector<Size> values;
  values.reserve(static_cast<std::size_t>(list.size()));
  for (Size index = 0; index < list.size(); ++index) values.push_back(list[index]);
  return values;
}

TEST(ValueList, ReadsNumbersStepsAndDoublings) {
  EXPECT_EQ(valuesIn("7, 1..3,10..35:10,4..40*3"),
            (std::vector<Size>{7, 1, 2, 3, 10, 20, 30, 4, 12, 36}));
  EXPECT_EQ(ValueList("1..2147483647", "m")[2'000'000'000], 2'000'000'001);
  for (const char* bad :
       {"0", "5..1", "1..8:0", "1..8*1", "1..", "1.5", "1,,2", "2147483648", "1,024"})
    EXPECT_TRUE(complaintOf([&] { valuesIn(bad); }).starts_with("mValues:")) << bad;
}

TEST(ShapeList, ReadsFilesAsPeopleWriteThem) {
  for (const char* text : {
           "up 16x1024x4096\n",
           "# the first layer\r\n\r\n16 X 1024 X 4096  up\r\n",
           "up (16, 1024, 4096)",
           "layer M K N\nup 16 4096 1024\n",
           "# MxKxN\nup 16x4096x1024\n",
           "\xEF\xBB\xBFName;K;N;M\r\n;;;\r\nup;4.096;1.024;16\r\n",
           "Shapes of 2025\n\nlayer,m,n,k,note\n\"up\",16,\"1,024\",4096.0,x\n",
           "m\tn\tk\tname\ntokens\tout\tin\n16\t1024\t4096\tup\n16\t1024\t4096\tTotal\n",
           "| layer | m | n | k |\n|---|---|---|---|\n| up | 16 | 1024 | 4096 |\n",
           R"({"id":"up","k":4096,"m":16,"n":1024})",
       }) {
    const ShapeList list = readShapeList(text);
    ASSERT_EQ(list.shapes.size(), 1U) << text;
    EXPECT_EQ(list.shapes[0].shape, (Extents{16, 1024, 4096})) << text;
    EXPECT_EQ(list.shapes[0].name, "up") << text;
    EXPECT_TRUE(list.badLines.empty()) << text;
  }
}

TEST(ShapeList, NamesBadLinesAndGoesOn) {
  const ShapeList lines = readShapeList("1x2\n1x2x3\n0x1x1\n1,024 x 2 x 3\n-1 2 3\n");
  EXPECT_EQ(lines.shapes.size(), 1U);
  EXPECT_EQ(lines.badLines, (std::vector<Size>{1, 3, 4, 5}));
  EXPECT_EQ(readShapeList("m,n,k\n1,2,\n1,2,3\n1.5,2,3\n").badLines, (std::vector<Size>{2, 4}));
}

TEST(Sweep, GivesWhatSearchGivesForEachShapeInOrder) {
  const SweepResult result =
      sweep(fp16Case({1, 1, 512}), {.mValues = "100,200", .nValues = "64,999"});
  const std::vector<Extents> shapes{
      {100, 64, 512}, {200, 64, 512}, {100, 999, 512}, {200, 999, 512}};
  ASSERT_EQ(result.rows.size(), shapes.size());
  double product = 1;
  for (std::size_t index = 0; const SweepRow& row : result.rows) {
    EXPECT_EQ(row.shape, shapes[index++]);
    const SearchResult alone = search(fp16Case(row.shape));
    EXPECT_EQ(row.tiling, alone.ranked[0].tiling);
    EXPECT_EQ(row.vendor.value().us, alone.vendor.value().us);
    product *= row.speedup.value();
  }
  EXPECT_NEAR(result.summary.meanSpeedup, std::pow(product, 0.25), 1e-5);
}

TEST(Sweep, TakesAModelsLayersAndShardsThem) {
  const SweepResult result =
      sweep(fp16Case({8, 1, 1}), {.model = "llama3-8b", .tensorParallel = 4, .vendorOnly = true});
  const auto down = std::ranges::find(result.rows, "down", &SweepRow::layer);
  ASSERT_NE(down, result.rows.end());
  EXPECT_EQ(down->shape, (Extents{8, 4096, 14336 / 4}));
  EXPECT_TRUE(down->vendor && !down->best);
  const std::string complaint =
      complaintOf([] { sweep(fp16Case({1, 1, 1}), {.model = "lama3-8b"}); });
  EXPECT_NE(complaint.find("llama3-8b"), std::string::npos);
}

TEST(Sweep, ListsInvalidCasesAndGoesOn) {
  const Case input = fp16Case({64, 1, 64});
  const SweepResult result = sweep(input, {.nValues = "70000,64"});
  EXPECT_EQ(result.summary.invalid, 1);
  EXPECT_EQ(result.rows.at(0).status, SweepStatus::noTiling);
  EXPECT_EQ(result.rows.at(0).rules, std::vector<std::string_view>{"nd-stride-limit"});
  EXPECT_EQ(result.rows.at(1).status, SweepStatus::ok);
  EXPECT_EQ(sweep(input, {.nValues = "70000", .vendorOnly = true}).rows.at(0).status,
            SweepStatus::vendorInvalid);
  EXPECT_NE(complaintOf([&] { sweep(input, {.mValues = "1..100001"}); }), "");
}

TEST(Sweep, ACliffIsAFallInThroughputAsOneExtentGrows) {
  SweepTally tally;
  const auto cliffAt = [&](const Extents& shape, double teraOps) {
    SweepRow row;
    row.shape = shape;
    row.vendor = SweepTime{1, teraOps, {}};
    tally.add(row);
    return row.vendor->cliff;
  };
  EXPECT_EQ(cliffAt({128, 64, 64}, 100), std::nullopt);
  EXPECT_EQ(cliffAt({129, 64, 64}, 50), 0.5);
  EXPECT_EQ(cliffAt({130, 64, 64}, 48), std::nullopt);
  EXPECT_EQ(cliffAt({1, 128, 64}, 1), std::nullopt);
  EXPECT_EQ(tally.summary().vendorCliffs, 1);
}

}  // namespace
}  // namespace cubetile
