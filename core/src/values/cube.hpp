// One `Mmad`, on the bytes that L0A, L0B and L0C hold.
#pragma once

#include <vector>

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
  explicit Cube(const Request& request);

  /// Adds the product to `sums`; or if the tile `opens`, to the `bias` row, which may be empty.
  void multiply(const Extents& extent, const PerSide<CubeInput>& inputs, const Sums& sums,
                bool opens, ByteView bias);

private:
  struct Lane {
    Dtype dtype = Dtype::fp32;
    Size fractalDepth = 0;
    int droppedBits = 0;
    std::vector<float> values{};  ///< of each code of a narrow type
    AlignedBytes unpacked{};
    AlignedBytes panels{};
    Memo<Point, Mover> unpackers{};
  };

  struct Panels {
    float* first = nullptr;
    Size floatsEach = 0;
  };

  static Fractals fractalsOf(Lane& lane, const CubeInput& input, Point size);
  Panels widen(Lane& lane, Fractals fractals, Size first, Size depth) const;
  void applyScales(const CubeInput& input, const Panels& panels, Size lines, Size first,
                   Size depth) const;

  const Kernels& kernels_ = bestKernels();
  PerSide<Lane> lanes_;
  std::vector<float> scaleValues_ = valuesOfCodes(Dtype::fp8e8m0);
  AlignedBytes startRow_;
};

/// Fills `to` with the first values of `bias`, in the accumulator's type.
void widenBias(const Request& request, ByteView bias, MutableBytes to);

}  // namespace cubetile::values
