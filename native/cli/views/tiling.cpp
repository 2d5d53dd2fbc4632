#include "views/tiling.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "io/json_writer.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

/// A row of name and value for each known field.
template <class T>
std::vector<Row> knownFields(const Partial<T>& fields) {
  std::vector<Row> rows;
  const auto add = [&](std::string_view name, const auto& field) {
    if (!fields.knows(field)) return;
    std::string value = toJson(field);
    std::erase(value, '"');
    if (value != "null") rows.push_back({std::string(name), value});
  };
  forEachField(add, fields.value());
  return rows;
}

std::string oneLine(const std::vector<Row>& rows, std::string_view prefix) {
  std::string line;
  for (const Row& row : rows) {
    line += fmt::format("{}{}{}={}", line.empty() ? "" : " ", prefix, row[0], row[1]);
  }
  return line;
}

std::vector<Row> rowsOf(const CubeTiling& tiling) {
  using T = CubeTiling;
  std::vector<Row> rows;
  CubeTiling rest = tiling;
  const auto group = [&](std::string_view names, std::initializer_list<CubeField> fields) {
    std::string values;
    for (const CubeField field : fields) {
      values += fmt::format("{}{}", values.empty() ? "" : ", ", std::exchange(rest.*field, 0));
    }
    rows.push_back({std::string(names), values});
  };
  group("usedCoreNum", {&T::usedCoreNum});
  group("M, N, Ka, Kb", {&T::M, &T::N, &T::Ka, &T::Kb});
  group("singleCoreM, N, K", {&T::singleCoreM, &T::singleCoreN, &T::singleCoreK});
  group("baseM, N, K", {&T::baseM, &T::baseN, &T::baseK});
  group("stepM, N", {&T::stepM, &T::stepN});
  group("stepKa, Kb", {&T::stepKa, &T::stepKb});
  group("depthA1, B1", {&T::depthA1, &T::depthB1});
  group("dbL0A, B, C", {&T::dbL0A, &T::dbL0B, &T::dbL0C});
  group("iterateOrder", {&T::iterateOrder});
  // The vendor's tiler always fills these in, and no kernel reads them.
  rest.batchM = rest.batchN = rest.singleBatchM = rest.singleBatchN = 0;
  if (rest.shareMode == 0) rest.shareL1Size = rest.shareL0CSize = rest.shareUbSize = 0;
  const Size mxFactors = std::exchange(rest.mxTypePara, 0);
  std::ranges::move(knownFields(changesBetween(CubeTiling{}, rest)), std::back_inserter(rows));
  if (mxFactors != 0) rows.push_back({"mxTypePara", fmt::format("{:#010x}", mxFactors)});
  return rows;
}

std::vector<Row> rowsOf(const TileShapes& shapes) {
  Partial<TileShapes> shown = changesBetween(TileShapes{}, shapes);
  shown.set(&TileShapes::l1Buffers, shapes.l1Buffers).set(&TileShapes::l0Buffers, shapes.l0Buffers);
  shown.set(&TileShapes::swizzle, shapes.swizzle).set(&TileShapes::kernel, shapes.kernel);
  return knownFields(shown);
}

}  // namespace

std::string tilingTable(const Tiling& tiling) {
  return table("ll", std::visit([](const auto& form) { return rowsOf(form); }, tiling));
}

std::string assignments(const PartialTiling& fields) {
  return oneLine(std::visit([](const auto& form) { return knownFields(form); }, fields), "");
}

std::string assignments(const Partial<Options>& options) {
  return oneLine(knownFields(options), "options.");
}

}  // namespace cubetile::cli
