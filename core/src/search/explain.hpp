// A search's results in words.
#pragma once

#include <vector>

#include <cubetile/search/ranking.hpp>

#include "search/pool.hpp"

namespace cubetile::searching {

/// What sets a simulated tiling apart from the vendor's, if there is one.
Message whyOf(const Brief& brief, const Candidate& candidate, const Candidate* vendor);

/// What a kernel must do for this tiling beyond what the stock one does, and what that costs.
std::vector<Message> demandsOf(const Brief& brief, const Tiling& tiling);

Message verdictOf(const Brief& brief, const SearchResult& result);

/// `fragile` tilings were left out because their gain did not hold up.
std::vector<Message> notesOf(const Brief& brief, Size fragile);

/// What must change, when the space holds nothing that the brief admits.
Error obstacleOf(const Brief& brief);

}  // namespace cubetile::searching
