#include "imported_case.hpp"

#include <algorithm>
#include <span>

#include "io/json_writer.hpp"
#include "io/read.hpp"

namespace cubetile::cli {
namespace {

Document documentOf(const Case& input) { return Document(toJson(input)); }

/// A bias and C follow the inputs' type, so a type among the flags must be known from the start.
std::optional<Request> typesGivenBy(const Amendments& flags) {
  if (!flags.sets("dtype")) return std::nullopt;
  const Case least{{.chip = knownChips.front(), .m = 1, .n = 1, .k = 1}};
  auto request = readArgument<Request>(flags.apply(documentOf(least)).root());
  request.c.dtype = usualOutput(request.a.dtype);
  request.m = request.n = request.k = 0;
  return request;
}

/// A snippet of tile sizes says nothing of the problem. A block that it sets must still cover K.
void assumeShape(Request& request, const ImportResult& found, std::vector<Reason>& assumed) {
  constexpr Size usualExtent = 1024;
  const auto* fields =
      found.tilings.empty() ? nullptr : std::get_if<Partial<CubeTiling>>(found.tilings.data());
  const Extents block = fields != nullptr ? fields->value().block() : Extents{};
  request.m = std::max(block.m, usualExtent);
  request.n = std::max(block.n, usualExtent);
  request.k = block.k > 0 ? block.k : usualExtent;
  Reasons(assumed).add("m n k", "import.shape-default", request.m, request.n, request.k);
}

}  // namespace

SourcedCase importedCase(std::string_view content, const Amendments& flags) {
  const ImportResult found =
      importFrom({.content = std::as_bytes(std::span(content)), .distinct = true});
  const ImportEntry& entry = found.entries.front();
  Provenance provenance{found.form, found.unresolved};
  if (found.entries.size() > 1)
    provenance.notes.emplace_back("import.first-only", found.entries.size());

  Case input{.request = importedRequest(found, typesGivenBy(flags), provenance.assumed),
             .features = entry.features.value_or(Features{}),
             .cache = entry.cache.value_or(CacheState{})};
  if (input.request.m == 0) assumeShape(input.request, found, provenance.assumed);
  std::erase_if(provenance.assumed, [&](const Reason& assumption) {
    return flags.sets(assumption.fields.substr(0, assumption.fields.find(' ')));
  });
  input.request = readArgument<Request>(flags.apply(documentOf(input)).root());
  requireWithinLimits(input.request);
  input.tiling = importedTiling(found, input, provenance.assumed);
  Document document = flags.apply(documentOf(input));
  if (!input.tiling) document.setTyped("onVendor", "true");
  return {std::move(document), provenance};
}

std::string provenanceView(const Provenance& provenance, Language language) {
  const auto line = [&](const Message& message) { return worded(message, language) + '\n'; };
  std::string text;
  if (!provenance.unresolved.empty()) text += line(Message("import.view-unresolved"));
  for (const std::string& field : provenance.unresolved) text += "  " + field + '\n';
  if (!provenance.assumed.empty()) text += line(Message("import.view-assumed"));
  for (const Reason& assumption : provenance.assumed) text += "  " + line(assumption.message);
  if (!provenance.notes.empty()) text += line(Message("import.view-notes"));
  for (const Message& note : provenance.notes) text += "  " + line(note);
  return text;
}

}  // namespace cubetile::cli
