#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cubetile/verbs/run.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "terminal.hpp"
#include "views/tiling.hpp"

namespace cubetile::cli {
namespace {

constexpr std::size_t mostFaultsShown = 4;

struct Destinations {
  std::string out;
  std::string golden;
  std::string folder;

  bool any() const { return !(out.empty() && golden.empty() && folder.empty()); }
};

void writeArrays(std::vector<RunArray>& arrays, const Destinations& to) {
  std::error_code reportedByWriteFile;
  if (!to.folder.empty()) std::filesystem::create_directories(to.folder, reportedByWriteFile);
  for (RunArray& array : arrays) {
    if (!array.data) continue;
    const ByteView bytes = std::as_bytes(std::span(*array.data));
    if (array.name == "c" && !to.out.empty()) writeFile(to.out, bytes);
    if (array.name == "golden" && !to.golden.empty()) writeFile(to.golden, bytes);
    if (array.name != "c" && !to.folder.empty())
      writeFile(fmt::format("{}/{}.bin", to.folder, array.name), bytes);
    if (to.any()) array.data.reset();
  }
}

std::string view(std::string_view title, const OutputComparison& comparison, Language language) {
  std::string text = comparison.matches
                         ? fmt::format("\n{} matches the reference; the largest error is {:.3g}.\n",
                                       title, comparison.maxError)
                         : fmt::format("\n{} is WRONG in {} of {} elements.\n", title,
                                       comparison.wrongElements, comparison.elements);
  text += fmt::format("  {}\n", worded(comparison.diagnosis, language));
  if (const std::optional<WrongElement>& first = comparison.firstWrong) {
    text += fmt::format(
        "  First: C[{}{}, {}] on core {} is {:.7g}, not {:.7g} (tolerance {:.3g}).\n",
        first->at.item > 0 ? fmt::format("item {}: ", first->at.item) : "", first->at.row,
        first->at.column, first->core, first->actual, first->expected, first->tolerance);
  }
  return text;
}

bool isDry(const RunResult& result) { return result.checksum.empty(); }

std::string faultsView(const RunResult& result, Language language) {
  if (result.faults.empty()) return {};
  std::string text = fmt::format("\nFaults: {}\n", result.faultCount);
  for (const RunFault& fault :
       std::span(result.faults).first(std::min(result.faults.size(), mostFaultsShown))) {
    text += fmt::format("  {}: core {}, operation {} ({} {} at M {}, N {}, K {})\n    {}\n",
                        nameOf(fault.kind), fault.core, fault.event, fault.operation, fault.operand,
                        fault.origin.m, fault.origin.n, fault.origin.k,
                        worded(fault.message, language));
  }
  return text;
}

std::string view(const Request& request, const RunResult& result, Language language) {
  std::vector<Row> rows{{"array", "type", "format", "shape", "bytes", "source"}};
  for (const RunArray& array : result.arrays) {
    rows.push_back({std::string(array.name), std::string(array.dtype), std::string(array.format),
                    fmt::format("{}", fmt::join(array.shape, " x ")), std::to_string(array.bytes),
                    std::string(nameOf(array.source))});
  }
  std::string text = headline(request) + "\n" + table("llllrl", rows);
  if (const std::string assumed = assignments(result.assumed); !assumed.empty())
    text += fmt::format("\nAssumed: {}\n", assumed);
  if (!result.valid) text += "\nThe tiling is invalid: see cubetile check.\n";
  if (isDry(result)) return text;
  text += view("The simulated C", result.simulated, language) + faultsView(result, language);
  if (result.device) text += view("The device's C", *result.device, language);
  return text + fmt::format("\n{}\nChecksum {}\nSimulated in {:.1f} ms\n",
                            worded(result.tolerance, language), result.checksum, result.simulateMs);
}

ExitStatus answer(const Destinations& to, Document& input, const Reply& reply) {
  if (!to.folder.empty()) input.setTyped("keepInputs", "true");
  if (to.any()) input.setTyped("keepOutputs", "true");
  input.attach("progress", progressLine("Running"));
  RunResult result = callVerb(&run, input);
  writeArrays(result.arrays, to);
  if (to.out != "-" && to.golden != "-")
    reply.print(result, [&] {
      return view(readArgument<Request>(input.root()), result, reply.language());
    });
  const bool allIsWell = (result.matches || isDry(result)) && result.valid &&
                         (!result.device || result.device->matches);
  return allIsWell ? ExitStatus::ok : ExitStatus::failed;
}

ExitStatus answerAll(const Invocation& invocation) {
  const Destinations to{invocation.valueOf("out"), invocation.valueOf("golden"),
                        invocation.valueOf("save")};
  if (to.any() && invocation.style == OutputStyle::jsonLines)
    throw Error(ErrorCode::badInput, Message("export.out-with-lines"),
                {"--out, --golden or --save"});
  return forEachCase(invocation, [&](Document& input, const Reply& reply) {
    try {
      return answer(to, input, reply);
    } catch (const Error& error) {
      // People know a file by its name, and not by its key in a case.
      const std::string& key = error.place().field;
      const std::string file =
          key.starts_with("in") || key == "deviceC" ? invocation.valueOf(key) : "";
      if (file.empty() || invocation.style != OutputStyle::people) throw;
      throw Error(error.code(), error.message(), {file});
    }
  });
}

}  // namespace

Command runCommand() {
  using enum Flag::Kind;
  return {
      "run", "Run a tiling on real numbers, and compare C with a reference",
      "  cubetile run 1024x1024x1024\n"
      "  cubetile run case.json --in-a a.bin --in-b b.npy --out c.bin\n"
      "  cubetile run case.json --save data\n"
      "  cubetile run case.json --device-c output.bin\n"
      "  cubetile run 2048x2048x512 --set baseM=256 --set baseN=256 --unchecked",
      withCaseFlags({
          {"--seed", value, "seed", "For the inputs that are not given (default 1)"},
          {"--in-a", file, "inA", "A, as raw little-endian bytes or .npy"},
          {"--in-b", file, "inB", "B"},
          {"--in-bias", file, "inBias", "The bias"},
          {"--in-scale-a", file, "inScaleA", "The MX scales of A"},
          {"--in-scale-b", file, "inScaleB", "The MX scales of B"},
          {"--in-index", file, "inIndex", "The indices of a 2:4 sparse B"},
          {"--in-dequant", file, "inDequant", "One 64-bit dequantisation word, or one a column"},
          {"--in-column-scale", file, "inColumnScale", "For a per-token kernel: an fp32 a column"},
          {"--in-token-scale", file, "inTokenScale", "For a per-token kernel: an fp32 a row"},
          {"--device-c", file, "deviceC", "A device's output, to be diagnosed"},
          {"-o,--out", text, "out", "Write the simulated C to this file"},
          {"--golden", text, "golden", "Write the reference's C to this file"},
          {"--save", text, "save", "Write the inputs and golden.bin to this folder"},
          {"--threads", value, "threads", "Default: one for each processor"},
          {"--dry-run", toggle, "dryRun", "Only list the arrays, with their shapes and sizes"},
          {"--unchecked", toggle, "unchecked", "Run an invalid tiling, to see what it does"},
      }),
      answerAll};
}

}  // namespace cubetile::cli
