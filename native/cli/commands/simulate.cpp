#include <fmt/format.h>

#include <cubetile/verbs/simulate.hpp>
#include <cubetile/verbs/timeline.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "terminal.hpp"
#include "views/findings.hpp"
#include "views/tiling.hpp"
#include "views/tiling_line.hpp"
#include "views/timing.hpp"

namespace cubetile::cli {
namespace {

constexpr std::string_view traceFlag = "--trace";

/// From the command line only: a case must not choose which file is written.
std::optional<std::string> tracePath(const Invocation& invocation) {
  for (const auto& [flag, values] : invocation.flags) {
    if (flag.names == traceFlag && !values.empty()) return values.back();
  }
  return std::nullopt;
}

void writeTrace(Document& input, const std::string& path, Language language) {
  if (input.has("traceCores")) {
    input.setTyped("cores", fmt::format("[{}]", input.root().find("traceCores")->text()));
  }
  auto settings = readArgument<TimelineSettings>(input.root());
  settings.mostEvents = limits::mostTimelineEvents;
  settings.chromeTrace = true;
  const TimelineResult result = timeline(readArgument<Case>(input.root()), settings);
  writeFile(path, std::as_bytes(std::span(*result.chromeTrace)));
  for (const CoreTimeline& core : result.cores) {
    if (!core.cutAtUs) continue;
    const Message warning("timing.view.trace-cut", core.core, *core.cutAtUs, settings.mostEvents);
    fmt::print(stderr, "{}\n", worded(warning, language));
  }
}

std::string view(const Request& request, const SimulateResult& result, Language language) {
  const TilingCells tiling = tilingCells(result.tiling);
  std::string text = headline(request) + '\n' +
                     table(std::string(tiling.cells.size(), 'l'), {tiling.headings, tiling.cells});
  if (const std::string assumed = assignments(result.assumed); !assumed.empty())
    text += fmt::format("  {} {}\n", worded(Message("timing.view.assumed"), language), assumed);
  if (!result.valid) text += findingsView(result.findings, language);
  return text + '\n' + timingView(result, language);
}

ExitStatus run(const Invocation& invocation) {
  const std::optional<std::string> path = tracePath(invocation);
  if (path && invocation.style == OutputStyle::jsonLines) {
    throw Error(ErrorCode::badInput, Message("timing.trace-of-many"));
  }
  return forEachCase(invocation, [&](Document& input, const Reply& reply) {
    const SimulateResult result = callVerb(&simulate, input);
    if (path) writeTrace(input, *path, reply.language());
    if (path != "-") {
      reply.print(result, [&] {
        return view(readArgument<Request>(input.root()), result, reply.language());
      });
    }
    return result.valid ? ExitStatus::ok : ExitStatus::failed;
  });
}

}  // namespace

Command simulateCommand() {
  using enum Flag::Kind;
  return {"simulate", "Estimate how long a tiling takes, and find its bottleneck",
          "  cubetile simulate 4096x11008x4096\n"
          "  cubetile simulate 4096x5120x4096 --set baseM=64 --set baseN=64 --cache warm\n"
          "  cubetile simulate 1024x576x6144 --chip 910b3 --set l1=[256,128,256]\n"
          "  cubetile simulate case.json --trace trace.json --trace-cores 0,23 --to-us 50",
          withCaseFlags({
              {traceFlag, text, "traceFile", "Write a Chrome trace, which Perfetto opens"},
              {"--trace-cores", text, "traceCores", "Such as 0,1,23 (default: the slowest)"},
              {"--from-us", value, "fromUs", "Where the trace starts"},
              {"--to-us", value, "toUs", "Where it ends"},
          }),
          run};
}

}  // namespace cubetile::cli
