#include "io/shape_list.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <cubetile/model/error.hpp>
#include <cubetile/model/limits.hpp>

#include "io/import/csv.hpp"
#include "io/import/text.hpp"
#include "io/read.hpp"

namespace cubetile {
namespace {

using namespace importing;

constexpr Size mostRowsAboveHeader = 32;
constexpr std::string_view axisKeys = "mnk";

std::optional<Size> extentOf(std::string_view text) {
  text = bare(text);
  // A leading zero is the rest of a number whose thousands were grouped.
  const std::optional<Size> value = text.starts_with('0') ? std::nullopt : parseInteger(text, 10);
  return value >= 1 && value <= limits::largestField ? value : std::nullopt;
}

std::optional<ShapeList> readTable(CsvReader rows) {
  while (!(rows.find({"m"}) && rows.find({"n"}) && rows.find({"k"}))) {
    if (rows.line() == mostRowsAboveHeader || !rows.next()) return std::nullopt;
  }
  const std::array columns{rows.find({"m"}), rows.find({"n"}), rows.find({"k"})};
  const Column name = rows.find({"layer", "name", "id"});
  ShapeList list;
  while (rows.next()) {
    // Blank rows, units, Markdown's rule, a repeated header and a spreadsheet's totals.
    const auto hasNumber = [&](Column column) {
      return std::ranges::any_of(rows.text(column), isDigit);
    };
    if (std::ranges::none_of(columns, hasNumber) || rows.find({"total", "合计"})) continue;
    const std::array extents{rows.extent(columns[0]), rows.extent(columns[1]),
                             rows.extent(columns[2])};
    if (extents[0] && extents[1] && extents[2]) {
      list.shapes.push_back(
          {std::string(rows.text(name)), {*extents[0], *extents[1], *extents[2]}});
    } else {
      list.badLines.push_back(rows.line());
    }
  }
  return list;
}

using AxisOrder = std::array<Axis, 3>;

std::string_view takeWord(std::string_view& line) {
  const auto separates = [](char letter) {
    return isBlank(letter) || std::string_view(",;|\"()[]").find(letter) != std::string_view::npos;
  };
  takeWhile(line, separates);
  return takeWhile(line, [&](char letter) { return !separates(letter); });
}

/// A heading such as "M K N" or "MxKxN" gives the order of the extents below it.
std::optional<AxisOrder> orderIn(std::string_view line) {
  std::string named;
  for (std::string_view word; !(word = takeWord(line)).empty();) {
    if (word.find_first_not_of("mnkxMNKX*") != std::string_view::npos) continue;
    for (const char letter : word) {
      if (axisKeys.find(lowerCase(letter)) != std::string_view::npos) named += lowerCase(letter);
    }
  }
  if (!std::ranges::is_permutation(named, axisKeys)) return std::nullopt;
  AxisOrder order{};
  std::ranges::transform(named, order.begin(),
                         [&](char letter) { return allAxes[axisKeys.find(letter)]; });
  return order;
}

/// Words made of digits and the letter x hold the extents; the others are the name.
std::optional<NamedShape> shapeIn(std::string_view line, const AxisOrder& order) {
  NamedShape named;
  std::size_t found = 0;
  for (std::string_view word; !(word = takeWord(line)).empty();) {
    if (word.find_first_not_of("0123456789xX*") != std::string_view::npos) {
      named.name.append(named.name.empty() ? "" : " ").append(word);
      continue;
    }
    const auto isTimes = [](char letter) { return !isDigit(letter); };
    for (takeWhile(word, isTimes); !word.empty(); takeWhile(word, isTimes)) {
      const std::optional<Size> extent = extentOf(takeWhile(word, isDigit));
      if (!extent || found == order.size()) return std::nullopt;
      named.shape[order[found++]] = *extent;
    }
  }
  return found == order.size() ? std::optional(named) : std::nullopt;
}

/// A request or a case on one line.
std::optional<NamedShape> shapeInJson(std::string_view line) try {
  const Document document(line);
  const Node root = document.root();
  const Node request = root.find("request").value_or(root);
  NamedShape named;
  for (const Axis axis : allAxes) {
    const std::optional<Node> extent =
        request.find(axisKeys.substr(static_cast<std::size_t>(axis), 1));
    if (extent) read(*extent, named.shape[axis]);
    if (named.shape[axis] < 1 || named.shape[axis] > limits::largestField) return std::nullopt;
  }
  if (const std::optional<Node> id = root.find("id"); id && id->isText()) named.name = id->text();
  return named;
} catch (const Error&) {
  return std::nullopt;
}

ShapeList readLines(std::string_view text, char lineEnd) {
  ShapeList list;
  AxisOrder order = allAxes;
  for (Size number = 1; !text.empty(); ++number) {
    std::string_view comment = takeUntil(text, lineEnd);
    if (bare(comment).starts_with("//")) continue;
    const bool isJson = bare(comment).starts_with('{');
    const std::string_view line = isJson ? comment : takeUntil(comment, '#');
    if (std::ranges::none_of(line, isDigit)) {
      order = orderIn(bare(line).empty() ? comment : line).value_or(order);
    } else if (std::optional<NamedShape> named =
                   isJson ? shapeInJson(line) : shapeIn(line, order)) {
      list.shapes.push_back(std::move(*named));
    } else {
      list.badLines.push_back(number);
    }
  }
  return list;
}

}  // namespace

ValueList::ValueList(std::string_view text, std::string_view field) {
  while (!text.empty()) {
    const std::string_view item = takeUntil(text, ',');
    if (add(item)) continue;
    throw Error(ErrorCode::badInput, Message("sweep.values", item, limits::largestField),
                {std::string(field)});
  }
}

bool ValueList::add(std::string_view item) {
  const std::size_t mark = std::min(item.find_first_of(":*"), item.size());
  const std::size_t dots = item.substr(0, mark).find("..");
  const bool isRange = dots != std::string_view::npos;
  const std::optional<Size> first = extentOf(item.substr(0, dots));
  const std::optional<Size> last =
      isRange ? extentOf(item.substr(dots + 2, mark - dots - 2)) : first;
  const std::optional<Size> step = mark < item.size() ? extentOf(item.substr(mark + 1)) : 1;
  if (!first || !last || !step || *last < *first) return false;
  if (item.substr(mark).starts_with('*')) {
    for (Size value = *first; value <= *last && *step > 1; value *= *step)
      runs_.push_back({size() + 1, value, 0});
    return *step > 1;
  }
  const Size steps = (*last - *first) / *step;
  runs_.push_back({size() + steps + 1, *first + steps * *step, *step});
  return true;
}

Size ValueList::operator[](Size index) const {
  const Run& run = *std::ranges::upper_bound(runs_, index, {}, &Run::end);
  return run.last - (run.end - 1 - index) * run.step;
}

ShapeList readShapeList(std::string_view bytes) {
  std::string storage;
  const std::string_view text = plainText(bytes, storage);
  const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (const char separator : {',', ';', '\t', '|'}) {
    if (std::optional<ShapeList> list = readTable({text, separator, lineEnd}))
      return std::move(*list);
  }
  return readLines(text, lineEnd);
}

}  // namespace cubetile
