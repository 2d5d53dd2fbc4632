#include <fmt/format.h>

#include <cubetile/verbs/simulate.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"
#include "views/findings.hpp"
#include "views/tiling.hpp"
#include "views/tiling_line.hpp"
#include "views/timing.hpp"

namespace cubetile::cli {
namespace {

std::string view(const Request& request, const SimulateResult& result, Language language) {
  const TilingCells tiling = tilingCells(result.tiling);
  std::string text = headline(request) + '\n' +
                     table(std::string(tiling.cells.size(), 'l'), {tiling.headings, tiling.cells});
  if (const std::string assumed = assignments(result.assumed); !assumed.empty())
    text += fmt::format("  {} {}\n", worded(Message("timing.view.assumed"), language), assumed);
  if (!result.valid) text += findingsView(result.findings, language);
  return text + '\n' + timingView(result, language);
}

ExitStatus answer(Document& input, const Reply& reply) {
  const SimulateResult result = callVerb(&simulate, input);
  reply.print(result,
              [&] { return view(readArgument<Request>(input.root()), result, reply.language()); });
  return result.valid ? ExitStatus::ok : ExitStatus::failed;
}

}  // namespace

Command simulateCommand() {
  return {"simulate", "Estimate how long a tiling takes, and find its bottleneck",
          "  cubetile simulate 4096x11008x4096\n"
          "  cubetile simulate 4096x5120x4096 --set baseM=64 --set baseN=64 --cache warm\n"
          "  cubetile simulate 1024x576x6144 --chip 910b3 --set l1=[256,128,256]",
          withCaseFlags(),
          [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
