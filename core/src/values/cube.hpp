// One `Mmad`, on the bytes that L0A, L0B and L0C hold.
#pragma once

#include <array>

#include "values/forms.hpp"
#include "values/kernels.hpp"

namespace cubetile::values {

struct CubeInput {
  ByteView bytes{};
  const Form* form = nullptr;
  ByteView scales{};
  const Form* scaleForm = nullptr;  ///< null without MX
};

class Cube {
public:
  explicit Cube(const Plan& plan, const Kernels& kernels = bestKernels());

  /// Adds the product to `sums`; or if the tile `opens`, to the `bias` row, which may be empty.
  void multiply(const Extents& extent, const PerSide<CubeInput>& inputs, MutableBytes sums,
                const Addressing& sumsForm, bool opens, ByteView bias);

private:
  struct Lane {
    Dtype dtype = Dtype::fp32;
    std::array<float, 256> values{};  ///< of each code of a narrow type
    AlignedBytes unpacked{};
    AlignedBytes panels{};
    Memo<Point, Mover> unpackers{};
  };

  struct Panels {
    const float* first = nullptr;
    Size floatsEach = 0;
  };

  Fractals fractalsOf(Side side, const CubeInput& input, Point size);
  Panels widen(Side side, const CubeInput& input, Fractals fractals, Size lines, Size first,
               Size depth);

  const Plan& plan_;
  const Kernels& kernels_;
  PerSide<Lane> lanes_;
  AlignedBytes startRow_;
};

}  // namespace cubetile::values
