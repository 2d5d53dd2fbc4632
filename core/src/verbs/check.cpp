#include <algorithm>

#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/tilers/vendor.hpp>
#include <cubetile/verbs/check.hpp>

#include "rules/plan.hpp"

namespace cubetile {
namespace {

/// `edits` laid over the tiling that `tile` gives. Edits in the other form stand alone.
CompletedTiling overVendor(const Request& request, const std::optional<PartialTiling>& edits) {
  const bool vendorGivesShapes = request.tiler == Tiler::catlass;
  if (edits && std::holds_alternative<Partial<TileShapes>>(*edits) != vendorGivesShapes) {
    return vendorGivesShapes ? completed(request, *edits) : asWritten(request, *edits);
  }
  const auto edited = [&]<class Form>(const Form& vendor) -> Tiling {
    return edits ? patched(vendor, std::get<Partial<Form>>(*edits)) : vendor;
  };
  return {std::visit(edited, validTiling(request).value()), {}, {}};
}

CompletedTiling subjectOf(const Request& request, const std::optional<PartialTiling>& given,
                          const CheckSettings& settings) {
  if (settings.onVendor) return overVendor(request, given);
  if (settings.complete) return completed(request, given.value_or(PartialTiling{}));
  if (!given) throw Error(ErrorCode::badInput, Message("check.no-tiling"), {"tiling"});
  return asWritten(request, *given);
}

}  // namespace

CheckResult check(const Case& input, const CheckSettings& settings) {
  requireWithinLimits(input.request);
  const Request request = withImpliedOptions(input.request, input.features);
  const CompletedTiling subject = subjectOf(request, input.tiling, settings);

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
