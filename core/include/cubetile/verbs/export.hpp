// Writes a case's tiling in a form that goes into an engineer's own code, tests or review.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/model/reasons.hpp>
#include <cubetile/rules/finding.hpp>

namespace cubetile {

enum class ExportForm : std::uint8_t {
  setters,  ///< host code: `tiling.set_baseM(128);`
  members,  ///< host code: `tiling.baseM = 128;`
  static_,  ///< a compile-time tiling for the kernel
  catlass,  ///< tile shape aliases
  words,    ///< the struct as fifty decimal numbers
  binary,   ///< the struct's 200 bytes
  json,     ///< the case
  command,  ///< a command line that gives the case to `cubetile`
};
constexpr auto namesOf(ExportForm /*tag*/) {
  return nameList("setters", "members", "static", "catlass", "words", "binary", "json", "command");
}

struct ExportSettings {
  ExportForm as = ExportForm::setters;
  bool changedOnly = false;    ///< host code: only the fields that differ from the vendor's tiling
  std::string verb = "check";  ///< what the command line asks for
};

struct ExportResult {
  ExportForm form = ExportForm::setters;
  std::optional<std::string> code{};  ///< for every form but `binary`
  std::optional<Dense<std::uint8_t>> bytes{};
  std::string_view fileName{};  ///< a suggestion
  bool valid = true;
  std::vector<Finding> findings{};  ///< the errors of the tiling as exported
  std::vector<Message> lost{};      ///< what the form cannot say
  std::vector<Message> notes{};     ///< what else must change with it
  std::vector<Reason> assumed{};
};

/// Exports the case's tiling, completed if it is partial, or else the one that `tile` gives.
ExportResult exportAs(const Case& given, const ExportSettings& settings = {});

}  // namespace cubetile
