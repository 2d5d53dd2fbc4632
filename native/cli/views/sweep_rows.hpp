// A sweep's rows, each of which can be printed without knowing the others.
#pragma once

#include <cstdint>
#include <string>

#include <cubetile/io/wording.hpp>
#include <cubetile/verbs/sweep.hpp>

namespace cubetile::cli {

enum class RowFormat : std::uint8_t { table, csv, jsonl };
constexpr auto namesOf(RowFormat /*tag*/) { return nameList("table", "csv", "jsonl"); }

std::string sweepHeading(RowFormat format);
std::string sweepLine(RowFormat format, const SweepRow& row, Language language);

}  // namespace cubetile::cli
