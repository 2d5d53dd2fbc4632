#include <gtest/gtest.h>

#include <cubetile/tilers/static.hpp>

#include "any_request.hpp"
#include "io/json_writer.hpp"
#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

constexpr Request cube1024{.chip = *findChip("910b1"),
                           .m = 1024,
                           .n = 1024,
                           .k = 1024,
                           .a = {Dtype::fp16},
                           .b = {Dtype::fp16},
                           .c = {Dtype::fp32},
                           .tiler = Tiler::static_,
                           .options = {.baseM = 128, .baseN = 256, .baseK = 64}};

constexpr CubeTiling atCompileTime = staticTiling(cube1024).value();
static_assert(atCompileTime.stepKa == 8 && atCompileTime.depthA1 == 16);
static_assert(atCompileTime.stepKb == 1 && atCompileTime.depthB1 == 2);
static_assert(atCompileTime.shareL1Size == 327680 && atCompileTime.usedCoreNum == leftToRunTime);
static_assert(oneBlock(cube1024, atCompileTime)->tiling.usedCoreNum == 1);

TEST(LargestDivisor, AgreesWithCountingDown) {
  for (Size value = 1; value <= 150; ++value) {
    for (Size most = 0, expected = 0; most <= value + 1; ++most) {
      if (most > 0 && value % most == 0) expected = most;
      ASSERT_EQ(largestDivisor(value, most), expected) << value << " " << most;
    }
  }
  EXPECT_EQ(largestDivisor(limits::largestField, limits::largestField - 1), 1);
}

TEST(StaticTiler, MatchesTheVendor) {
  const auto lines = test::documents("static-tiler.jsonl");
  ASSERT_EQ(lines.size(), 1200U);
  for (const Document& line : lines) {
    const Request request = test::caseOf(line).request;
    std::vector<Reason> reasons;
    const auto answer = staticTiling(request, Reasons(reasons));
    ASSERT_TRUE(answer) << line.id() << answer.refusal().id();
    const Node top = line.root();
    ASSERT_EQ(toJson(fixedFields(*answer)),
              toJson(readAs<Partial<CubeTiling>>(*top.find("expect"))))
        << line.id();
    ASSERT_FALSE(reasons.empty());
    for (const Reason& reason : reasons) {
      ASSERT_NE(worded(reason.message, Language::zh), worded(reason.message));
    }
    if (const auto detail = top.find("detail"); detail && request.isMx()) {
      const auto slots = readAs<std::array<Size, 2>>(*detail->find("tileElements"));
      ASSERT_EQ(static_tiler::slotElements({request}, Side::a), slots[0]) << line.id();
      ASSERT_EQ(static_tiler::slotElements({request}, Side::b), slots[1]) << line.id();
    }
  }
}

TEST(StaticTiler, RefusesWhatWouldNotCompile) {
  const auto cause = [](auto change) {
    Request request = cube1024;
    change(request);
    const auto answer = staticTiling(request);
    return answer ? "none" : answer.refusal().id();
  };
  EXPECT_EQ(cause([](Request& r) { r.options.baseK.reset(); }), "static.refused-no-base");
  EXPECT_EQ(cause([](Request& r) { r.options.singleCoreM = -1; }), "static.refused-negative");
  EXPECT_EQ(cause([](Request& r) { r.options.baseN = 1 << 20; }), "static.refused-huge-base");
  EXPECT_EQ(cause([](Request& r) { r.m = r.n = r.k = 1 << 30; }), "static.refused-overflow");
  EXPECT_EQ(cause([](Request& r) {
              r.a.transpose = true;
              r.chip.buffers.l1Bytes = 32 * kibibyte;
            }),
            "static.refused-depth");
}

TEST(StaticTiler, JudgesOneBlockAndExtendsToTheRequest) {
  Request request = cube1024;
  request.options.singleCoreM = 256;
  const CubeTiling answer = staticTiling(request).value();
  EXPECT_EQ(oneBlock(request, answer)->request.m, 256);
  EXPECT_EQ(oneBlock(request, answer)->tiling.BatchNum, 0);
  const Partial<CubeTiling> whole = extendedToRequest(request, answer);
  EXPECT_EQ(whole->M, 1024);
  EXPECT_EQ(whole->singleCoreM, 256);
  EXPECT_FALSE(whole.has(&CubeTiling::usedCoreNum));

  request.options.singleCoreN = 0;
  const CubeTiling partly = staticTiling(request).value();
  EXPECT_FALSE(oneBlock(request, partly));
  EXPECT_TRUE(extendedToRequest(request, partly).has(&CubeTiling::singleCoreM));
  EXPECT_FALSE(extendedToRequest(request, partly).has(&CubeTiling::singleCoreN));
}

TEST(StaticTiler, AnswersAnyRequestWithinThirtyTwoBits) {
  test::AnyRequest any;
  int answered = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    Request request = any.next();
    for (Operand* operand : {&request.a, &request.b}) {
      operand->dtype = any.among(allOf<Dtype>);
      if (any.oneIn(4)) operand->position = any.among(allOf<Position>);
    }
    Options& options = request.options;
    for (auto* base : {&options.baseM, &options.baseN, &options.baseK}) *base = any.size(16);
    if (any.oneIn(8)) options.l1M = options.l1N = options.l1Ka = any.size();
    if (any.oneIn(2)) request.bias = Bias{any.among(allOf<Dtype>)};
    options.mx = any.oneIn(2);
    options.enableQuantVector = any.oneIn(2);
    options.schedule = any.among(allOf<ScheduleType>);
    options.traverse = any.among(allOf<Direction>);
    const auto answer = staticTiling(request);
    if (!answer) continue;
    ++answered;
    const auto fields = std::bit_cast<static_tiler::Fields>(*answer);
    ASSERT_GE(std::ranges::min(fields), leftToRunTime) << trial;
    ASSERT_LE(std::ranges::max(fields), limits::largestField) << trial;
  }
  EXPECT_GT(answered, 5'000);
}

}  // namespace
}  // namespace cubetile
