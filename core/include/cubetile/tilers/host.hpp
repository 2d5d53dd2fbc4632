// CANN's host-side matmul tiler (`MultiCoreMatmulTiling` and its siblings), reproduced field for
// field. Like the original it does not check its answer; the `tile` verb does.
#pragma once

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/model/reasons.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

/// What `GetTiling` answers, or why it refuses. Where the vendor's code would overflow, this
/// computes in 64 bits; where it would divide by zero, this refuses. Needs a request within
/// cubetile's limits.
Result<CubeTiling> hostTiling(const Request& request, Reasons reasons = {});

/// `EnableL1BankConflictOptimise`: whether the two copies of each double buffer can lie in
/// different halves of L1.
bool canSeparateL1Banks(const Request& request, const CubeTiling& tiling);

}  // namespace cubetile
