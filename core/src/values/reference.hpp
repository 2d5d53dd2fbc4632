// The product as its definition gives it: sums in double precision, read element by element from
// the arrays, with no tiles, no buffers and none of the cube's or the fixpipe's code.
//
// Each of the K additions of an fp32 sum, and the bias's, is off by at most 2^-24 of its result. In
// any order no result exceeds the norm of A's row times that of B's column, plus the bias. Kernels
// add stretches of K that adjoin, and where signs are mixed those sums stay far smaller, so the
// reference follows how far they range. The epilogue never reverses an order, so C must lie between
// what it makes of the ends of that interval. Integer sums have no interval, and must be equal.
#pragma once

#include <vector>

#include "values/epilogue.hpp"

namespace cubetile::values {

/// The values that enter the product from A or from B, after scaling, sparsity and HF32.
class Factors {
public:
  Factors(const Plan& plan, const Inputs& inputs, Side side);

  /// Writes `size` lines by K, from `first` on. `strides` are those of `to`.
  void read(Size item, Point first, Point size, double* to, Point strides) const;

private:
  double sparseAt(Size item, Point at) const;

  const Plan& plan_;
  const Inputs& inputs_;
  Side side_;
  std::vector<float> values_;  // of each code, unless they have 32 bits
};

/// A window of one item of C.
struct Patch {
  Size item = 0;
  Point origin;
  Point size;
};

struct Expected {
  Code code = 0;
  float tolerance = 0;
};

class Reference {
public:
  Reference(const Plan& plan, const Inputs& inputs);

  const Plan& plan() const { return plan_; }
  const Inputs& inputs() const { return inputs_; }
  const Epilogue& epilogue() const { return epilogue_; }
  const Factors& factors(Side side) const { return factors_[side]; }
  double biasOf(Size column) const;

  /// C is cut into patches, so that threads can share it and the factors stay in the cache. Their
  /// widths are multiples of 8, but at the right edge.
  Size patchCount() const;
  Patch patch(Size index) const;

  /// Row by row. An element's entry does not depend on the patch around it.
  std::vector<Expected> expect(const Patch& patch) const;
  Expected expect(const ElementOfC& at) const;

private:
  const Plan& plan_;
  const Inputs& inputs_;
  Epilogue epilogue_;
  PerSide<Factors> factors_;
};

/// The bound, the accumulator and the order of the sum.
Message toleranceOf(const Plan& plan);

}  // namespace cubetile::values
