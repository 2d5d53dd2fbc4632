#include "io/import/csv.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <cubetile/model/limits.hpp>

#include "io/import/text.hpp"

namespace cubetile::importing {
namespace {

constexpr std::size_t mostColumns = 1024;
constexpr std::size_t groupDigits = 3;

/// `decimalMark` is the one of '.' and ',' that does not group thousands.
std::optional<double> parseNumber(std::string_view text, char decimalMark) {
  constexpr Size largestExponent = 18;
  std::string digits;
  std::optional<std::size_t> wholeDigits;
  for (const char letter : takeWhile(text, [](char letter) { return lowerCase(letter) != 'e'; })) {
    if (isDigit(letter)) {
      digits += letter;
    } else if (letter == decimalMark && !wholeDigits) {
      wholeDigits = digits.size();
    } else if (wholeDigits || std::string_view(".,' ").find(letter) == std::string_view::npos) {
      return std::nullopt;
    }
  }
  const auto exponent =
      text.empty() ? 0 : parseInteger(text.substr(text.find('+') == 1 ? 2 : 1), 10);
  const std::size_t places = wholeDigits.value_or(digits.size());
  digits.resize(std::min<std::size_t>(digits.size(), largestExponent));
  const auto mantissa = parseInteger(digits, 10);
  if (!mantissa || !exponent || *exponent < -largestExponent || *exponent > largestExponent ||
      places > digits.size()) {
    return std::nullopt;
  }
  const Size power = *exponent - static_cast<Size>(digits.size() - places);
  double scale = 1;
  for (Size step = 0; step < std::abs(power); ++step) scale *= 10;
  return power < 0 ? static_cast<double>(*mantissa) / scale
                   : static_cast<double>(*mantissa) * scale;
}

char otherMark(char mark) { return mark == '.' ? ',' : '.'; }

}  // namespace

bool CsvReader::next() {
  if (rest_.empty()) return false;
  ++line_;
  cells_.clear();
  // No cell that matters spans lines, so a stray quote spoils one row and not the rest of the file.
  std::string_view row = takeUntil(rest_, lineEnd_);
  while (!row.empty() && cells_.size() < mostColumns) {
    bool quoted = false;
    cells_.push_back(takeWhile(row, [&](char letter) {
      quoted = quoted != (letter == '"');
      return quoted || letter != separator_;
    }));
    if (!row.empty()) row.remove_prefix(1);
  }
  return true;
}

Column CsvReader::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find_if(
        cells_, [&](std::string_view cell) { return sameName(bare(cell), name); });
    if (found != cells_.end()) return static_cast<std::size_t>(found - cells_.begin());
  }
  return std::nullopt;
}

std::string_view CsvReader::text(Column column) const {
  return column && *column < cells_.size() ? bare(cells_[*column]) : std::string_view();
}

std::optional<double> CsvReader::number(Column column) const {
  std::string_view cell = text(column);
  const bool isPercentage = cell.ends_with('%');
  if (isPercentage) cell.remove_suffix(1);
  const std::size_t last = cell.find_last_of(".,");
  char mark = last == std::string_view::npos ? '.' : cell[last];
  // Where commas separate cells, they are not the decimal mark; nor is a mark that comes twice.
  const bool groups = mark == separator_ && cell.size() - last - 1 == groupDigits;
  if (groups || cell.find(mark) != last) mark = otherMark(mark);
  const auto value = parseNumber(cell, mark);
  return value && isPercentage ? *value / 100 : value;
}

std::optional<Size> CsvReader::extent(Column column) const {
  const std::string_view cell = text(column);
  const std::size_t last = cell.find_last_of(".,");
  const bool grouped =
      cell.find_first_of(".,") <= groupDigits && cell.size() - last - 1 == groupDigits;
  const auto value = grouped ? parseNumber(cell, otherMark(cell[last])) : number(column);
  if (!value || *value != std::trunc(*value) || *value < 1 || *value > limits::largestField) {
    return std::nullopt;
  }
  return static_cast<Size>(*value);
}

}  // namespace cubetile::importing
