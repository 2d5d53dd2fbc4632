#include "verbs/resolve.hpp"

#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/vendor.hpp>

namespace cubetile {
namespace {

Tiling tilingFor(const Request& request, IfNoneIsValid otherwise) {
  const Result<Tiling> usable = validTiling(request);
  if (usable || otherwise == IfNoneIsValid::refuse) return usable.value();
  const Tiling vendors = tilingOf(request, vendorAnswer(request).value());
  // A valid answer that is over the caller's budget would pass without a finding.
  return isValid(request, vendors) ? usable.value() : vendors;
}

}  // namespace

ResolvedCase resolve(const Case& input, IfNoneIsValid otherwise) {
  requireWithinLimits(input.request);
  const Request request = withImpliedOptions(input.request, input.features);
  if (!input.tiling) return {request, tilingFor(request, otherwise), {}, false};
  const CompletedTiling whole = completed(request, *input.tiling);
  return {request, whole.tiling, whole.filled, true};
}

Plan planOf(const ResolvedCase& resolved, Features features) {
  const Result<Plan> plan = planOf(resolved.request, resolved.tiling, features);
  if (!plan) throw Error(ErrorCode::invalidTiling, plan.refusal());
  return *plan;
}

}  // namespace cubetile
