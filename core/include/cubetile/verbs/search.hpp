// A shortlist of fast, valid tilings. Every time and gain is modelled; docs/search.md has the
// method.
#pragma once

#include <cubetile/search/ranking.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size longestShortlist = 100;
}  // namespace limits

struct SearchSettings {
  Size top = 5;  ///< how many tilings to list, at most
};

/// The fields of the case's tiling are pins, which every result keeps; so are the options `baseM`,
/// `singleCoreM` and their kin. The options `cores`, `l1Size`, `l0cSize` and `btSize` are caps, and
/// `splitK`, `blockLoop` and `form` choose the space. If no tiling exists, the refusal says what
/// must change.
SearchResult search(const Case& input, const SearchSettings& settings = {});

}  // namespace cubetile
