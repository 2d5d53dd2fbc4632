#include <array>
#include <cmath>

#include <fmt/format.h>

#include <cubetile/verbs/timeline.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "terminal.hpp"
#include "views/timing.hpp"

namespace cubetile::cli {
namespace {

constexpr Size columns = 88;

/// A character for each bin, as high as the unit is busy.
std::string skyline(const TimelineLane& lane) {
  constexpr std::array heights{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string text;
  for (const float share : lane.busy)
    text += heights.at(static_cast<std::size_t>(std::ceil(8 * share)));
  return text;
}

std::string view(const Request& request, const TimelineResult& result, Language language) {
  std::string text = headline(request);
  if (result.cores.empty()) return text + lines({Message("timing.bound.no-cube")}, "", language);
  for (const CoreTimeline& core : result.cores) {
    const std::string from = microseconds(result.fromUs);
    const auto rest = std::max<Size>(std::ssize(core.lanes.front().busy) - std::ssize(from), 0);
    std::vector<Row> rows{{"", fmt::format("{}{:>{}}", from, microseconds(result.toUs), rest)}};
    for (const TimelineLane& lane : core.lanes)
      rows.push_back({std::string(nameOf(lane.unit)), skyline(lane)});
    text += lines({Message("timing.view.core", core.core, core.endUs)}, "\n", language) +
            table("ll", rows);
  }
  return text;
}

void writeTrace(const Case& input, TimelineSettings settings, const std::string& path,
                Language language) {
  settings.mostEvents = limits::mostTimelineEvents;
  settings.chromeTrace = true;
  const TimelineResult result = timeline(input, settings);
  writeFile(path, std::as_bytes(std::span(result.chromeTrace.value())));
  for (const CoreTimeline& core : result.cores) {
    if (!core.cutAtUs) continue;
    const Message warning("timing.view.trace-cut", core.core, *core.cutAtUs, settings.mostEvents);
    fmt::print(stderr, "{}\n", worded(warning, language));
  }
}

ExitStatus run(const Invocation& invocation) {
  const std::string path = invocation.valueOf("traceFile");
  if (!path.empty() && invocation.style == OutputStyle::jsonLines) {
    throw Error(ErrorCode::badInput, Message("timing.trace-of-many"));
  }
  return forEachCase(invocation, [&](Document& document, const Reply& reply) {
    if (const std::optional<Node> list = document.root().find("coreList"))
      document.setTyped("cores", fmt::format("[{}]", list->text()));
    const auto input = readArgument<Case>(document.root());
    auto settings = readArgument<TimelineSettings>(document.root());
    if (!path.empty()) writeTrace(input, settings, path, reply.language());
    if (path == "-") return ExitStatus::ok;
    if (invocation.style == OutputStyle::people) settings.bins = columns;
    const TimelineResult result = timeline(input, settings);
    reply.print(result, [&] { return view(input.request, result, reply.language()); });
    return ExitStatus::ok;
  });
}

}  // namespace

Command timelineCommand() {
  using enum Flag::Kind;
  return {"timeline", "Show how busy a core's pipes are over time, or write a trace of them",
          "  cubetile timeline 1024x1024x1024\n"
          "  cubetile timeline case.json --core 0,23 --from-us 100 --to-us 150\n"
          "  cubetile timeline case.json --trace trace.json     # for ui.perfetto.dev",
          withCaseFlags({
              {"--core", text, "coreList", "Which to show, as in 0,1,23 (default: the slowest)"},
              {"--from-us", value, "fromUs", "Where the window starts"},
              {"--to-us", value, "toUs", "Where it ends"},
              {"--trace", text, "traceFile", "Write the window as a Chrome trace to this file"},
          }),
          run};
}

}  // namespace cubetile::cli
