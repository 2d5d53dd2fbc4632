// A whole search: explore, keep the gains that hold up, and rank what is really different.
#pragma once

#include <cubetile/search/ranking.hpp>

#include "search/explore.hpp"

namespace cubetile::searching {

/// Times that differ by less than this share are a tie.
inline constexpr double tieShare = 0.01;

/// Throws a refusal that says what must change, if there is no tiling.
SearchResult shortlist(const Brief& brief, Size top, Effort effort = {});

}  // namespace cubetile::searching
