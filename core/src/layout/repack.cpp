#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include <cubetile/layout/repack.hpp>
#include <cubetile/layout/simplify.hpp>
#include <cubetile/model/error.hpp>

#include "layout/planes.hpp"
#include "model/sorting.hpp"

namespace cubetile {
namespace {

using namespace algebra;
using namespace repacking;

/// Indices that the two layouts cut in ways with no common factor, such as in twos and in threes.
/// No loop describes them, so each one's offsets are evaluated.
struct Tangle {
  Layout from;
  Layout to;
  Size count = 0;

  Offsets at(Size index) const { return {offset(from, index), offset(to, index)}; }
};

/// A set of indices whose offsets are `start` plus one step count of each loop and tangle.
struct Box {
  Offsets start{};
  std::vector<Loop> loops{};
  std::vector<Tangle> tangles{};
};

/// The layout of every `step`th index, where `step` divides the first extent.
Layout everyNth(const Layout& flat, Size step) {
  Leaves leaves = flat.leaves();
  leaves[0] = {piecesOf(leaves[0].extent, step), times(leaves[0].stride, step)};
  return layoutOf(fused(leaves));
}

/// The longest first loop that two coalesced layouts share. A last leaf can be cut anywhere.
Size sharedExtent(const Layout& from, const Layout& to, Size count) {
  const auto bound = [&](const Layout& flat) {
    const Size extent = flat.leaves()[0].extent;
    return extent >= count ? 0 : extent;
  };
  const Size shared = std::gcd(bound(from), bound(to));
  return shared == 0 ? count : shared;
}

/// Boxes that cover the first `count` indices of one mode: the bulk, and its ragged edges.
std::vector<Box> boxesOfMode(Layout from, Layout to, Size count) {
  std::vector<Box> boxes;
  Box bulk;
  while (count > 1) {
    const Tangle rest{from, to, count};
    const Size shared = sharedExtent(from, to, count);
    if (shared == 1) {
      bulk.tangles.push_back(rest);
      break;
    }
    if (const Size ragged = count % shared; ragged > 0) {
      Box& edge = boxes.emplace_back(bulk);
      edge.start = rest.at(count - ragged);
      edge.loops.push_back({ragged, rest.at(1)});
    }
    bulk.loops.push_back({shared, rest.at(1)});
    count /= shared;
    if (count == 1) break;
    from = everyNth(from, shared);
    to = everyNth(to, shared);
  }
  boxes.push_back(bulk);
  return boxes;
}

std::vector<Box> crossed(const std::vector<Box>& left, const std::vector<Box>& right) {
  std::vector<Box> boxes;
  for (const Box& first : left) {
    for (const Box& second : right) {
      Box& box = boxes.emplace_back(first);
      box.start = first.start + second.start;
      box.loops.insert(box.loops.end(), second.loops.begin(), second.loops.end());
      box.tangles.insert(box.tangles.end(), second.tangles.begin(), second.tangles.end());
    }
  }
  return boxes;
}

Offsets largest(Offsets left, Offsets right) {
  return {std::max(left.from, right.from), std::max(left.to, right.to)};
}

Offsets lastOffsets(const Box& box) {
  Offsets last = box.start;
  for (const Loop& loop : box.loops) last = last + loop.step * (loop.count - 1);
  for (const Tangle& tangle : box.tangles) {
    Offsets most;
    for (Size index = 0; index < tangle.count; ++index) most = largest(most, tangle.at(index));
    last = last + most;
  }
  return last;
}

/// The same steps in the order of the target, fused wherever both layouts allow.
std::vector<Loop> inWritingOrder(std::vector<Loop> loops) {
  sortBy(loops,
         [](const Loop& loop) { return std::array{loop.step.to, loop.step.from, loop.count}; });
  std::vector<Loop> kept;
  for (const Loop& loop : loops) {
    if (!kept.empty() && kept.back().step * kept.back().count == loop.step) {
      kept.back().count *= loop.count;
    } else if (loop.count > 1) {
      kept.push_back(loop);
    }
  }
  return kept;
}

/// A box whose innermost loops have gone to a kernel.
class Pass {
public:
  Pass(Box box, Size elementBits) : outer_(std::move(box)) {
    std::vector<Loop>& loops = outer_.loops;
    loops = inWritingOrder(std::move(loops));
    const auto take = [&](auto place) {
      if (place == loops.end()) return Loop{};
      const Loop loop = *place;
      loops.erase(place);
      return loop;
    };
    plane_.run = take(std::ranges::find(loops, Offsets{1, 1}, &Loop::step)).count;
    plane_.writing = take(loops.begin());
    plane_.reading =
        take(std::ranges::min_element(loops, {}, [](const Loop& loop) { return loop.step.from; }));
    kernel_ = kernelFor(plane_, elementBits);
  }

  void operator()(Arrays arrays, Offsets start) const {
    walk(outer_.loops.size() + outer_.tangles.size(), arrays, start + outer_.start);
  }

private:
  void walk(std::size_t levels, Arrays arrays, Offsets start) const {
    if (levels == 0) {
      kernel_(plane_, arrays, start);
    } else if (levels <= outer_.loops.size()) {
      const Loop& loop = outer_.loops[levels - 1];
      for (Size step = 0; step < loop.count; ++step)
        walk(levels - 1, arrays, start + loop.step * step);
    } else {
      const Tangle& tangle = outer_.tangles[levels - 1 - outer_.loops.size()];
      for (Size step = 0; step < tangle.count; ++step)
        walk(levels - 1, arrays, start + tangle.at(step));
    }
  }

  Box outer_;
  Plane plane_;
  PlaneKernel kernel_;
};

std::vector<Size> commonExtents(const Layout& from, const Layout& to) {
  std::vector<Size> extents;
  for (Size mode = 0; mode < std::min(from.rank(), to.rank()); ++mode) {
    extents.push_back(std::min(size(from.mode(mode)), size(to.mode(mode))));
  }
  return extents;
}

void requireCovers(const Layout& layout, std::span<const Size> extents) {
  if (layout.rank() != std::ssize(extents)) {
    throw Error(ErrorCode::badInput, Message("repack.rank", layout.rank(), extents.size()));
  }
  // No array is this long, and below it no sum of offsets can overflow.
  if (std::max(size(layout), cosize(layout)) > saturatedSize) failForOverflow();
  for (Size mode = 0; const Size extent : extents) {
    const Size room = size(layout.mode(mode++));
    if (extent < 0 || extent > room) {
      throw Error(ErrorCode::badInput, Message("repack.extent", extent, room));
    }
  }
}

}  // namespace

struct Repack::Program {
  std::vector<Pass> passes;
  Offsets reach;
  Size elementBits = 0;

  void requireRoom(std::size_t bytes, Size start, Size elements) const {
    const Size room =
        static_cast<Size>(bytes) * 8 >> std::countr_zero(static_cast<unsigned>(elementBits));
    if (start < 0 || start > room - elements) {
      throw Error(ErrorCode::badInput, Message("repack.room", elements, start, room));
    }
  }
};

Repack::Repack(const Layout& from, const Layout& to, Size elementBits,
               std::span<const Size> extents) {
  if (std::ranges::count(std::array{4, 8, 16, 32, 64}, elementBits) == 0) {
    throw Error(ErrorCode::badInput, Message("repack.bits", elementBits));
  }
  requireCovers(from, extents);
  requireCovers(to, extents);
  std::vector<Box> boxes(std::ranges::count(extents, 0) > 0 ? 0 : 1);
  for (Size mode = 0; const Size extent : extents) {
    boxes = crossed(boxes, boxesOfMode(coalesce(from.mode(mode)), coalesce(to.mode(mode)), extent));
    ++mode;
  }
  Program program{.passes = {}, .reach = {}, .elementBits = elementBits};
  for (Box& box : boxes) {
    program.reach = largest(program.reach, lastOffsets(box) + Offsets{1, 1});
    program.passes.emplace_back(std::move(box), elementBits);
  }
  program_ = std::make_shared<const Program>(std::move(program));
}

Repack::Repack(const Layout& from, const Layout& to, Size elementBits, Size rows, Size columns)
    : Repack(from, to, elementBits, std::array{rows, columns}) {}

Repack::Repack(const Layout& from, const Layout& to, Size elementBits)
    : Repack(from, to, elementBits, commonExtents(from, to)) {}

void Repack::operator()(std::span<const std::byte> source, Size sourceStart,
                        std::span<std::byte> target, Size targetStart) const {
  program_->requireRoom(source.size(), sourceStart, sourceReach());
  program_->requireRoom(target.size(), targetStart, targetReach());
  for (const Pass& pass : program_->passes) {
    pass({source.data(), target.data()}, {sourceStart, targetStart});
  }
}

Size Repack::sourceReach() const { return program_->reach.from; }
Size Repack::targetReach() const { return program_->reach.to; }

}  // namespace cubetile
