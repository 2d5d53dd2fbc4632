#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

#include <cubetile/verbs/blocks.hpp>

#include "model/range.hpp"
#include "model/sorting.hpp"
#include "schedule/expand.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

struct SeatedBlock {
  Block block;
  Size round = 0;
};

/// Halves the longest side of the window until it has no more than `most` blocks.
Extents windowOf(const Extents& grid, const Extents& first, Size most) {
  Extents window{grid.m - first.m, grid.n - first.n, grid.k - first.k};
  while (window.m * window.n * window.k > most) {
    Size& longest = window.k > 1 ? window.k : window[window.m >= window.n ? Axis::m : Axis::n];
    longest = ceilDiv(longest, 2);
  }
  return window;
}

std::vector<SeatedBlock> blocksIn(const Plan& plan, const Extents& first, const Extents& window) {
  std::vector<SeatedBlock> found;
  for (Size index = 0; index < window.m * window.n * window.k; ++index) {
    const Extents cell{first.m + index % window.m, first.n + index / window.m % window.n,
                       first.k + index / window.m / window.n};
    if (const std::optional<Seat> seat = seatOf(plan, blockNumber(plan, cell))) {
      found.push_back({blockOf(plan, seat->core, seat->round), seat->round});
    }
  }
  // A core has at most two parts of cut-up blocks, and at most one block after them.
  constexpr Size lastRounds = 3;
  for (Size core = 0; core < plan.cores && plan.lastRound != LastRound::whole; ++core) {
    const Size rounds = roundsOf(plan, core);
    for (Size round = std::max<Size>(rounds - lastRounds, 0); round < rounds; ++round) {
      const Block block = blockOf(plan, core, round);
      const bool inside = std::ranges::all_of(allAxes, [&](Axis axis) {
        return block.cell[axis] >= first[axis] && block.cell[axis] < first[axis] + window[axis];
      });
      if (inside && !seatOf(plan, block.number)) found.push_back({block, round});
    }
  }
  sortBy(found,
         [](const SeatedBlock& entry) { return std::tuple(entry.block.number, entry.block.core); });
  return found;
}

template <class Number>
void append(Dense<Number>& column, Size value) {
  column.push_back(static_cast<Number>(value));
}

BlockList listOf(const std::vector<SeatedBlock>& found) {
  BlockList list;
  for (const auto& [block, round] : found) {
    append(list.number, block.number);
    append(list.core, block.core);
    append(list.wave, round);
    append(list.slice, block.cell.k);
    append(list.firstM, block.origin.m);
    append(list.firstN, block.origin.n);
    append(list.firstK, block.origin.k);
    append(list.m, block.job.extent.m);
    append(list.n, block.job.extent.n);
    append(list.k, block.job.extent.k);
  }
  return list;
}

/// The order of tiles does not depend on K, so a plan with none to speak of shows it quickly.
void listTiles(Plan plan, BlocksResult& result) {
  plan.request.k = plan.block.k = plan.grid.k = 1;
  plan.slices = {1, 1};
  plan.cores = 1;
  const Result<schedule::Schedule> thin = schedule::scheduleOf(plan);
  if (!thin) return;
  expand(*thin, 0, [&](const schedule::Event& event) {
    if (event.block.number > 0) return false;
    if (event.operation.action != schedule::Action::store) return true;
    append(result.tileFirstM, event.origin.m);
    append(result.tileFirstN, event.origin.n);
    return std::ssize(result.tileFirstM) < limits::mostListedTiles;
  });
}

WorkByCore loadOf(const Plan& plan) {
  const auto real = [](Size count) { return static_cast<double>(count); };
  WorkByCore load;
  for (const std::vector<JobCount>& jobs : jobsByCore(plan)) {
    double& blocks = load.blocks.emplace_back();
    double& multiplyAdds = load.multiplyAdds.emplace_back();
    for (const auto& [job, count] : jobs) {
      blocks += real(count);
      multiplyAdds += real(count) * real(job.extent.m) * real(job.extent.n) * real(job.extent.k);
    }
  }
  const Size cores = plan.request.chip.cores * (plan.usesCube() ? 1 : 2);
  load.blocks.resize(static_cast<std::size_t>(cores));
  load.multiplyAdds.resize(static_cast<std::size_t>(cores));
  return load;
}

void summarise(BlocksResult& result) {
  const auto& [blocks, work] = result.load;
  const double waves = std::ranges::max(blocks);
  const Size cores = std::ssize(blocks);
  result.waves = static_cast<Size>(waves);
  result.lastWaveCores = std::ranges::count(blocks, waves);
  result.idleCores = std::ranges::count(blocks, 0.0);
  result.balance = std::accumulate(work.begin(), work.end(), 0.0) / static_cast<double>(cores) /
                   std::ranges::max(work);
  const double percent = 100 * result.balance;
  result.summary =
      result.waves == 1
          ? Message("blocks.one-wave", result.lastWaveCores, cores, percent)
          : Message("blocks.waves", result.lastWaveCores, cores, percent, result.waves);
}

std::optional<Message> splitPriceOf(const Plan& plan) {
  for (const schedule::Pass& pass : schedule::passesOf(plan)) {
    if (pass.kind == schedule::Pass::Kind::zeroC) {
      return Message("blocks.split-atomic", Bytes{pass.writtenBytes}, plan.grid.k);
    }
    if (pass.kind == schedule::Pass::Kind::reduce) {
      return Message("blocks.split-reduce", Bytes{pass.readBytes});
    }
  }
  if (plan.grid.k > 1) return Message("blocks.split-overwrites", plan.grid.k);
  return std::nullopt;
}

}  // namespace

BlocksResult blocks(const Case& input, const BlocksSettings& settings) {
  requireRange("mostBlocks", settings.mostBlocks, 1, limits::mostListedBlocks);
  const ResolvedCase resolved = resolve(input);
  const Plan plan = planOf(resolved, input.features);
  const Extents& grid = plan.grid;

  BlocksResult result;
  result.shape = plan.shape();
  result.grid = grid;
  result.block = plan.block;
  result.lastBlock = wholeExtentOf(plan, blockNumber(plan, {grid.m - 1, grid.n - 1, grid.k - 1}));
  result.tile = plan.tile;
  result.chunkK = {plan.inputs.a.k, plan.inputs.b.k};
  result.slabK = plan.slab;
  result.batchItems = plan.batchItems();
  result.count = blockCount(plan);
  for (const Axis axis : allAxes) {
    result.firstBlock[axis] = std::clamp<Size>(settings.firstBlock[axis], 0, grid[axis] - 1);
  }
  result.listedGrid = windowOf(grid, result.firstBlock, settings.mostBlocks);
  result.list = listOf(blocksIn(plan, result.firstBlock, result.listedGrid));
  listTiles(plan, result);
  result.load = loadOf(plan);
  summarise(result);
  result.splitPrice = splitPriceOf(plan);
  result.tiling = resolved.tiling;
  result.assumed = resolved.assumed;
  return result;
}

}  // namespace cubetile
