// How many of a set of block numbers fall to each core, when blocks are dealt in turn. Rows,
// columns and slices of the grid are sums of arithmetic progressions, so they are counted in time
// proportional to the cores, however many blocks they have.
#pragma once

#include <cstddef>
#include <vector>

#include <cubetile/model/arithmetic.hpp>

namespace cubetile {

class Tally {
public:
  /// The set of just `number`.
  Tally(Size cores, Size number);

  Size operator[](Size core) const { return counts_[static_cast<std::size_t>(core)]; }

  /// Each number x becomes x + distance.
  Tally shifted(Size distance) const;

  /// Each number x becomes x, x + stride, ... : `count` of them.
  Tally spread(Size stride, Size count) const;

  Tally& operator+=(const Tally& other);
  Tally& operator-=(const Tally& other);

private:
  Size cores() const { return static_cast<Size>(counts_.size()); }

  std::vector<Size> counts_;
};

}  // namespace cubetile
