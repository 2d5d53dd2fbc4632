#include <gtest/gtest.h>

#include <cubetile/io/wording.hpp>
#include <cubetile/layout/banks.hpp>
#include <cubetile/layout/expression.hpp>

#include "support/data.hpp"

namespace cubetile::algebra {
namespace {

std::string valueOf(std::string_view text) { return printed(evaluate(text).value); }

/// "id@column" of the error, or else the value.
std::string outcomeOf(std::string_view text) try {
  return valueOf(text);
} catch (const Error& error) {
  return std::string(error.message().id()) + '@' + std::to_string(error.place().column);
}

std::string repeated(std::string_view text, Size times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

class Conformance : public testing::TestWithParam<const char*> {};

TEST_P(Conformance, EveryLineMatches) {
  for (const Document& line : test::documents(GetParam())) {
    const Node top = line.root();
    const std::string_view text = top.find("expr")->text();
    const Node expected = *top.find("expect");
    if (expected.isText()) {
      EXPECT_EQ(outcomeOf(text), expected.text()) << text;
    } else {
      EXPECT_THROW(evaluate(text), Error) << text;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Data, Conformance,
                         testing::Values("layout-algebra.jsonl", "ascend-layouts.jsonl"));

TEST(Expression, ErrorsPointAtTheirColumn) {
  EXPECT_EQ(outcomeOf(""), "layout.unfinished@1");
  EXPECT_EQ(outcomeOf("(4,,2):(1,4)"), "layout.syntax@4");
  EXPECT_EQ(outcomeOf("(4，2):(1,4)"), "layout.syntax@3");
  EXPECT_EQ(outcomeOf("(4,2):(1,4"), "layout.unfinished@11");
  EXPECT_EQ(outcomeOf("4:1 4:1"), "layout.syntax@5");
  EXPECT_EQ(outcomeOf("(4,2): (1)"), "layout.nesting@8");
  EXPECT_EQ(outcomeOf("size( 4:-1)"), "layout.negative-stride@7");
  EXPECT_EQ(outcomeOf("size(coalese(4:1))"), "input.unknown-name@6");
  EXPECT_EQ(outcomeOf("zN(half,16,16)"), "input.unknown-name@4");
  EXPECT_EQ(outcomeOf("zN(fp16,16,0)"), "layout.too-small@12");
  EXPECT_EQ(outcomeOf("composition(4:1,_)"), "layout.kind@17");
  EXPECT_EQ(outcomeOf("size(composition((4,4):(1,10),(3,3):(1,1)))"), "layout.carry@6");
  EXPECT_EQ(outcomeOf("Sw<3,3> o 0 o 4:1"), "layout.arity@1");
}

TEST(Expression, RefusalsGiveACounterExample) {
  const auto refusal = [](std::string_view text) -> std::string {
    try {
      return valueOf(text);
    } catch (const Error& error) {
      return worded(error.message());
    }
  };
  EXPECT_NE(refusal("composition((4,4):(1,10),(3,3):(1,1))").find("At index 8 the inner gives 4"),
            std::string::npos);
  EXPECT_NE(refusal("logical_divide(12:1,(2,2):(1,3))").find("index 2 would be in no tile"),
            std::string::npos);
  EXPECT_NE(refusal("logical_product((2,2,2):(1,3,11),2:1)").find("copy at index 1"),
            std::string::npos);
  EXPECT_NE(refusal("ZN(fp16,16,16)").find("ZN is nZ here"), std::string::npos);
}

TEST(Expression, LimitsHoldExactly) {
  const auto nested = [](Size depth) { return repeated("(", depth) + '1' + repeated(")", depth); };
  EXPECT_EQ(outcomeOf(nested(limits::deepestNesting)), nested(limits::deepestNesting));
  EXPECT_EQ(outcomeOf(nested(limits::deepestNesting + 1)), "layout.too-deep@34");
  const auto sizeOfTwos = [](Size leaves) {
    return "size(make_layout((2" + repeated(",2", leaves - 1) + ")))";
  };
  EXPECT_EQ(outcomeOf(sizeOfTwos(limits::mostLeaves)), "4294967296");
  EXPECT_EQ(outcomeOf(sizeOfTwos(limits::mostLeaves + 1)), "layout.too-many-leaves@18");
  EXPECT_EQ(outcomeOf(repeated(" ", limits::longestExpression) + '1'), "layout.too-long@4097");
  EXPECT_EQ(outcomeOf("cosize(9223372036854775807:1)"), "9223372036854775807");
  EXPECT_EQ(outcomeOf("2:9223372036854775807"), "layout.overflow@1");
  EXPECT_EQ(outcomeOf("zN(int4,9223372036854775807,1)"), "layout.overflow@1");
  EXPECT_EQ(outcomeOf("table(1048577:1)"), "layout.long-table@1");
  EXPECT_EQ(outcomeOf("coord((99999,99999,99999):(2,4,6),400001)"), "layout.long-search@1");
}

TEST(Expression, WhatIsPrintedCanBeReadAgain) {
  for (const char* text : {"Sw<3,3,-3>o8o(8,64):(64,1)", "<4:1,_,<2,(2,2):(1,4)>>", "(1,(_,2))"}) {
    EXPECT_EQ(valueOf(text), text);
  }
}

TEST(Expression, WarnsOfHolesAndRaggedTiles) {
  EXPECT_EQ(evaluate("size(complement((4,4):(1,5),64))").warnings.at(0).id(), "layout.gappy");
  EXPECT_EQ(evaluate("logical_divide(10:1,4)").warnings.at(0).id(), "layout.ragged");
  EXPECT_TRUE(evaluate("logical_divide(12:1,4)").warnings.empty());
}

TEST(Banks, StridedAccessesCostWhatTheVendorDocuments) {
  constexpr UbBanks older = *UbBanks::of(Family::ascend910b);
  constexpr UbBanks newer = *UbBanks::of(Family::ascend950);
  for (const auto [stride, usual, newerWrite] : {std::array<Size, 3>{1, 1, 1},
                                                 {2, 1, 2},
                                                 {4, 2, 4},
                                                 {8, 4, 8},
                                                 {16, 8, 8},
                                                 {144, 8, 8},
                                                 {145, 1, 1}}) {
    EXPECT_EQ(older.cycles(Access::read, stride), usual);
    EXPECT_EQ(older.cycles(Access::write, stride), usual);
    EXPECT_EQ(newer.cycles(Access::read, stride), usual);
    EXPECT_EQ(newer.cycles(Access::write, stride), newerWrite);
  }
  EXPECT_EQ(newer.cycles(Access::read, 0), 1);
  EXPECT_EQ(older.bankOf(0x10000), 16);
  EXPECT_EQ(older.bankOf(0x20020), 33);
  EXPECT_TRUE(older.conflict(0x10020, 0x10E20));
  EXPECT_TRUE(newer.conflict(0, 0x4000));
  EXPECT_FALSE(newer.conflict(0, 0x4100));
  EXPECT_EQ(newer.groupOf(0x4100), 0);
  EXPECT_FALSE(UbBanks::of(Family::ascend310p));
}

}  // namespace
}  // namespace cubetile::algebra
