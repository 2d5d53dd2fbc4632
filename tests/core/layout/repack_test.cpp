#include <gtest/gtest.h>

#include <cubetile/layout/formats.hpp>
#include <cubetile/layout/repack.hpp>
#include <cubetile/verbs/convert.hpp>

#include "random_layouts.hpp"

namespace cubetile::algebra {
namespace {

using Memory = std::vector<std::byte>;

Memory randomBytes(RandomLayouts& random, Size count) {
  Memory bytes(static_cast<std::size_t>(count));
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.below(256));
  return bytes;
}

/// Compares a repack with a copy of one half-byte at a time, in arrays with no byte to spare.
void expectRepacks(RandomLayouts& random, const Layout& from, const Layout& to, Size bits,
                   Size rows, Size columns, Size startRange) {
  const Repack repack(from, to, bits, rows, columns);
  const Size fromStart = random.below(startRange);
  const Size toStart = random.below(startRange);
  const Memory source = randomBytes(random, ceilDiv((fromStart + repack.sourceReach()) * bits, 8));
  Memory target = randomBytes(random, ceilDiv((toStart + repack.targetReach()) * bits, 8));
  Memory expected = target;
  const std::array down{offsetsOf(from.mode(0)), offsetsOf(to.mode(0))};
  const std::array across{offsetsOf(from.mode(1)), offsetsOf(to.mode(1))};
  for (Size cell = 0; cell < rows * columns; ++cell) {
    const auto firstNibble = [&](std::size_t side, Size start) {
      return static_cast<std::size_t>((start + down[side][static_cast<std::size_t>(cell % rows)] +
                                       across[side][static_cast<std::size_t>(cell / rows)]) *
                                      bits / 4);
    };
    std::size_t read = firstNibble(0, fromStart);
    std::size_t written = firstNibble(1, toStart);
    for (Size nibble = 0; nibble < bits / 4; ++nibble, ++read, ++written) {
      const std::byte value = source.at(read / 2) >> (read % 2 * 4) & std::byte{0xF};
      std::byte& pair = expected.at(written / 2);
      pair = written % 2 == 0 ? (pair & std::byte{0xF0}) | value
                              : (pair & std::byte{0xF}) | value << 4;
    }
  }
  repack(source, fromStart, target, toStart);
  EXPECT_TRUE(target == expected) << printed(from) << " to " << printed(to) << ", " << bits
                                  << " bits, " << rows << " x " << columns;
}

TEST(Repack, MovesBetweenAllFormatsWithRaggedEdges) {
  RandomLayouts random(1);
  const std::array all{Format::nd, Format::columnMajor, Format::nz, Format::zn, Format::zz};
  for (const Dtype dtype : {Dtype::int4, Dtype::int8, Dtype::fp16, Dtype::fp32}) {
    for (const Format from : all) {
      for (const Format to : all) {
        const Size rows = fractalColumns(dtype) + random.below(20);
        const Size columns = fractalColumns(dtype) + random.below(20);
        expectRepacks(random, formats::stored(from, dtype, rows, columns),
                      formats::stored(to, dtype, rows, columns), bitsOf(dtype), rows, columns,
                      random.oneOf({1, 1, 4}));
      }
    }
  }
}

TEST(Repack, MovesBetweenLayoutsThatCutTheirModesDifferently) {
  RandomLayouts random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const Layout from = random.either();
    const Layout to = random.injective();
    const auto someOf = [&](Size mode) {
      const Size most = std::min(size(from.mode(mode)), size(to.mode(mode)));
      return most - random.below(most) / 2;
    };
    const Size rows = someOf(0);
    const Size columns = someOf(1);
    expectRepacks(random, from, to, random.oneOf({4, 4, 8, 16, 32, 64}), rows, columns, 3);
  }
}

TEST(Repack, RefusesWhatDoesNotFit) {
  const Layout square = formats::rowMajor(4, 4, 4);
  EXPECT_THROW(Repack(square, square, 16, 5, 4), Error);
  EXPECT_THROW(Repack(square, Leaf(16, 1), 16), Error);
  EXPECT_THROW(Repack(square, square, 12), Error);
  const Memory source(32, std::byte{1});
  Memory target(32);
  EXPECT_THROW(Repack(square, square, 16)(source, 0, target, 1), Error);
  EXPECT_THROW(Repack(square, square, 16)(source, -1, target, 0), Error);
  Repack(square, square, 16, 0, 4)(source, 0, target, 0);
  EXPECT_EQ(target, Memory(32));
}

TEST(Convert, GoesToNzAndBack) {
  RandomLayouts random(3);
  const Memory original = randomBytes(random, Size{2} * 20 * 40 * 2);
  ConvertSettings settings{original, Dtype::fp16, 20, 40, 2, "NZ"};
  const ConvertResult nz = convert(settings);
  ASSERT_EQ(nz.content.size(), 2 * 32 * 48 * 2);
  const std::size_t element = 17 * 16 + 3 + 2 * 32 * 16;
  EXPECT_EQ(std::byte{nz.content[2 * element]}, original[std::size_t{2} * (17 * 40 + 35)]);
  EXPECT_EQ(nz.content.back(), 0);
  settings.content = std::as_bytes(std::span(nz.content));
  settings.to = "ND";
  const ConvertResult back = convert(settings);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(back.content)), original));
}

TEST(Convert, NamesWhatIsWrong) {
  const Memory content(100);
  const auto refusal = [&](Size rows, const char* to) -> std::string {
    try {
      return convert({content, Dtype::int8, rows, 10, 1, to}).to;
    } catch (const Error& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal(10, "(10,10):(1,10)"), "(10,10):(1,10)");
  EXPECT_EQ(refusal(11, "NZ"),
            "content: has 100 bytes, but 1 x 11 x 10 int8 elements as ND take 110");
  EXPECT_EQ(refusal(10, "(10,10):(2,18)"),
            "to: the layout's leaves overlap, so elements could share an offset");
  EXPECT_EQ(refusal(10, "L0C(10,10)"), "to: the layout is for 32-bit elements, not int8");
  EXPECT_EQ(refusal(2147483647, "NZ"), "from: the data may take at most 1 GiB");
}

}  // namespace
}  // namespace cubetile::algebra
