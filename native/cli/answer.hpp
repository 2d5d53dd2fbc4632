// Runs a verb in the style that the user chose: for people, as JSON, or over JSON Lines.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "command.hpp"
#include "imported_case.hpp"
#include "io/json_writer.hpp"
#include "io/read.hpp"

namespace cubetile::cli {

/// Where a command puts the answer to one case.
class Reply {
public:
  Reply(OutputStyle style, Language language, std::string id,
        std::optional<Provenance> imported = {})
      : style_(style), language_(language), id_(std::move(id)), imported_(std::move(imported)) {}

  /// Prints `result` as JSON, or for people the text that `view()` returns.
  template <class T, class View>
  void print(const T& result, View view) const {
    if (style_ == OutputStyle::people) {
      printText(view());
    } else {
      printJson([&](Writer& out) { writeMembers(out, result); });
    }
  }

  ExitStatus fail(const Error& error) const;
  Language language() const { return language_; }

private:
  static void printText(const std::string& text);
  void printJson(const std::function<void(Writer&)>& writeResult) const;

  OutputStyle style_;
  Language language_;
  std::string id_;
  std::optional<Provenance> imported_;
};

/// Calls `answer` for the one case, or for each line with `--jsonl`, and reports what it throws.
/// Returns the worst status.
ExitStatus forEachCase(const Invocation& invocation,
                       const std::function<ExitStatus(Document&, const Reply&)>& answer);

}  // namespace cubetile::cli
