// The caller's arrays, raw and as NumPy saves them.
#include <gtest/gtest.h>

#include "cases.hpp"

namespace cubetile::test {
namespace {

using Values = std::array<float, 6>;
constexpr Values rowByRow{1, 2, 3, 4, 5, 6};
constexpr Values columnByColumn{1, 4, 2, 5, 3, 6};
constexpr std::array<float, 2> product{321, 654};

std::vector<std::byte> npy(const std::string& type, const std::string& order,
                           const std::string& shape, const Values& values, char version = 1) {
  std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }";
  header.resize(version == 1 ? 117 : 115, ' ');
  header += '\n';
  std::string text = std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size());
  text.append(version == 1 ? 1 : 3, '\0').append(header);
  const ByteView start = std::as_bytes(std::span(text));
  std::vector<std::byte> file(start.begin(), start.end());
  for (const std::byte byte : viewOf(values)) file.push_back(byte);
  return file;
}

/// Multiplies a 2 x 3 A by 1, 10, 100.
std::array<float, 2> timesPowers(ByteView a, const std::string& amendments = {}) {
  const std::vector<float> b{1, 10, 100};
  const Case input =
      smallCase(typed("fp32", "fp32") + "request.m=2 request.n=1 request.k=3 " + amendments);
  const auto c = arrayOf<float>(run(input, {.inA = a, .inB = viewOf(b)}, keepAll), "c");
  return {c.at(0), c.at(1)};
}

std::string refusalFor(ByteView a) {
  return refusalOf([&] { timesPowers(a); });
}

TEST(Files, NumpyInEitherOrderAndVersion) {
  EXPECT_EQ(timesPowers(viewOf(rowByRow)), product);
  EXPECT_EQ(timesPowers(npy("<f4", "False", "(2, 3)", rowByRow)), product);
  EXPECT_EQ(timesPowers(npy("<f4", "False", "(6,)", rowByRow, 2)), product);
  EXPECT_EQ(timesPowers(npy("|u1", "False", "(2, 12)", rowByRow)), product);
  EXPECT_EQ(timesPowers(npy("<f4", "True", "(2, 3)", columnByColumn)), product);
  EXPECT_EQ(timesPowers(npy("<f4", "False", "(3, 2)", columnByColumn), "request.a.transpose=true"),
            product);
  // What numpy.save makes of a.T.
  EXPECT_EQ(timesPowers(npy("<f4", "True", "(3, 2)", rowByRow), "request.a.transpose=true"),
            product);
  EXPECT_EQ(
      timesPowers(npy("<f4", "True", "(2, 3)", columnByColumn), "request.a.format=COLUMN_MAJOR"),
      product);
}

TEST(Files, AWrongSizeIsRefusedWithBothSizes) {
  EXPECT_EQ(refusalFor(viewOf(product)),
            "bad-input: inA: expected 24 bytes (2 x 3 fp32, ND), but the data has 8");
  EXPECT_EQ(refusalFor({}),
            "bad-input: inA: expected 24 bytes (2 x 3 fp32, ND), but the data has 0");
  EXPECT_EQ(refusalOf([] { run(smallCase(), {}, {.deviceC = viewOf(product)}); }),
            "bad-input: deviceC: expected 12600 bytes (70 x 90 fp16, ND), but the data has 8");
}

TEST(Files, AWrongTypeOrShapeIsNamed) {
  EXPECT_NE(refusalFor(npy("<i4", "False", "(2, 3)", rowByRow)).find("holds <i4"),
            std::string::npos);
  EXPECT_NE(refusalFor(npy(">f4", "False", "(2, 3)", rowByRow)).find("holds >f4"),
            std::string::npos);
  EXPECT_NE(refusalFor(npy("<f4", "False", "(3, 2)", rowByRow)).find("is 3 x 2"),
            std::string::npos);
  EXPECT_NE(refusalFor(npy("<f4", "False", "(4, 4)", rowByRow)).find("damaged"), std::string::npos);
}

TEST(Files, EveryCutOfANumpyFileIsRefused) {
  const std::vector<std::byte> file = npy("<f4", "False", "(2, 3)", rowByRow);
  for (std::size_t length = 0; length < file.size(); ++length)
    EXPECT_TRUE(refusalFor(std::span(file).first(length)).starts_with("bad-input: inA: "))
        << length;
}

TEST(Files, OneThatTheRequestCannotUseIsRefused) {
  EXPECT_EQ(refusalOf([] { run(smallCase(), {.inBias = viewOf(product)}); }),
            "bad-input: inBias: the request has no bias for this file to fill");
}

TEST(Files, SavedInputsGiveTheSameRun) {
  const Case input = smallCase(typed("int8", "fp16") +
                               "request.bias.dtype=int32 request.b.transpose=true "
                               "request.options.sparse=true request.options.dequant=vector");
  const RunResult first = run(input, {.seed = 5}, keepAll);
  const auto [a, b, bias, index, dequant, golden] =
      std::array{arrayOf(first, "a"),     arrayOf(first, "b"),       arrayOf(first, "bias"),
                 arrayOf(first, "index"), arrayOf(first, "dequant"), arrayOf(first, "golden")};
  const RunResult again = run(input,
                              {.inA = viewOf(a),
                               .inB = viewOf(b),
                               .inBias = viewOf(bias),
                               .inIndex = viewOf(index),
                               .inDequant = viewOf(dequant)},
                              {.deviceC = viewOf(golden)});
  EXPECT_EQ(again.checksum, first.checksum);
  EXPECT_EQ(again.device.value().pattern, ErrorPattern::identical);
}

}  // namespace
}  // namespace cubetile::test
