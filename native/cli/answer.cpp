#include "answer.hpp"

#include <cstdio>
#include <fstream>
#include <iostream>
#include <limits>

#include <cubetile/model/limits.hpp>

#include "case_input.hpp"
#include "files.hpp"

namespace cubetile::cli {
namespace {

using Answer = std::function<ExitStatus(Document&, const Reply&)>;

/// On standard error, which leaves standard output to a command that writes code or bytes.
void tell(const Provenance& imported, Language language) {
  std::string text = worded(Message("import.view-source", imported.form), language) + "\n";
  text += provenanceView(imported, language);
  std::fprintf(stderr, "%s\n", text.c_str());
}

ExitStatus answerOne(const Invocation& invocation, const std::function<SourcedCase()>& parse,
                     const CaseInput& input, const Answer& answer) {
  Reply reply(invocation.style, invocation.language, {});
  try {
    auto [document, imported] = parse();
    reply = Reply(invocation.style, invocation.language, document.id(), imported);
    if (invocation.style == OutputStyle::jsonLines) document = input.amended(std::move(document));
    if (document.has("lang")) reply = Reply(invocation.style, document.language(), document.id());
    if (imported && invocation.style == OutputStyle::people) tell(*imported, invocation.language);
    return answer(document, reply);
  } catch (const Error& error) {
    return reply.fail(error);
  }
}

/// The next line, cut just past the limit of a case so that an endless one takes no memory.
std::optional<std::string_view> nextLine(std::istream& lines, std::vector<char>& buffer) {
  // Answer a caller that waits for each line before it sends the next.
  if (lines.rdbuf()->in_avail() <= 0) std::fflush(stdout);
  lines.getline(buffer.data(), std::ssize(buffer));
  if (lines.gcount() == 0) return std::nullopt;
  const auto length = static_cast<std::size_t>(lines.gcount() - (lines.good() ? 1 : 0));
  if (lines.fail()) {
    lines.clear();
    lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return std::string_view(buffer.data(), length);
}

ExitStatus answerLines(const Invocation& invocation, const CaseInput& input, const Answer& answer) {
  std::ios::sync_with_stdio(false);
  std::ifstream file;
  if (const std::string path = input.source(); !path.empty() && path != "-") {
    file.open(path, std::ios::binary);
    if (!file) throw unreadable(path);
  }
  std::istream& lines = file.is_open() ? file : std::cin;
  std::vector<char> buffer(limits::longestCaseBytes + 2);
  ExitStatus worst = ExitStatus::ok;
  while (const auto line = nextLine(lines, buffer)) {
    if (line->find_first_not_of(" \t\r") == std::string_view::npos) continue;
    worst = std::max(
        worst, answerOne(invocation, [&] { return SourcedCase{Document(*line)}; }, input, answer));
  }
  return worst;
}

}  // namespace

ExitStatus Reply::fail(const Error& error) const {
  if (style_ == OutputStyle::people) {
    std::fprintf(stderr, "cubetile: %s\n", worded(error, language_).c_str());
  } else {
    printJson([&](Writer& out) { writeMembers(out, error); });
  }
  const bool understood =
      error.code() == ErrorCode::refused || error.code() == ErrorCode::invalidTiling;
  return understood ? ExitStatus::failed : ExitStatus::badInput;
}

void Reply::printText(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void Reply::printJson(const std::function<void(Writer&)>& writeResult) const {
  std::string json;
  json.reserve(4 * kibibyte);
  JsonWriter out(json, language_);
  out.beginObject();
  if (!id_.empty() || style_ == OutputStyle::jsonLines) {
    out.key("id");
    out.verbatim(id_.empty() ? "null" : id_);
  }
  writeResult(out);
  if (imported_) {
    out.key("imported");
    write(out, *imported_);
  }
  out.endObject();
  printText(json.append("\n"));
}

ExitStatus forEachCase(const Invocation& invocation, const Answer& answer) {
  const CaseInput input(invocation);
  if (invocation.style == OutputStyle::jsonLines) return answerLines(invocation, input, answer);
  return answerOne(invocation, [&] { return input.single(); }, input, answer);
}

}  // namespace cubetile::cli
