#include "tilers/host/totals.hpp"

#include <cubetile/rules/footprint.hpp>

#include "tilers/host/sizes.hpp"

namespace cubetile::host {
namespace {

Size tileBytes(const Job& job, const CubeTiling& tiling, Side side) {
  return plainBytes(job.inputs[side], tiling.base()[outerAxis(side)], tiling.baseK);
}

Size cachedBytes(const Job& job, const CubeTiling& tiling, Side side) {
  return saturatingProduct(tiling.*depthField[side], tileBytes(job, tiling, side));
}

Size outputTileBytes(const Job& job, const CubeTiling& tiling) {
  return tiling.baseM * tiling.baseN * bytesOf(job.request.c.dtype, 1);
}

/// The largest thing that passes through UB.
Size stagingBytes(const Job& job, const CubeTiling& tiling) {
  const Request& request = job.request;
  Size bytes = 0;
  const auto atLeast = [&](bool applies, Size needed) {
    bytes = applies ? std::max(bytes, needed) : bytes;
  };
  for (const Side side : bothSides) {
    const Input& input = job.inputs[side];
    const bool transposedInUb =
        side == Side::b && input.bits == 8 && input.format == Format::nz && !input.alongK;
    atLeast(input.format == Format::nd || transposedInUb,
            conversionBytes(job, side, tiling.base(), tiling.*outerStepField[side],
                            tiling.*kStepField[side]));
  }
  atLeast(request.c.format == Format::nd || request.c.position == Position::gm,
          outputTileBytes(job, tiling));
  atLeast(request.bias && request.bias->position != Position::vecCalc,
          tiling.baseN * job.biasBytes);
  atLeast(job.inputs.a.bits == 8, tiling.baseN * dequantWordBytes);
  return bytes;
}

/// Rows that end inside a 32-byte block have that block cleared in UB.
Size raggedEdgeBytes(const Job& job, const CubeTiling& tiling, Side side) {
  const Input& input = job.inputs[side];
  const Size rowElements = tiling.block()[input.alongK ? Axis::k : outerAxis(side)];
  if (input.inL1 || plainBytes(input, 1, rowElements) % fractalRowBytes == 0) return 0;
  return fractalRowBytes * tiling.base()[input.alongK ? outerAxis(side) : Axis::k];
}

Size ubBytes(const Job& job, const CubeTiling& tiling) {
  const bool anyNd = job.inputs.a.format == Format::nd || job.inputs.b.format == Format::nd;
  Size bytes =
      anyNd ? std::max(raggedEdgeBytes(job, tiling, Side::a), raggedEdgeBytes(job, tiling, Side::b))
            : 0;
  if (!job.is(Family::ascend310p)) return bytes;
  const Output& c = job.request.c;
  if (c.position == Position::gm || (c.position == Position::vecCalc && c.format != Format::nz)) {
    bytes += outputTileBytes(job, tiling);
  }
  const bool raggedRows = tiling.singleCoreN * bytesOf(c.dtype, 1) % fractalRowBytes != 0;
  if (c.position == Position::gm && c.format == Format::nd && raggedRows) bytes += fractalRowBytes;
  return bytes + (c.format == Format::nz ? tiling.baseN * job.dequantBytes : 0);
}

/// The 310P can park unconverted ND input in spare L1.
void addConversionCache(const Job& job, CubeTiling& tiling) {
  const Size freeBytes =
      job.l1Bytes - cachedBytes(job, tiling, Side::a) - cachedBytes(job, tiling, Side::b);
  if (freeBytes <= 0) return;
  const auto eligible = perSide(
      [&](Side side) { return job.inputs[side].format == Format::nd && !job.inputs[side].inL1; });
  const Size quotaBytes = eligible.a && eligible.b ? freeBytes / 2 : freeBytes;
  // Quirk: a whole block is counted in elements, as if they were bytes.
  const auto whole = perSide([&](Side side) {
    const Size elements = tiling.block()[outerAxis(side)] * tiling.singleCoreK;
    return eligible[side] && elements < quotaBytes ? elements : 0;
  });
  const auto chunkBytes = perSide([&](Side side) {
    return whole[side] > 0 ? whole[side]
                           : saturatingProduct(tileBytes(job, tiling, side),
                                               footprint::chunkTiles(tiling, side));
  });
  const auto roomBytes = [&](Side side) -> Size {
    if (!eligible[side] || whole[side] > 0) return whole[side];
    if (!eligible[other(side)] || whole[other(side)] > 0) return freeBytes - whole[other(side)];
    if (std::max(chunkBytes.a, chunkBytes.b) <= quotaBytes) return quotaBytes;
    return side == (chunkBytes.a <= chunkBytes.b ? Side::a : Side::b) ? freeBytes : 0;
  };
  const auto depths = perSide(
      [&](Side side) { return chunkBytes[side] == 0 ? 0 : roomBytes(side) / chunkBytes[side]; });
  tiling.depthAL1CacheUB = depths.a;
  tiling.depthBL1CacheUB = depths.b;
  tiling.shareL1Size += depths.a * chunkBytes.a + depths.b * chunkBytes.b;
}

}  // namespace

void addMemoryTotals(const Job& job, CubeTiling& tiling) {
  tiling.shareL1Size = job.hasBiasTable && !job.biasInL1 ? tiling.baseN * job.biasBytes : 0;
  for (const Side side : bothSides) {
    if (!job.inputs[side].inL1) tiling.shareL1Size += cachedBytes(job, tiling, side);
  }
  tiling.shareL0CSize = accumulatorBytes * tiling.baseM * tiling.baseN;
  if (!job.is(Family::ascend310p) && !job.is(Family::ascend310b)) return;
  tiling.transLength = stagingBytes(job, tiling);
  tiling.shareUbSize = ubBytes(job, tiling);
  if (job.is(Family::ascend310p) && job.options.l1CacheUB) addConversionCache(job, tiling);
}

}  // namespace cubetile::host
