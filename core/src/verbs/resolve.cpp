#include "verbs/resolve.hpp"

#include <cubetile/rules/completion.hpp>
#include <cubetile/tilers/vendor.hpp>

namespace cubetile {

ResolvedCase resolve(const Case& input) {
  requireWithinLimits(input.request);
  const Request request = withImpliedOptions(input.request, input.features);
  if (!input.tiling) return {request, validTiling(request).value(), {}, false};
  const CompletedTiling whole = completed(request, *input.tiling);
  return {request, whole.tiling, whole.filled, true};
}

Plan planOf(const ResolvedCase& resolved, Features features) {
  const Result<Plan> plan = planOf(resolved.request, resolved.tiling, features);
  if (!plan) throw Error(ErrorCode::invalidTiling, plan.refusal());
  return *plan;
}

}  // namespace cubetile
