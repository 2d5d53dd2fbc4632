#include <cubetile/rules/repair.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/host.hpp>
#include <cubetile/tilers/static.hpp>
#include <cubetile/verbs/tile.hpp>

namespace cubetile {
namespace {

constexpr RuleId loopsOverBlocks = ruleNamed("blocks-exceed-cores");

std::vector<Finding> findingsOn(const Request& request, const VendorAnswer& answer,
                                const Tiling& tiling) {
  if (request.tiler == Tiler::static_) {
    const auto block = oneBlock(request, std::get<CubeTiling>(answer));
    if (block) return findingsOf(block->request, block->tiling);
  }
  return findingsOf(request, tiling);
}

bool loops(const Request& request, const Tiling& tiling) {
  const auto* fields = std::get_if<CubeTiling>(&tiling);
  return fields != nullptr && breaks(loopsOverBlocks, request, *fields);
}

std::vector<Message> notesOn(const Request& request, const Tiling& original,
                             const std::optional<Tiling>& usable) {
  if (!usable) return {Message("tile.none"), whyUnusable(request, original)};
  std::vector<Message> notes;
  if (*usable != original) {
    if (const auto rule = firstError(request, original)) {
      notes.emplace_back("tile.repaired", *rule);
    } else {
      const bool spread = loops(request, original) && !loops(request, *usable);
      notes.emplace_back(spread ? "tile.repaired-cover" : "tile.repaired-budget");
    }
  }
  if (loops(request, *usable))
    notes.emplace_back("tile.loops", std::get<CubeTiling>(*usable).usedCoreNum);
  return notes;
}

}  // namespace

TileResult tile(const Request& request) {
  requireWithinLimits(request);
  std::vector<Reason> reasons;
  reasons.reserve(12);
  const VendorAnswer answer = vendorAnswer(request, Reasons(reasons)).value();
  const Tiling original = tilingOf(request, answer);

  TileResult result{.findings = findingsOn(request, answer, original),
                    .tiling = madeUsable(request, original)};
  if (const auto* fields = std::get_if<CubeTiling>(&answer)) {
    result.vendor = request.tiler == Tiler::host ? Partial(*fields) : fixedFields(*fields);
    if (request.tiler == Tiler::host) result.separateL1Banks = canSeparateL1Banks(request, *fields);
  } else {
    result.vendor = std::get<CatlassTiling>(answer);
  }
  if (result.tiling != original) {
    result.unrepaired = original;
    if (result.tiling) result.repairs = changesBetween(original, *result.tiling);
  }
  result.notes = notesOn(request, original, result.tiling);
  result.reasons.reserve(reasons.size());
  for (const Reason& reason : reasons) {
    result.reasons.push_back(reason.message);
    result.reasonFields.push_back(reason.fields);
  }
  return result;
}

}  // namespace cubetile
