// A log, a dump or source code where a command expects a case.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/verbs/import.hpp>

#include "io/document.hpp"

namespace cubetile::cli {

/// What a reader should know of a case that was made from such a file.
struct Provenance {
  PastedForm form = PastedForm::json;
  std::vector<std::string> unresolved{};
  std::vector<Reason> assumed{};
  std::vector<Message> notes{};
};

struct SourcedCase {
  Document document;
  std::optional<Provenance> imported{};
};

/// What the command line says beside the file.
struct Amendments {
  std::function<Document(Document)> apply;
  std::function<bool(std::string_view key)> sets;
};

/// The first thing that `content` holds, as a case. The flags come before any assumption.
SourcedCase importedCase(std::string_view content, const Amendments& flags);

/// The three lists under their headings, for people.
std::string provenanceView(const Provenance& provenance, Language language);

}  // namespace cubetile::cli
