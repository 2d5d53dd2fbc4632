// The product as its definition gives it: sums in double precision, with no tiles, no buffers and
// none of the vector kernels.
//
// Summed in fp32 in any order, K products and a bias are off by at most (K + 2) 2^-24 times the sum
// of their sizes (Jeannerod and Rump, 2013), which the norms of A's row and B's column bound. The
// epilogue never reverses an order, so C must lie between what it makes of that interval's ends.
// Integer sums have no such interval, and must be equal.
#pragma once

#include <vector>

#include "values/epilogue.hpp"

namespace cubetile::values {

/// The value that enters the product at a line and K, after scaling, sparsity and HF32.
double factorAt(const Plan& plan, const Inputs& inputs, Side side, Size item, Point at);

struct Golden {
  Dense<std::uint8_t> c;
  std::vector<float> tolerances;  ///< item by item and row by row
};

Golden goldenOf(const Plan& plan, const Inputs& inputs, Size threads,
                const Progress& progress = {});

/// The bound, the accumulator and the order of the sum.
Message toleranceOf(const Plan& plan);

}  // namespace cubetile::values
