// The `explore` verb: layouts as linked grids of cells.
//
// A grid has a layout's mode 0 down its rows and the other modes along its columns. The grids of an
// expression are its operands, its result, and the result's memory: its addresses in rows. Those of
// a followed matrix are the places that it passes through. Only the cells of one window are worked
// out, so the cost does not depend on the size of a layout.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size mostWindowCells = Size{1} << 18;
/// Of a grid's cells and offsets, so that JavaScript counts their bytes exactly.
inline constexpr Size largestGrid = Size{1} << 50;
}  // namespace limits

enum class FollowedMatrix : std::uint8_t { a, b, c };
constexpr auto namesOf(FollowedMatrix /*tag*/) { return nameList("A", "B", "C"); }

struct GridPoint {
  Size grid = 0;  ///< an index into `ExploreResult::grids`
  std::uint64_t row = 0;
  std::uint64_t column = 0;
};
constexpr auto requiredOf(const GridPoint& /*tag*/) { return nameList("grid", "row", "column"); }

/// `rows` x `columns` cells, a step apart, from a corner. The grid's edges cut it.
struct GridWindow {
  GridPoint corner{};
  Size rows = 0;
  Size columns = 0;
  std::uint64_t rowStep = 1;
  std::uint64_t columnStep = 1;
};
constexpr auto requiredOf(const GridWindow& /*tag*/) {
  return nameList("corner", "rows", "columns");
}

struct ExploreSettings {
  std::string expr{};
  Dtype dtype = Dtype::fp16;      ///< for a layout whose expression names no type
  std::optional<Chip> banksOf{};  ///< the chip whose Unified Buffer the offsets are taken to lie in

  /// In place of `expr`: this matrix of the case below, in each place that holds a part of it.
  std::optional<FollowedMatrix> follow{};
  std::optional<Request> request{};
  std::optional<PartialTiling> tiling{};
  Features features{};

  std::optional<GridWindow> window{};

  // Any one of these picks a cell. All but the first are in the main grid.
  std::optional<GridPoint> cell{};
  std::optional<std::array<std::uint64_t, 2>> element{};  ///< its row and its column
  std::optional<std::uint64_t> offset{};
  std::optional<std::uint64_t> byte{};
};
constexpr auto requiredOf(const ExploreSettings& /*tag*/) { return nameList(); }

enum class GridRole : std::uint8_t {
  operand,
  result,
  memory,
  gm,
  workspace,
  ub,
  l1,
  l0a,
  l0b,
  l0c
};
constexpr auto namesOf(GridRole /*tag*/) {
  return nameList("operand", "result", "memory", "GM", "workspace", "UB", "L1", "L0A", "L0B",
                  "L0C");
}

struct LayoutGrid {
  GridRole role;
  std::string expr;
  std::string value;
  Dtype dtype;
  Size rows;
  Size columns;
  Size pieceRows;  ///< of a fractal or a tile, to be outlined; all the rows if there are none
  Size pieceColumns;
  Size offsetBound;  ///< above every offset; equal for grids whose offsets mean the same
};

enum class CellKind : std::uint8_t {
  element,
  padding,  ///< inside the layout, beyond the matrix
  hole,     ///< an address that the layout does not reach
};
constexpr auto namesOf(CellKind /*tag*/) { return nameList("element", "padding", "hole"); }

/// Each array goes row by row.
struct GridCells {
  Size rows = 0;
  Size columns = 0;
  Dense<double> offsets{};
  Dense<std::uint8_t> kinds{};       ///< 0, 1 or 2, in the order of `CellKind`
  Dense<std::uint8_t> bankGroups{};  ///< empty if no banks are known
  Dense<double> elementRows{};       ///< for a memory grid: which element lies at each address
  Dense<double> elementColumns{};
};

struct GridFrame {
  Size row;
  Size column;
  Size rows;
  Size columns;
};

/// Cycles for one vector access to the next 8 blocks in one direction; 1 is free of conflicts.
struct AccessCycles {
  Size read;
  Size write;
};

struct CellBank {
  Size group;
  Size bank;
  AccessCycles downColumn;
  AccessCycles alongRow;
};

struct PickedCell {
  Size grid;
  Size row;
  Size column;
  CellKind kind;
  Size offset;
  Size byte;
  std::string coordinate;         ///< "(17,35) = ((1,1),(3,2))"
  std::string formula;            ///< "1×16 + 1×256 + 3×1 + 2×1024 = 2323"
  std::string byteFormula;        ///< "2323 × 2 = 4646 (0x1226)"
  std::optional<Message> half{};  ///< of its byte that a 4-bit element takes
  std::optional<CellBank> bank{};
  std::optional<std::array<Size, 2>> element{};  ///< for an address: the row and column there
  std::optional<std::string> pieceExpr{};  ///< the slice that is the outlined piece around the cell
  std::optional<GridFrame> passedOn{};     ///< the part around the cell that the next grid holds
};

struct ExploreResult {
  std::optional<std::string> value{};  ///< of `expr`
  std::vector<Message> warnings{};
  std::vector<LayoutGrid> grids{};
  Size mainGrid = 0;
  Size bankGroups = 0;  ///< 0 if none are known
  std::optional<GridCells> cells{};
  std::vector<PickedCell> picked{};  ///< the cell, and those that correspond to it in other grids
};

ExploreResult explore(const ExploreSettings& settings);

}  // namespace cubetile
