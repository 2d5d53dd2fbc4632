#include <algorithm>

#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/verbs/check.hpp>

#include "rules/plan.hpp"

namespace cubetile {

CheckResult check(const Case& input, const CheckSettings& settings) {
  requireWithinLimits(input.request);
  const Request request = withImpliedOptions(input.request, input.features);
  if (!input.tiling && !settings.complete) {
    throw Error(ErrorCode::badInput, Message("check.no-tiling"), {"tiling"});
  }
  const PartialTiling given = input.tiling.value_or(Partial<CubeTiling>{});
  const CompletedTiling subject =
      settings.complete ? completed(request, given) : asWritten(request, given);

  CheckResult result{.findings = findingsOf(request, subject.tiling),
                     .buffers = bufferUseOf(request, subject.tiling),
                     .assumed = subject.assumed};
  result.valid = std::ranges::count(result.findings, Severity::error, &Finding::severity) == 0;
  if (settings.complete || settings.onVendor || !result.assumed.empty()) {
    result.tiling = subject.tiling;
  }
  if (!result.valid) result.repaired = repaired(request, subject.tiling);
  if (result.repaired) result.repairs = changesBetween(subject.tiling, *result.repaired);
  return result;
}

}  // namespace cubetile
