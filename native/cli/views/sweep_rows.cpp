#include "views/sweep_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/json_writer.hpp"
#include "views/tiling_line.hpp"

namespace cubetile::cli {
namespace {

constexpr std::string_view tableLine = "{:<12} {:>7} {:>7} {:>7} {:>10} {:>10} {:>6} {:>7}  {}";

/// Quoted, and with an apostrophe before what a spreadsheet would take for a formula.
std::string csvText(std::string_view text) {
  if (text.empty()) return {};
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string decimal(std::optional<double> value, int places) {
  return value ? fmt::format("{:.{}f}", *value, places) : "";
}

std::string decimal(const std::optional<SweepTime>& time, double SweepTime::* figure, int places) {
  return time ? decimal((*time).*figure, places) : "";
}

std::optional<double> cliffOf(const std::optional<SweepTime>& time) {
  return time ? time->cliff : std::nullopt;
}

std::string described(const Tiling& tiling) {
  const auto [headings, cells] = tilingCells(tiling);
  Row pairs;
  for (std::size_t index = 0; index < cells.size(); ++index)
    pairs.push_back(headings[index] + '=' + cells[index]);
  return fmt::to_string(fmt::join(pairs, " "));
}

std::string csvLine(const SweepRow& row, Language language) {
  const auto figures = [](const std::optional<SweepTime>& time) {
    return fmt::format("{},{},{}", decimal(time, &SweepTime::us, 3),
                       decimal(time, &SweepTime::teraOps, 3), decimal(cliffOf(time), 3));
  };
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", csvText(row.layer), row.shape.m,
                     row.shape.n, row.shape.k, nameOf(row.status), figures(row.vendor),
                     figures(row.best), decimal(row.speedup, 3),
                     csvText(row.tiling ? described(*row.tiling) : ""), fmt::join(row.rules, " "),
                     csvText(row.problem ? worded(*row.problem, language) : ""));
}

std::string readableLine(const SweepRow& row, Language language) {
  Row remarks;
  if (const auto lost = cliffOf(row.vendor))
    remarks.push_back(worded(Message("sweep.vendor-cliff", 100 * *lost), language));
  if (const auto lost = cliffOf(row.best))
    remarks.push_back(worded(Message("sweep.best-cliff", 100 * *lost), language));
  if (row.problem)
    remarks.push_back(fmt::format("{}: {}", nameOf(row.status), worded(*row.problem, language)));
  std::string line = fmt::format(tableLine, row.layer, row.shape.m, row.shape.n, row.shape.k,
                                 decimal(row.vendor, &SweepTime::us, 2),
                                 decimal(row.best, &SweepTime::us, 2), decimal(row.speedup, 2),
                                 decimal(row.best ? row.best : row.vendor, &SweepTime::teraOps, 2),
                                 fmt::join(remarks, "; "));
  return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string sweepHeading(RowFormat format) {
  if (format == RowFormat::jsonl) return {};
  if (format == RowFormat::csv) {
    return "layer,m,n,k,status,vendorUs,vendorTeraOps,vendorCliff,bestUs,bestTeraOps,bestCliff,"
           "speedup,tiling,rules,problem\n";
  }
  return fmt::format(tableLine, "layer", "m", "n", "k", "vendor us", "best us", "gain", "Tops/s",
                     "remarks\n");
}

std::string sweepLine(RowFormat format, const SweepRow& row, Language language) {
  if (format == RowFormat::jsonl) return toJson(row, language) + '\n';
  return format == RowFormat::csv ? csvLine(row, language) : readableLine(row, language);
}

}  // namespace cubetile::cli
