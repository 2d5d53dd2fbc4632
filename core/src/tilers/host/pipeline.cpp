#include <cubetile/tilers/host.hpp>

#include "tilers/host/stages.hpp"

namespace cubetile {
namespace host {
namespace {

/// Quirk: A's width is used for B and for the bias too.
Size batchBytes(const Job& job, const CubeTiling& tiling) {
  const Size elements =
      saturatingProduct(tiling.singleCoreM + tiling.singleCoreN, tiling.singleCoreK);
  const auto bytesOfAll = [&](Size each) {
    return saturatingProduct(each, tiling.BatchNum, job.inputs.a.bits) / 8;
  };
  return bytesOfAll(elements) + (job.request.bias ? bytesOfAll(tiling.singleCoreN) : 0);
}

std::optional<Message> finalRefusal(const Job& job, const CubeTiling& tiling) {
  for (const Side side : bothSides) {
    const Size step = tiling.*outerStepField[side];
    const Size depth = tiling.*depthField[side];
    if (step == 0 || depth == 0 || step > depth) {
      return Message("host.no-chunk", side, tiling.baseM, tiling.baseN, tiling.baseK,
                     Bytes{job.l1Bytes});
    }
  }
  const auto overflow = [](std::string_view buffer, Size bytes, Size capacity) {
    return Message("host.overflow", buffer, Bytes{bytes}, Bytes{capacity});
  };
  if (tiling.shareL1Size > job.l1Bytes) return overflow("L1", tiling.shareL1Size, job.l1Bytes);
  if (tiling.shareL0CSize > job.l0cBytes) return overflow("L0C", tiling.shareL0CSize, job.l0cBytes);
  if (tiling.shareUbSize > job.ubBytes) return overflow("UB", tiling.shareUbSize, job.ubBytes);
  if (tiling.BatchNum > 0 && !job.options.batchA && !job.options.batchB &&
      batchBytes(job, tiling) > job.l1Bytes) {
    return Message("host.batches", tiling.BatchNum, Bytes{batchBytes(job, tiling)},
                   Bytes{job.l1Bytes});
  }
  return std::nullopt;
}

Result<CubeTiling> searchRoute(Job job, std::optional<Extents> presetGrid, Reasons reasons) {
  const auto split = splitOverCores(job, presetGrid, reasons);
  if (!split) return split.refusal();
  job.l1Bytes -= split->reservedL1Bytes;
  const auto found = searchedTile(job, split->coreUnits, reasons);
  if (!found) return found.refusal();
  const auto tile = fixedUp(job, *found, presetGrid.has_value(), reasons);
  if (!tile) return tile.refusal();
  const auto chunks = l1Chunks(job, *split, *tile, reasons);
  if (!chunks) return chunks.refusal();
  const Choices choices{split->grid, *tile, *chunks};
  if (breaksOuterProduct(job, choices)) {
    return Message("host.outer-product", tile->elements(job).k, blockOf(job, choices.grid).k);
  }
  const auto tiling = assembled(job, choices, reasons);
  if (!tiling) return tiling.refusal();
  if (const auto refusal = finalRefusal(job, *tiling)) return *refusal;
  return *tiling;
}

/// Quirk: nothing checks what the presets give, so a depth may be 0 and a tile may not fit.
Result<CubeTiling> presetRoute(const Job& job, Reasons reasons) {
  const auto trial = presetChoices(job, Reasons());
  if (!trial) return trial.refusal();
  if (breaksOuterProduct(job, *trial)) {
    reasons.add("", "host.fallback", trial->tile.elements(job).k, job.problem.k);
    return searchRoute(job, trial->grid, reasons);
  }
  // Reasons are given only for choices that stand.
  return assembled(job, reasons.wanted() ? *presetChoices(job, reasons) : *trial, reasons);
}

}  // namespace
}  // namespace host

Result<CubeTiling> hostTiling(const Request& request, Reasons reasons) {
  using namespace host;
  const Job job = jobOf(request);
  if (const auto refusal = refusalOf(job)) return *refusal;
  const bool hasPreset = job.is(ScheduleType::nbuffer33) || sizeClassOf(job) != SizeClass::none;
  if (hasPreset && job.plannedCores > 1) return presetRoute(job, reasons);
  return searchRoute(job, std::nullopt, reasons);
}

}  // namespace cubetile
