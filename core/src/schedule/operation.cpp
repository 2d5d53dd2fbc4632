#include "schedule/operation.hpp"

#include <algorithm>

#include <cubetile/rules/footprint.hpp>

namespace cubetile::schedule {
namespace {

/// Beside each of L0A and L0B, on chips with MX: 4 KiB, which serve 64 KiB of 4-bit values.
constexpr Size l0ScaleBytes(Size l0Bytes) { return std::max(4 * kibibyte, l0Bytes / 16); }

Size scaleBytes(Size outer, Size depth) {
  return saturatingProduct(outer, roundUp(depth, mxPairElements) / mxGroupElements);
}

Size loadedInputBytes(const Request& request, Side side, const Extents& extent) {
  const Operand& input = request.input(side);
  const Dtype dtype = footprint::onChipDtype(request, side);
  if (side == Side::a && input.format == Format::vector) {
    return roundUp(bytesOf(dtype, extent.k), fractalBytes);
  }
  // A load that transposes works on squares of fractals.
  const bool transposes = contiguousAxis(side, input) != Axis::k;
  const Size columns = fractalColumns(dtype);
  const Size square = std::max(fractalRows, columns);
  return footprint::storedBytes(
      request, side,
      footprint::bytesOfAll(dtype,
                            roundUp(extent[outerAxis(side)], transposes ? square : fractalRows),
                            roundUp(extent.k, transposes ? square : columns)));
}

/// Lays buffers out one after another in each memory.
class Allocator {
public:
  Ring take(Memory memory, Size slots, Size slotBytes) {
    const Ring ring{memory, used_[memory], slotBytes, slots};
    used_[memory] += saturatingProduct(slots, slotBytes);
    return ring;
  }

private:
  Per<Memory, Size> used_;
};

void placeStaged(const Plan& plan, Cargo cargo, Memory l0, Allocator& allocator, Rings& rings) {
  const Staging& staging = stagingOf(plan, cargo);
  Ring& chunks = rings[chunkBuffer(cargo)];
  chunks = allocator.take(Memory::l1, staging.buffers, staging.bufferBytes);
  if (staging.cachesTiles) {
    // A block that caches more than the rest of the space needs no rotation.
    rings[cacheBuffer(cargo)] = {Memory::l1, chunks.address,
                                 saturatingProduct(staging.buffers, staging.bufferBytes), 1};
    chunks.slots = std::min(staging.buffers, rotatingTiles);
    chunks.address += saturatingProduct(staging.buffers - chunks.slots, staging.bufferBytes);
  }
  rings[l0Buffer(cargo)] =
      allocator.take(l0, plan.l0Buffers, capacityOf(plan.request.chip, l0) / plan.l0Buffers);
}

}  // namespace

Rings ringsOf(const Plan& plan) {
  Rings rings;
  Allocator allocator;
  placeStaged(plan, Cargo::a, Memory::l0A, allocator, rings);
  placeStaged(plan, Cargo::b, Memory::l0B, allocator, rings);
  if (plan.scales) {
    placeStaged(plan, Cargo::scaleA, Memory::l0ScaleA, allocator, rings);
    placeStaged(plan, Cargo::scaleB, Memory::l0ScaleB, allocator, rings);
  }
  const bool inUb = !footprint::hasFixpipe(plan.request);
  const Memory staging = inUb ? Memory::ub : Memory::l1;
  const Extents row{1, plan.tile.n, 1};
  if (plan.addsBias) {
    const Size buffers = plan.pairsTiles && plan.held == Side::b ? 2 : 1;
    const Size columns = std::min(plan.tile.n, roundUp(plan.block.n, fractalRows));
    rings[Buffer::l1Bias] = allocator.take(staging, buffers, copiedBytes(plan, Cargo::bias, row));
    rings[Buffer::biasTable] =
        allocator.take(inUb ? Memory::ub : Memory::biasTable, 1, columns * accumulatorBytes);
  }
  if (plan.scalesColumns) {
    rings[Buffer::l1Dequant] = allocator.take(staging, 1, copiedBytes(plan, Cargo::dequant, row));
  }
  rings[Buffer::l0C] =
      allocator.take(Memory::l0C, plan.accumulators,
                     saturatingProduct(plan.tile.m, plan.tile.n, accumulatorBytes));
  return rings;
}

Size capacityOf(const Chip& chip, Memory memory) {
  const CoreBuffers& has = chip.buffers;
  return Per<Memory, Size>{{has.l1Bytes, has.l0aBytes, has.l0bBytes, l0ScaleBytes(has.l0aBytes),
                            l0ScaleBytes(has.l0bBytes), has.l0cBytes, has.biasTableBytes,
                            has.ubBytes}}[memory];
}

Size copiedBytes(const Plan& plan, Cargo cargo, const Extents& extent) {
  const Request& request = plan.request;
  if (cargo == Cargo::bias) return bytesOf(request.bias->dtype, extent.n);
  if (cargo == Cargo::dequant) return dequantWordBytes * extent.n;
  const Side side = sideOf(cargo);
  const Size outer = extent[outerAxis(side)];
  if (isScale(cargo)) return scaleBytes(outer, extent.k);
  return footprint::storedBytes(request, side,
                                footprint::bytesOfAll(request.input(side).dtype, outer, extent.k));
}

Size loadedBytes(const Plan& plan, Cargo cargo, const Extents& extent) {
  if (cargo == Cargo::bias) {
    return footprint::hasFixpipe(plan.request) ? copiedBytes(plan, cargo, extent) : 0;
  }
  const Side side = sideOf(cargo);
  if (isScale(cargo)) return scaleBytes(roundUp(extent[outerAxis(side)], fractalRows), extent.k);
  return loadedInputBytes(plan.request, side, extent);
}

Size storedBytes(const Plan& plan, Landing landing, const Extents& extent) {
  return footprint::bytesOfAll(converts(landing) ? plan.request.c.dtype : Dtype::fp32, extent.m,
                               extent.n);
}

Size fractalProducts(const Plan& plan, const Extents& extent) {
  const Extents fractals =
      ceilDiv(extent, {fractalRows, fractalRows, fractalColumns(plan.request.a.dtype)});
  return saturatingProduct(fractals.m, fractals.n, fractals.k);
}

}  // namespace cubetile::schedule
