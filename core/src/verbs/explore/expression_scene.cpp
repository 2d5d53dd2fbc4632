#include <bit>

#include <cubetile/layout/formats.hpp>

#include "layout/arguments.hpp"
#include "verbs/explore/scene.hpp"

namespace cubetile::exploring {
namespace {

using namespace algebra;

/// The length of a mode's first part, if the mode has several.
Size pieceOf(const Layout& mode) {
  const Size first = size(mode.mode(0));
  return first > 1 ? first : size(mode);
}

/// The addresses that `of` spans, in rows whose length is a power of two.
Sheet memoryOf(const Sheet& of) {
  const Size first = of.placed.swizzle ? 0 : of.placed.start;
  const auto span = static_cast<std::uint64_t>(of.placed.bound() - first);
  constexpr Size narrowest = 8;
  const Size columns = std::max(narrowest, Size{1} << (std::bit_width(span - 1) + 1) / 2);
  const Size start = roundDown(first, columns);
  const Size rows = ceilDiv(of.placed.bound() - start, columns);
  LayoutGrid grid = of.grid;
  grid.role = GridRole::memory;
  grid.rows = grid.pieceRows = rows;
  grid.columns = grid.pieceColumns = columns;
  return {grid, {formats::rowMajor(rows, columns, columns), start}};
}

/// Carries an index between the result and one other sheet.
class Link {
public:
  enum class Kind : std::uint8_t { none, sameOffset, sameIndex, inverse, inner, outer };

  /// `pairs` has the result's offsets, as (inside a tile or block, which one).
  explicit Link(Kind kind, const Layout& pairs = {}) : kind_(kind), pairs_(pairs) {}

  std::optional<Size> fromResult(const Sheet& result, Size index, const Sheet& other) const {
    if (kind_ != Kind::inner && kind_ != Kind::outer) return symmetric(result, index, other);
    const std::optional<Size> pair = Locator(pairs_).indexAt(result.offsetOf(index));
    if (!pair) return std::nullopt;
    return (kind_ == Kind::inner ? *pair : *pair / innerSize()) % size(other.placed.layout);
  }

  /// A cell of a tile or of a block stands for the first of its many.
  std::optional<Size> toResult(const Sheet& other, Size index, const Sheet& result) const {
    if (kind_ != Kind::inner && kind_ != Kind::outer) return symmetric(other, index, result);
    return result.indexAt(offset(pairs_, kind_ == Kind::inner ? index : index * innerSize()));
  }

private:
  Size innerSize() const { return size(pairs_.mode(0)); }

  std::optional<Size> symmetric(const Sheet& from, Size index, const Sheet& to) const {
    if (kind_ == Kind::sameOffset) return to.indexAt(from.offsetOf(index));
    const Size there = kind_ == Kind::inverse ? from.offsetOf(index) : index;
    return kind_ != Kind::none && there < size(to.placed.layout) ? std::optional(there)
                                                                 : std::nullopt;
  }

  Kind kind_;
  Layout pairs_;
};

Link linkTo(const Expression& call, std::size_t argument) {
  using enum Link::Kind;
  const bool isFirst = argument == 0;
  const auto zipped = [&](Result<Layout> (*pair)(const Layout&, const LayoutTiler&, Grouping)) {
    return pair(layoutOf(call.arguments[0]), tilerOf(call.arguments[1]), Grouping::zipped).value();
  };
  switch (call.relation) {
    case Relation::view: return Link(sameOffset);
    case Relation::composed: return Link(isFirst ? sameOffset : sameIndex);
    case Relation::divided: return isFirst ? Link(sameOffset) : Link(inner, zipped(divide));
    case Relation::repeated: return Link(isFirst ? inner : outer, zipped(product));
    case Relation::inverted: return Link(inverse);
    case Relation::swizzled: return Link(sameIndex);
    default: return Link(none);
  }
}

/// The argument as something to draw. A tiler is drawn as the layout of its parts.
Expression drawable(const Expression& call, std::size_t argument) {
  Expression operand = call.arguments[argument];
  const bool takesTiler = call.relation == Relation::composed ||
                          call.relation == Relation::divided || call.relation == Relation::repeated;
  if (takesTiler && argument == 1) operand.value = tilerOf(operand).parts();
  return operand;
}

/// `links` has an entry for each sheet, and all of them meet in the result.
std::vector<Spot> throughResult(const std::vector<Link>& links, const Scene& scene, Spot from) {
  const Sheet& result = scene.sheets[scene.main];
  const auto index = links[from.sheet].toResult(scene.sheets[from.sheet], from.index, result);
  std::vector<Spot> spots;
  for (std::size_t sheet = 0; sheet < links.size(); ++sheet) {
    if (sheet == from.sheet) {
      spots.push_back(from);
    } else if (index) {
      const auto there = links[sheet].fromResult(result, *index, scene.sheets[sheet]);
      if (there) spots.push_back({sheet, *there});
    }
  }
  return spots;
}

}  // namespace

std::optional<Size> Sheet::indexAt(Size offset) const {
  return Locator(placed.layout).indexAt(placed.unplaced(offset));
}

std::optional<Sheet> sheetOf(GridRole role, const Expression& expression, Dtype usual,
                             Scene& scene) {
  const std::optional<PlacedLayout> placed = placedLayoutOf(expression.value);
  if (!placed) return std::nullopt;
  if (std::max(size(placed->layout), placed->bound()) > limits::largestGrid) {
    scene.warnings.emplace_back("explore.too-large", expression.text, limits::largestGrid);
    return std::nullopt;
  }
  // A slice wraps even a single mode, which may itself be a matrix. One true mode is drawn as a
  // row.
  Layout modes = placed->layout;
  while (modes.rank() == 1 && !modes.isLeaf()) modes = modes.mode(0);
  const Layout down = modes.isLeaf() ? Leaf{1, 0} : modes.mode(0);
  const Layout across = modes.isLeaf() ? modes : modes.mode(1);
  const LayoutGrid grid{.role = role,
                        .expr = expression.text,
                        .value = printed(expression.value),
                        .dtype = expression.dtype.value_or(usual),
                        .rows = size(down),
                        .columns = size(modes) / size(down),
                        .pieceRows = pieceOf(down),
                        .pieceColumns = modes.rank() > 2 ? size(across) : pieceOf(across),
                        .offsetBound = placed->bound()};
  return Sheet{grid, *placed, expression.matrix};
}

Scene sceneOf(const Expression& expression, Dtype usual) {
  Scene scene{.warnings = expression.warnings};
  std::vector<Link> links;
  const auto add = [&](std::optional<Sheet> sheet, const Link& link) {
    if (!sheet) return;
    scene.sheets.push_back(*std::move(sheet));
    links.push_back(link);
  };
  std::optional<Sheet> result = sheetOf(GridRole::result, expression, usual, scene);
  for (std::size_t argument = 0; argument < expression.arguments.size(); ++argument) {
    add(sheetOf(GridRole::operand, drawable(expression, argument), usual, scene),
        result ? linkTo(expression, argument) : Link(Link::Kind::sameIndex));
  }
  if (result) {
    if (isView(expression.relation) && !scene.sheets.empty()) {
      // Equal offsets get equal colours, and what a ragged tile adds to its operand is padding.
      Sheet& whole = scene.sheets.front();
      whole.grid.offsetBound = result->grid.offsetBound =
          std::max(whole.grid.offsetBound, result->grid.offsetBound);
      const Layout& operand = layoutOf(expression.arguments[0]);
      if (!result->matrix)
        result->matrix = StoredMatrix{operand, size(operand.mode(0)), size(operand)};
    }
    scene.main = scene.sheets.size();
    add(result, Link(Link::Kind::sameIndex));
  }
  if (!scene.sheets.empty()) add(memoryOf(scene.sheets[scene.main]), Link(Link::Kind::sameOffset));
  scene.linked = [links](const Scene& self, Spot from) { return throughResult(links, self, from); };
  return scene;
}

}  // namespace cubetile::exploring
