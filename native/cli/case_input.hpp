// Makes cases from what the user typed.
#pragma once

#include <list>
#include <string>

#include "command.hpp"
#include "imported_case.hpp"
#include "io/document.hpp"

namespace cubetile::cli {

/// Reads the files that the flags name, and holds their bytes for the documents that it makes.
class CaseInput {
public:
  explicit CaseInput(const Invocation& invocation);

  /// The case that the command line alone describes.
  SourcedCase single() const;

  /// A case from elsewhere, amended by the flags.
  Document amended(Document document) const;

  /// The shape or file that was given; empty if none was.
  std::string source() const;

private:
  /// Whether a flag that was given names `key`, as "--chip" does "chip".
  bool sets(std::string_view key) const;

  const Invocation& invocation_;
  std::list<std::string> files_;
};

}  // namespace cubetile::cli
