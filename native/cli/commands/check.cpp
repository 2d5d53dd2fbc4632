#include <cubetile/verbs/check.hpp>

#include "answer.hpp"
#include "commands.hpp"
#include "terminal.hpp"
#include "views/findings.hpp"
#include "views/tiling.hpp"

namespace cubetile::cli {
namespace {

std::string verdict(const CheckResult& result, Language language) {
  if (result.valid) return worded(Message("check.view.valid"), language) + "\n";
  if (!result.repairs) return worded(Message("check.view.beyond-repair"), language) + "\n";
  return worded(Message("check.view.repair"), language) + " " + assignments(*result.repairs) + "\n";
}

std::string view(const Request& request, const CheckResult& result, Language language) {
  std::string text = headline(request);
  for (const std::string& part :
       {result.tiling ? tilingTable(*result.tiling) : "", assumptionsView(result.assumed, language),
        bufferBars(result.buffers, language), findingsView(result.findings, language),
        verdict(result, language)}) {
    if (!part.empty()) text += "\n" + part;
  }
  return text;
}

ExitStatus run(const Invocation& invocation) {
  return forEachCase(invocation, [](Document& input, const Reply& reply) {
    const CheckResult result = callVerb(&check, input);
    reply.print(result, [&] {
      return view(readArgument<Request>(input.root()), result, reply.language());
    });
    return result.valid ? ExitStatus::ok : ExitStatus::failed;
  });
}

}  // namespace

Command checkCommand() {
  using enum Flag::Kind;
  return {
      "check", "Check a tiling: broken rules, fixes and buffer use",
      "  cubetile check 4096x11008x4096 --set baseN=512     # an edit to the vendor's tiling\n"
      "  cubetile check 4096x4096x4096 --set l1=[128,256,512]   # CATLASS tile shapes\n"
      "  cubetile check plog-4242.log --chip 910b3 --dtype int8\n"
      "  cubetile check case.json --complete                # assume the absent fields\n"
      "  cubetile check --jsonl < cases.jsonl",
      withCaseFlags({{"--complete", toggle, "complete",
                      "Assume the absent fields, which otherwise read as 0"},
                     {"--on-vendor", toggle, "onVendor",
                      "Take the absent fields from what tile gives (the default for a shape)"}}),
      run};
}

}  // namespace cubetile::cli
