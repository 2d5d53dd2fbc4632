#include <cubetile/verbs/catalog.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"

namespace cubetile::cli {
namespace {

std::string view(const Catalog& known) {
  std::vector<Row> rows{
      {"chip", "arch", "cores", "MHz", "GB/s", "L2", "L1", "L0A", "L0B", "L0C", "UB", "BT"}};
  for (const ChipEntry& chip : known.chips) {
    Row& row = rows.emplace_back(Row{std::string(chip.name)});
    for (const Size figure : {chip.arch, chip.cores, chip.clockMHz, chip.memoryGBps}) {
      row.push_back(std::to_string(figure));
    }
    row.push_back(worded(Bytes{chip.l2Bytes}));
    forEachField([&](std::string_view, Size bytes) { row.push_back(worded(Bytes{bytes})); },
                 chip.buffers);
  }
  return table("lrrrrrrrrrrr", rows);
}

ExitStatus answer(Document& input, const Reply& reply) {
  const Catalog known = callVerb(&catalog, input);
  reply.print(known, [&] { return view(known); });
  return ExitStatus::ok;
}

}  // namespace

Command chipsCommand() {
  return {"chips",
          "List the chips and their buffers",
          "  cubetile chips",
          {},
          [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
