#include "values/epilogue.hpp"

#include <algorithm>
#include <limits>

namespace cubetile::values {
namespace {

/// An 8-bit result has nine bits before its offset is added.
constexpr float nineBitLimit = 256;

constexpr bool isByte(Dtype dtype) { return dtype == Dtype::int8 || dtype == Dtype::uint8; }

/// Between the wider float types the fixpipe only rounds, whatever word it is given.
bool usesWord(const Request& request) {
  const Dtype input = request.a.dtype;
  const Dtype output = request.c.dtype;
  if (isByte(output)) return true;
  return isInteger(input) ? output != Dtype::int32 : isNarrow(input) && request.options.dequant;
}

}  // namespace

Epilogue::Epilogue(const Plan& plan, const Inputs& inputs)
    : inputs_(inputs),
      accumulator_(accumulatorOf(plan.request.a.dtype)),
      output_(plan.request.c.dtype),
      largest_(static_cast<float>(largestOf(output_))),
      scalesTokens_(scalesTokens(plan)),
      usesWord_(usesWord(plan.request)),
      shifts_(accumulator_ == Dtype::int32 && plan.request.chip.family == Family::ascend910b) {}

float Epilogue::scaled(double sum, DequantWord word, Point at) const {
  if (scalesTokens_) {
    return static_cast<float>(sum) *
           loadAs<float>(inputs_.bytes[Array::columnScale].data(), at.column) *
           loadAs<float>(inputs_.bytes[Array::tokenScale].data(), at.row);
  }
  if (shifts_ && word.shift() > 0) {
    using Narrow = std::numeric_limits<std::int16_t>;
    sum = std::clamp<std::int32_t>(static_cast<std::int32_t>(sum) >> word.shift(), Narrow::min(),
                                   Narrow::max());
  }
  const float product = static_cast<float>(sum) * word.multiplier();
  if (isByte(output_)) {
    const double whole =
        roundedTo(Dtype::int32, std::clamp(product, -nineBitLimit, nineBitLimit - 1));
    return static_cast<float>(whole + word.offset());
  }
  return accumulator_ == Dtype::int32 ? std::clamp(product, -largest_, largest_) : product;
}

double Epilogue::result(double sum, Point at) const {
  sum = roundedTo(accumulator_, sum);
  if (scalesTokens_ || usesWord_) sum = scaled(sum, {inputs_.dequantWord(at.column)}, at);
  return roundedTo(output_, sum);
}

void Epilogue::convert(MutableBytes sums, Point origin, Point size, ByteView words,
                       MutableBytes to) const {
  const Size count = size.row * size.column;
  if (scalesTokens_ || usesWord_) {
    for (Size row = 0, index = 0; row < size.row; ++row) {
      for (Size column = 0; column < size.column; ++column, ++index) {
        const Point at{origin.row + row, origin.column + column};
        const double sum = accumulator_ == Dtype::int32
                               ? static_cast<double>(loadAs<std::int32_t>(sums.data(), index))
                               : loadAs<float>(sums.data(), index);
        const std::uint64_t word = words.empty() ? inputs_.dequantWord(at.column)
                                                 : loadAs<std::uint64_t>(words.data(), column);
        storeAs(sums.data(), index, scaled(sum, {word}, at));
      }
    }
  } else if (output_ == accumulator_) {
    std::ranges::copy(slice(sums, 0, count * accumulatorBytes), to.begin());
    return;
  }
  if (bitsOf(output_) == 16) {
    const auto narrow = output_ == Dtype::fp16 ? kernels_.narrowToFp16 : kernels_.narrowToBf16;
    narrow(reinterpret_cast<const float*>(sums.data()), roundUp(count, panelLines), to.data());
    return;
  }
  for (Size index = 0; index < count; ++index)
    storeValue(to.data(), output_, index, loadAs<float>(sums.data(), index));
}

}  // namespace cubetile::values
