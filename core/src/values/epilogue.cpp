#include "values/epilogue.hpp"

#include <algorithm>
#include <array>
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
      scalesTokens_(scalesTokens(plan)),
      usesWord_(!scalesTokens_ && usesWord(plan.request)),
      shifts_(accumulator_ == Dtype::int32 && plan.request.chip.family == Family::ascend910b),
      least_(-std::numeric_limits<float>::infinity()),
      most_(-least_) {
  if (usesWord_ && isByte(output_)) {
    least_ = -nineBitLimit;
    most_ = nineBitLimit - 1;
  } else if (usesWord_ && accumulator_ == Dtype::int32) {
    most_ = static_cast<float>(largestOf(output_));
    least_ = -most_;
  }
}

float Epilogue::scaled(double sum, Point at) const {
  if (scalesTokens_) {
    return static_cast<float>(sum) *
           loadAs<float>(inputs_.bytes[Array::columnScale].data(), at.column) *
           loadAs<float>(inputs_.bytes[Array::tokenScale].data(), at.row);
  }
  const DequantWord word{inputs_.dequantWord(at.column)};
  if (shifts_ && word.shift() > 0) {
    using Narrow = std::numeric_limits<std::int16_t>;
    sum = std::clamp<std::int32_t>(static_cast<std::int32_t>(sum) >> word.shift(), Narrow::min(),
                                   Narrow::max());
  }
  const float product = std::clamp(static_cast<float>(sum) * word.multiplier(), least_, most_);
  if (!isByte(output_)) return product;
  return static_cast<float>(roundedTo(Dtype::int32, product) + word.offset());
}

Code Epilogue::result(double sum, Point at) const {
  sum = accumulator_ == Dtype::fp32 ? static_cast<float>(sum) : roundedTo(accumulator_, sum);
  return encode(output_, scalesTokens_ || usesWord_ ? scaled(sum, at) : sum);
}

void Epilogue::scalePanel(const std::byte* sums, Point origin, Point size, ByteView words,
                          MutableBytes to) const {
  std::array<std::int32_t, panelLines> shifts{};
  std::array<float, panelLines> factors{};
  std::array<float, panelLines> offsets{};
  for (Size column = 0; column < size.column; ++column) {
    const auto line = static_cast<std::size_t>(column);
    if (scalesTokens_) {
      factors[line] =
          loadAs<float>(inputs_.bytes[Array::columnScale].data(), origin.column + column);
      continue;
    }
    const DequantWord word{words.empty() ? inputs_.dequantWord(origin.column + column)
                                         : loadAs<std::uint64_t>(words.data(), column)};
    shifts[line] = shifts_ ? word.shift() : 0;
    factors[line] = word.multiplier();
    offsets[line] = static_cast<float>(word.offset());
  }
  const ByteView tokens = inputs_.bytes[Array::tokenScale];
  kernels_.scale({.integers = accumulator_ == Dtype::int32,
                  .shifts = shifts.data(),
                  .factors = factors.data(),
                  .rowFactors = scalesTokens_ ? slice(tokens, 4 * origin.row, 4).data() : nullptr,
                  .least = least_,
                  .most = most_,
                  .offsets = usesWord_ && isByte(output_) ? offsets.data() : nullptr},
                 sums, size.row, to.data());
}

void Epilogue::convert(const Sums& sums, Point origin, Point size, ByteView words,
                       MutableBytes scratch, MutableBytes to) const {
  const Size count = size.row * panelLines;
  const bool scales = scalesTokens_ || usesWord_;
  std::byte* target = to.data();
  for (Size left = 0; left < size.column; left += panelLines, target += bytesOf(output_, count)) {
    const std::byte* panel = sums.bytes.data() + left / panelLines * sums.panelBytes;
    if (scales) {
      const Size columns = std::min(panelLines, size.column - left);
      scalePanel(
          panel, {origin.row, origin.column + left}, {size.row, columns},
          words.empty() ? words : slice(words, left * dequantWordBytes, columns * dequantWordBytes),
          scratch);
      panel = scratch.data();
    }
    if (output_ == (scales ? Dtype::fp32 : accumulator_)) {
      std::copy_n(panel, count * accumulatorBytes, target);
    } else if (!kernels_.narrow(panel, count, output_, target)) {
      for (Size at = 0; at < count; ++at) storeValue(target, output_, at, loadAs<float>(panel, at));
    }
  }
}

}  // namespace cubetile::values
