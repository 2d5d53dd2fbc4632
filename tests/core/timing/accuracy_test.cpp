// The shipped parameters were fitted to these rows, so this guards against a change that spoils the
// fit. The error on rows left out is what tests/calibration reports.
#include <gtest/gtest.h>

#include <cubetile/verbs/simulate.hpp>

#include "support/measured.hpp"

namespace cubetile {
namespace {

TEST(Accuracy, OnMeasuredTilings) {
  const std::vector<test::Measurement> rows = test::measurements();
  std::vector<test::Prediction> predictions;
  for (const test::Measurement& row : rows) {
    if (!row.input.tiling || row.grade == 'C') continue;
    const SimulateResult result = simulate(row.input);
    predictions.push_back({&row, row.reading(result.us, result.coreUs, result.coreMaxUs)});
  }
  const test::Score score = scoreOf(predictions);
  EXPECT_EQ(predictions.size(), 58);
  EXPECT_LT(score.median, 0.03);
  EXPECT_LT(score.ninetieth, 0.1);
  EXPECT_GE(100 * score.orderedPairs, 95 * score.pairs);
}

TEST(Accuracy, OfTheBusiestPipes) {
  std::size_t compared = 0;
  for (const test::Measurement& row : test::measurements()) {
    if (!row.input.tiling || row.grade != 'A' || !row.times.macUs) continue;
    const PipeTimes pipes = simulate(row.input).pipes;
    EXPECT_NEAR(pipes.macUs / *row.times.macUs, 1, 0.1) << row.id;
    EXPECT_NEAR(pipes.mte2Us / *row.times.mte2Us, 1, 0.15) << row.id;
    ++compared;
  }
  EXPECT_GE(compared, 20);
}

}  // namespace
}  // namespace cubetile
