#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/finding.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/host.hpp>
#include <cubetile/tilers/static.hpp>
#include <cubetile/tilers/vendor.hpp>

namespace cubetile {
namespace {

template <class Answer>
Result<VendorAnswer> asVendorAnswer(const Result<Answer>& answer) {
  if (!answer) return answer.refusal();
  return VendorAnswer{*answer};
}

RepairLimits limitsOf(const Request& request) {
  const Options& options = request.options;
  const auto atLeast = [](Size least, std::optional<Size> figure) {
    return figure >= least ? figure : std::nullopt;
  };
  const bool host = request.tiler == Tiler::host;
  const bool oneCore = host && options.api != HostApi::multi;
  const bool pinned = options.singleCoreM > 0 || options.singleCoreN > 0 || options.singleCoreK > 0;
  return {.l1Bytes = atLeast(0, options.l1Size),
          .l0cBytes = atLeast(0, options.l0cSize),
          .biasTableBytes = atLeast(0, options.btSize),
          .cores = oneCore ? 1 : atLeast(1, options.cores).value_or(request.chip.cores),
          .oneBlockPerCore = host && (oneCore || !pinned)};
}

/// The usual case, which needs none of the repair's machinery.
bool isPlainlyUsable(const Request& request, const CubeTiling& tiling, const RepairLimits& limits) {
  if (limits.l1Bytes || limits.l0cBytes || limits.biasTableBytes || !isValid(request, tiling))
    return false;
  return tiling.usedCoreNum <= limits.cores &&
         rules::blockCount(request, tiling) <= tiling.usedCoreNum;
}

/// The host tiler computes in 64 bits, and the struct holds 32.
CubeTiling withinFieldRange(const CubeTiling& tiling) {
  auto fields = std::bit_cast<std::array<Size, sizeof tiling / sizeof(Size)>>(tiling);
  // Nearly always no field has a high bit, which takes far fewer instructions to see than to mend.
  const Size allBits = std::apply([](auto... field) { return (field | ...); }, fields);
  if (allBits >= 0 && allBits <= limits::largestField) return tiling;
  for (Size& field : fields) field = std::min(field, limits::largestField);
  return std::bit_cast<CubeTiling>(fields);
}

}  // namespace

Result<VendorAnswer> vendorAnswer(const Request& request, Reasons reasons) {
  if (request.tiler == Tiler::catlass) return asVendorAnswer(catlassTiling(request, reasons));
  return asVendorAnswer(request.tiler == Tiler::host ? hostTiling(request, reasons)
                                                     : staticTiling(request, reasons));
}

Tiling tilingOf(const Request& request, const VendorAnswer& answer) {
  if (const auto* catlass = std::get_if<CatlassTiling>(&answer))
    return tileShapesOf(request, *catlass);
  const auto& fields = std::get<CubeTiling>(answer);
  if (request.tiler == Tiler::host) return withinFieldRange(fields);
  return completed(request, extendedToRequest(request, fields)).tiling;
}

std::optional<Tiling> madeUsable(const Request& request, const Tiling& tiling) {
  RepairLimits limits = limitsOf(request);
  const auto* fields = std::get_if<CubeTiling>(&tiling);
  if (fields != nullptr && isPlainlyUsable(request, *fields, limits)) return tiling;
  // The vector cores' kernel counts them, not the cube cores.
  if (fields == nullptr && !request.options.cores) limits.cores.reset();
  const auto usable = repaired(request, tiling, limits);
  if (usable || !limits.oneBlockPerCore) return usable;
  limits.oneBlockPerCore = false;
  return repaired(request, tiling, limits);
}

Result<Tiling> validTiling(const Request& request) {
  const auto answer = vendorAnswer(request);
  if (!answer) return answer.refusal();
  const Tiling tiling = tilingOf(request, *answer);
  const auto usable = madeUsable(request, tiling);
  if (!usable) return whyUnusable(request, tiling);
  return *usable;
}

Message whyUnusable(const Request& request, const Tiling& tiling) {
  if (const auto fault = faultOfRequest(request, tiling)) return *fault;
  if (repaired(request, tiling)) return Message("tile.over-budget");
  // The error to name is one that no change to the tiling clears.
  const std::vector<Finding> findings = findingsOf(request, tiling);
  const auto lasting = std::ranges::find_if(findings, [](const Finding& finding) {
    return finding.severity == Severity::error &&
           std::ranges::all_of(finding.fixes,
                               [](const Fix& fix) { return fix.options.has_value(); });
  });
  return (lasting == findings.end() ? findings.front() : *lasting).message;
}

}  // namespace cubetile
