#include <cubetile/verbs/search.hpp>

#include "model/range.hpp"
#include "search/shortlist.hpp"

namespace cubetile {

SearchResult search(const Case& input, const SearchSettings& settings) {
  requireWithinLimits(input.request);
  requireRange("top", settings.top, 1, limits::longestShortlist);
  return searching::shortlist(searching::Brief(input), settings.top);
}

}  // namespace cubetile
