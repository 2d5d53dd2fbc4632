#include "tilers/host/preset_grid.hpp"
#include "tilers/host/sizes.hpp"
#include "tilers/host/stages.hpp"

namespace cubetile::host {
namespace {

/// The tiles of each input that half of L1 holds.
PerSide<Size> tilesInHalfOfL1(const Job& job, const Extents& tile) {
  // Some platform files report an L1 that is this much short of the real one.
  constexpr PerSide<Size> allowanceBytes{0, 256};
  auto tiles = perSide([&](Side side) {
    return (job.l1Bytes + allowanceBytes[side]) / (2 * tile[outerAxis(side)] * tile.k) * 8 /
           job.inputs[side].bits;
  });
  const Size paddedBytes =
      tiles.a * paddedTileBytes(job, Side::a, tile) + tiles.b * paddedTileBytes(job, Side::b, tile);
  if (paddedBytes > job.l1Bytes - tile.n * job.biasBytes) {
    const bool rowsAreFewer =
        paddedOuter(job.inputs.a, tile.m) <= paddedOuter(job.inputs.b, tile.n);
    tiles[rowsAreFewer ? Side::a : Side::b] /= 2;
  }
  return tiles;
}

/// A step that does not cover K is cut to whole bursts of memory.
Size inWholeBursts(const Job& job, Size step, Size tileDepth) {
  const Size rowBytes = tileDepth * job.inputs.a.bits / 8;
  if (step * tileDepth >= job.problem.k) return step;
  for (const Size burstBytes : {512, 256}) {
    if (step * rowBytes <= burstBytes) continue;
    return burstBytes % rowBytes == 0 ? roundDown(step, burstBytes / rowBytes) : step;
  }
  return step;
}

}  // namespace

Result<Choices> presetChoices(const Job& job, Reasons reasons) {
  const auto preset = presetOf(job, reasons);
  if (!preset) return preset.refusal();
  // Quirk: the chunks are sized for this tile, though sparse and MX data may then change it.
  const Extents& tile = preset->tile;
  const Extents units{tile.m / fractalRows, tile.n / fractalRows, tile.k / job.kUnit};
  const PerSide<Size> tiles = tilesInHalfOfL1(job, tile);
  auto steps = perSide([&](Side side) { return inWholeBursts(job, tiles[side] / 2, tile.k); });
  if (const Size shorter = std::min(steps.a, steps.b); shorter > 0) {
    steps = {roundDown(steps.a, shorter), roundDown(steps.b, shorter)};
  }
  reasons.add("stepKa stepKb stepM stepN", "host.l1-halves", steps.a, steps.b, Bytes{job.l1Bytes});
  return Choices{preset->grid, alignedForFormats(job, {units}, reasons),
                 perSide([&](Side side) { return Chunk{units.k * steps[side], 1, 2}; })};
}

}  // namespace cubetile::host
