#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "support/samples.hpp"

namespace cubetile {
namespace {

using schedule::Pass;
using test::Sample;
using Numbers = std::vector<std::vector<Size>>;

constexpr Extents smallTile{16, 16, 16};

Numbers numbersOf(const Sample& sample) {
  const Plan plan = sample.plan();
  Numbers rows;
  for (Size row = 0; row < plan.grid.m; ++row) {
    rows.emplace_back();
    for (Size column = 0; column < plan.grid.n; ++column) {
      rows.back().push_back(blockNumber(plan, {row, column, 0}));
    }
  }
  return rows;
}

Sample gridOf(Size rows, Size columns, TileShapes shapes, Features features = {}) {
  shapes.l1 = shapes.l0 = smallTile;
  return test::catlass({16 * rows, 16 * columns, 16}, shapes, features);
}

TEST(Blocks, EachOrderNumbersTheGridItsOwnWay) {
  EXPECT_EQ(numbersOf(gridOf(4, 3, {.swizzle = {3, 0}})),
            (Numbers{{0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {11, 10, 9}}));
  EXPECT_EQ(numbersOf(gridOf(3, 4, {.swizzle = {3, 1}})),
            (Numbers{{0, 1, 2, 11}, {3, 4, 5, 10}, {6, 7, 8, 9}}));
  EXPECT_EQ(numbersOf(gridOf(2, 3, {.swizzle = {3, 0}, .kernel = CatlassKernel::small})),
            (Numbers{{0, 1, 2}, {3, 4, 5}}));
  EXPECT_EQ(numbersOf(gridOf(4, 2, {}, {Feature::l2Split})),
            (Numbers{{0, 2}, {1, 3}, {4, 6}, {5, 7}}));
  EXPECT_EQ(
      numbersOf(gridOf(9, 2, {}, {Feature::slidingWindow})),
      (Numbers{{0, 4}, {1, 5}, {2, 6}, {3, 7}, {13, 8}, {14, 9}, {15, 10}, {16, 11}, {17, 12}}));

  Sample library = test::oneBlock({32, 48, 16}, smallTile);
  library.cube().singleCoreM = library.cube().singleCoreN = 16;
  EXPECT_EQ(numbersOf(library), (Numbers{{0, 2, 4}, {1, 3, 5}}));
}

TEST(Blocks, FourLeftoversOnThirtyTwoCoresAreCutTwoByThree) {
  Sample sample = gridOf(6, 6, {}, {Feature::tailSplit});
  sample.request.chip = *findChip("950");
  const Plan plan = sample.plan();
  EXPECT_EQ(plan.pieces, (Extents{2, 3, 1}));
  EXPECT_EQ(blockOf(plan, 23, 1).job.extent, (Extents{8, 4, 16}));
  EXPECT_EQ(roundsOf(plan, 24), 1);
}

TEST(Blocks, StreamKSharesOutTheLastRoundBeforeEachCoresLastBlock) {
  Sample sample = gridOf(2, 4, {.kernel = CatlassKernel::streamK, .blockDim = 3});
  sample.request.k = 4 * 16 - 1;  // two leftovers of four slabs: runs of 3, 3 and 2
  const Plan plan = sample.plan();
  using Part = std::array<Size, 3>;  // number, first K, depth
  std::vector<Part> parts;
  for (Size round = 0; round < roundsOf(plan, 1); ++round) {
    const Block block = blockOf(plan, 1, round);
    parts.push_back({block.number, block.origin.k, block.job.extent.k});
  }
  EXPECT_EQ(parts, (std::vector<Part>{{1, 0, 63}, {6, 48, 15}, {7, 0, 32}, {4, 0, 63}}));

  const Pass reduction = schedule::passesOf(plan).at(0);
  EXPECT_EQ(reduction.when, Pass::When::alongside);
  EXPECT_EQ(reduction.readBytes, 4 * 16 * 16 * 4);
  EXPECT_EQ(reduction.writtenBytes, 2 * 16 * 16 * 2);
}

TEST(Blocks, SplitKGivesTheFirstSlicesASlabMore) {
  Sample sample = gridOf(
      1, 1, {.kernel = CatlassKernel::multiCoreSplitK, .paddingB = Padding::nz, .splitkFactor = 3});
  sample.request.k = 8 * 16 - 1;
  const Plan plan = sample.plan();
  std::vector<Size> depths;
  depths.reserve(3);
  for (Size core = 0; core < plan.cores; ++core)
    depths.push_back(blockOf(plan, core, 0).job.extent.k);
  EXPECT_EQ(depths, (std::vector<Size>{48, 48, 31}));
  EXPECT_EQ(blockOf(plan, 1, 0).job.firstK, 16);

  const std::vector<Pass> passes = schedule::passesOf(plan);
  ASSERT_EQ(passes.size(), 2U);
  EXPECT_EQ(passes[0].kind, Pass::Kind::repackB);
  EXPECT_EQ(passes[0].writtenBytes, 128 * 16 * 2);
  EXPECT_EQ(passes[1].readBytes, 3 * 16 * 16 * 4);
}

TEST(Blocks, CountingJobsAgreesWithListingThem) {
  test::Dice dice(8);
  for (int round = 0; round < 3000; ++round) {
    const Sample sample =
        dice.oneIn(3) ? test::randomLibraryKernel(dice) : test::randomCatlassKernel(dice);
    const Plan plan = sample.plan();
    Size core = 0;
    for (std::vector<JobCount>& jobs : jobsByCore(plan)) {
      for (Size turn = 0; turn < roundsOf(plan, core); ++turn) {
        const Block block = blockOf(plan, core, turn);
        ASSERT_EQ(blockNumber(plan, block.cell) + block.item * blockCount(plan) / plan.batchItems(),
                  block.number);
        const Seat seat = seatOf(plan, block.number).value_or(Seat{core, turn});
        ASSERT_TRUE(seat.core == core && seat.round == turn) << sample.text();
        BlockJob job = block.job;
        if (std::ranges::count(jobs, job, &JobCount::job) == 0) job.firstK = 0;
        const auto counted = std::ranges::find(jobs, job, &JobCount::job);
        ASSERT_NE(counted, jobs.end()) << sample.text();
        --counted->count;
      }
      ASSERT_EQ(std::ranges::count(jobs, 0, &JobCount::count), std::ssize(jobs)) << sample.text();
      ++core;
    }
  }
}

}  // namespace
}  // namespace cubetile
