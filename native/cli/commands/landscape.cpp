#include <fmt/format.h>

#include <cubetile/verbs/landscape.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

std::string markOf(Size rule) { return fmt::format("x{}", rule + 1); }

std::string cellView(const LandscapeResult& result, Size cell) {
  const auto index = static_cast<std::size_t>(cell);
  const Size rule = result.broken[index];
  const double us = result.us[index];
  const std::string text = rule >= 0 ? markOf(rule) : fmt::format("{:.{}f}", us, us < 100 ? 2 : 0);
  return (cell == result.best ? "*" : "") + (cell == result.current ? '[' + text + ']' : text);
}

std::string view(const Request& request, const LandscapeResult& result, Language language) {
  std::vector<Row> rows{
      {fmt::format("{} \\ {}", nameOf(result.y.parameter), nameOf(result.x.parameter))}};
  for (const Size value : result.x.values) rows.front().push_back(std::to_string(value));
  for (Size cell = 0; const Size value : result.y.values) {
    Row& row = rows.emplace_back(1, std::to_string(value));
    while (row.size() < rows.front().size()) row.push_back(cellView(result, cell++));
  }
  std::string text = fmt::format("{}\n{}\n{}\n", headline(request),
                                 table(std::string(rows.front().size(), 'r'), rows),
                                 worded(Message("landscape.view.key"), language));
  for (Size index = 0; const LandscapeRule& rule : result.rules)
    text +=
        fmt::format("  {} {}: {}\n", markOf(index++), rule.rule, worded(rule.example, language));
  return text;
}

ExitStatus answer(Document& input, const Reply& reply) {
  const LandscapeResult result = callVerb(&landscape, input);
  reply.print(result,
              [&] { return view(readArgument<Request>(input.root()), result, reply.language()); });
  return ExitStatus::ok;
}

}  // namespace

Command landscapeCommand() {
  using enum Flag::Kind;
  return {"landscape", "Show a tiling's modelled time as two of its parameters move",
          "  cubetile landscape 4096x11008x4096\n"
          "  cubetile landscape 4096x11008x4096 -x stepKa -y stepKb --x-values [1,2,4,8]",
          withCaseFlags({{"-x", text, "x", "The parameter across (default baseN or tileN)"},
                         {"-y", text, "y", "The parameter down (default baseM or tileM)"},
                         {"--x-values", value, "xValues", "Such as [64,128,256]"},
                         {"--y-values", value, "yValues", "Likewise"}}),
          [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
