#include <algorithm>

#include <fmt/format.h>

#include <cubetile/verbs/search.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "search_flags.hpp"
#include "views/tiling_line.hpp"

namespace cubetile::cli {
namespace {

/// "2", or "2=" for a tie.
std::string rankOf(const SearchResult& result, const RankedTiling& entry) {
  const bool tied = std::ranges::count(result.ranked, entry.rank, &RankedTiling::rank) > 1;
  return fmt::format("{}{}", entry.rank, tied ? "=" : "");
}

std::string tilingsView(const SearchResult& result) {
  std::vector<Row> rows(1);
  const auto add = [&](Row row, const Tiling& tiling) {
    const auto [headings, cells] = tilingCells(tiling);
    row.insert(row.end(), cells.begin(), cells.end());
    if (row.size() > rows.front().size()) {
      rows.front() = {"", "rank", "us", "gain"};
      rows.front().insert(rows.front().end(), headings.begin(), headings.end());
    }
    rows.push_back(std::move(row));
  };
  for (const RankedTiling& entry : result.ranked) {
    add({fmt::format("#{}", rows.size()), rankOf(result, entry), fmt::format("{:.2f}", entry.us),
         entry.speedup ? fmt::format("{:.2f}x", *entry.speedup) : ""},
        entry.tiling);
  }
  if (result.vendor)
    add({"vendor", "", fmt::format("{:.2f}", result.vendor->us), ""}, result.vendor->tiling);
  return table(std::string("llrr").append(rows.front().size(), 'l').substr(0, rows.front().size()),
               rows);
}

std::string view(const Request& request, const SearchResult& result, Language language) {
  std::string text = fmt::format("{}\n{}\n", headline(request), tilingsView(result));
  for (int number = 1; const RankedTiling& entry : result.ranked) {
    text += fmt::format("  #{} {}\n", number++, worded(entry.why, language));
    for (const Message& demand : entry.kernelMust)
      text += fmt::format("     ! {}\n", worded(demand, language));
  }
  text += fmt::format("\n{}\n", worded(result.verdict, language));
  for (const Message& note : result.notes) text += fmt::format("  - {}\n", worded(note, language));
  return text;
}

ExitStatus answer(Document& input, const Reply& reply) {
  const SearchResult result = callVerb(&search, input);
  reply.print(result,
              [&] { return view(readArgument<Request>(input.root()), result, reply.language()); });
  return ExitStatus::ok;
}

}  // namespace

Command searchCommand() {
  return {
      "search", "Shortlist tilings that the model finds faster than the vendor's",
      "  cubetile search 4096x11008x4096 --chip 910b2 --dtype bf16 --trans-b\n"
      "  cubetile search 64x1024x16384 --split-k --top 3\n"
      "  cubetile search 4096x4096x4096 --set baseM=128 --cores 20   # pin a field, cap the cores\n"
      "  cubetile search 1024x576x6144 --form catlass --json",
      withSearchFlags(
          {{"--top", Flag::Kind::value, "top", "How many tilings to list (default 5)"}}),
      [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
