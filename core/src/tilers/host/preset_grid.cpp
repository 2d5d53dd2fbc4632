// Scores are float32, rounded after each operation in the vendor's order: ties depend on it.
#include "tilers/host/preset_grid.hpp"

#include <array>
#include <cmath>
#include <memory_resource>
#include <vector>

#include "tilers/host/sizes.hpp"
#include "tilers/host/sort_winner.hpp"

namespace cubetile::host {
namespace {

constexpr Size usualRows = 128;
constexpr Size usualColumns = 256;
constexpr Size usualDepthBytes = 128;

float real(Size value) { return static_cast<float>(value); }

struct Score {
  std::int32_t rowParts = 0;
  std::int32_t columnParts = 0;
  float cycles = 0;
  float traffic = 0;
  float intensity = 0;  ///< cycles for each byte
  float reuse = 0;      ///< higher if the inputs are read by fewer cores
};

/// Penalties for blocks that load badly.
struct Weights {
  float overall = 1;
  PerSide<float> input{1, 1};
};

/// One K tile of one core's `block`.
Score scoreOf(const Job& job, const Extents& grid, const PerSide<Share>& block, const Extents& tile,
              const Weights& weights) {
  struct Pieces {
    Size extent;
    Size count;
  };
  const auto fullThenTail = [&](Side side) {
    const Size full = tile[outerAxis(side)];
    const Size tail = block[side].extent % full;
    return std::array{Pieces{full, block[side].extent / full}, Pieces{tail, tail > 0 ? 1 : 0}};
  };
  const auto bytes = [&](Side side, Size extent) {
    return weights.input[side] * real(extent) * real(tile.k) * real(job.inputs[side].bits) / 8;
  };
  Score score{static_cast<std::int32_t>(grid.m), static_cast<std::int32_t>(grid.n)};
  const Size productsPerCycle = fractalRows * fractalRows * job.kUnit;
  for (const Pieces& rows : fullThenTail(Side::a)) {
    for (const Pieces& columns : fullThenTail(Side::b)) {
      const float count = real(rows.count * columns.count);
      score.cycles += real(rows.extent * columns.extent * tile.k) / real(productsPerCycle) * count;
      score.traffic +=
          weights.overall * (bytes(Side::a, rows.extent) + bytes(Side::b, columns.extent)) * count;
    }
  }
  const Size cores = job.plannedCores;
  score.intensity = score.traffic == 0 ? 0 : score.cycles / score.traffic;
  score.reuse =
      real((cores - grid.m) * tile.m + (cores - grid.n) * tile.n) / real((tile.m + tile.n) * cores);
  return score;
}

bool sameCycles(const Score& x, const Score& y) {
  return std::abs(x.cycles - y.cycles) < 0.01F * y.cycles;
}

bool beforeByIntensity(const Score& x, const Score& y) {
  if (std::abs(x.intensity - y.intensity) > 0.0001F) return x.intensity > y.intensity;
  return sameCycles(x, y) ? x.reuse > y.reuse : x.cycles < y.cycles;
}

bool beforeByTraffic(const Score& x, const Score& y) {
  if (std::abs(y.traffic - x.traffic) > 0.05F * x.traffic) return x.traffic < y.traffic;
  return sameCycles(x, y) ? x.reuse > y.reuse : x.intensity > y.intensity;
}

/// The winner of the scores that `propose` appends. They stay on the stack up to 96 cores.
template <class Propose>
Extents winningGrid(bool (*before)(const Score&, const Score&), Propose propose) {
  constexpr std::size_t usualMost = 512;
  alignas(Score) std::array<std::byte, usualMost * sizeof(Score)> stack;
  std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
  std::pmr::vector<Score> scores(&memory);
  scores.reserve(usualMost);
  propose(scores);
  const Score& winner = SortWinner(std::span(scores), before).find();
  return {winner.rowParts, winner.columnParts, 1};
}

Extents defaultTile(const Job& job) {
  const bool bothTransposed = job.request.a.transpose && job.request.b.transpose;
  const bool roomForSquare = job.l0cBytes == usualColumns * usualColumns * accumulatorBytes;
  const auto pinnedOr = [](const Input& input, Size usual) {
    return input.pin > 0 ? input.pin : usual;
  };
  return {pinnedOr(job.inputs.a, bothTransposed || roomForSquare ? usualColumns : usualRows),
          pinnedOr(job.inputs.b, bothTransposed ? usualRows : usualColumns),
          usualDepthBytes * 8 / job.inputs.a.bits};
}

Score scoreWithFixedTile(const Job& job, const Extents& grid, const Extents& tile) {
  const auto block = perSide([&](Side side) {
    const Input& input = job.inputs[side];
    const Size extent = job.arrays[outerAxis(side)];
    return shareOf(extent, grid[outerAxis(side)], input,
                   !input.alongK && extent % lineElements(input) == 0);
  });
  const bool unaligned = block.a.missedAlignment || block.b.missedAlignment;
  return scoreOf(job, grid, block, tile, {.overall = unaligned ? 2.0F : 1.0F});
}

Preset largePreset(const Job& job) {
  const Extents tile = defaultTile(job);
  const Size cores = job.plannedCores;
  const auto propose = [&](auto& scores) {
    for (Size rows = 1; rows <= cores; ++rows) {
      if (cores % rows == 0)
        scores.push_back(scoreWithFixedTile(job, {rows, cores / rows, 1}, tile));
    }
  };
  return {winningGrid(beforeByIntensity, propose), tile};
}

Result<Preset> nBufferPreset(const Job& job) {
  const Extents tile = defaultTile(job);
  const Size rows = ceilDiv(job.problem.m, nBufferTiles * tile.m);
  const Size slices = ceilDiv(job.problem.k, nBufferTiles * tile.k);
  if (slices > 1 && !job.splitK) return Message("host.nbuffer-k", job.problem.k, tile.k);
  const auto propose = [&](auto& scores) {
    // Quirk: this is one more than the cores allow.
    const Size mostColumns =
        1 + std::min(job.problem.n / tile.n, job.plannedCores / (rows * slices));
    for (Size columns = 1; columns <= mostColumns; ++columns) {
      scores.push_back(scoreWithFixedTile(job, {rows, columns, 1}, tile));
    }
  };
  return Preset{{rows, winningGrid(beforeByIntensity, propose).n, slices}, tile};
}

/// Quirk: pinned tile sizes are ignored.
Extents tileForBlock(const Job& job, Size rows, Size columns) {
  constexpr Size shallow = 32;
  constexpr Size wideColumns = 384;
  const Size depth =
      std::min(usualDepthBytes * 8 / job.inputs.a.bits, roundUp(job.problem.k, shallow));
  const Size height = std::min(usualRows, roundUp(rows, fractalRows));
  const Size widest = depth <= shallow && height <= usualRows / 2 ? wideColumns : usualColumns;
  return {height, std::min(widest, roundUp(columns, fractalRows)), depth};
}

PerSide<Share> smallBlock(const Job& job, const Extents& grid) {
  return perSide([&](Side side) {
    const Size extent = job.problem[outerAxis(side)];
    const bool alignsWell =
        extent % 128 == 0 || extent % 192 == 0 || extent % 320 == 0 || extent % 448 == 0;
    return shareOf(extent, grid[outerAxis(side)], job.inputs[side],
                   !job.inputs[side].alongK && alignsWell);
  });
}

/// The vendor's empirical price of an unaligned block, by its width.
float penaltyOf(const Share& share) {
  if (!share.missedAlignment) return 1;
  switch (share.extent) {
    case 256:
    case 512: return 1;
    case 384: return 1.5F;
    case 448: return 1.7F;
    case 128:
    case 320: return 2;
    case 192: return 2.7F;
    default: return 4;
  }
}

Score smallScore(const Job& job, const Extents& grid) {
  constexpr Size tinyExtent = 32;
  constexpr Size uncrowdedCores = 20;
  const PerSide<Share> block = smallBlock(job, grid);
  const Size used = grid.m * grid.n;
  const bool crowded =
      block.a.extent < tinyExtent && block.b.extent < tinyExtent && used > uncrowdedCores;
  return scoreOf(
      job, grid, block, tileForBlock(job, block.a.extent, block.b.extent),
      {crowded ? real(used) / real(uncrowdedCores) : 1, {penaltyOf(block.a), penaltyOf(block.b)}});
}

Preset smallPreset(const Job& job) {
  const Size cores = job.plannedCores;
  const Extents& problem = job.problem;
  if (problem.m <= usualRows && problem.n >= usualRows * cores) {
    return {{1, cores, 1}, tileForBlock(job, problem.m, problem.n / cores)};
  }
  if (problem.n <= usualColumns && problem.m >= usualRows * cores) {
    return {{cores, 1, 1}, tileForBlock(job, problem.m / cores, problem.n)};
  }
  const Extents grid = winningGrid(beforeByTraffic, [&](auto& scores) {
    for (Size used = cores; used > 0; --used) {
      for (Size rows = 1; rows <= used; ++rows) {
        if (used % rows == 0) scores.push_back(smallScore(job, {rows, used / rows, 1}));
      }
    }
  });
  const PerSide<Share> block = smallBlock(job, grid);
  return {grid, tileForBlock(job, block.a.extent, block.b.extent)};
}

Preset deepened(const Job& job, Preset preset) {
  constexpr Size assumedL0HalfBytes = 32 * kibibyte;  // whatever the chip has
  Extents& tile = preset.tile;
  const Size granule = kGranule(job.inputs.a.dtype);
  const Size deepest = assumedL0HalfBytes * 8 / job.inputs.a.bits / std::max(tile.m, tile.n);
  tile.k = std::min(roundDown(deepest, granule), roundUp(job.problem.k, granule));
  return preset;
}

}  // namespace

Result<Preset> presetOf(const Job& job, Reasons reasons) {
  const auto explained = [&](const Result<Preset>& preset, std::string_view gridId,
                             std::string_view tileId) {
    if (preset) {
      reasons.add("usedCoreNum", gridId, preset->grid.m, preset->grid.n, preset->grid.k, job.cores);
      reasons.add("baseM baseN baseK", tileId, preset->tile.m, preset->tile.n, preset->tile.k);
    }
    return preset;
  };
  if (job.is(ScheduleType::nbuffer33))
    return explained(nBufferPreset(job), "host.grid-nbuffer", "host.tile-preset");
  if (sizeClassOf(job) == SizeClass::large)
    return explained(largePreset(job), "host.grid-large", "host.tile-preset");
  return explained(deepened(job, smallPreset(job)), "host.grid-small", "host.tile-small");
}

}  // namespace cubetile::host
