// Rows of a CSV file as programs write it and as spreadsheets save it again.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::importing {

/// The position of a column; a column that is absent reads as empty.
using Column = std::optional<std::size_t>;

class CsvReader {
public:
  CsvReader(std::string_view text, char separator, char lineEnd)
      : rest_(text), separator_(separator), lineEnd_(lineEnd) {}

  /// Moves to the next row; false if there is none.
  bool next();

  /// The first cell of this row that has one of `names`, but for case, spaces and underscores.
  Column find(std::initializer_list<std::string_view> names) const;

  /// Without its layers of quotes.
  std::string_view text(Column column) const;

  /// With a decimal point or comma, and perhaps with its thousands grouped.
  std::optional<double> number(Column column) const;

  /// A whole number from 1 to the largest extent, so any mark before three digits groups them.
  std::optional<Size> extent(Column column) const;

  Size line() const { return line_; }
  std::string_view rest() const { return rest_; }

private:
  std::string_view rest_;
  char separator_;
  char lineEnd_;
  std::vector<std::string_view> cells_;
  Size line_ = 0;
};

}  // namespace cubetile::importing
