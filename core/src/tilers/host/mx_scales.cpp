#include "tilers/host/mx_scales.hpp"

#include <cubetile/rules/footprint.hpp>

#include "tilers/host/sizes.hpp"

namespace cubetile::host {
namespace {

/// Quirk: what comes from UB is charged in full for every tile.
Size bytesPerTile(Position position, Size tileBytes, Size blockBytes) {
  if (position == Position::gm) return tileBytes;
  return position == Position::vecOut ? blockBytes : 0;
}

/// Quirk: factors pass through a byte, so a large one wraps and does not saturate.
Size lowByte(Size value) { return value & 0xFF; }

Size factorWithin(Size affordable, Size useful) {
  return std::clamp<Size>(std::min(lowByte(affordable), lowByte(useful)), 1, MxFactors::largest);
}

}  // namespace

MxUse mxUseOf(const Job& job, const CubeTiling& tiling, const PerSide<Size>& buffers,
              Size biasColumns) {
  MxUse use{.dataBytes = biasColumns * job.biasBytes, .scaleChunkBytes = {}};
  const Size blockGroups = roundUp(ceilDiv(tiling.singleCoreK, mxGroupElements), fractalRows);
  for (const Side side : bothSides) {
    const Input& input = job.inputs[side];
    const Size outer = roundUp(tiling.block()[outerAxis(side)], fractalRows);
    const Size tiles = footprint::chunkTiles(tiling, side);
    const Size data =
        bytesPerTile(input.position, paddedTileBytes(job, side, tiling.base()),
                     plainBytes(input, outer, roundUp(tiling.singleCoreK, fractalRows)));
    const Size scales = bytesPerTile(
        input.scale.position, paddedScaleBytes(job, side, tiling.base()), outer * blockGroups);
    use.dataBytes += saturatingProduct(buffers[side], tiles, data);
    use.scaleChunkBytes[side] = saturatingProduct(tiles, scales);
    use.totalBytes += buffers[side] * use.scaleChunkBytes[side];
  }
  use.totalBytes += use.dataBytes;
  return use;
}

Result<MxFactors> mxFactorsOf(const Job& job, const CubeTiling& tiling, const MxUse& use) {
  // A quarter each for two buffers of two inputs.
  const Size spareBytes = (job.l1Bytes - use.totalBytes) / 4;
  MxFactors factors;
  Size usedBytes = use.dataBytes;
  for (const Side side : bothSides) {
    const Position position = job.inputs[side].scale.position;
    if (position == Position::tscm)
      usedBytes += footprint::residentScaleBytes(side, tiling.block());
    if (position == Position::tscm || tiling.*kStepField[side] == 0) continue;
    const Size chunkBytes = use.scaleChunkBytes[side];
    if (chunkBytes == 0) return Message("host.scale-room", side, position);
    const auto chunksAlong = [&](Axis axis, CubeField step) {
      return ceilDivOrZero(ceilDivOrZero(tiling.block()[axis], tiling.base()[axis]), tiling.*step);
    };
    const Size kChunks = chunksAlong(Axis::k, kStepField[side]);
    factors.alongK[side] = factorWithin(spareBytes / chunkBytes + 1, kChunks);
    const Size heldBytes = factors.alongK[side] * chunkBytes;
    if (factors.alongK[side] == lowByte(kChunks)) {
      factors.alongOuter[side] =
          factorWithin(spareBytes / heldBytes, chunksAlong(outerAxis(side), outerStepField[side]));
    }
    usedBytes += heldBytes;
  }
  return usedBytes > job.l1Bytes ? MxFactors{} : factors;
}

}  // namespace cubetile::host
