#include <algorithm>

#include <fmt/format.h>

#include <cubetile/verbs/blocks.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

/// The corner of the grid that a terminal has room for.
constexpr Size mostLines = 24;

/// The core of each block of the first K slice. A block that is cut up shows its first core and
/// "+".
std::string mapView(const BlocksResult& result) {
  const Size height = std::min(result.listedGrid.m, mostLines);
  const Size width = std::min(result.listedGrid.n, mostLines);
  std::vector<Row> rows(static_cast<std::size_t>(height), Row(static_cast<std::size_t>(width)));
  const BlockList& list = result.list;
  for (std::size_t index = 0; index < list.core.size(); ++index) {
    const Size row = list.firstM[index] / result.block.m - result.firstBlock.m;
    const Size column = list.firstN[index] / result.block.n - result.firstBlock.n;
    if (row >= height || column >= width || list.slice[index] != result.firstBlock.k) continue;
    std::string& cell = rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    if (!cell.ends_with('+')) cell += cell.empty() ? std::to_string(list.core[index]) : "+";
  }
  if (width < result.grid.n) rows.front().emplace_back("...");
  if (height < result.grid.m) rows.push_back({"..."});
  return table(std::string(rows.front().size(), 'r'), rows);
}

std::string view(const Request& request, const BlocksResult& result, Language language) {
  const auto [grid, block, last] = std::tie(result.grid, result.block, result.lastBlock);
  const Message cut("blocks.view.grid", grid.m, grid.n, grid.k, block.m, block.n, block.k, last.m,
                    last.n, last.k);
  std::string text = fmt::format("{}\n{}\n\n{}\n{}\n", headline(request), worded(cut, language),
                                 mapView(result), worded(result.summary, language));
  return result.splitPrice ? text + worded(*result.splitPrice, language) + '\n' : text;
}

ExitStatus answer(Document& input, const Reply& reply) {
  const BlocksResult result = callVerb(&blocks, input);
  reply.print(result,
              [&] { return view(readArgument<Request>(input.root()), result, reply.language()); });
  return ExitStatus::ok;
}

}  // namespace

Command blocksCommand() {
  return {"blocks", "Show which core computes which block of C, and how even the load is",
          "  cubetile blocks 4096x11008x4096\n"
          "  cubetile blocks 1024x576x6144 --chip 910b3 --set l1=[128,256,256]",
          withCaseFlags(),
          [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
