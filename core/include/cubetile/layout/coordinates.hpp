// From coordinates to offsets and back. A coordinate is an index into a whole shape, or a tuple
// with a coordinate for each mode: in (4,(2,3)), the three 13, (1,3) and (1,(1,1)) are one element.
#pragma once

#include <limits>
#include <optional>

#include <cubetile/layout/composition.hpp>

namespace cubetile::algebra {

/// In a coordinate, stands for a whole mode. It is written `_`.
inline constexpr Size wildcard = std::numeric_limits<Size>::min();

/// A part of a layout: the element at `k` lies at `start + offset(layout, k)`.
struct Slice {
  Size start = 0;
  Layout layout;
};

namespace detail {

constexpr std::optional<Message> addToSlice(Slice& slice, const Layout& layout,
                                            const IntTuple& at) {
  if (!at.isLeaf()) {
    if (at.rank() != layout.rank())
      return Message("layout.coordinate-rank", at.rank(), layout.rank());
    for (Size mode = 0; mode < at.rank(); ++mode) {
      if (auto refusal = addToSlice(slice, layout.mode(mode), at.mode(mode))) return refusal;
    }
  } else if (const Size index = at.leaves()[0]; index == wildcard) {
    slice.layout.append(layout);
  } else if (index >= 0 && index < size(layout)) {
    slice.start = plus(slice.start, offset(layout, index));
  } else {
    return Message("layout.range", index, size(layout) - 1);
  }
  return std::nullopt;
}

}  // namespace detail

/// The offset of a coordinate that is in range. A wildcard counts as 0.
constexpr Result<Size> offset(const Layout& layout, const IntTuple& at) {
  Slice slice;
  if (const auto refusal = detail::addToSlice(slice, layout, at)) return *refusal;
  return slice.start;
}

/// The modes under the wildcards, as one tuple. Filling the wildcards of `at` with the parts of `k`
/// gives the element at `k` of the slice.
constexpr Result<Slice> slice(const Layout& layout, const IntTuple& at) {
  if (at == IntTuple(wildcard)) return Slice{0, layout};
  Slice part;
  if (const auto refusal = detail::addToSlice(part, layout, at)) return *refusal;
  if (part.layout.empty()) return Message("layout.no-wildcard");
  return part;
}

/// The fully nested coordinate `c` with `offset(compact(extents), c) = index`.
constexpr Result<IntTuple> coordinateOfIndex(Size index, const IntTuple& extents) {
  const Size count = size(compact(extents));
  if (index < 0 || index >= count) return Message("layout.range", index, count - 1);
  return extents.mapped<Size>([&](Size extent) {
    const Size digit = index % extent;
    index /= extent;
    return digit;
  });
}

/// Finds the element at an offset. That takes one step for each leaf unless leaves overlap; all
/// searches of one locator together may take `mostSteps`.
class Locator {
public:
  constexpr explicit Locator(const Layout& layout, Size mostSteps = limits::mostSearchSteps)
      : leaves_(detail::byStride(layout)), lastOffset_(cosize(layout) - 1), stepsLeft_(mostSteps) {}

  /// The smallest index with this offset.
  constexpr std::optional<Size> indexAt(Size offset) {
    best_ = none;
    if (offset >= 0 && offset <= lastOffset_) search(leaves_.size(), offset, lastOffset_, 0);
    return best_ == none ? std::nullopt : std::optional(best_);
  }

private:
  static constexpr Size none = std::numeric_limits<Size>::max();

  /// Tries each digit of the widest leaf that leaves a rest which the other leaves can reach.
  constexpr void search(std::size_t count, Size rest, Size reach, Size index) {
    if (count == 0) {
      best_ = index;
      return;
    }
    const auto [extent, stride, weight] = leaves_[count - 1];
    const Size othersReach = reach - (extent - 1) * stride;
    const Size last = std::min(extent - 1, rest / stride);
    for (Size digit = piecesOf(rest - othersReach, stride);
         digit <= last && index + digit * weight < best_; ++digit) {
      if (--stepsLeft_ < 0) failForSearch();
      search(count - 1, rest - digit * stride, othersReach, index + digit * weight);
    }
  }

  PerLeaf<detail::WeightedLeaf> leaves_;
  Size lastOffset_;
  Size stepsLeft_;
  Size best_ = none;
};

/// The fully nested coordinate of the smallest index with this offset.
constexpr Result<IntTuple> coordinateOfOffset(const Layout& layout, Size offset) {
  const std::optional<Size> index = Locator(layout).indexAt(offset);
  if (!index) return Message("layout.hole", offset);
  return coordinateOfIndex(*index, shape(layout));
}

}  // namespace cubetile::algebra
