#include <cubetile/verbs/tile.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"
#include "views/findings.hpp"
#include "views/tiling.hpp"

namespace cubetile::cli {
namespace {

std::string view(const Request& request, const TileResult& result, Language language) {
  const auto line = [&](std::string_view id) { return worded(Message(id), language) + "\n"; };
  const auto paragraph = [](const std::string& text) { return text.empty() ? "" : "\n" + text; };
  std::string text = headline(request);
  if (result.tiling) {
    text += paragraph(line("tile.view.use") + tilingTable(*result.tiling));
    text += paragraph(bufferBars(bufferUseOf(request, *result.tiling), language));
  }
  text += paragraph(line("tile.view.why") + linesOf(result.reasons, language));
  if (result.unrepaired) {
    text += paragraph(line("tile.view.vendor") + tilingTable(*result.unrepaired));
  }
  text += paragraph(findingsView(result.findings, language));
  text += paragraph(linesOf(result.notes, language));
  if (result.repairs) {
    text += "  " + worded(Message("tile.view.repairs"), language) + " " +
            assignments(*result.repairs) + "\n";
  }
  return text;
}

ExitStatus run(const Invocation& invocation) {
  return forEachCase(invocation, [](Document& input, const Reply& reply) {
    const auto request = readArgument<Request>(input.root());
    const TileResult result = tile(request);
    reply.print(result, [&] { return view(request, result, reply.language()); });
    return result.tiling ? ExitStatus::ok : ExitStatus::failed;
  });
}

}  // namespace

Command tileCommand() {
  return {"tile", "Show what the vendor's tiler chooses and why, and give a valid tiling",
          "  cubetile tile 4096x11008x4096 --chip 910b2 --dtype bf16 --trans-b\n"
          "  cubetile tile 512x7168x2048 --cores 20 --option baseM=128 --option template=NORM\n"
          "  cubetile tile 1024x576x6144 --tiler catlass --json\n"
          "  cubetile tile --jsonl < requests.jsonl",
          withRequestFlags(), run};
}

}  // namespace cubetile::cli
