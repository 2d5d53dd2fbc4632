// The first step of every verb that works on a tiling: which tiling the case means.
#pragma once

#include <cstdint>

#include <cubetile/model/case.hpp>

#include "rules/plan.hpp"

namespace cubetile {

struct ResolvedCase {
  Request request;  ///< with the options that the case's features imply
  Tiling tiling;
  PartialTiling assumed;  ///< the fields that completion filled in
  bool given = false;     ///< by the case; otherwise it is the one that `tile` gives
};

/// What to do for a request that has no valid tiling, if the case gives none either.
enum class IfNoneIsValid : std::uint8_t { refuse, takeTheVendors };

/// The case's tiling, completed if it is partial, or else the one that `tile` gives. It may be
/// invalid if it was given. Checks the request's limits, and throws if there is no tiling.
ResolvedCase resolve(const Case& input, IfNoneIsValid otherwise = IfNoneIsValid::refuse);

/// Throws `invalidTiling` for a tiling that has no plan.
Plan planOf(const ResolvedCase& resolved, Features features);

}  // namespace cubetile
