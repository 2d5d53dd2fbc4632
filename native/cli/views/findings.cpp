#include "views/findings.hpp"

#include <fmt/format.h>

#include "terminal.hpp"
#include "views/tiling.hpp"

namespace cubetile::cli {
namespace {

std::string fixLine(const Fix& fix, bool isFirst, Language language) {
  std::string line =
      "    " + worded(Message(isFirst ? "check.view.fix" : "check.view.or"), language);
  if (fix.options) line += " " + assignments(*fix.options);
  if (fix.tiling) line += " " + assignments(*fix.tiling);
  return line + "\n";
}

std::string contents(const BufferUse& use, Language language) {
  std::string text;
  for (const BufferItem& item : use.items) {
    const Message words(item.paddingBytesEach > 0 ? "check.view.padded-item" : "check.view.item",
                        item.content, item.copies, Bytes{item.bytesEach},
                        Bytes{item.paddingBytesEach});
    text += (text.empty() ? "" : " + ") + worded(words, language);
  }
  return text;
}

}  // namespace

std::string findingsView(const std::vector<Finding>& findings, Language language) {
  std::string text;
  for (const Finding& finding : findings) {
    const bool isError = finding.severity == Severity::error;
    const Message label(isError ? "check.view.error" : "check.view.warning", finding.rule);
    text += fmt::format("  {}{}\n", worded(label, language), worded(finding.message, language));
    for (const Fix& fix : finding.fixes)
      text += fixLine(fix, &fix == finding.fixes.data(), language);
  }
  return text;
}

std::string bufferBars(const std::vector<BufferUse>& buffers, Language language) {
  std::vector<Row> rows;
  for (const BufferUse& use : buffers) {
    if (use.items.empty()) continue;
    const double share = static_cast<double>(use.usedBytes) /
                         static_cast<double>(std::max<Size>(use.capacityBytes, 1));
    rows.push_back({std::string(nameOf(use.buffer)), bar(share), worded(Bytes{use.usedBytes}),
                    "/ " + worded(Bytes{use.capacityBytes}), contents(use, language)});
  }
  return table("llrll", rows);
}

std::string linesOf(const std::vector<Message>& messages, Language language) {
  std::string text;
  for (const Message& message : messages) text += "  " + worded(message, language) + "\n";
  return text;
}

std::string assumptionsView(const std::vector<Message>& assumed, Language language) {
  if (assumed.empty()) return {};
  return worded(Message("check.view.assumed"), language) + "\n" + linesOf(assumed, language);
}

}  // namespace cubetile::cli
