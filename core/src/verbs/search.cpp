#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/verbs/search.hpp>
#include <cubetile/verbs/tile.hpp>

#include "model/range.hpp"
#include "search/shortlist.hpp"
#include "verbs/baseline.hpp"

namespace cubetile {

VendorVerdict vendorVerdictOn(const searching::Brief& brief) {
  VendorVerdict answer;
  if (auto t = repaired(brief.request, completed(brief.request, brief.pins).tiling))
    answer.baseline = {*t, false};
  return answer;
}

SearchResult search(const Case& input, const SearchSettings& settings) {
  requireWithinLimits(input.request);
  requireRange("top", settings.top, 1, limits::longestShortlist);
  searching::Brief brief(input);
  brief.vendor = vendorVerdictOn(brief).baseline;
  return searching::shortlist(brief, settings.top);
}

}  // namespace cubetile
