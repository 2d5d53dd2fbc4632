#include <charconv>

#include <fmt/format.h>

#include <cubetile/verbs/explore.hpp>
#include <cubetile/verbs/layout.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

/// The longest side of a grid that is printed whole.
constexpr Size longestPrintedSide = 32;

std::string warningLines(const std::vector<Message>& warnings, Language language) {
  std::string text;
  for (const Message& warning : warnings) text += fmt::format("! {}\n", worded(warning, language));
  return text;
}

/// Offsets under column numbers, with a rule after each piece and padding in brackets.
std::string textGrid(const LayoutGrid& grid, const GridCells& cells) {
  const auto line = [&](std::string head, const char* rule, const auto& cell) {
    Row row{std::move(head)};
    for (Size column = 0; column < grid.columns; ++column) {
      if (column % grid.pieceColumns == 0) row.emplace_back(rule);
      row.push_back(cell(column));
    }
    return row;
  };
  std::vector<Row> rows{line("", "", [](Size column) { return std::to_string(column); })};
  for (Size row = 0; row < grid.rows; ++row) {
    if (row % grid.pieceRows == 0) rows.push_back(line("", "+", [](Size) { return "-"; }));
    rows.push_back(line(std::to_string(row), "|", [&](Size column) {
      const auto at = static_cast<std::size_t>(row * grid.columns + column);
      const std::string offset = fmt::format("{:.0f}", cells.offsets[at]);
      return CellKind{cells.kinds[at]} == CellKind::padding ? '[' + offset + ']' : offset;
    }));
  }
  return table(std::string(rows.front().size(), 'r'), rows);
}

/// The grid of a result that is a small layout.
std::string smallGrid(ExploreSettings settings) {
  const ExploreResult scene = explore(settings);
  const auto result = std::ranges::find(scene.grids, GridRole::result, &LayoutGrid::role);
  if (result == scene.grids.end() || std::max(result->rows, result->columns) > longestPrintedSide)
    return {};
  settings.window = GridWindow{{scene.mainGrid}, result->rows, result->columns};
  return '\n' + textGrid(*result, *explore(settings).cells);
}

std::string cellLines(const PickedCell& cell, Language language) {
  const auto say = [&](const auto&... message) { return worded(Message(message...), language); };
  std::vector<Row> rows{
      {say(cell.kind == CellKind::padding ? "explore.padding" : "explore.element"),
       cell.coordinate},
      {say("explore.offset"), cell.formula},
      {say("explore.byte"),
       cell.byteFormula + (cell.half ? ", " + worded(*cell.half, language) : "")}};
  if (const auto& bank = cell.bank) {
    rows.push_back({say("explore.bank"), say("explore.bank-of", bank->bank, bank->group)});
    rows.push_back({say("explore.down"),
                    say("explore.cycles", bank->downColumn.read, bank->downColumn.write)});
    rows.push_back(
        {say("explore.along"), say("explore.cycles", bank->alongRow.read, bank->alongRow.write)});
  }
  return table("ll", rows);
}

std::string view(const ExploreResult& scene, Language language) {
  std::string text;
  for (Size index = 0; const LayoutGrid& grid : scene.grids) {
    const auto cell = std::ranges::find(scene.picked, index++, &PickedCell::grid);
    if (grid.role == GridRole::memory) continue;
    if (!scene.value) text += fmt::format("{}: ", nameOf(grid.role));
    text += grid.expr == grid.value ? grid.value + '\n'
                                    : fmt::format("{} = {}\n", grid.expr, grid.value);
    if (cell != scene.picked.end()) text += cellLines(*cell, language);
  }
  return text + warningLines(scene.warnings, language);
}

/// Puts what people type, `17,35`, `(17,35)` or `0x1226`, into JSON's spelling.
void respellPick(Document& input) {
  for (const std::string_view key : {"element", "offset", "byte"}) {
    const std::optional<Node> node = input.root().find(key);
    if (!node || !node->isText()) continue;
    std::string typed(node->text());
    std::uint64_t address = 0;
    const char* const end = typed.data() + typed.size();
    if (key == "element") {
      std::erase_if(typed, [](char letter) {
        return std::string_view("()[]").find(letter) != std::string_view::npos;
      });
      input.setTyped(key, '[' + typed + ']');
    } else if (typed.starts_with("0x") && std::from_chars(typed.data() + 2, end, address, 16) ==
                                              std::from_chars_result{end, {}}) {
      input.setTyped(key, std::to_string(address));
    }
  }
}

ExitStatus answerScene(Document& input, const Reply& reply) {
  respellPick(input);
  const ExploreResult scene = callVerb(&explore, input);
  reply.print(scene, [&] { return view(scene, reply.language()); });
  return ExitStatus::ok;
}

ExitStatus answerValue(Document& input, const Reply& reply) {
  if (input.has("element") || input.has("offset") || input.has("byte"))
    return answerScene(input, reply);
  const LayoutResult result = callVerb(&layout, input);
  reply.print(result, [&] {
    return result.value + '\n' + warningLines(result.warnings, reply.language()) +
           smallGrid({.expr = readArgument<LayoutSettings>(input.root()).expr});
  });
  return ExitStatus::ok;
}

/// For people, an error in the expression is followed by a mark under its column.
ExitStatus answerLayout(Document& input, const Reply& reply, OutputStyle style) try {
  return answerValue(input, reply);
} catch (const Error& error) {
  if (style != OutputStyle::people || error.place().column == 0) throw;
  const ExitStatus status = reply.fail(error);
  std::string line(input.root().find("expr")->text());
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
  fmt::print(stderr, "  {}\n  {:>{}}\n", line, '^', error.place().column);
  return status;
}

using enum Flag::Kind;

constexpr Flag elementFlag{"--at", text, "element", "Explain the element at ROW,COLUMN"};
constexpr Flag offsetFlag{"--offset", value, "offset", "Find the element at this offset"};
constexpr Flag byteFlag{"--byte", value, "byte", "Find the element at this byte, such as 0x1226"};

}  // namespace

Command layoutCommand() {
  return {"layout",
          "Evaluate a layout expression, or find an element in it",
          "  cubetile layout 'zipped_divide((8,6):(6,1),<4,2>)'\n"
          "  cubetile layout 'zN(fp16,64,128)' --at 17,35 --chip 910b\n"
          "  cubetile layout 'zN(int8,64,128)' --byte 0x1226",
          {{"expr", text, "expr", "Such as (4,2):(1,4) or zN(fp16,64,128)"},
           elementFlag,
           offsetFlag,
           byteFlag,
           {"--dtype", text, "dtype",
            "Type of the elements, if the expression names none (default fp16)"},
           {"--chip", text, "banksOf", "Give the element's bank in this chip's Unified Buffer"},
           {"--table", toggle, "table", "With --json, list every offset"}},
          [](const Invocation& invocation) {
            return forEachCase(invocation, [&](Document& input, const Reply& reply) {
              return answerLayout(input, reply, invocation.style);
            });
          }};
}

Command followCommand() {
  return {
      "follow", "Show a matrix's layouts in GM, L1 and L0 under a tiling",
      "  cubetile follow 512x1024x256 --at 17,35\n"
      "  cubetile follow case.json --matrix B --byte 0x1226",
      withCaseFlags(
          {{"--matrix", text, "follow", "A (default), B or C"}, elementFlag, offsetFlag, byteFlag}),
      [](const Invocation& invocation) {
        return forEachCase(invocation, [](Document& input, const Reply& reply) {
          if (!input.has("follow")) input.setText("follow", nameOf(FollowedMatrix::a));
          return answerScene(input, reply);
        });
      }};
}

}  // namespace cubetile::cli
