// Tables, bars and progress for people.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile::cli {

using Row = std::vector<std::string>;

/// Indented, aligned columns. `alignments` has a letter for each column: l, or r for numbers.
std::string table(std::string_view alignments, const std::vector<Row>& rows);

/// A gauge filled to `share` of its width; one that is over 1 ends in "!".
std::string bar(double share);

/// One line that says what is being multiplied, and where.
std::string headline(const Request& request);

/// Shows a percentage on standard error once a job has run for a while, and clears it at 1.
Progress progressLine(std::string label);

}  // namespace cubetile::cli
