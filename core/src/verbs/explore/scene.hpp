// A scene is what the explorer shows: sheets, and the correspondence between their cells.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <cubetile/layout/expression.hpp>
#include <cubetile/verbs/explore.hpp>

namespace cubetile::exploring {

using algebra::PlacedLayout;

/// A layout as a grid. The cell at (row, column) has the index `row + rows * column`.
struct Sheet {
  LayoutGrid grid;
  PlacedLayout placed;
  std::optional<algebra::StoredMatrix> matrix{};  ///< what lies outside it is padding

  Size indexOf(Size row, Size column) const { return row + grid.rows * column; }
  Size offsetOf(Size index) const { return placed.placed(offset(placed.layout, index)); }

  /// The smallest index with this offset.
  std::optional<Size> indexAt(Size offset) const;
};

/// A cell of one of the scene's sheets.
struct Spot {
  std::size_t sheet;
  Size index;
  std::optional<GridFrame> passedOn{};
};

struct Scene {
  std::vector<Sheet> sheets{};
  std::size_t main = 0;
  std::vector<Message> warnings{};

  /// The spot and those that correspond to it, in the order of the sheets.
  std::function<std::vector<Spot>(const Scene&, Spot)> linked{};
};

/// Absent if the value is not a layout, or is too large to draw, which adds a warning to the scene.
std::optional<Sheet> sheetOf(GridRole role, const algebra::Expression& expression, Dtype usual,
                             Scene& scene);

/// The operands of the outermost call, its result, and the result's memory.
Scene sceneOf(const algebra::Expression& expression, Dtype usual);

/// A matrix in GM, and the part of it that each buffer holds at one time.
Scene sceneOf(const Case& input, FollowedMatrix matrix);

}  // namespace cubetile::exploring
