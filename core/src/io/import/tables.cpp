// Profiles, which hold problems and their times, and the results of the CATLASS tuner, which hold
// tile shapes too. Columns vary between releases, so they are found by name.
#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include <cubetile/model/limits.hpp>

#include "io/form_mapping.hpp"
#include "io/import/csv.hpp"
#include "io/import/harvest.hpp"

namespace cubetile::importing {
namespace {

/// How far into a file the header may lie, below titles and blank rows.
constexpr Size mostRowsAboveHeader = 100;
constexpr std::size_t mostBytesAboveHeader = 256 * kibibyte;
constexpr std::size_t longestName = 256;
constexpr std::size_t mostDimensions = 8;

std::optional<Size> parseExtent(std::string_view text) {
  const auto value = parseInteger(bare(text), 10);
  return value >= 1 && value <= limits::largestField ? value : std::nullopt;
}

/// Empty unless every part of `text` is an extent.
std::vector<Size> parseExtents(std::string_view text, char separator) {
  std::vector<Size> extents;
  while (!text.empty()) {
    const auto extent = parseExtent(takeUntil(text, separator));
    if (!extent || extents.size() == mostDimensions) return {};
    extents.push_back(*extent);
  }
  return extents;
}

std::optional<Dtype> parseDtype(std::string_view name) {
  if (startsWith(name, "DT_")) name.remove_prefix(3);
  return parseName<Dtype>(name);
}

Partial<Request> requestOf(const Extents& shape, const PerSide<Operand>& inputs, const Output& c) {
  Partial<Request> request;
  request.set(&Request::m, shape.m).set(&Request::n, shape.n).set(&Request::k, shape.k);
  return request.set(&Request::a, inputs.a).set(&Request::b, inputs.b).set(&Request::c, c);
}

ImportEntry namedAndTimed(const CsvReader& row, Column name, Column time, Harvest& harvest) {
  ImportEntry details{.measuredUs = row.number(time)};
  if (!details.measuredUs && !row.text(time).empty())
    harvest.note(Message("import.no-time", row.line(), row.text(time)));
  if (!row.text(name).empty()) details.name = row.text(name).substr(0, longestName);
  return details;
}

/// The last two dimensions of a profiled tensor.
struct Matrix {
  Dtype dtype = Dtype::fp32;
  Format format = Format::nd;
  std::array<Size, 2> extents{};
  std::array<Size, 2> padding{1, 1};  ///< NZ shows each extent rounded up to this
  Size batch = 1;

  bool holds(std::size_t dimension, Size extent) const {
    return roundUp(extent, padding[dimension]) == extents[dimension];
  }
};

/// The shapes, types and formats of a row's inputs or outputs, each a list with `;` between
/// tensors.
struct TensorColumns {
  Column shapes, dtypes, formats;

  static std::string_view part(const CsvReader& row, Column column, std::size_t index) {
    std::string_view list = row.text(column);
    while (index-- > 0) takeUntil(list, ';');
    return bare(takeUntil(list, ';'));
  }

  Result<Matrix> matrix(const CsvReader& row, std::size_t index) const {
    const auto dtype = parseDtype(part(row, dtypes, index));
    if (!dtype) return Message("import.row-dtype", row.text(dtypes));
    Matrix matrix{*dtype, contains(part(row, formats, index), "NZ") ? Format::nz : Format::nd};
    const std::vector<Size> shape = parseExtents(part(row, shapes, index), ',');
    const std::size_t used = matrix.format == Format::nz ? 4 : 2;
    if (shape.size() < used) return Message("import.row-shapes", row.text(shapes));
    const auto last = std::span(shape).last(used);
    matrix.extents = {last[0], last[1]};
    if (matrix.format == Format::nz) {
      matrix.extents = {last[1] * last[2], last[0] * last[3]};
      matrix.padding = {last[2], last[3]};
    }
    if (!fitsField(std::ranges::max(matrix.extents)))
      return Message("import.row-shapes", row.text(shapes));
    for (const Size extent : std::span(shape).first(shape.size() - used)) {
      matrix.batch = saturatingProduct(matrix.batch, extent);
    }
    return matrix;
  }
};

/// The product's shape if the inputs are transposed so. Padding only adds, so the true extent is
/// the least that any matrix shows.
std::optional<Extents> shapeIf(PerSide<bool> transposed, const Matrix& a, const Matrix& b,
                               const Matrix& c) {
  const std::size_t kOfA = transposed.a ? 0 : 1;
  const std::size_t kOfB = transposed.b ? 1 : 0;
  const Extents shape{std::min(a.extents[1 - kOfA], c.extents[0]),
                      std::min(b.extents[1 - kOfB], c.extents[1]),
                      std::min(a.extents[kOfA], b.extents[kOfB])};
  const bool agrees = a.holds(1 - kOfA, shape.m) && a.holds(kOfA, shape.k) &&
                      b.holds(1 - kOfB, shape.n) && b.holds(kOfB, shape.k) && c.holds(0, shape.m) &&
                      c.holds(1, shape.n);
  return agrees ? std::optional(shape) : std::nullopt;
}

/// A profile does not record transposes, so they are worked out from which extents match.
std::optional<Partial<Request>> productOf(const Matrix& a, const Matrix& b, const Matrix& c,
                                          Harvest& harvest) {
  std::optional<Partial<Request>> request;
  for (const PerSide<bool> transposed :
       {PerSide<bool>{false, false}, {false, true}, {true, false}, {true, true}}) {
    const auto shape = shapeIf(transposed, a, b, c);
    if (shape && request) harvest.assume("transpose", Message("import.square-operand"));
    if (!shape || request) continue;
    request = requestOf(*shape,
                        {{a.dtype, a.format, Position::gm, transposed.a},
                         {b.dtype, b.format, Position::gm, transposed.b}},
                        {c.dtype, c.format});
  }
  return request;
}

/// Quantised and fused operators have scales or other things in that place.
bool takesBiasThird(std::string_view type) {
  takeLastWhile(type, [](char letter) { return isDigit(letter) || lowerCase(letter) == 'v'; });
  return sameName(type, "MatMul") || sameName(type, "BatchMatMul");
}

struct Profile {
  const CsvReader& row;
  Column name = row.find({"Op Name", "Name"});
  Column type = row.find({"OP Type", "Type"});
  Column time = row.find({"Task Duration(us)", "Duration(us)"});
  Column cores = row.find({"Block Dim", "Block Num"});
  TensorColumns inputs{row.find({"Input Shapes"}), row.find({"Input Data Types"}),
                       row.find({"Input Formats"})};
  TensorColumns outputs{row.find({"Output Shapes"}), row.find({"Output Data Types"}),
                        row.find({"Output Formats"})};
  std::array<Column, 4> pipes{
      row.find({"aic_mac_ratio", "mac_ratio"}), row.find({"aic_mte1_ratio", "mte1_ratio"}),
      row.find({"aic_mte2_ratio", "mte2_ratio"}), row.find({"aic_fixpipe_ratio", "fixpipe_ratio"})};

  bool isHeader() const { return type && (inputs.shapes || time); }
  bool wants() const { return contains(row.text(type), "MatMul"); }

  Result<Find> read(Harvest& harvest) const {
    if (!inputs.shapes || row.text(inputs.shapes) == "N/A")
      return Message("import.profile-without-shapes");
    const std::array matrices{inputs.matrix(row, 0), inputs.matrix(row, 1), outputs.matrix(row, 0)};
    for (const Result<Matrix>& matrix : matrices) {
      if (!matrix) return matrix.refusal();
    }
    const auto& [a, b, c] = matrices;
    auto request = productOf(*a, *b, *c, harvest);
    if (!request)
      return Message("import.row-product", row.text(inputs.shapes), row.text(outputs.shapes));
    if (takesBiasThird(row.text(type)) && !TensorColumns::part(row, inputs.shapes, 2).empty()) {
      const auto dtype = parseDtype(TensorColumns::part(row, inputs.dtypes, 2));
      if (!dtype) return Message("import.row-dtype", row.text(inputs.dtypes));
      request->set(&Request::bias, Bias{*dtype});
    }
    Find find{PastedForm::profile, std::nullopt, request, namedAndTimed(row, name, time, harvest)};
    find.details.cores = row.extent(cores);
    if (pipes[0]) {
      find.details.pipes = {row.number(pipes[0]), row.number(pipes[1]), row.number(pipes[2]),
                            row.number(pipes[3])};
    }
    if (c->batch > 1) {
      find.details.batch = c->batch;
      harvest.note(Message("import.batched"));
    }
    return find;
  }
};

/// Such as `fp16:row`.
std::optional<Operand> tunerOperand(std::string_view text) {
  const auto dtype = parseDtype(bare(takeUntil(text, ':')));
  text = bare(text);
  if (!dtype) return std::nullopt;
  if (startsWith(text, "row")) return Operand{*dtype};
  if (startsWith(text, "col")) return Operand{.dtype = *dtype, .transpose = true};
  // nZ is the zN of the transpose.
  if (text == "zN" || text == "nZ") return Operand{*dtype, Format::nz, Position::gm, text == "nZ"};
  return std::nullopt;
}

/// The description ends in `_128x256x256_128x256x64_swizzle3x0`.
std::optional<TileShapes> tunerShapes(std::string_view description) {
  const auto takeNumbers = [&](std::string_view prefix) {
    const std::string_view text =
        takeLastWhile(description, [](char letter) { return letter != '_'; });
    takeLastWhile(description, [](char letter) { return letter == '_'; });
    std::string lowered(startsWith(text, prefix) ? text.substr(prefix.size()) : "");
    std::ranges::transform(lowered, lowered.begin(), lowerCase);
    return lowered;
  };
  const std::string swizzle = takeNumbers("swizzle");
  const std::vector<Size> l0 = parseExtents(takeNumbers(""), 'x');
  const std::vector<Size> l1 = parseExtents(takeNumbers(""), 'x');
  std::string_view direction = swizzle;
  const auto offset = parseExtent(takeUntil(direction, 'x'));
  if (l0.size() != 3 || l1.size() != 3 || !offset || (direction != "0" && direction != "1"))
    return std::nullopt;
  return TileShapes{.l1 = {l1[0], l1[1], l1[2]},
                    .l0 = {l0[0], l0[1], l0[2]},
                    .swizzle = {*offset, direction == "1" ? 1 : 0}};
}

struct Tuner {
  const CsvReader& row;
  Column description = row.find({"description"});
  Column time = row.find({"task_duration(us)"});
  std::array<Column, 3> extents{row.find({"m"}), row.find({"n"}), row.find({"k"})};
  std::array<Column, 3> operands{row.find({"A"}), row.find({"B"}), row.find({"C"})};

  bool isHeader() const { return description && extents[0] && extents[1] && extents[2]; }
  bool wants() const {
    return !row.text(description).empty() && !sameName(row.text(description), "description");
  }

  Result<Find> read(Harvest& harvest) const {
    const auto shapes = tunerShapes(row.text(description));
    if (!shapes) return Message("import.row-description");
    Extents shape;
    std::array<Operand, 3> matrices;
    for (std::size_t index = 0; index < allAxes.size(); ++index) {
      const auto extent = row.extent(extents[index]);
      if (!extent) return Message("import.row-shapes", row.text(extents[index]));
      shape[allAxes[index]] = *extent;
      const auto operand = tunerOperand(row.text(operands[index]));
      if (!operand) return Message("import.row-dtype", row.text(operands[index]));
      matrices[index] = *operand;
    }
    const auto& [a, b, c] = matrices;
    Find find{PastedForm::catlassTuner, nearestCubeFields(*shapes),
              requestOf(shape, {a, b}, {c.dtype, c.transpose ? Format::columnMajor : c.format}),
              namedAndTimed(row, description, time, harvest)};
    find.details.shapes = shapes;
    return find;
  }
};

/// Reads the rest of the file if `rows` is at the header of a `Table`.
template <class Table>
bool readIfHeader(CsvReader& rows, Harvest& harvest) {
  const Table table{rows};
  if (!table.isHeader()) return false;
  harvest.suspect(Message("import.no-matmul-rows"));
  for (; rows.next(); harvest.reached(rows.rest())) {
    if (!table.wants()) continue;
    if (const Result<Find> find = table.read(harvest)) {
      harvest.add(*find);
    } else {
      harvest.skip(rows.line(), find.refusal());
    }
  }
  return true;
}

}  // namespace

void readTable(Harvest& harvest) {
  const std::string_view text = harvest.text();
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvReader rows(text, separator, harvest.lineEnd());
    while (rows.line() < mostRowsAboveHeader && rows.next() &&
           text.size() - rows.rest().size() < mostBytesAboveHeader) {
      if (readIfHeader<Profile>(rows, harvest) || readIfHeader<Tuner>(rows, harvest)) return;
    }
  }
}

}  // namespace cubetile::importing
