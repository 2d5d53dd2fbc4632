#include <cubetile/verbs/convert.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "files.hpp"

namespace cubetile::cli {

/// What `--json` prints, the bytes having gone to a file.
struct ConversionSummary {
  std::string from;
  std::string to;
  Size bytes;
};

namespace {

ExitStatus answer(Document& input, const Reply& reply) {
  if (!input.has("out")) input.root().failForMissing("out");
  const std::string path(input.root().find("out")->text());
  const ConvertResult result = callVerb(&convert, input);
  writeFile(path, std::as_bytes(std::span(result.content)));
  if (path == "-") return ExitStatus::ok;
  const ConversionSummary summary{result.from, result.to, std::ssize(result.content)};
  reply.print(summary, [&] {
    return worded(Message("convert.done", summary.bytes), reply.language()) + "\n  " +
           summary.from + " -> " + summary.to + '\n';
  });
  return ExitStatus::ok;
}

}  // namespace

Command convertCommand() {
  using enum Flag::Kind;
  return {
      "convert",
      "Repack a raw matrix file, such as from ND to NZ",
      "  cubetile convert a.bin --rows 100 --columns 200 --dtype fp16 --to NZ -o a_nz.bin\n"
      "  cubetile convert a_nz.bin --rows 100 --columns 200 --dtype fp16 --to ND -o a.bin\n"
      "  cubetile convert dump.bin --rows 64 --columns 64 --dtype fp32 --from 'L0C(64,64)' --to ND "
      "-o c.bin",
      {{"content", file, "content", "A raw little-endian array, or - for standard input"},
       {"--rows", value, "rows", "Of the matrix, without padding"},
       {"--columns", value, "columns", "Of the matrix, without padding"},
       {"--batch", value, "batch", "Matrices in the file (default 1)"},
       {"--dtype", text, "dtype", "Type of the elements"},
       {"--to", text, "to", "ND, NZ, ZN, ZZ, NN, COLUMN_MAJOR, ND_ALIGN or a layout expression"},
       {"--from", text, "from", "The same (default: NZ on the way to ND, otherwise ND)"},
       {"-o,--out", text, "out", "The file to write, or - for standard output"}},
      [](const Invocation& invocation) { return forEachCase(invocation, answer); }};
}

}  // namespace cubetile::cli
