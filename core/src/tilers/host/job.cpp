#include "tilers/host/job.hpp"

#include <algorithm>
#include <tuple>

#include "tilers/host/sizes.hpp"

namespace cubetile::host {
namespace {

/// The vendor's setters take -1 for "not set".
constexpr Size unset = -1;

/// Quirk: the tiler knows of this bias table on the 910B and the 310B, and of none on the 950.
constexpr Size assumedBiasTableBytes = kibibyte;

bool knowsBiasTable(const Chip& chip) {
  return chip.family == Family::ascend910b || chip.family == Family::ascend310b;
}

Size biasTableOf(const Chip& chip) { return knowsBiasTable(chip) ? assumedBiasTableBytes : 0; }

Input inputOf(const Request& request, Side side) {
  const Operand& operand = request.input(side);
  const bool alongK = (side == Side::a) != operand.transpose;
  const bool anyFp32 = request.a.dtype == Dtype::fp32 || request.b.dtype == Dtype::fp32;
  const CoreBuffers& buffers = request.chip.buffers;
  return {
      .dtype = operand.dtype,
      .format = operand.format,
      .position = operand.position,
      .alongK = alongK,
      .inL1 = operand.position == Position::tscm,
      .scale = request.isMx() ? request.scale(side) : Scale{},
      .bits = bitsOf(operand.dtype),
      .kPairing = anyFp32 && (!alongK || request.a.transpose) ? 2 : 1,
      .l0Bytes = side == Side::a ? buffers.l0aBytes : buffers.l0bBytes,
      .pin = std::max<Size>(
          (side == Side::a ? request.options.baseM : request.options.baseN).value_or(unset), 0)};
}

Size withinBudget(std::optional<Size> budget, Size capacity, Size granule = fractalRowBytes) {
  return budget.value_or(unset) == unset ? capacity : roundDown(*budget, granule);
}

/// Zero where the caller has pinned nothing.
Extents pinnedBlockOf(const Options& options) {
  if (options.api != HostApi::multi) return {};
  const auto pin = [](std::optional<Size> extent) { return std::max<Size>(extent.value_or(0), 0); };
  return {pin(options.singleCoreM), pin(options.singleCoreN), pin(options.singleCoreK)};
}

std::optional<Message> pinnedTileRefusal(const Job& job) {
  if (job.inputs.a.pin == 0 && job.inputs.b.pin == 0) return std::nullopt;
  // Quirk: a pinned baseK is checked here, and then never used.
  const Size depth = std::max<Size>(job.options.baseK.value_or(unset), 0);
  for (const Side side : bothSides) {
    const Input& input = job.inputs[side];
    const Size leastBytes =
        std::max(input.pin * fractalRowBytes, plainBytes(input, input.pin, depth));
    if (leastBytes > input.l0Bytes) {
      return Message("host.pin-l0", outerAxis(side), input.pin, side, Bytes{leastBytes},
                     Bytes{input.l0Bytes});
    }
  }
  const Size rows = std::max(job.inputs.a.pin, fractalRows);
  const Size columns = std::max(job.inputs.b.pin, fractalRows);
  const Size l0cBytes = rows * columns * accumulatorBytes;
  if (l0cBytes > job.l0cBytes)
    return Message("host.pin-l0c", rows, columns, Bytes{l0cBytes}, Bytes{job.l0cBytes});
  constexpr Size mostBiasColumns = assumedBiasTableBytes / accumulatorBytes;
  if (job.hasBiasTable && job.request.bias && columns > mostBiasColumns) {
    return Message("host.pin-bias", columns, mostBiasColumns);
  }
  return std::nullopt;
}

}  // namespace

Job jobOf(const Request& request) {
  const Options& options = request.options;
  const CoreBuffers& buffers = request.chip.buffers;
  const bool multiCore = options.api == HostApi::multi;
  const Size cores = multiCore ? options.cores.value_or(request.chip.cores) : 1;
  const Size kUnit = fractalColumns(request.a.dtype);
  const Extents arrays{options.orgM.value_or(request.m), options.orgN.value_or(request.n),
                       options.orgKa.value_or(request.k)};
  const Extents problem = options.setShape ? request.shape() : arrays;
  const Extents pins = pinnedBlockOf(options);
  const bool pinnedBlock = pins != Extents{};
  const auto workAlong = [&](Axis axis) { return pins[axis] > 0 ? pins[axis] : problem[axis]; };
  const Extents work{workAlong(Axis::m), workAlong(Axis::n), workAlong(Axis::k)};
  return {.request = request,
          .options = options,
          .inputs = perSide([&](Side side) { return inputOf(request, side); }),
          .kUnit = kUnit,
          .biasBytes = request.bias ? bytesOf(request.bias->dtype, 1) : 0,
          .dequantBytes = options.dequant == Dequant::vector ? dequantWordBytes : 0,
          .biasInL1 = request.bias && request.bias->position == Position::tscm,
          .hasBiasTable = knowsBiasTable(request.chip),
          .mx = request.isMx(),
          .splitK = multiCore && options.splitK,
          .pinnedBlock = pinnedBlock,
          .l1Bytes = withinBudget(options.l1Size, buffers.l1Bytes),
          .l0cBytes = withinBudget(options.l0cSize, buffers.l0cBytes),
          .ubBytes = withinBudget(options.ubSize, buffers.ubBytes),
          .biasTableBytes = withinBudget(options.btSize, biasTableOf(request.chip), 1),
          .cores = cores,
          .plannedCores = pinnedBlock ? 1 : cores,
          .arrays = arrays,
          .problem = problem,
          .work = work,
          .workUnits = ceilDiv(work, {fractalRows, fractalRows, kUnit})};
}

std::optional<Message> budgetRefusal(const Request& request) {
  const Options& options = request.options;
  if (!options.l1Size && !options.l0cSize && !options.ubSize && !options.btSize)
    return std::nullopt;
  const Chip& chip = request.chip;
  for (const auto& [name, budget, capacity] :
       {std::tuple{"l1Size", options.l1Size, chip.buffers.l1Bytes},
        {"l0cSize", options.l0cSize, chip.buffers.l0cBytes},
        {"ubSize", options.ubSize, chip.buffers.ubBytes},
        {"btSize", options.btSize, biasTableOf(chip)}}) {
    if (budget && (*budget < unset || *budget > capacity)) {
      return Message("host.budget", name, *budget, capacity);
    }
  }
  return std::nullopt;
}

std::optional<Message> pinRefusal(const Job& job) {
  for (const Axis axis : allAxes) {
    const Options& options = job.options;
    const Size pin = alongAxis(axis, options.baseM, options.baseN, options.baseK).value_or(unset);
    if (pin == unset) continue;
    const Size multiple = axis == Axis::k ? job.kUnit : fractalRows;
    if (pin == 0 || pin % multiple != 0 || (pin < 0 && axis != Axis::k))
      return Message("host.pin-multiple", axis, pin, multiple);
  }
  return pinnedTileRefusal(job);
}

std::optional<Message> refusalOf(const Job& job) {
  if (auto refusal = budgetRefusal(job.request)) return refusal;
  if (auto refusal = pinRefusal(job)) return refusal;
  if (job.is(Family::ascend310p) && job.biasInL1) return Message("host.bias-in-l1");
  if (job.plannedCores <= 0) return Message("host.no-cores", job.cores);
  const Extents& problem = job.problem;
  if (std::min({problem.m, problem.n, problem.k}) <= 0) {
    return Message("host.empty-problem", problem.m, problem.n, problem.k);
  }
  if (job.pinnedBlock && !job.options.setShape) {
    const Extents pins = pinnedBlockOf(job.options);
    if (std::min({pins.m, pins.n, pins.k}) == 0) return Message("host.partly-pinned");
  }
  return std::nullopt;
}

SizeClass sizeClassOf(const Job& job) {
  if (job.options.setShape || job.splitK || !hasPairedVectorCores(job.request.chip.family)) {
    return SizeClass::none;
  }
  constexpr Size leastLargeRows = 128;
  constexpr Size elementsToOccupyACore = 128 * 256 * 4 / 5;
  const Size threshold = elementsToOccupyACore * job.plannedCores;
  const Size elements = job.problem.m * job.problem.n;
  if (elements < threshold) return SizeClass::small;
  return elements > threshold && job.problem.m >= leastLargeRows ? SizeClass::large
                                                                 : SizeClass::none;
}

}  // namespace cubetile::host
