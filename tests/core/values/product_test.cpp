// The simulated C against products that are worked out here, from arrays laid out here.
#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "cases.hpp"
#include "values/epilogue.hpp"

namespace cubetile::test {
namespace {

using values::DequantWord;
using values::Point;

/// Where a stored array keeps a row and a column.
Size offsetIn(Format format, Dtype dtype, Point size, Point at) {
  const auto [rows, columns] = size;
  const auto [row, column] = at;
  const Size width = fractalColumns(dtype);
  if (format == Format::columnMajor) return column * rows + row;
  if (format == Format::nz)
    return (column / width * roundUp(rows, 16) + row) * width + column % width;
  return row * (format == Format::ndAlign ? roundUp(columns, width) : columns) + column;
}

/// Small whole numbers, which every type holds and whose sums are exact.
double elementAt(Side side, Size row, Size column) {
  return static_cast<double>((row * (side == Side::a ? 7 : 3) + column * 5 + row * column) % 5 - 2);
}

std::vector<std::byte> laidOut(const Request& request, Side side, Size bytes) {
  const Operand& input = request.input(side);
  const Size rows = side == Side::a ? request.m : request.k;
  const Size columns = side == Side::a ? request.k : request.n;
  std::vector<std::byte> array(static_cast<std::size_t>(bytes));
  for (Size row = 0; row < rows; ++row) {
    for (Size column = 0; column < columns; ++column) {
      const auto stored = [&](Point point) {
        return input.transpose ? Point{point.column, point.row} : point;
      };
      const Size at =
          offsetIn(input.format, input.dtype, stored({rows, columns}), stored({row, column}));
      values::storeValue(array.data(), input.dtype, at, elementAt(side, row, column));
    }
  }
  return array;
}

void expectPlainProduct(const std::string& amendments) {
  SCOPED_TRACE(amendments);
  const Case input = smallCase("request.m=34 request.n=38 request.k=70 " + amendments);
  const Request& request = input.request;
  const std::vector<RunArray> arrays = run(input).arrays;
  const auto a = laidOut(request, Side::a, arrays[0].bytes);
  const auto b = laidOut(request, Side::b, arrays[1].bytes);
  const RunResult result = run(input, {.inA = a, .inB = b}, keepAll);
  EXPECT_EQ(result.simulated.pattern, ErrorPattern::identical);
  const auto c = arrayOf<std::byte>(result, "c");
  for (Size row = 0; row < request.m; ++row) {
    for (Size column = 0; column < request.n; ++column) {
      double sum = 0;
      for (Size k = 0; k < request.k; ++k)
        sum += elementAt(Side::a, row, k) * elementAt(Side::b, k, column);
      const Size at =
          offsetIn(request.c.format, request.c.dtype, {request.m, request.n}, {row, column});
      ASSERT_EQ(values::loadValue(c.data(), request.c.dtype, at), sum) << row << ", " << column;
    }
  }
}

TEST(Product, EveryInputType) {
  const auto bothWays = [](const std::string& amendments) {
    expectPlainProduct(amendments);
    expectPlainProduct(amendments + " request.a.transpose=true request.b.transpose=true");
  };
  for (const char* dtype : {"fp32", "fp16", "bf16"}) bothWays(typed(dtype, "fp32"));
  for (const char* dtype : {"int8", "int4"}) bothWays(typed(dtype, "int32"));
  for (const char* dtype : {"fp8e4m3", "fp8e5m2", "hifp8"})
    bothWays(typed(dtype, "fp16") + "request.chip=ascend950");
  bothWays(typed("fp4e2m1", "fp16") + "request.chip=ascend950 request.options.mx=true");
  expectPlainProduct("request.chip=310p3 request.b.dtype=int8");
}

TEST(Product, EveryFormat) {
  for (const std::string format : {"NZ", "COLUMN_MAJOR", "ND_ALIGN"}) {
    expectPlainProduct("request.a.format=" + format);
    expectPlainProduct("request.c.format=" + format);
    expectPlainProduct("request.b.format=" + format + typed("int8", "int32"));
  }
  expectPlainProduct(
      "request.a.format=NZ request.a.transpose=true request.b.format=NZ request.b.transpose=true");
  expectPlainProduct("request.m=1 request.a.format=VECTOR");
}

TEST(Product, LeadingDimensionsSkipThePadding) {
  const std::vector<float> a{1, 2, 99, 3, 4, 99};
  const std::vector<float> b{5, 6, 99, 99, 7, 8, 99, 99};
  const Case input = smallCase(typed("fp32", "fp32") +
                               "request.m=2 request.n=2 request.k=2 tiling.Ka=3 tiling.Kb=2 "
                               "tiling.N=4 tiling.baseM=16 tiling.baseN=16 tiling.baseK=16");
  EXPECT_EQ(arrayOf<float>(run(input, {.inA = viewOf(a), .inB = viewOf(b)}, keepAll), "c"),
            (std::vector<float>{19, 22, 0, 0, 43, 50, 0, 0}));
}

TEST(Product, BiasOfOneColumn) {
  const std::vector<float> a{2, 3};
  const std::vector<float> b{5};
  const std::vector<float> bias{0.5};
  const Case input = smallCase(typed("fp32", "fp32") +
                               "request.m=2 request.n=1 request.k=1 request.bias.dtype=fp32");
  const RunResult result =
      run(input, {.inA = viewOf(a), .inB = viewOf(b), .inBias = viewOf(bias)}, keepAll);
  EXPECT_EQ(arrayOf<float>(result, "c"), (std::vector<float>{10.5, 15.5}));
}

TEST(Product, SparseIndicesPickFromA) {
  // B's one column is 0 5 0 7, 3 0 4 0.
  const std::vector<std::int8_t> a{1, 2, 3, 4, 5, 6, 7, 8};
  const std::vector<std::int8_t> kept{5, 7, 3, 4};
  std::vector<std::uint8_t> indices(16 * std::size_t{8});
  indices[0] = 0x49;
  const Case input = smallCase(typed("int8", "int32") +
                               "request.m=1 request.n=1 request.k=8 request.b.transpose=true "
                               "request.options.sparse=true");
  const RunResult result =
      run(input, {.inA = viewOf(a), .inB = viewOf(kept), .inIndex = viewOf(indices)}, keepAll);
  EXPECT_EQ(arrayOf<std::int32_t>(result, "c"), std::vector{2 * 5 + 4 * 7 + 5 * 3 + 7 * 4});
  EXPECT_TRUE(result.matches);
}

TEST(Product, MxScalesServeGroupsOf32) {
  // All ones, 2 x 2 x 96. A's scales are [m][pair][2], and B's [pair][n][2].
  const std::vector<std::uint8_t> ones(std::size_t{2} * 96, 0x38);
  const std::vector<std::uint8_t> ofA{127, 128, 129, 0, 126, 126, 126, 0};
  const std::vector<std::uint8_t> ofB{127, 127, 130, 127, 127, 0, 126, 0};
  const Case input = smallCase(typed("fp8e4m3", "fp32") +
                               "request.chip=ascend950 request.m=2 request.n=2 request.k=96 "
                               "request.options.mx=true");
  const RunResult result = run(
      input,
      {.inA = viewOf(ones), .inB = viewOf(ones), .inScaleA = viewOf(ofA), .inScaleB = viewOf(ofB)},
      keepAll);
  EXPECT_EQ(arrayOf<float>(result, "c"),
            (std::vector<float>{32 * (1 + 2 + 4), 32 * (8 + 2 + 2), 16 * 3, 16 * (8 + 1 + 0.5)}));
  EXPECT_TRUE(result.matches);
}

TEST(Product, Hf32KeepsElevenBitsOnThe910BAndTenOnThe950) {
  const std::vector<float> a{1 + 0x1p-11F + 0x1p-20F};
  const std::vector<float> b{1};
  const auto on = [&](const std::string& chip) {
    const Case input = smallCase(
        typed("fp32", "fp32") +
        "request.m=1 request.n=1 request.k=1 request.options.hf32=true request.chip=" + chip);
    return arrayOf<float>(run(input, {.inA = viewOf(a), .inB = viewOf(b)}, keepAll), "c").at(0);
  };
  EXPECT_EQ(on("910b1"), 1 + 0x1p-11F);
  EXPECT_EQ(on("ascend950"), 1 + 0x1p-10F);
}

/// 100 x 100 in every column, scaled by a word for each.
template <class T>
std::vector<T> dequantised(const std::string& output, const std::vector<DequantWord>& words) {
  const std::vector<std::int8_t> a{100};
  const std::vector<std::int8_t> b(words.size(), 100);
  const Case input = smallCase(typed("int8", output) +
                               "request.m=1 request.k=1 request.options.dequant=vector request.n=" +
                               std::to_string(words.size()));
  const RunResult result =
      run(input, {.inA = viewOf(a), .inB = viewOf(b), .inDequant = viewOf(words)}, keepAll);
  EXPECT_EQ(result.simulated.pattern, ErrorPattern::identical);
  return arrayOf<T>(result, "c");
}

TEST(Product, DequantTruncatesItsMultiplierAndClamps) {
  const auto half = [](double value) {
    return static_cast<std::uint16_t>(values::encode(Dtype::fp16, value));
  };
  // Just below 1 + 2^-10, which is cut to 1; in full it would give 10008.
  EXPECT_EQ(dequantised<std::uint16_t>(
                "fp16", {DequantWord::of(0.1F, 0, false), DequantWord::of(1.00097F, 0, false),
                         DequantWord::of(-100, 0, false)}),
            (std::vector{half(1000), half(10000), half(-65504)}));

  // The offset is added after a clamp to nine bits.
  EXPECT_EQ(dequantised<std::int8_t>(
                "int8", {DequantWord::of(0x1p-7F, -3, true), DequantWord::of(1, -200, true),
                         DequantWord::of(-1, 0, true)}),
            (std::vector<std::int8_t>{75, 55, -128}));

  DequantWord shifted = DequantWord::of(1, 0, false);
  shifted.bits |= std::uint64_t{0x10 + 6} << 32;
  EXPECT_EQ(dequantised<std::uint8_t>("uint8", {shifted}), std::vector<std::uint8_t>{10000 >> 7});
}

TEST(Product, IntegerSumsSaturate) {
  const std::vector<std::int8_t> row(140'000, -128);
  const Case input = smallCase(typed("int8", "int32") +
                               "request.chip=ascend950 request.m=1 request.n=1 request.k=140000");
  const RunResult result = run(input, {.inA = viewOf(row), .inB = viewOf(row)}, keepAll);
  EXPECT_EQ(arrayOf<std::int32_t>(result, "c"), std::vector{2147483647});
  EXPECT_TRUE(result.matches);
}

TEST(Product, InfinityAndNanGoThrough) {
  const std::vector<float> a{HUGE_VALF, 1, 3e38F, 3e38F};
  const std::vector<float> b{1, 0, 1, 1};
  const Case input = smallCase(typed("fp32", "fp32") + "request.m=2 request.n=2 request.k=2");
  const RunResult result = run(input, {.inA = viewOf(a), .inB = viewOf(b)}, keepAll);
  const auto c = arrayOf<float>(result, "c");
  EXPECT_TRUE(c[0] == HUGE_VALF && std::isnan(c[1]) && c[2] == HUGE_VALF && c[3] == 3e38F);
  EXPECT_TRUE(result.matches);
}

TEST(Product, TheBoundHoldsWhereEveryRoundingGoesOneWay) {
  const std::vector<float> tenths(60'000, 0.1F);
  const Case input = smallCase(typed("fp32", "fp32") + "request.m=1 request.n=1 request.k=60000");
  const RunResult result = run(input, {.inA = viewOf(tenths), .inB = viewOf(tenths)});
  EXPECT_GT(result.maxError, 0.01);
  EXPECT_TRUE(result.matches);
}

}  // namespace
}  // namespace cubetile::test
