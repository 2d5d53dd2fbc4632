#include <map>
#include <string>

#include <gtest/gtest.h>

#include <cubetile/tilers/catlass.hpp>

#include "any_request.hpp"
#include "io/json_writer.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

std::map<std::string, std::string> membersOf(const Node& object) {
  std::map<std::string, std::string> members;
  object.forEachMember([&](std::string_view key, const Node& value) {
    members.emplace(key,
                    value.isText() ? std::string(value.text()) : std::to_string(value.number()));
  });
  return members;
}

Request halves(Size m, Size n, Size k) {
  return {.chip = knownChips.front(),
          .m = m,
          .n = n,
          .k = k,
          .a = {Dtype::fp16},
          .b = {Dtype::fp16},
          .c = {Dtype::fp16}};
}

TEST(CatlassTiler, MatchesTheVendorAndExplainsEveryField) {
  const auto lines = test::documents("catlass-tiler.jsonl");
  ASSERT_EQ(lines.size(), 1200U);
  for (const Document& line : lines) {
    std::vector<Reason> reasons;
    const auto answer = catlassTiling(test::caseOf(line).request, Reasons(reasons));
    ASSERT_TRUE(answer) << line.id() << answer.refusal().id();
    const Node top = line.root();
    ASSERT_EQ(membersOf(Document(toJson(*answer)).root()), membersOf(*top.find("expect")))
        << line.id();
    std::string explained;
    for (const Reason& reason : reasons) {
      explained.append(reason.fields).append(" ");
      ASSERT_NE(worded(reason.message, Language::zh), worded(reason.message));
    }
    for (const std::string_view field : nameList("kernel", "m1", "n1", "k1", "blockDim")) {
      ASSERT_NE(explained.find(field), std::string::npos) << line.id() << field;
    }
  }
}

TEST(CatlassTiler, DerivesTheL0TileAsTheKernelDoes) {
  const Request request = halves(1000, 1000, 1000);
  const TileShapes shapes = tileShapesOf(request, catlassTiling(request).value());
  EXPECT_EQ(shapes.l1, (Extents{96, 256, 256}));
  EXPECT_EQ(shapes.l0, (Extents{96, 256, 64}));
  EXPECT_EQ(shapes.swizzle, (BlockSwizzle{3, 1}));

  const Request small = halves(16, 256, 256);
  const TileShapes single = tileShapesOf(small, catlassTiling(small).value());
  EXPECT_EQ(single.kernel, CatlassKernel::small);
  EXPECT_EQ(single.l0Buffers, 1);
  EXPECT_EQ(single.l0.k, 128);
}

TEST(CatlassTiler, RefusesWithTheCause) {
  const auto cause = [](auto change) {
    Request request = halves(256, 256, 2048);
    change(request);
    const auto answer = catlassTiling(request);
    return answer ? "none" : answer.refusal().id();
  };
  EXPECT_EQ(cause([](Request& r) { r.options.cores = 1; }), "catlass.refused-split");
  EXPECT_EQ(cause([](Request& r) { r.options.cores = 0; }), "catlass.refused-cores");
  EXPECT_EQ(cause([](Request& r) { r.c.dtype = Dtype::fp32; }), "catlass.refused-types");
  EXPECT_EQ(cause([](Request& r) { r.b.format = Format::nz; }), "catlass.refused-layout");
  EXPECT_EQ(cause([](Request& r) { r.bias = Bias{}; }), "catlass.refused-extras");
  EXPECT_EQ(cause([](Request& r) { r.options.strideA = 2047; }), "catlass.refused-stride");
  EXPECT_EQ(cause([](Request& r) { r.k = r.chip.buffers.ubBytes = 1; }), "catlass.refused-ub");
}

TEST(CatlassTiler, UsesTheTrueRatioWhereTheVendorDividesByZero) {
  Request request = halves(65536, 65536, 64);
  request.b.transpose = true;
  const CatlassTiling answer = catlassTiling(request).value();
  EXPECT_EQ(answer.m1 * answer.n1, 128 * 256);
}

TEST(CatlassTiler, AnswersAnyRequestWithATileOrARefusal) {
  test::AnyRequest any;
  for (int trial = 0; trial < 20'000; ++trial) {
    Request request = any.next();
    request.a.dtype = request.b.dtype = any.oneIn(4) ? Dtype::int8 : Dtype::fp16;
    request.c.dtype = Dtype::fp16;
    request.options.cores = any.size(12);
    const auto answer = catlassTiling(request);
    if (!answer) continue;
    const TileShapes shapes = tileShapesOf(request, *answer);
    ASSERT_GE(std::min({shapes.l0.m, shapes.l0.n, shapes.l0.k, answer->blockDim}), 1) << trial;
    ASSERT_LE(answer->blockDim, *request.options.cores * (answer->aivMode ? 2 : 1)) << trial;
  }
}

}  // namespace
}  // namespace cubetile
