#include <algorithm>
#include <string>
#include <utility>

#include <cubetile/verbs/import.hpp>

#include "io/import/harvest.hpp"

namespace cubetile {
namespace {

using namespace importing;

ImportResult findAll(const ImportSettings& settings) {
  const std::string_view bytes(reinterpret_cast<const char*>(settings.content.data()),
                               settings.content.size());
  std::string storage;
  Harvest harvest(settings, plainText(bytes, storage));
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1F\x8B"))
    harvest.suspect(Message("import.compressed"));
  readBinary(settings.content, harvest);
  // From the forms that are surest to recognise to those that take what they can get.
  for (const auto read : {readJson, readTable, readLog, readSource, readDecimalDump, readHexDump,
                          readJsonBelowTitle, readLoosePairs}) {
    if (harvest.empty()) read(harvest);
  }
  return std::move(harvest).finish();
}

void applyFirstEntry(ImportResult& result, const ImportSettings& settings) {
  const ImportEntry& entry = result.entries.front();
  Case applied{importedRequest(result, settings.request, result.assumed), settings.tiling,
               entry.features.value_or(Features{}), entry.cache.value_or(CacheState{})};
  if (std::min({applied.request.m, applied.request.n, applied.request.k}) == 0) {
    result.notes.emplace_back("import.no-shape");
    return;
  }
  requireWithinLimits(applied.request);
  applied.tiling = importedTiling(result, applied, result.assumed);
  result.applied = applied;
}

}  // namespace

ImportResult importFrom(const ImportSettings& settings) {
  if (settings.request) requireWithinLimits(*settings.request);
  ImportResult result = findAll(settings);
  applyFirstEntry(result, settings);
  return result;
}

}  // namespace cubetile
