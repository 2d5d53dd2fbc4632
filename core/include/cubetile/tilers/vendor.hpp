// The answer of whichever tiler a request names, and the valid tiling that is made from it. Each
// function needs a request within cubetile's limits.
#pragma once

#include <optional>
#include <variant>

#include <cubetile/model/case.hpp>
#include <cubetile/tilers/catlass.hpp>

namespace cubetile {

using VendorAnswer = std::variant<CubeTiling, CatlassTiling>;

Result<VendorAnswer> vendorAnswer(const Request& request, Reasons reasons = {});

/// The answer as a complete tiling of the whole request. It may be invalid.
Tiling tilingOf(const Request& request, const VendorAnswer& answer);

/// `tiling` if it is valid, keeps to the request's budgets and cores, and has a core for each block
/// that the host tiler was free to size; else the nearest tiling that does. Cores loop over blocks
/// only if nothing else works. There is none if the request itself must change.
std::optional<Tiling> madeUsable(const Request& request, const Tiling& tiling);

/// The three steps together: the `tiling` of the `tile` verb, without its words.
Result<Tiling> validTiling(const Request& request);

/// Why `madeUsable` finds nothing.
Message whyUnusable(const Request& request, const Tiling& tiling);

}  // namespace cubetile
