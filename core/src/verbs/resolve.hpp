// The first step of every verb that works on a tiling: which tiling the case means.
#pragma once

#include <vector>

#include <cubetile/model/case.hpp>

#include "rules/plan.hpp"

namespace cubetile {

struct ResolvedCase {
  Request request;  ///< with the options that the case's features imply
  Tiling tiling;
  PartialTiling assumed;  ///< the fields that completion filled in
  bool given = false;     ///< by the case; otherwise it is the one that `tile` gives
};

/// The case's tiling, completed if it is partial, or else the one that `tile` gives. It may be
/// invalid if it was given. Checks the request's limits, and throws if there is no tiling.
ResolvedCase resolve(const Case& input);

/// Throws `invalidTiling` for a tiling that has no plan.
Plan planOf(const ResolvedCase& resolved, Features features);

}  // namespace cubetile
