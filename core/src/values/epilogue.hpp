// From a finished sum to an element of C: scaling, clamping and rounding.
#pragma once

#include <bit>
#include <cstdint>

#include "values/forms.hpp"
#include "values/kernels.hpp"

namespace cubetile::values {

/// The fixpipe's 64-bit dequantisation parameter.
struct DequantWord {
  std::uint64_t bits = std::bit_cast<Code>(1.0F);

  static constexpr DequantWord of(float multiplier, Size offset, bool isSigned) {
    return {std::bit_cast<Code>(multiplier) | (static_cast<std::uint64_t>(offset) & 0x1FF) << 37 |
            static_cast<std::uint64_t>(isSigned) << 46};
  }

  /// The device ignores the low 13 bits, so a scale is truncated to 10 bits of mantissa.
  constexpr float multiplier() const {
    return std::bit_cast<float>(static_cast<Code>(bits) & 0xFFFF'E000);
  }
  /// By which the 910B first shifts an int32 and narrows it to int16; 0 if it does not.
  constexpr int shift() const {
    return (bits >> 36 & 1) == 0 ? 0 : static_cast<int>(bits >> 32 & 0xF) + 1;
  }
  /// For 8-bit integer outputs.
  constexpr int offset() const {
    return static_cast<int>(bits >> 37 & 0xFF) - static_cast<int>(bits >> 37 & 0x100);
  }
};

class Epilogue {
public:
  Epilogue(const Plan& plan, const Inputs& inputs);

  /// What C holds for one sum, which is first rounded to the accumulator's type. This is the
  /// definition, which the reference uses.
  Code result(double sum, Point at) const;

  /// The same for a whole tile, in vector code, to `panelsForm`. `words` has one for each column,
  /// or is empty for GM's. `scratch` has room for a panel of sums.
  void convert(const Sums& sums, Point origin, Point size, ByteView words, MutableBytes scratch,
               MutableBytes to) const;

private:
  float scaled(double sum, Point at) const;
  void scalePanel(const std::byte* sums, Point origin, Point size, ByteView words,
                  MutableBytes to) const;

  const Inputs& inputs_;
  const Kernels& kernels_ = bestKernels();
  Dtype accumulator_;
  Dtype output_;
  bool scalesTokens_;
  bool usesWord_;
  bool shifts_;
  float least_;  // to which a scaled sum is clamped
  float most_;
};

}  // namespace cubetile::values
