#include <fmt/format.h>

#include <cubetile/layout/banks.hpp>
#include <cubetile/verbs/explore.hpp>

#include "verbs/explore/scene.hpp"

namespace cubetile {
namespace {

using namespace exploring;
using algebra::Locator;

/// Each cell of a window takes a few steps for each leaf to locate, unless leaves overlap.
constexpr Size stepsForWindow = limits::mostWindowCells * 4 * limits::mostLeaves;

Size byteOf(const Sheet& sheet, Size offset) { return offset * bitsOf(sheet.grid.dtype) / 8; }

/// Tells what the cells of one sheet hold.
class Classifier {
public:
  struct Content {
    CellKind kind;
    Size index;  ///< in the sheet; for a memory sheet, in the main one
  };

  Classifier(const Scene& scene, const Sheet& sheet)
      : subject_(sheet.grid.role == GridRole::memory ? scene.sheets[scene.main] : sheet) {
    if (&subject_ != &sheet) inSubject_.emplace(subject_.placed.layout, stepsForWindow);
    if (!subject_.matrix) return;
    storedRows_ = size(subject_.matrix->layout.mode(0));
    if (subject_.matrix->layout != subject_.placed.layout)
      inMatrix_.emplace(subject_.matrix->layout, stepsForWindow);
  }

  Content operator()(Size index, Size offset) {
    const std::optional<Size> found =
        inSubject_ ? inSubject_->indexAt(subject_.placed.unplaced(offset)) : index;
    if (!found) return {CellKind::hole, 0};
    if (!subject_.matrix) return {CellKind::element, *found};
    const Size unswizzled = subject_.placed.swizzle ? subject_.placed.unplaced(offset) : offset;
    const std::optional<Size> stored = inMatrix_ ? inMatrix_->indexAt(unswizzled) : found;
    const bool isElement = stored && *stored % storedRows_ < subject_.matrix->rows &&
                           *stored / storedRows_ < subject_.matrix->columns;
    return {isElement ? CellKind::element : CellKind::padding, *found};
  }

private:
  const Sheet& subject_;
  std::optional<Locator> inSubject_;
  std::optional<Locator> inMatrix_;
  Size storedRows_ = 1;
};

Size within(const char* field, std::integral auto value, Size count) {
  if (std::cmp_less(value, 0) || std::cmp_greater_equal(value, count)) {
    throw Error(ErrorCode::badInput, Message("layout.range", value, count - 1), {field});
  }
  return static_cast<Size>(value);
}

Spot spotAt(const Scene& scene, const char* field, const GridPoint& point) {
  const auto sheet = static_cast<std::size_t>(within(field, point.grid, std::ssize(scene.sheets)));
  const LayoutGrid& grid = scene.sheets[sheet].grid;
  const Size row = within(field, point.row, grid.rows);
  return {sheet, scene.sheets[sheet].indexOf(row, within(field, point.column, grid.columns))};
}

GridCells cellsOf(const Scene& scene, const GridWindow& window, std::optional<UbBanks> banks) {
  const Spot corner = spotAt(scene, "window.corner", window.corner);
  if (std::min(window.rows, window.columns) < 1 ||
      std::min(window.rowStep, window.columnStep) < 1 ||
      saturatingProduct(window.rows, window.columns) > limits::mostWindowCells) {
    throw Error(ErrorCode::badInput, Message("explore.window", limits::mostWindowCells),
                {"window"});
  }
  const Sheet& sheet = scene.sheets[corner.sheet];
  const auto bounded = [](std::uint64_t step) {
    return static_cast<Size>(std::min<std::uint64_t>(step, limits::largestGrid));
  };
  const Size rowStep = bounded(window.rowStep);
  const Size columnStep = bounded(window.columnStep);
  const Size top = corner.index % sheet.grid.rows;
  const Size left = corner.index / sheet.grid.rows;
  GridCells cells{std::min(window.rows, ceilDiv(sheet.grid.rows - top, rowStep)),
                  std::min(window.columns, ceilDiv(sheet.grid.columns - left, columnStep))};

  // An offset is the sum of what its row and its column add.
  std::vector<Size> columnOffsets(static_cast<std::size_t>(cells.columns));
  for (Size column = 0; Size& columnOffset : columnOffsets) {
    columnOffset = offset(sheet.placed.layout, sheet.indexOf(0, left + column++ * columnStep));
  }
  Classifier classify(scene, sheet);
  const Size elementRows = scene.sheets[scene.main].grid.rows;
  for (Size row = top; row < top + cells.rows * rowStep; row += rowStep) {
    const Size rowOffset = offset(sheet.placed.layout, row);
    for (Size column = left; const Size columnOffset : columnOffsets) {
      const Size offset = sheet.placed.placed(rowOffset + columnOffset);
      const auto [kind, index] = classify(sheet.indexOf(row, column), offset);
      column += columnStep;
      cells.offsets.push_back(static_cast<double>(offset));
      cells.kinds.push_back(static_cast<std::uint8_t>(kind));
      if (banks)
        cells.bankGroups.push_back(
            static_cast<std::uint8_t>(banks->groupOf(byteOf(sheet, offset))));
      if (sheet.grid.role != GridRole::memory) continue;
      const Size elementColumn = index / elementRows;
      cells.elementRows.push_back(static_cast<double>(index % elementRows));
      cells.elementColumns.push_back(static_cast<double>(elementColumn));
    }
  }
  return cells;
}

/// One vector access to the blocks of the `count` cells that lie `step` indices apart from `index`.
AccessCycles cyclesFrom(const UbBanks& banks, const Sheet& sheet, Size index, Size step,
                        Size count) {
  std::vector<Size> blocks;
  const Size mostCells = blocksInVectorAccess * fractalColumns(sheet.grid.dtype);
  for (Size cell = 0;
       cell < std::min(count, mostCells) && std::ssize(blocks) < blocksInVectorAccess; ++cell) {
    const Size block =
        roundDown(byteOf(sheet, sheet.offsetOf(index + cell * step)), fractalRowBytes);
    if (std::ranges::count(blocks, block) == 0) blocks.push_back(block);
  }
  return {banks.cycles(Access::read, blocks), banks.cycles(Access::write, blocks)};
}

/// The row and column, and then the digits into which the layout cuts them, if it does.
std::string coordinateText(Size row, Size column, const algebra::IntTuple& digits) {
  const auto plain = algebra::IntTuple::of(row, column);
  return plain == digits ? printed(plain) : printed(plain) + " = " + printed(digits);
}

std::string formulaOf(const PlacedLayout& placed, const algebra::IntTuple& digits, Size offset) {
  std::string sum = placed.start > 0 ? std::to_string(placed.start) : "";
  for (std::size_t at = 0; const algebra::Leaf& leaf : placed.layout.leaves()) {
    sum += fmt::format("{}{}×{}", sum.empty() ? "" : " + ", digits.leaves()[at++], leaf.stride);
  }
  if (!placed.swizzle) return fmt::format("{} = {}", sum, offset);
  const auto [bits, base, shift] = *placed.swizzle;
  return fmt::format("{0} = {1}, Sw<{2},{3},{4}>({1}) = {5}", sum, (*placed.swizzle)(offset), bits,
                     base, shift, offset);
}

/// Absent unless the sheet is a plain matrix of several pieces.
std::optional<std::string> pieceAround(const Sheet& sheet, Size row, Size column) {
  const LayoutGrid& grid = sheet.grid;
  const bool isPlain =
      sheet.placed.layout.rank() == 2 && grid.value == printed(sheet.placed.layout);
  if (!isPlain || (grid.pieceRows == grid.rows && grid.pieceColumns == grid.columns))
    return std::nullopt;
  return fmt::format("slice_and_offset(zipped_divide({},<{},{}>),(_,({},{})))", grid.expr,
                     grid.pieceRows, grid.pieceColumns, row / grid.pieceRows,
                     column / grid.pieceColumns);
}

PickedCell described(const Scene& scene, const Spot& spot, std::optional<UbBanks> banks) {
  const Sheet& sheet = scene.sheets[spot.sheet];
  const Size offset = sheet.offsetOf(spot.index);
  const Size bits = bitsOf(sheet.grid.dtype);
  const Size byte = byteOf(sheet, offset);
  const auto digits = coordinateOfIndex(spot.index, shape(sheet.placed.layout)).value();
  const Classifier::Content content = Classifier(scene, sheet)(spot.index, offset);
  PickedCell cell{.grid = static_cast<Size>(spot.sheet),
                  .row = spot.index % sheet.grid.rows,
                  .column = spot.index / sheet.grid.rows,
                  .kind = content.kind,
                  .offset = offset,
                  .byte = byte,

                  .coordinate = coordinateText(spot.index % sheet.grid.rows,
                                               spot.index / sheet.grid.rows, digits),
                  .formula = formulaOf(sheet.placed, digits, offset),
                  .byteFormula = fmt::format("{0} {1} {2} = {3} ({3:#x})", offset,
                                             bits == 4 ? "÷" : "×", bits == 4 ? 2 : bits / 8, byte),
                  .passedOn = spot.passedOn};
  if (bits == 4)
    cell.half = offset % 2 == 0 ? Message("explore.low-half") : Message("explore.high-half");
  if (sheet.grid.role != GridRole::memory) {
    cell.pieceExpr = pieceAround(sheet, cell.row, cell.column);
  } else if (content.kind != CellKind::hole) {
    const Size rows = scene.sheets[scene.main].grid.rows;
    cell.element = {content.index % rows, content.index / rows};
  }
  if (banks) {
    cell.bank = {
        banks->groupOf(byte), banks->bankOf(byte),
        cyclesFrom(*banks, sheet, spot.index, 1, sheet.grid.rows - cell.row),
        cyclesFrom(*banks, sheet, spot.index, sheet.grid.rows, sheet.grid.columns - cell.column)};
  }
  return cell;
}

std::optional<Spot> pickedSpot(const Scene& scene, const ExploreSettings& settings) {
  if (!settings.cell && !settings.element && !settings.offset && !settings.byte)
    return std::nullopt;
  if (scene.sheets.empty()) throw Error(ErrorCode::badInput, Message("explore.no-grid"), {"expr"});
  if (settings.cell) return spotAt(scene, "cell", *settings.cell);
  if (settings.element) {
    const auto [row, column] = *settings.element;
    return spotAt(scene, "element", {static_cast<Size>(scene.main), row, column});
  }
  const Sheet& main = scene.sheets[scene.main];
  const Size bound = main.placed.bound();
  const char* const field = settings.offset ? "offset" : "byte";
  const Size offset = settings.offset
                          ? within(field, *settings.offset, bound)
                          : within(field, *settings.byte, bytesOf(main.grid.dtype, bound)) * 8 /
                                bitsOf(main.grid.dtype);
  const std::optional<Size> index = main.indexAt(offset);
  if (!index) throw Error(ErrorCode::refused, Message("layout.hole", offset), {field});
  return Spot{scene.main, *index};
}

Scene sceneFor(const ExploreSettings& settings, std::optional<std::string>& value) {
  if (settings.follow) {
    if (!settings.request) throw Error(ErrorCode::badInput, Message("input.missing"), {"request"});
    return sceneOf(Case{*settings.request, settings.tiling, settings.features}, *settings.follow);
  }
  const algebra::Expression expression = algebra::evaluate(settings.expr);
  value = printed(expression.value);
  return sceneOf(expression, settings.dtype);
}

}  // namespace

ExploreResult explore(const ExploreSettings& settings) {
  ExploreResult result;
  const Scene scene = sceneFor(settings, result.value);
  result.warnings = scene.warnings;
  result.mainGrid = static_cast<Size>(scene.main);
  for (const Sheet& sheet : scene.sheets) result.grids.push_back(sheet.grid);

  const auto banks = settings.banksOf ? UbBanks::of(settings.banksOf->family) : std::nullopt;
  if (banks) result.bankGroups = banks->groups();
  if (settings.banksOf && !banks)
    result.warnings.emplace_back("explore.no-banks", settings.banksOf->family);

  if (settings.window) result.cells = cellsOf(scene, *settings.window, banks);
  if (const std::optional<Spot> picked = pickedSpot(scene, settings)) {
    for (const Spot& spot : scene.linked(scene, *picked))
      result.picked.push_back(described(scene, spot, banks));
  }
  return result;
}

}  // namespace cubetile
