#include "views/timing.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/json_writer.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

constexpr std::size_t mostCoreRows = 8;

std::string summary(const SimulateResult& result, Language language) {
  const std::optional<ErrorBand>& band = result.accuracy.band;
  return lines({band ? Message("timing.view.time-in-band", result.us, band->lowUs, band->highUs)
                     : Message("timing.view.time", result.us),
                result.bottleneck},
               "", language) +
         lines(result.notes, "- ", language);
}

std::string pipeBars(const SimulateResult& result) {
  std::vector<Row> rows;
  for (const PipeFields& pipe : pipeFields) {
    const double us = result.pipes.*pipe.us;
    const double share = std::min(us / result.coreUs, 1.0);
    rows.push_back({std::string(nameOf(pipe.unit)), bar(share), microseconds(us),
                    std::string(pipe.ratioName), fmt::format("{:.3f}", share)});
  }
  return table("llrlr", rows);
}

/// "0-3, 8", cut short if it would be long.
std::string ranges(const std::vector<Size>& cores) {
  constexpr std::size_t longest = 18;
  std::string text;
  for (auto first = cores.begin(); first != cores.end();) {
    if (text.size() > longest) return text + fmt::format("... ({})", cores.size());
    auto last = first;
    while (last + 1 != cores.end() && last[1] == *last + 1) ++last;
    text += last == first ? std::to_string(*first) : fmt::format("{}-{}", *first, *last);
    first = last + 1;
    if (first != cores.end()) text += ", ";
  }
  return text;
}

std::string coreBars(const SimulateResult& result, Language language) {
  std::vector<Row> rows;
  Size unlisted = 0;
  for (const CoreLoad& group : result.load) {
    if (rows.size() == mostCoreRows) {
      unlisted += std::ssize(group.cores);
    } else {
      rows.push_back(
          {ranges(group.cores), bar(group.us / result.coreMaxUs), microseconds(group.us),
           group.blocks > 1 ? worded(Message("timing.view.blocks", group.blocks), language) : ""});
    }
  }
  std::vector<Message> rest;
  if (unlisted > 0) rest.emplace_back("timing.view.more-cores", unlisted, result.load.back().us);
  if (result.idleCores > 0) rest.emplace_back("timing.view.idle", result.idleCores);
  return table("llrl", rows) + lines(rest, "  ", language);
}

std::string trafficBars(const SimulateResult& result) {
  const auto most =
      static_cast<double>(std::ranges::max(result.traffic, {}, &PathTraffic::bytes).bytes);
  const bool isSmall = most < 16 * mebibyte;
  const auto unitBytes = static_cast<double>(isSmall ? kibibyte : mebibyte);
  std::vector<Row> rows;
  for (const PathTraffic& path : result.traffic) {
    if (path.bytes == 0) continue;
    const auto bytes = static_cast<double>(path.bytes);
    rows.push_back(
        {std::string(nameOf(path.path)), bar(bytes / most),
         fmt::format("{}{:.1f} {}", path.exact ? "" : "~", bytes / unitBytes,
                     isSmall ? "KiB" : "MiB"),
         fmt::format("x{:.1f}", bytes / static_cast<double>(std::max<Size>(path.onceBytes, 1)))});
  }
  return table("llrr", rows);
}

std::string rooflineBars(const SimulateResult& result, Language language) {
  const Roofline& roof = result.roofline;
  const auto row = [&](std::string_view id, double us) {
    return Row{worded(Message(id), language), bar(std::min(us / result.us, 1.0)), microseconds(us)};
  };
  const Message heading("timing.view.roofline", 100 * roof.efficiency, roof.teraOps,
                        roof.peakTeraOps);
  return lines({heading}, "\n", language) +
         table("llr",
               {row("timing.view.task", result.us), row("timing.view.compute", roof.computeUs),
                row("timing.view.read", roof.memoryUs)});
}

}  // namespace

std::string microseconds(double us) { return fmt::format("{:.1f} us", us); }

std::string lines(const std::vector<Message>& messages, std::string_view lead, Language language) {
  std::string text;
  for (const Message& message : messages)
    text += fmt::format("{}{}\n", lead, worded(message, language));
  return text;
}

std::string timingView(const SimulateResult& result, Language language) {
  const auto heading = [&](std::string_view id) { return lines({Message(id)}, "\n", language); };
  std::string text = summary(result, language);
  if (!result.load.empty()) {
    text += heading("timing.view.pipes") + pipeBars(result) + heading("timing.view.cores") +
            coreBars(result, language) + heading("timing.view.traffic") + trafficBars(result) +
            rooflineBars(result, language);
  }
  const MemoryModel& memory = result.memory;
  return text + '\n' +
         lines({Message("timing.view.memory", memory.hbmGBps, memory.l2GBps, 100 * memory.l2HitRate,
                        toJson(memory.cache)),
                result.accuracy.note},
               "", language);
}

}  // namespace cubetile::cli
