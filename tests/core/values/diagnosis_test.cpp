// Outputs that are spoilt as a kernel's bugs would spoil them.
#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include <cubetile/io/wording.hpp>

#include "cases.hpp"

namespace cubetile::test {
namespace {

class Device {
public:
  /// What a kernel leaves at a row and a column.
  using Kernel = std::function<double(Size, Size)>;

  explicit Device(const std::string& amendments = {})
      : case_(tiledCase(typed("fp32", "fp32") + "request.bias.dtype=fp32 " + amendments)),
        result_(run(case_, {}, keepAll)) {}

  double right(Size row, Size column) const {
    return *(c_.begin() + row * case_.request.n + column);
  }
  double bias(Size column) const { return *(bias_.begin() + column); }

  double products(Size row, Size column, Size firstK, Size endK) const {
    double sum = 0;
    for (Size k = firstK; k < endK; ++k)
      sum +=
          *(a_.begin() + row * case_.request.k + k) * *(b_.begin() + k * case_.request.n + column);
    return sum;
  }

  OutputComparison judge(const Kernel& kernel) const {
    std::vector<float> output;
    for (Size row = 0; row < case_.request.m; ++row) {
      for (Size column = 0; column < case_.request.n; ++column)
        output.push_back(static_cast<float>(kernel(row, column)));
    }
    return run(case_, {}, {.deviceC = viewOf(output), .errorMap = true}).device.value();
  }

  /// The diagnosis, after its pattern.
  std::string says(const Kernel& kernel) const {
    const OutputComparison comparison = judge(kernel);
    return std::string(nameOf(comparison.pattern)) + " " +
           worded(comparison.diagnosis, Language::en);
  }

private:
  Case case_;
  RunResult result_;
  std::vector<float> a_ = arrayOf<float>(result_, "a");
  std::vector<float> b_ = arrayOf<float>(result_, "b");
  std::vector<float> bias_ = arrayOf<float>(result_, "bias");
  std::vector<float> c_ = arrayOf<float>(result_, "golden");
};

testing::AssertionResult has(const std::string& text, std::string_view start,
                             std::string_view part = {}) {
  return testing::AssertionResult(text.starts_with(start) && text.find(part) != std::string::npos)
         << text;
}

TEST(Diagnosis, RoundingIsNoError) {
  const Device device;
  EXPECT_TRUE(has(device.says([&](Size row, Size column) { return device.right(row, column); }),
                  "identical"));
  const OutputComparison backwards = device.judge([&](Size row, Size column) {
    float sum = 0;
    for (Size k = 200; k > 0; --k)
      sum += static_cast<float>(device.products(row, column, k - 1, k));
    return sum + device.bias(column);
  });
  EXPECT_EQ(backwards.pattern, ErrorPattern::rounding);
  EXPECT_TRUE(backwards.matches);
}

TEST(Diagnosis, CoarseRounding) {
  const Device device;
  EXPECT_TRUE(has(device.says([&](Size row, Size column) {
    return std::round(device.right(row, column) * 16) / 16;
  }),
                  "low-precision"));
}

TEST(Diagnosis, Tails) {
  const Device device("request.m=90 request.n=96 tiling.baseM=16 tiling.baseN=16");
  EXPECT_TRUE(has(
      device.says([&](Size row, Size column) { return row < 80 ? device.right(row, column) : 0; }),
      "tails", "tile"));
  EXPECT_TRUE(has(
      device.says([&](Size row, Size column) { return row < 48 ? device.right(row, column) : 0; }),
      "tails", "block"));
}

TEST(Diagnosis, OneCoreAndItsPlaceOnTheMap) {
  const Device device("request.m=96 request.n=96");
  const OutputComparison comparison = device.judge([&](Size row, Size column) {
    return row < 48 && column >= 48 ? 0 : device.right(row, column);
  });
  EXPECT_TRUE(has(worded(comparison.diagnosis, Language::en), "One core", "core 2"));
  EXPECT_EQ(comparison.firstWrong.value().at.column, 48);
  EXPECT_EQ(comparison.firstWrong->core, 2);

  const ErrorMap& map = comparison.map.value();
  EXPECT_EQ(map.rowEdges, (Dense<std::int32_t>{0, 32, 48, 80, 96}));
  ASSERT_EQ(map.cores.size(), 16);
  for (std::size_t cell = 0; cell < map.cores.size(); ++cell)
    EXPECT_EQ(map.wrongShares[cell] > 0.9, map.cores[cell] == 2) << cell;
}

TEST(Diagnosis, OneKSlice) {
  const Device device("request.options.splitK=true tiling.singleCoreK=64");
  const auto withSlice = [&](double times) {
    return device.says([&](Size row, Size column) {
      return device.right(row, column) + (times - 1) * device.products(row, column, 64, 128);
    });
  };
  EXPECT_TRUE(has(withSlice(0), "k-slice", "lack the products of K 64 to 127"));
  EXPECT_TRUE(has(withSlice(2), "k-slice", "K 64 to 127 twice"));
  // Only the first slice has the bias.
  EXPECT_TRUE(has(
      device.says([&](Size row, Size column) { return device.products(row, column, 192, 200); }),
      "k-slice", "only the products of K 192 to 199"));
}

TEST(Diagnosis, OneTileOfALongKIsNotTakenForRounding) {
  const Device device("request.m=8 request.n=8 request.k=32768");
  const OutputComparison comparison = device.judge([&](Size row, Size column) {
    return device.right(row, column) - device.products(row, column, 4096, 4128);
  });
  EXPECT_GT(comparison.wrongElements, comparison.elements / 2);
  EXPECT_TRUE(has(worded(comparison.diagnosis, Language::en), "One K slice", "K 4096 to 4127"));
}

TEST(Diagnosis, ALongSliceInTheMiddle) {
  const Device device(
      "request.m=4 request.n=4 request.k=12288 request.options.splitK=true "
      "tiling.singleCoreK=4096");
  EXPECT_TRUE(has(device.says([&](Size row, Size column) {
    return device.right(row, column) - device.products(row, column, 4096, 8192);
  }),
                  "k-slice", "K 4096 to 8191"));
}

TEST(Diagnosis, Bias) {
  const Device device("request.options.splitK=true tiling.singleCoreK=64");
  const auto withBias = [&](double times) {
    return device.says([&](Size row, Size column) {
      return device.right(row, column) + (times - 1) * device.bias(column);
    });
  };
  EXPECT_TRUE(has(withBias(0), "bias", "missing"));
  EXPECT_TRUE(has(withBias(4), "bias", "4 times"));
}

TEST(Diagnosis, Transposed) {
  for (const Size columns : {70, 90}) {
    const Device device("request.n=" + std::to_string(columns));
    EXPECT_TRUE(has(device.says([&](Size row, Size column) {
      const Size index = row * columns + column;
      return device.right(index % 70, index / 70);
    }),
                    "transposed"));
  }
}

TEST(Diagnosis, NoPatternIsMadeUp) {
  const Device device;
  EXPECT_TRUE(
      has(device.says([&](Size row, Size column) { return device.right(row, (column + 1) % 90); }),
          "scattered"));
  EXPECT_TRUE(
      has(device.says([](Size /*row*/, Size /*column*/) { return std::nan(""); }), "scattered"));
}

TEST(Diagnosis, AnUntouchedOutput) {
  EXPECT_TRUE(has(Device().says([](Size /*row*/, Size /*column*/) { return 0; }), "zeros"));
}

TEST(Diagnosis, AnIntegerOffByOneIsWrong) {
  const Case input = tiledCase(typed("int8", "int32"));
  auto c = arrayOf<std::int32_t>(run(input, {}, keepAll), "golden");
  ++c[3 * 90 + 7];
  const OutputComparison comparison = run(input, {}, {.deviceC = viewOf(c)}).device.value();
  EXPECT_EQ(comparison.wrongElements, 1);
  EXPECT_EQ(comparison.maxError, 1);
  EXPECT_EQ(comparison.firstWrong.value().at.row, 3);
}

}  // namespace
}  // namespace cubetile::test
