// From choices to fields. Each step sees what the ones before it have left.
#include <tuple>

#include <cubetile/rules/footprint.hpp>

#include "tilers/host/mx_scales.hpp"
#include "tilers/host/sizes.hpp"
#include "tilers/host/stages.hpp"
#include "tilers/host/totals.hpp"

namespace cubetile::host {
namespace {

/// Fields that only repeat the request. Batches never influence the tiling.
void copyRequest(const Job& job, CubeTiling& t) {
  const Options& options = job.options;
  t.M = job.arrays.m;
  t.N = job.arrays.n;
  t.Ka = job.arrays.k;
  t.Kb = options.orgKb.value_or(job.request.k);
  t.isBias = job.request.bias ? 1 : 0;
  t.batchM = t.batchN = t.singleBatchM = t.singleBatchN = 1;
  t.BatchNum = options.batchNum;
  const Extents shape = job.request.shape();
  const bool counted = options.batchA || options.batchB;
  const PerSide<Size> counts{options.batchA.value_or(1), options.batchB.value_or(1)};
  const auto layout = [&](const BatchLayout& given, Size count, Size rows, Size columns) {
    const BatchLayout axes = counted ? BatchLayout{count, rows, 1, 1, columns} : given;
    return std::tuple(axes[0], axes[1], axes[2], axes[3], axes[4]);
  };
  std::tie(t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD) =
      layout(options.aLayout, counts.a, shape.m, shape.k);
  std::tie(t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD) =
      layout(options.bLayout, counts.b, shape.n, shape.k);
  std::tie(t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2) =
      layout(options.cLayout, std::max(counts.a, counts.b), shape.m, shape.n);
}

void copyChoices(const Job& job, const Choices& choices, CubeTiling& tiling) {
  const Extents& grid = choices.grid;
  tiling.usedCoreNum = job.pinnedBlock ? job.cores : saturatingProduct(grid.m, grid.n, grid.k);
  const Extents block = blockOf(job, grid);
  const Extents base = choices.tile.elements(job);
  std::tie(tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK) =
      std::tie(block.m, block.n, block.k);
  std::tie(tiling.baseM, tiling.baseN, tiling.baseK) = std::tie(base.m, base.n, base.k);
  tiling.dbL0C = choices.tile.l0cBuffers;
  for (const Side side : bothSides) {
    tiling.*l0BuffersField[side] = choices.tile.l0Buffers[side];
    tiling.*outerStepField[side] = choices.chunks[side].tiles;
    tiling.*kStepField[side] = ceilDivOrZero(choices.chunks[side].kUnits, choices.tile.units.k);
  }
}

/// The input that is held while the other moves: B for `iterateOrder` 0, and A for 1.
Side heldInput(const Job& job, const PerSide<Chunk>& chunks, const CubeTiling& tiling,
               Reasons reasons) {
  const auto holding = [&](Side side, std::string_view id) {
    reasons.add("iterateOrder", id, outerAxis(other(side)), side, other(side));
    return side;
  };
  if (const auto traverse = job.options.traverse) {
    return holding(*traverse == Direction::m ? Side::b : Side::a, "host.order-asked");
  }
  for (const Side side : bothSides) {
    const Size depth = chunks[side].kUnits * job.kUnit;
    if (depth >= 0 && depth < tiling.singleCoreK)
      return holding(other(side), "host.order-streamed");
  }
  const auto traffic = perSide([&](Side held) {
    const Size extent = tiling.block()[outerAxis(held)];
    const Size groups = ceilDivOrZero(extent, chunks[held].tiles * tiling.base()[outerAxis(held)]);
    return extent + tiling.block()[outerAxis(other(held))] * groups;
  });
  return holding(traffic.a < traffic.b ? Side::a : Side::b, "host.order-traffic");
}

void padTransposedMxFromUb(const Job& job, CubeTiling& tiling) {
  const Input& a = job.inputs.a;
  if (a.position != Position::vecOut || a.format != Format::nd || a.alongK) return;
  tiling.baseM = roundUp(tiling.baseM, isFp4(a.dtype) ? 2 * fractalRowBytes : fractalRowBytes);
}

/// The outer product has two tiles in L0C at once.
void halveForOuterProduct(const Job& job, Side held, CubeTiling& tiling, Reasons reasons) {
  if (2 * accumulatorBytes * tiling.baseM * tiling.baseN <= job.l0cBytes) return;
  Size& side = tiling.*baseField(outerAxis(held));
  side = roundUp(side / 2, fractalRows);
  tiling.*outerStepField[held] *= 2;
  reasons.add(held == Side::a ? "baseM stepM" : "baseN stepN", "host.outer-halved", outerAxis(held),
              side);
}

/// All of a core's A stays in L1, and B gets what is left. Returns the buffers of each.
Result<PerSide<Size>> holdAllOfA(const Job& job, CubeTiling& tiling, Reasons reasons) {
  if (tiling.usedCoreNum > job.cores && !job.pinnedBlock) {
    tiling.usedCoreNum = job.cores;
    tiling.singleCoreM = std::min(nBufferTiles * tiling.baseM, job.problem.m);
    tiling.singleCoreK = std::min(nBufferTiles * tiling.baseK, job.problem.k);
  }
  tiling.stepM = ceilDivOrZero(tiling.singleCoreM, tiling.baseM);
  tiling.stepKa = tiling.stepKb = ceilDivOrZero(tiling.singleCoreK, tiling.baseK);
  // Quirk: 4-bit inputs are not tested against L1.
  if (job.inputs.a.bits >= 8 && job.inputs.b.bits >= 8 && tiling.stepN != 0) {
    const Size depth = tiling.baseK * tiling.stepKa;
    const Size fixedBytes =
        plainBytes(job.inputs.a, tiling.baseM * tiling.stepM, depth) + tiling.baseN * job.biasBytes;
    const Size stepBytes =
        plainBytes(job.inputs.b, tiling.baseN, depth) + tiling.baseN * job.dequantBytes;
    if (tiling.stepN < 0 || fixedBytes + stepBytes > job.l1Bytes) {
      return Message("host.overflow", "L1", Bytes{fixedBytes + stepBytes}, Bytes{job.l1Bytes});
    }
    if (stepBytes > 0)
      tiling.stepN = std::min(tiling.stepN, (job.l1Bytes - fixedBytes) / stepBytes);
  }
  const Size buffersOfB = tiling.stepN > 1 ? 2 : 1;
  tiling.stepN /= buffersOfB;
  reasons.add("stepKa stepKb stepM stepN", "host.l1-nbuffer", tiling.stepM, tiling.stepKa,
              tiling.stepN);
  return PerSide<Size>{1, buffersOfB};
}

/// The 910B pads an fp32 B to 16 along K. Quirk: the depth is cut to make room, but not the step.
void cutDepthForFp32Padding(const Job& job, CubeTiling& tiling, Reasons reasons) {
  const Input& a = job.inputs.a;
  const Size paddedK = roundUp(tiling.baseK, fractalRows);
  const Size kOfA = a.dtype == Dtype::fp32 && !a.alongK ? paddedK : tiling.baseK;
  const Size elements = saturatingProduct(tiling.depthA1, tiling.baseM, kOfA) +
                        saturatingProduct(tiling.depthB1, tiling.baseN, paddedK);
  if (bytesOf(Dtype::fp32, elements) <= job.l1Bytes) return;
  const Size depth = std::max<Size>(1, saturatingProduct(tiling.depthB1, tiling.baseK) / paddedK);
  if (depth != tiling.depthB1) reasons.add("depthB1", "host.depth-fp32", depth, paddedK);
  tiling.depthB1 = depth;
}

void setDepths(const Job& job, const PerSide<Size>& buffers, CubeTiling& tiling, Reasons reasons) {
  for (const Side side : bothSides) {
    const Size tiles = footprint::chunkTiles(tiling, side);
    tiling.*depthField[side] = tiles * buffers[side];
    reasons.add(side == Side::a ? "depthA1" : "depthB1", "host.depth", side, buffers[side], tiles);
  }
  if (job.is(Family::ascend910b) && job.inputs.b.dtype == Dtype::fp32)
    cutDepthForFp32Padding(job, tiling, reasons);
  tiling.stepN = std::min(tiling.stepN, tiling.depthB1);
}

void explainCopied(const Job& job, const CubeTiling& tiling, Reasons reasons) {
  reasons.add("singleCoreM singleCoreN singleCoreK",
              job.pinnedBlock ? "host.block-pinned" : "host.block", tiling.singleCoreM,
              tiling.singleCoreN, tiling.singleCoreK);
  reasons.add("dbL0A dbL0B dbL0C", "host.l0-buffers", tiling.dbL0A, tiling.dbL0B, tiling.dbL0C);
  reasons.add("M N Ka Kb isBias", "host.copied");
  reasons.add("shareL1Size shareL0CSize shareUbSize transLength", "host.totals",
              Bytes{tiling.shareL1Size}, Bytes{tiling.shareL0CSize});
}

/// Quirk: for the 8-bit and 4-bit float types the granule is short, so the slices do not cover K.
Size sliceOf(const Job& job, Size slices) {
  const auto known = {Dtype::fp32, Dtype::int8, Dtype::int4};
  const auto* const deciding =
      std::ranges::find_if(known, [&](Dtype dtype) { return job.anyInputIs(dtype); });
  return ceilDiv(job.workUnits.k, slices) *
         (deciding == known.end() ? fractalRows : kGranule(*deciding));
}

}  // namespace

Extents blockOf(const Job& job, const Extents& grid) {
  const Extents share = ceilDiv(job.work, grid);
  if (job.plannedCores == 1) return share;
  const PerSide<Input>& inputs = job.inputs;
  const bool tidy = inputs.a.format == Format::nz || inputs.b.format == Format::nz ||
                    sizeClassOf(job) != SizeClass::none;
  // Quirk: each input is weighed with the other's width.
  const auto outputDominates = [&] {
    return saturatingProduct(2, share.m, share.n, bitsOf(job.request.c.dtype)) >
           saturatingProduct(share.n * inputs.a.bits + share.m * inputs.b.bits, share.k);
  };
  const auto extent = [&](Side side) {
    const bool align = job.request.c.format == Format::nz ||
                       (tidy && (!inputs[side].alongK || (side == Side::b && outputDominates())));
    return shareOf(fractalRows * job.workUnits[outerAxis(side)], grid[outerAxis(side)],
                   inputs[side], align)
        .extent;
  };
  return {extent(Side::a), extent(Side::b), job.splitK ? sliceOf(job, grid.k) : share.k};
}

bool breaksOuterProduct(const Job& job, const Choices& choices) {
  return job.is(ScheduleType::outer) &&
         (job.options.template_ == Template::mdl || job.options.batchNum != 0) &&
         choices.tile.elements(job).k < blockOf(job, choices.grid).k;
}

Result<CubeTiling> assembled(const Job& job, const Choices& choices, Reasons reasons) {
  CubeTiling tiling;
  copyRequest(job, tiling);
  copyChoices(job, choices, tiling);
  const Output& c = job.request.c;
  const Size rowBytes = tiling.singleCoreN * bytesOf(c.dtype, 1);
  if (job.is(Family::ascend310p) && c.position == Position::vecCalc && c.format == Format::nd &&
      rowBytes % fractalRowBytes != 0) {
    return Message("host.c-rows", tiling.singleCoreN, rowBytes);
  }
  const Side held = heldInput(job, choices.chunks, tiling, reasons);
  tiling.iterateOrder = held == Side::a ? 1 : 0;
  if (job.is(ScheduleType::outer)) {
    halveForOuterProduct(job, held, tiling, reasons);
  } else if (job.mx) {
    padTransposedMxFromUb(job, tiling);
  }

  PerSide<Size> buffers{choices.chunks.a.buffers, choices.chunks.b.buffers};
  const auto mxUse = [&] { return mxUseOf(job, tiling, buffers, choices.tile.elements(job).n); };
  if (const Size bytes = job.mx ? mxUse().totalBytes : 0; bytes > job.l1Bytes) {
    tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = 1;
    reasons.add("stepKa stepKb stepM stepN", "host.mx-steps", Bytes{bytes}, Bytes{job.l1Bytes});
  }
  if (job.is(ScheduleType::nbuffer33)) {
    const auto nBuffers = holdAllOfA(job, tiling, reasons);
    if (!nBuffers) return nBuffers.refusal();
    buffers = *nBuffers;
  }
  setDepths(job, buffers, tiling, reasons);
  if (job.mx) {
    const auto factors = mxFactorsOf(job, tiling, mxUse());
    if (!factors) return factors.refusal();
    tiling.mxTypePara = factors->pack();
    reasons.add("mxTypePara", "host.mx-factors", factors->alongK.a, factors->alongK.b,
                factors->alongOuter.a, factors->alongOuter.b);
  }
  if (job.inputs.b.bits == 32 && tiling.baseK == fractalColumns(Dtype::fp32)) {
    tiling.stepKb = 1;
    tiling.depthB1 = tiling.stepN * buffers.b;
    reasons.add("stepKb depthB1", "host.single-k-unit");
  }
  addMemoryTotals(job, tiling);
  if (reasons.wanted()) explainCopied(job, tiling, reasons);
  return tiling;
}

}  // namespace cubetile::host
