#include <gtest/gtest.h>

#include <cubetile/tilers/host.hpp>

#include "io/json_writer.hpp"
#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

Request fp16Request(Size m, Size n, Size k, const Options& options = {}) {
  const Operand half{.dtype = Dtype::fp16};
  return {
      .chip = knownChips.front(), .m = m, .n = n, .k = k, .a = half, .b = half, .options = options};
}

std::optional<CubeTiling> answerTo(const Document& line, Reasons reasons = {}) {
  try {
    return hostTiling(test::caseOf(line).request, reasons).value();
  } catch (const Error&) {
    return std::nullopt;
  }
}

TEST(HostTiler, GivesTheVendorsAnswerInEveryField) {
  const auto lines = test::documents("host-tiler.jsonl");
  ASSERT_EQ(lines.size(), 3981U);
  for (const Document& line : lines) {
    const Node top = line.root();
    const Node expect = top.find("expect").value();
    const auto answer = answerTo(line);
    ASSERT_EQ(answer.has_value(), !expect.find("error")) << line.id();
    if (!answer) continue;
    const CubeTiling expected = readAs<Partial<CubeTiling>>(expect).value();
    EXPECT_TRUE(*answer == expected)
        << line.id() << toJson(changesBetween(expected, *answer)) << " in place of "
        << toJson(changesBetween(*answer, expected));

    std::vector<Reason> reasons;
    EXPECT_TRUE(answerTo(line, Reasons(reasons)) == answer) << line.id();
    EXPECT_GE(reasons.size(), 8U) << line.id();
  }
}

TEST(HostTiler, RefusesWithTheNumbers) {
  EXPECT_EQ(
      worded(hostTiling(fp16Request(1024, 1024, 1024, {.baseM = 256, .baseN = 256})).refusal()),
      "the pinned tile needs 256 x 256 x 4 B = 256 KiB of L0C, which has 128 KiB");
}

TEST(HostTiler, CoversTheLargestProblemOnTheMostCores) {
  for (const bool splitK : {false, true}) {
    const Size most = limits::largestField;
    const CubeTiling tiling =
        hostTiling(fp16Request(most, most, most, {.splitK = splitK, .cores = limits::mostCores}))
            .value();
    const Extents blocks = ceilDiv({most, most, most}, tiling.block());
    EXPECT_LE(blocks.m * blocks.n * blocks.k, tiling.usedCoreNum);
    EXPECT_LE(tiling.usedCoreNum, limits::mostCores);
  }
}

TEST(HostTiler, SeparatesL1BanksIfEachHalfHoldsOneCopy) {
  const Request request = fp16Request(4096, 5120, 4096, {.setShape = false});
  const CubeTiling tiling = hostTiling(request).value();  // two chunks of 128 KiB for each input
  EXPECT_TRUE(canSeparateL1Banks(request, tiling));
  Request withBias = request;
  withBias.bias = Bias{};
  EXPECT_FALSE(canSeparateL1Banks(withBias, tiling));
  EXPECT_FALSE(
      canSeparateL1Banks(fp16Request(4096, 5120, 4096, {.template_ = Template::norm}), tiling));
}

}  // namespace
}  // namespace cubetile
