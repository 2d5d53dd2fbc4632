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
struct Link {
  enum class Kind : std::uint8_t {
    none,
    sameOffset,
    inverse,  ///< the offsets of each are the indices of the other
    digit,    ///< the other's index is one digit of an index into the result
  };

  Kind kind = Kind::none;
  Size weight = 1;  ///< of that digit

  /// The result, regrouped so that the digit stands apart.
  std::optional<Layout> regrouped{};

  std::optional<Size> fromResult(const Sheet& result, Size index, const Sheet& other) const {
    if (kind != Kind::digit) return symmetric(result, index, other);
    const auto whole = regrouped ? Locator(*regrouped).indexAt(result.offsetOf(index)) : index;
    if (!whole) return std::nullopt;
    return *whole / weight % size(other.placed.layout);
  }

  /// Of the many cells with one digit, this gives the first.
  std::optional<Size> toResult(const Sheet& other, Size index, const Sheet& result) const {
    if (kind != Kind::digit) return symmetric(other, index, result);
    return regrouped ? result.indexAt(offset(*regrouped, index * weight)) : index * weight;
  }

  std::optional<Size> symmetric(const Sheet& from, Size index, const Sheet& to) const {
    const Size offset = from.offsetOf(index);
    if (kind == Kind::sameOffset) return to.indexAt(offset);
    if (kind == Kind::inverse && offset < size(to.placed.layout)) return offset;
    return std::nullopt;
  }
};

struct LinkedOperand {
  Expression expression;
  Link link;
};

/// Adds each layout of a tiler. `digits` has the tiler's nesting, and the sizes of its digits.
void addTiler(std::vector<LinkedOperand>& operands, const LayoutTiler& tiler, const Layout& digits,
              Link link) {
  if (tiler.kinds() == LayoutTiler::Kind::untouched) return;
  if (tiler.isLeaf()) {
    operands.push_back({{.value = tiler.parts(), .text = printed(tiler.parts())}, link});
    return;
  }
  for (Size mode = 0; mode < tiler.rank(); ++mode) {
    addTiler(operands, tiler.mode(mode), digits.mode(mode), link);
    link.weight *= size(digits.mode(mode));
  }
}

/// The first operand and the tiler of a composition, a divide or a product.
std::vector<LinkedOperand> tiledOperandsOf(const Expression& call) {
  using enum Link::Kind;
  const Layout& first = layoutOf(call.arguments[0]);
  const LayoutTiler tiler = tilerOf(call.arguments[1]);
  std::vector<LinkedOperand> operands{{call.arguments[0], {sameOffset}}};
  if (call.relation == Relation::composed) {
    addTiler(operands, tiler, layoutOf(call), {digit});
  } else if (call.relation == Relation::divided) {
    const Layout zipped = divide(first, tiler, Grouping::zipped).value();
    addTiler(operands, tiler, zipped.mode(0), {digit, 1, zipped});
  } else {
    const Layout zipped = product(first, tiler, Grouping::zipped).value();
    operands[0].link = zipped.mode(0).leaves() == first.leaves() ? Link{digit, 1, zipped} : Link{};
    addTiler(operands, tiler, zipped.mode(1), {digit, size(zipped.mode(0)), zipped});
  }
  return operands;
}

std::vector<LinkedOperand> argumentsOf(const Expression& call, Link::Kind kind) {
  std::vector<LinkedOperand> operands;
  operands.reserve(call.arguments.size());
  for (const Expression& argument : call.arguments) operands.push_back({argument, {kind}});
  return operands;
}

std::vector<LinkedOperand> operandsOf(const Expression& call) {
  switch (call.relation) {
    case Relation::none: return argumentsOf(call, Link::Kind::none);
    case Relation::view: return argumentsOf(call, Link::Kind::sameOffset);
    case Relation::inverted: return argumentsOf(call, Link::Kind::inverse);
    case Relation::swizzled: return argumentsOf(call, Link::Kind::digit);
    default: return tiledOperandsOf(call);
  }
}

/// The layout of which a chain of views, such as a slice of a divide, shows a part.
const Expression& viewedBy(const Expression& call) {
  return isView(call.relation) ? viewedBy(call.arguments[0]) : call;
}

/// Gives equal offsets equal colours, and makes padding of what a ragged tile adds to its operand.
void relateToViewed(Scene& scene, const std::vector<Link>& links, const Layout& viewed) {
  Size bound = 0;
  const auto forEachView = [&](auto visit) {
    for (std::size_t sheet = 0; sheet < links.size(); ++sheet) {
      if (sheet == scene.main || links[sheet].kind == Link::Kind::sameOffset)
        visit(scene.sheets[sheet]);
    }
  };
  forEachView([&](const Sheet& view) { bound = std::max(bound, view.grid.offsetBound); });
  forEachView([&](Sheet& view) {
    view.grid.offsetBound = bound;
    if (!view.matrix) view.matrix = StoredMatrix{viewed, size(viewed), size(viewed)};
  });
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
  const bool isChain = isView(expression.relation) && isView(expression.arguments[0].relation);
  if (isChain)
    add(sheetOf(GridRole::operand, viewedBy(expression), usual, scene), {Link::Kind::sameOffset});

  // Without a result to draw, the first operand is the main sheet and the others stand alone.
  const std::optional<Sheet> result = sheetOf(GridRole::result, expression, usual, scene);
  for (const auto& [operand, link] :
       result ? operandsOf(expression) : argumentsOf(expression, Link::Kind::none)) {
    add(sheetOf(GridRole::operand, operand, usual, scene), link);
  }
  if (result) scene.main = scene.sheets.size();
  add(result, {});
  if (scene.sheets.empty()) return scene;

  links[scene.main] = {Link::Kind::digit};
  if (result && isView(expression.relation))
    relateToViewed(scene, links, layoutOf(viewedBy(expression)));
  add(memoryOf(scene.sheets[scene.main]), {Link::Kind::sameOffset});
  scene.linked = [links](const Scene& self, Spot from) { return throughResult(links, self, from); };
  return scene;
}

}  // namespace cubetile::exploring
