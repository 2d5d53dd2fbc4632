// Each build of the vector code that this processor runs, against one value at a time.
#include "values/kernels.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <gtest/gtest.h>

#include "codes.hpp"
#include "support/samples.hpp"
#include "values/addressing.hpp"

namespace cubetile::values {
namespace {

using enum Dtype;

/// Widens one row of fractals that holds `codes`, and returns their values in the same order.
std::vector<float> widened(const Kernels& kernels, Dtype dtype, const std::vector<Code>& codes,
                           int droppedBits = 0) {
  const Size depth = fractalColumns(dtype);
  const Size fractals = ceilDiv(std::ssize(codes), panelLines * depth);
  AlignedBytes storage;
  std::byte* bytes = storage.first(fractals * fractalBytes).data();
  for (Size index = 0; const Code code : codes) storeCode(bytes, bitsOf(dtype), index++, code);
  std::vector<float> panel(static_cast<std::size_t>(fractals * depth * panelLines));
  const std::vector<float> table = isNarrow(dtype) ? valuesOfCodes(dtype) : std::vector<float>();
  kernels.widen({bytes, 1, 0, fractals, fractalBytes, dtype, droppedBits, table.data()},
                panel.data());
  std::vector<float> values;
  for (Size index = 0; index < std::ssize(codes); ++index) {
    const Size k = index / (panelLines * depth) * depth + index % depth;
    values.push_back(panel[static_cast<std::size_t>(k * panelLines + index / depth % panelLines)]);
  }
  return values;
}

TEST(Kernels, WidenEveryCode) {
  for (const Dtype dtype : allOf<Dtype>) {
    if (bitsOf(dtype) > 16 || dtype == fp8e8m0) continue;
    std::vector<Code> codes(std::max<Code>(codesOf(dtype), 1024));
    // Each round of a narrow type's codes is turned by one, to meet other places in a word.
    for (Code at = 0; at < codes.size(); ++at)
      codes[at] = (at + at / codesOf(dtype)) % codesOf(dtype);
    for (const Kernels* kernels : usableKernels()) {
      const std::vector<float> values = widened(*kernels, dtype, codes);
      for (std::size_t at = 0; at < codes.size(); ++at)
        ASSERT_TRUE(same(values[at], decode(dtype, codes[at])))
            << nameOf(dtype) << " " << codes[at];
    }
  }
}

/// The specials, and random bits with many ties among them.
std::vector<Code> awkwardFloats() {
  std::vector<Code> codes{0,           0x8000'0000, 0x7F80'0000, 0xFF80'0000,
                          0x7F80'0001, 0xFFFF'FFFF, 0x7F7F'FFFF};
  test::Dice dice(1);
  while (codes.size() < 16384) {
    const auto bits = static_cast<Code>(dice.between(0, 0xFFFF'FFFF));
    const Code inFp16Range = (bits & 0x8FFF'FFFF) + 0x3200'0000 + (bits & 4) * 0x200'0000;
    codes.push_back((bits % 4 == 0 ? bits : inFp16Range) & ~Code{0} << dice.between(0, 23));
  }
  return codes;
}

TEST(Kernels, RoundToHf32) {
  const std::vector<Code> codes = awkwardFloats();
  for (const Kernels* kernels : usableKernels()) {
    const std::vector<float> values = widened(*kernels, fp32, codes, 13);
    for (std::size_t at = 0; at < codes.size(); ++at)
      ASSERT_TRUE(same(values[at], roundedToHf32(std::bit_cast<float>(codes[at]), 13)))
          << codes[at];
  }
}

TEST(Kernels, NarrowAsEncodeDoes) {
  const std::vector<Code> codes = awkwardFloats();
  std::vector<std::byte> narrow(2 * codes.size());
  for (const Kernels* kernels : usableKernels()) {
    for (const Dtype dtype : {fp16, bf16, int8, uint8}) {
      ASSERT_TRUE(kernels->narrow(std::as_bytes(std::span(codes)).data(), std::ssize(codes), dtype,
                                  narrow.data()));
      for (Size at = 0; const Code code : codes) {
        ASSERT_EQ(loadCode(narrow.data(), bitsOf(dtype), at++), encode(dtype, decode(fp32, code)))
            << nameOf(dtype) << " " << code;
      }
    }
  }
}

TEST(Kernels, AddInTheTypeOfC) {
  const std::vector<Code> codes = awkwardFloats();
  const ByteView bytes = std::as_bytes(std::span(codes));
  const ByteView terms = bytes.last(bytes.size() / 2);
  for (const Kernels* kernels : usableKernels()) {
    for (const Dtype dtype : {fp16, bf16, fp32, int32}) {
      std::vector<std::byte> totals(bytes.begin(), terms.begin());
      const Size count = std::ssize(terms) * 8 / bitsOf(dtype);
      ASSERT_TRUE(kernels->add(terms.data(), count, dtype, totals.data()));
      for (Size at = 0; at < count; ++at) {
        const double sum = loadValue(bytes.data(), dtype, at) + loadValue(terms.data(), dtype, at);
        ASSERT_TRUE(same(loadValue(totals.data(), dtype, at), roundedTo(dtype, sum))) << at;
      }
    }
  }
}

/// Small whole numbers, whose sums are exact in any type.
template <class T>
std::vector<T> wholeNumbers(Size count, test::Dice& dice) {
  std::vector<T> values(static_cast<std::size_t>(count));
  for (T& value : values) value = static_cast<T>(dice.between(-9, 9));
  return values;
}

template <class Sum>
void expectProducts(const Kernels& kernels, Size rows, Size panels, bool opens) {
  constexpr Size depth = 5;
  constexpr Size each = depth * panelLines;
  test::Dice dice(2);
  const auto a = wholeNumbers<float>(ceilDiv(rows, panelLines) * each, dice);
  const auto b = wholeNumbers<float>(panels * each, dice);
  const auto start = wholeNumbers<Sum>(panels * panelLines, dice);
  std::vector<Sum> sums = wholeNumbers<Sum>(panels * rows * panelLines, dice);
  std::vector<Sum> expected = sums;
  for (Size at = 0; Sum& sum : expected) {
    const Size panel = at / panelLines / rows;
    const Size row = at / panelLines % rows;
    const Size line = at++ % panelLines;
    if (opens) sum = *(start.begin() + panel * panelLines + line);
    for (Size k = 0; k < each; k += panelLines) {
      sum += static_cast<Sum>(*(a.begin() + row / panelLines * each + k + row % panelLines) *
                              *(b.begin() + panel * each + k + line));
    }
  }
  kernels.multiply({a.data(), b.data(), each, each, rows, panels, depth, std::is_integral_v<Sum>,
                    std::as_writable_bytes(std::span(sums)).data(), rows * sumsRowBytes,
                    opens ? std::as_bytes(std::span(start)).data() : nullptr});
  EXPECT_EQ(sums, expected) << rows << " rows, " << panels << " panels";
}

TEST(Kernels, MultiplyAnyRowsAndPanels) {
  for (const Kernels* kernels : usableKernels()) {
    for (const Size rows : {1, 7, 16, 29, 48}) {
      for (Size panels = 1; panels <= 3; ++panels) {
        expectProducts<float>(*kernels, rows, panels, panels % 2 == rows % 2);
        expectProducts<std::int32_t>(*kernels, rows, panels, panels % 2 != rows % 2);
      }
    }
  }
}

TEST(Kernels, ScaleEachColumnByItsOwnWord) {
  test::Dice dice(3);
  const auto offsets = wholeNumbers<float>(panelLines, dice);
  const std::array rowFactors{0.25F, -0.125F};
  std::array<std::int32_t, panelLines> shifts{};
  std::array<float, panelLines> factors{};
  std::array<std::int32_t, 2 * panelLines> sums{};
  for (std::int32_t& shift : shifts) shift = static_cast<std::int32_t>(dice.between(0, 3));
  for (float& factor : factors) factor = static_cast<float>(dice.between(1, 9)) / 256;
  for (std::int32_t& sum : sums) sum = static_cast<std::int32_t>(dice.between(-150'000, 150'000));
  for (const Kernels* kernels : usableKernels()) {
    std::array<float, sums.size()> scaled{};
    kernels->scale({true, shifts.data(), factors.data(),
                    std::as_bytes(std::span(rowFactors)).data(), -256, 255, offsets.data()},
                   std::as_bytes(std::span(sums)).data(), 2,
                   std::as_writable_bytes(std::span(scaled)).data());
    for (std::size_t at = 0; at < sums.size(); ++at) {
      const std::size_t line = at % shifts.size();
      const int sum =
          shifts[line] == 0 ? sums[at] : std::clamp(sums[at] >> shifts[line], -32768, 32767);
      const float product =
          static_cast<float>(sum) * factors[line] * rowFactors[at / shifts.size()];
      EXPECT_EQ(scaled[at], std::nearbyint(std::clamp(product, -256.0F, 255.0F)) + offsets[line]);
    }
  }
}

TEST(Kernels, ThePlainProductKeepsItsRange) {
  constexpr std::size_t rows = 2 * PlainProduct::rowUnit;
  constexpr std::size_t columns = panelLines;
  test::Dice dice(4);
  const auto a = wholeNumbers<double>(2 * rows, dice);
  const auto b = wholeNumbers<double>(2 * columns, dice);
  for (const Kernels* kernels : usableKernels()) {
    std::array<double, rows * columns> sums{};
    auto lowest = sums;
    auto highest = sums;
    kernels->multiplyPlainly(
        {a.data(), b.data(), rows, 2, sums.data(), lowest.data(), highest.data()});
    for (std::size_t at = 0; at < sums.size(); ++at) {
      const double sum = a[at / columns * 2] * b[at % columns] +
                         a[at / columns * 2 + 1] * b[columns + at % columns];
      EXPECT_EQ((std::array{sums[at], lowest[at], highest[at]}),
                (std::array{sum, std::min(sum, 0.0), std::max(sum, 0.0)}));
    }
  }
}

}  // namespace
}  // namespace cubetile::values
