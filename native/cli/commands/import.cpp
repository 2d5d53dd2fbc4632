#include <algorithm>

#include <fmt/format.h>

#include <cubetile/verbs/import.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

constexpr std::size_t mostEntriesShown = 20;
constexpr std::size_t lineWidth = 96;

/// A name from a user's file, without the control characters that a terminal would obey.
std::string printable(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return name;
}

/// The known fields as `name=value`, on as many lines as they need.
template <class T>
std::string fieldLines(const Partial<T>& found) {
  std::string lines;
  std::size_t column = lineWidth;
  const auto addField = [&](std::string_view name, const auto& field) {
    if (!found.knows(field)) return;
    std::string word = fmt::format(" {}={}", name, toJson(field));
    std::erase(word, '"');
    if (word.ends_with("=null")) return;
    if (column + word.size() > lineWidth) {
      lines += lines.empty() ? "   " : "\n   ";
      column = 0;
    }
    lines += word;
    column += word.size();
  };
  forEachField(addField, found.value());
  return lines + '\n';
}

std::string entryView(const ImportResult& found, std::size_t index) {
  const ImportEntry& entry = found.entries[index];
  std::string text = fmt::format("  {}.", index + 1);
  if (entry.name) text += ' ' + printable(*entry.name);
  if (entry.count > 1) text += fmt::format(" x{}", entry.count);
  if (entry.measuredUs) text += fmt::format(" {:.1f} us", *entry.measuredUs);
  text += '\n';
  if (entry.request) text += fieldLines(found.requests[static_cast<std::size_t>(*entry.request)]);
  if (entry.tiling) {
    text += std::visit([](const auto& tiling) { return fieldLines(tiling); },
                       found.tilings[static_cast<std::size_t>(*entry.tiling)]);
  }
  return text;
}

std::string view(const ImportResult& found, Language language) {
  const auto line = [&](const Message& message) { return worded(message, language) + '\n'; };
  std::string text = line(Message("import.view-found", found.form, found.entries.size()));
  const std::size_t shown = std::min(found.entries.size(), mostEntriesShown);
  for (std::size_t index = 0; index < shown; ++index) text += entryView(found, index);
  if (shown < found.entries.size())
    text += "  " + line(Message("import.view-more", found.entries.size() - shown));
  return text +
         provenanceView({found.form, found.unresolved, found.assumed, found.notes}, language);
}

ExitStatus answer(Document& input, const Reply& reply) {
  input.attach("progress", progressLine("import"));
  const ImportResult found = callVerb(&importFrom, input);
  reply.print(found, [&] { return view(found, reply.language()); });
  return ExitStatus::ok;
}

}  // namespace

Command importCommand() {
  using enum Flag::Kind;
  return {
      "import",
      "Find the tilings and requests in a log, a dump, C++ or a profile",
      "  cubetile import plog-4242.log\n"
      "  cubetile import op_summary.csv --distinct --json\n"
      "  xxd tiling.bin | cubetile import -",
      {{"content", file, "content", "A file of any form, or - for standard input"},
       {"--distinct", toggle, "distinct", "With --json, list a repeated tiling or request once"}},
      [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
