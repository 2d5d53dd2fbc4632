#include <cstdio>

#include <cubetile/verbs/export.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "files.hpp"

namespace cubetile::cli {
namespace {

/// On standard error, so that standard output can be redirected into a source file.
void printRemarks(const ExportResult& result, Language language) {
  const auto print = [&](std::string_view kind, const Message& message) {
    std::fprintf(stderr, "%s: %s\n", std::string(kind).c_str(), worded(message, language).c_str());
  };
  for (const Reason& assumption : result.assumed) print("assumed", assumption.message);
  for (const Message& loss : result.lost) print("lost", loss);
  for (const Message& note : result.notes) print("note", note);
  for (const Finding& error : result.findings)
    print("error " + std::string(error.rule), error.message);
}

ExitStatus run(const Invocation& invocation) {
  const std::string path = invocation.valueOf("out");
  if (!path.empty() && invocation.style == OutputStyle::jsonLines) {
    throw Error(ErrorCode::badInput, Message("export.out-with-lines"), {"--out"});
  }
  return forEachCase(invocation, [&](Document& input, const Reply& reply) {
    const ExportResult result = callVerb(&exportAs, input);
    const ByteView content = result.code ? std::as_bytes(std::span(*result.code))
                                         : std::as_bytes(std::span(*result.bytes));
    const bool forPeople = invocation.style == OutputStyle::people;
    if (forPeople || !path.empty()) writeFile(path.empty() ? "-" : path, content);
    reply.print(result, [] { return std::string(); });
    if (forPeople) printRemarks(result, reply.language());
    return result.valid ? ExitStatus::ok : ExitStatus::failed;
  });
}

}  // namespace

Command exportCommand() {
  using enum Flag::Kind;
  return {"export", "Write a tiling as code, a dump or a command",
          "  cubetile export 4096x11008x4096 --as setters\n"
          "  cubetile export case.json --as members --changed\n"
          "  cubetile export tiler.log --as binary --out tiling.bin",
          withCaseFlags({
              {"--as", text, "as",
               "setters (default), members, static, catlass, words, binary, json or command"},
              {"--changed", toggle, "changedOnly",
               "Host code: only the fields that differ from the vendor's"},
              {"--verb", text, "verb",
               "What a command asks for: check (default), tile, simulate, run or search"},
              {"-o,--out", text, "out", "The file to write (default: standard output)"},
          }),
          run};
}

}  // namespace cubetile::cli
