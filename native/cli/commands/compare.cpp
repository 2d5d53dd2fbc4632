#include <algorithm>

#include <cubetile/verbs/compare.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"
#include "views/tiling_line.hpp"
#include "views/timing.hpp"

namespace cubetile::cli {
namespace {

/// A row for each, under one line of headings if they are of one form.
std::string tilings(const CompareResult& result, Language language) {
  std::vector<Row> rows;
  const auto add = [&](std::string_view id, const Tiling& tiling) {
    auto [headings, cells] = tilingCells(tiling);
    headings.emplace(headings.begin());
    cells.insert(cells.begin(), worded(Message(id), language));
    if (rows.empty() || rows.front() != headings) rows.push_back(std::move(headings));
    rows.push_back(std::move(cells));
  };
  add("timing.view.first", result.first.tiling);
  add("timing.view.second", result.second.tiling);
  return table(std::string(std::max(rows.front().size(), rows.back().size()), 'l'), rows);
}

std::string sideBySide(const CompareResult& result, Language language) {
  const auto say = [&](std::string_view id) { return worded(Message(id), language); };
  const double longest = std::max(result.first.us, result.second.us);
  std::vector<Row> rows{{"", say("timing.view.first"), "", say("timing.view.second")}};
  const auto add = [&](std::string name, double first, double second) {
    rows.push_back({std::move(name), bar(first / longest), microseconds(first),
                    bar(second / longest), microseconds(second)});
  };
  add(say("timing.view.task"), result.first.us, result.second.us);
  for (const PipeFields& pipe : pipeFields) {
    add(std::string(nameOf(pipe.unit)), result.first.pipes.*pipe.us, result.second.pipes.*pipe.us);
  }
  return table("llrlr", rows);
}

std::string view(const Request& request, const CompareResult& result, Language language) {
  return headline(request) + '\n' + tilings(result, language) +
         lines({result.verdict}, "\n", language) + '\n' + sideBySide(result, language) + '\n' +
         lines(result.differences, "- ", language) +
         lines({result.first.accuracy.note}, "\n", language);
}

/// `--with` names another case, of which only the tiling and the features count.
CompareSettings settingsOf(const Document& input) {
  auto settings = readArgument<CompareSettings>(input.root());
  const std::optional<Node> file = input.root().find("otherCase");
  if (!file) return settings;
  const ByteView bytes = file->bytes();
  const Document other({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  const Node top = other.root();
  if (!other.has("tiling")) top.failForMissing("tiling");
  settings.otherTiling = readAs<PartialTiling>(*top.find("tiling"));
  if (!settings.otherFeatures && other.has("features"))
    settings.otherFeatures = readAs<Features>(*top.find("features"));
  return settings;
}

ExitStatus answer(Document& input, const Reply& reply) {
  const auto first = readArgument<Case>(input.root());
  const CompareResult result = compare(first, settingsOf(input));
  reply.print(result, [&] { return view(first.request, result, reply.language()); });
  return result.first.valid && result.second.valid ? ExitStatus::ok : ExitStatus::failed;
}

}  // namespace

Command compareCommand() {
  using enum Flag::Kind;
  return {
      "compare", "Time two tilings of one request, and explain the difference",
      "  cubetile compare mine.json                     against the vendor's tiling\n"
      "  cubetile compare mine.json --with theirs.json\n"
      "  cubetile compare mine.json --other-features unitFlag\n"
      "  cubetile compare 4096x5120x4096 --set l1=[64,64,256] --other l1=[128,256,256]",
      withCaseFlags({
          {"--other", assignments, "otherTiling", "A field of the second tiling, as in baseM=64"},
          {"--other-features", list, "otherFeatures",
           "Traits of the second kernel, if they differ"},
          {"--with", file, "otherCase", "A case that holds the second tiling"},
      }),
      [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
