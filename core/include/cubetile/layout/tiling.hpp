// Divide and product. Both give a pair: a divide (inside a tile, from tile to tile), a product
// (inside the block, from copy to copy). A by-mode tiler makes such a pair of each mode, and the
// groupings only move the brackets.
#pragma once

#include <cstdint>

#include <cubetile/layout/coordinates.hpp>

namespace cubetile::algebra {

/// A layout for a whole operand; or `<t0,t1,...>`, a tiler for each of the operand's first modes.
class LayoutTiler {
public:
  enum class Kind : std::uint8_t { layout, extent, untouched };

  /// The empty by-mode tiler, which is only a start for `append`.
  constexpr LayoutTiler() = default;

  constexpr LayoutTiler(const Layout& whole) : kinds_(Kind::layout) { parts_ = whole; }

  /// An extent n is the layout n:1, a wildcard leaves its mode alone, and a tuple goes by mode.
  constexpr LayoutTiler(const IntTuple& extents)
      : kinds_(extents.mapped<Kind>(
            [](Size extent) { return extent == wildcard ? Kind::untouched : Kind::extent; })),
        parts_(extents.mapped<Leaf>(
            [](Size extent) { return extent == wildcard ? Leaf{1, 0} : Leaf{extent, 1}; })) {}

  template <class... Modes>
  static constexpr LayoutTiler byMode(const Modes&... modes) {
    LayoutTiler tiler;
    (tiler.append(modes), ...);
    return tiler;
  }

  constexpr void append(const LayoutTiler& mode) {
    kinds_.append(mode.kinds_);
    parts_.append(mode.parts_);
  }

  constexpr bool isLeaf() const { return kinds_.isLeaf(); }
  constexpr Size rank() const { return kinds_.rank(); }
  constexpr LayoutTiler mode(Size index) const { return {*this, index}; }

  /// The by-mode nesting, and what stands at each of its ends.
  constexpr const Nested<Kind>& kinds() const { return kinds_; }

  /// All the tiler's layouts as the modes of one.
  constexpr const Layout& parts() const { return parts_; }

private:
  constexpr LayoutTiler(const LayoutTiler& whole, Size index)
      : kinds_(whole.kinds_.mode(index)), parts_(whole.parts_.mode(index)) {}

  Nested<Kind> kinds_;
  Layout parts_;
};

/// With pairs `(x0,y0)` and `(x1,y1)`, and `z` for the modes beyond the tiler:
enum class Grouping : std::uint8_t {
  logical,  ///< `((x0,y0),(x1,y1),z)`
  zipped,   ///< `((x0,x1),(y0,y1,z))`
  tiled,    ///< `((x0,x1),y0,y1,z)`
  flat,     ///< `(x0,x1,y0,y1,z)`
};

namespace detail {

enum class OtherModes : std::uint8_t { kept, dropped };

/// Applies `apply(mode, end)` to the mode of `layout` at each end of the nested `guide`.
template <class Guide, class Apply>
constexpr Result<Layout> byMode(const Layout& layout, const Guide& guide, OtherModes others,
                                Apply apply) {
  if (guide.isLeaf()) return apply(layout, guide);
  const Size modes = layout.rank();
  const Size guided = guide.rank();
  if (guided > modes) return Message("layout.tiler-rank", guided, modes);
  Layout result;
  for (Size mode = 0; mode < guided; ++mode) {
    const Result<Layout> part = byMode(layout.mode(mode), guide.mode(mode), others, apply);
    if (!part) return part.refusal();
    result.append(*part);
  }
  for (Size mode = guided; mode < modes && others == OtherModes::kept; ++mode) {
    result.append(layout.mode(mode));
  }
  return result;
}

struct Halves {
  Layout inner;
  Layout outer;
};

/// Gathers the first and the second halves of the pairs in a logical divide or product.
constexpr Halves unzipped(const Layout& paired, const Nested<LayoutTiler::Kind>& kinds) {
  if (kinds.isLeaf()) {
    if (kinds.leaves()[0] == LayoutTiler::Kind::untouched) return {Leaf{1, 0}, paired};
    return {paired.mode(0), paired.mode(1)};
  }
  Halves halves;
  const Size guided = kinds.rank();
  for (Size mode = 0; mode < guided; ++mode) {
    const Halves part = unzipped(paired.mode(mode), kinds.mode(mode));
    halves.inner.append(part.inner);
    halves.outer.append(part.outer);
  }
  for (Size mode = guided; mode < paired.rank(); ++mode) halves.outer.append(paired.mode(mode));
  return halves;
}

constexpr Layout regrouped(const Halves& halves, Grouping grouping) {
  Layout result;
  const auto add = [&](const Layout& half, bool opened) {
    if (opened && half.rank() > 1) {
      for (Size mode = 0; mode < half.rank(); ++mode) result.append(half.mode(mode));
    } else {
      result.append(half);
    }
  };
  add(halves.inner, grouping == Grouping::flat);
  add(halves.outer, grouping != Grouping::zipped);
  return result;
}

using Pairing = Result<Layout> (*)(const Layout&, const Layout&);

constexpr Result<Layout> paired(const Layout& a, const LayoutTiler& tiler, Grouping grouping,
                                Pairing pair) {
  const Result<Layout> logical =
      byMode(a, tiler, OtherModes::kept,
             [&](const Layout& mode, const LayoutTiler& end) -> Result<Layout> {
               switch (end.kinds().leaves()[0]) {
                 case LayoutTiler::Kind::untouched: return mode;
                 case LayoutTiler::Kind::extent:
                   return pair(mode, coalesce(end.parts()));  // 1 is 1:0
                 default: return pair(mode, end.parts());
               }
             });
  if (!logical) return logical.refusal();
  if (grouping == Grouping::logical) return *logical;
  return regrouped(unzipped(*logical, tiler.kinds()), grouping);
}

}  // namespace detail

/// Coalesces alone each mode that `profile` has an entry for. The rank and the offsets stay.
constexpr Result<Layout> coalesce(const Layout& layout, const IntTuple& profile) {
  return detail::byMode(layout, profile, detail::OtherModes::kept,
                        [](const Layout& mode, const IntTuple& /*end*/) { return coalesce(mode); });
}

/// Composes each mode with its tiler. Modes beyond the tiler are dropped.
constexpr Result<Layout> composition(const Layout& a, const LayoutTiler& tiler) {
  return detail::byMode(a, tiler, detail::OtherModes::dropped,
                        [](const Layout& mode, const LayoutTiler& end) -> Result<Layout> {
                          if (end.kinds().leaves()[0] == LayoutTiler::Kind::untouched) return mode;
                          return composition(mode, end.parts());
                        });
}

/// Mode 0 is `composition(A, tile)`, and mode 1 moves it so that every index of A is visited: once,
/// if the tile has no stride 0. The last tile runs past the end of A if it does not divide it.
constexpr Result<Layout> logicalDivide(const Layout& a, const Layout& tile) {
  const Result<Gaps> gaps = gapsOf(tile);
  if (!gaps) return gaps.refusal();
  if (gaps->firstHole) return Message("layout.gappy-tile", *gaps->firstHole);
  return composition(a, Layout::of(tile, gaps->filling(size(a))));
}

/// Mode 0 is the block, and mode 1 places a copy of it for each index of `places`. Copies for
/// different offsets of `places` share no offset.
constexpr Result<Layout> logicalProduct(const Layout& block, const Layout& places) {
  const Result<Gaps> gaps = gapsOf(block);
  if (!gaps) return gaps.refusal();
  const Size extent = times(size(block), cosize(places));
  const Layout room = gaps->filling(extent);
  // With no outer leaf, a place past the last gap would extend that gap into the block itself.
  if (extent <= gaps->span && size(room) < cosize(places)) {
    return Message("layout.no-room", size(places) - 1, cosize(places) - 1, size(room));
  }
  const Result<Layout> copies = composition(room, places);
  if (!copies) return copies.refusal();
  return Layout::of(block, *copies);
}

/// `logicalDivide` of each mode by its tiler, regrouped.
constexpr Result<Layout> divide(const Layout& a, const LayoutTiler& tiler, Grouping grouping) {
  return detail::paired(a, tiler, grouping, logicalDivide);
}

/// `logicalProduct` of each mode with its tiler, regrouped.
constexpr Result<Layout> product(const Layout& a, const LayoutTiler& tiler, Grouping grouping) {
  return detail::paired(a, tiler, grouping, logicalProduct);
}

/// Whether the copies of a block lie side by side, or are dealt out element by element.
enum class Interleaving : std::uint8_t { blocked, raked };

/// The logical product with the larger rank of the two: mode i pairs mode i of the block with mode
/// i of its copies, the block first if `blocked` and last if `raked`.
constexpr Result<Layout> product(const Layout& block, const Layout& places, Interleaving order) {
  const Size modes = std::max(block.rank(), places.rank());
  const auto widened = [&](const Layout& layout) {
    Layout tuple = layout.isLeaf() ? Layout::of(layout) : layout;
    while (tuple.rank() < modes) tuple.append(Leaf{1, 0});
    return tuple;
  };
  const Result<Layout> logical = logicalProduct(widened(block), widened(places));
  if (!logical) return logical.refusal();
  const Layout first = logical->mode(order == Interleaving::blocked ? 0 : 1);
  const Layout second = logical->mode(order == Interleaving::blocked ? 1 : 0);
  Layout result;
  for (Size mode = 0; mode < modes; ++mode)
    result.append(Layout::of(first.mode(mode), second.mode(mode)));
  return result;
}

}  // namespace cubetile::algebra
