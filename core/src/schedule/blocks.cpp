#include "schedule/blocks.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "schedule/tally.hpp"

namespace cubetile {
namespace {

/// The plan's order on one K slice of one batch item. It is written for bands of rows; for bands
/// of columns, read the two words the other way round.
class Bands {
public:
  explicit Bands(const Plan& plan)
      : down(plan.order.axis),
        across(down == Axis::m ? Axis::n : Axis::m),
        rows(plan.grid[down]),
        columns(plan.grid[across]),
        width(std::min(plan.order.bandWidth, rows)),
        count(plan.order.lastBandAbsorbs ? rows / width : ceilDiv(rows, width)),
        snakes_(plan.order.snakes) {}

  Size blocks() const { return rows * columns; }
  Size heightOf(Size band) const { return band == count - 1 ? rows - band * width : width; }

  Size numberAt(Size row, Size column) const {
    const Size band = std::min(row / width, count - 1);
    return band * width * columns + walked(band, column) * heightOf(band) + row - band * width;
  }

  Extents cellAt(Size row, Size column) const {
    Extents cell;
    cell[down] = row;
    cell[across] = column;
    return cell;
  }

  Extents cellOf(Size number) const {
    const Size band = std::min(number / (width * columns), count - 1);
    const Size inBand = number - band * width * columns;
    return cellAt(band * width + inBand % heightOf(band), walked(band, inBand / heightOf(band)));
  }

  Axis down, across;
  Size rows, columns, width, count;

private:
  Size walked(Size band, Size column) const {
    return snakes_ && band % 2 == 1 ? columns - 1 - column : column;
  }

  bool snakes_;
};

/// The blocks that do not fill a last round and are cut up.
Size leftovers(const Plan& plan) {
  return plan.lastRound == LastRound::whole ? 0 : blockCount(plan) % plan.cores;
}

/// How many slices a core does before it moves on to another part of C.
Size slicesInARow(const Plan& plan) { return plan.slicesStayOnCore ? plan.slices.count : 1; }

Size wholeRounds(const Plan& plan, Size core) {
  const Size dealt = blockCount(plan) / slicesInARow(plan) - leftovers(plan);
  return (dealt + plan.cores - 1 - core) / plan.cores * slicesInARow(plan);
}

/// The shortest stretch of K at which every streaming chunk starts afresh.
Size shuffleUnit(const Plan& plan, Size depth) {
  Size unit = plan.slab;
  const auto include = [&](const PerSide<Staging>& stagings) {
    for (const Side side : bothSides) {
      if (stagings[side].k < depth && unit < depth) unit = std::lcm(unit, stagings[side].k);
    }
  };
  include(plan.inputs);
  if (plan.scales) include(*plan.scales);
  return unit;
}

BlockJob jobOf(const Plan& plan, Size core, const Extents& origin, const Extents& extent) {
  BlockJob job{.extent = extent, .landing = plan.landing, .inherits = {}};
  // Slices that overwrite each other know nothing of one another, so each adds the bias.
  job.addsBias = plan.addsBias && (origin.k == 0 || plan.landing == Landing::direct);
  if (plan.shufflesK) {
    const Size unit = shuffleUnit(plan, extent.k);
    job.firstK = core % ceilDiv(extent.k, unit) * unit;
  }
  return job;
}

Block blockAt(const Plan& plan, Size core, const Extents& cell, bool followsAnother) {
  const Extents origin{cell.m * plan.block.m, cell.n * plan.block.n, plan.slices.start(cell.k)};
  const Extents extent{std::min(plan.block.m, plan.request.m - origin.m),
                       std::min(plan.block.n, plan.request.n - origin.n),
                       std::min(plan.slices.start(cell.k + 1), plan.request.k) - origin.k};
  Block block{
      .core = core, .cell = cell, .origin = origin, .job = jobOf(plan, core, origin, extent)};
  block.job.inherits =
      perSide([&](Side side) { return followsAnother && plan.inputs[side].outlivesBlock; });
  return block;
}

Block numberedBlock(const Plan& plan, Size core, Size number, bool followsAnother) {
  const Bands bands(plan);
  const Size layer = number / bands.blocks();
  Extents cell = bands.cellOf(number % bands.blocks());
  cell.k = layer % plan.slices.count;
  Block block = blockAt(plan, core, cell, followsAnother);
  block.number = number;
  block.item = layer / plan.slices.count;
  return block;
}

Block wholeBlock(const Plan& plan, Size core, Size round) {
  const Size inARow = slicesInARow(plan);
  const Size perSlice = plan.grid.m * plan.grid.n;
  const Size task = core + round / inARow * plan.cores;
  const Size layer = task / perSlice * inARow + round % inARow;
  return numberedBlock(plan, core, layer * perSlice + task % perSlice, round > 0);
}

/// A core's share of the leftover blocks.
struct Parts {
  std::array<Block, 2> blocks{};
  Size count = 0;

  void add(const Block& block) { blocks[static_cast<std::size_t>(count++)] = block; }
};

/// A piece must not start inside a fractal or a byte.
Size pieceAlignment(const Request& request, Side side) {
  const Operand& input = request.input(side);
  const Size forC = request.c.format == Format::nz ? fractalRows : 1;
  if (input.format == Format::nz) return std::max(fractalRows, fractalColumns(input.dtype));
  return std::max(forC, ceilDiv(8, bitsOf(input.dtype)));
}

Parts piecesFor(const Plan& plan, Size core) {
  const Size perBlock = plan.pieces.m * plan.pieces.n;
  if (core >= leftovers(plan) * perBlock) return {};
  const Size number = blockCount(plan) - leftovers(plan) + core / perBlock;
  Block block = numberedBlock(plan, core, number, false);
  const PerSide<Size> piece{core % plan.pieces.m, core % perBlock / plan.pieces.m};
  for (const Side side : bothSides) {
    const Axis axis = outerAxis(side);
    Size& extent = block.job.extent[axis];
    const Size length =
        roundUp(ceilDiv(extent, plan.pieces[axis]), pieceAlignment(plan.request, side));
    block.origin[axis] += piece[side] * length;
    extent = std::min(length, extent - piece[side] * length);
    if (extent <= 0) return {};
  }
  return {{block}, 1};
}

/// The slabs of the leftover blocks, laid end to end, are cut into one run for each core.
Parts slabsFor(const Plan& plan, Size core) {
  const Size perBlock = ceilDiv(plan.request.k, plan.slab);
  const Size slabs = leftovers(plan) * perBlock;
  const KSlices runs{plan.cores, slabs / plan.cores, slabs % plan.cores, 1};
  Parts parts;
  for (Size slab = runs.start(core), end = runs.start(core + 1); slab < end;) {
    const Size first = slab % perBlock;
    const Size taken = std::min(end - slab, perBlock - first);
    const Size number = blockCount(plan) - leftovers(plan) + slab / perBlock;
    Block block = numberedBlock(plan, core, number, false);
    Extents extent = block.job.extent;
    block.origin.k = first * plan.slab;
    extent.k = std::min(taken * plan.slab, plan.request.k - block.origin.k);
    block.job = jobOf(plan, core, block.origin, extent);
    block.job.landing = Landing::partialSum;
    block.job.addsBias = plan.addsBias && first == 0;
    parts.add(block);
    slab += taken;
  }
  return parts;
}

Parts partsFor(const Plan& plan, Size core) {
  if (leftovers(plan) == 0) return {};
  return plan.lastRound == LastRound::cutInPieces ? piecesFor(plan, core) : slabsFor(plan, core);
}

/// Stream-K does its share before its last whole block, so that the reduction overlaps that.
Size roundsBeforeParts(const Plan& plan, Size core) {
  const Size after = plan.lastRound == LastRound::sharedAlongK ? 1 : 0;
  return std::max<Size>(wholeRounds(plan, core) - after, 0);
}

/// Blocks of one size, by one of their cells and how many of them each core gets.
struct Kind {
  Extents cell;
  Tally tally;
};

/// The four kinds in the first slice: inner blocks, the last row, the last column and the corner.
std::array<Kind, 4> kindsInASlice(const Plan& plan) {
  const Bands bands(plan);
  const Size lastRow = bands.rows - 1;
  const Size lastColumn = bands.columns - 1;
  const Size lastBand = bands.count - 1;
  const auto from = [&](Size row, Size column) {
    return Tally(plan.cores, bands.numberAt(row, column));
  };

  Tally column = from(lastBand * bands.width, lastColumn).spread(1, bands.heightOf(lastBand));
  for (Size parity = 0; parity < std::min<Size>(2, lastBand); ++parity) {
    column += from(parity * bands.width, lastColumn)
                  .spread(1, bands.width)
                  .spread(2 * bands.width * bands.columns, ceilDiv(lastBand - parity, 2));
  }
  Tally row =
      Tally(plan.cores, std::min(bands.numberAt(lastRow, 0), bands.numberAt(lastRow, lastColumn)))
          .spread(bands.heightOf(lastBand), bands.columns);
  const Tally corner = from(lastRow, lastColumn);
  Tally inner = from(0, 0).spread(1, bands.blocks());
  row -= corner;
  inner -= row;
  inner -= column;
  column -= corner;
  return {{{bands.cellAt(0, 0), inner},
           {bands.cellAt(lastRow, 0), row},
           {bands.cellAt(0, lastColumn), column},
           {bands.cellAt(lastRow, lastColumn), corner}}};
}

/// Slices differ only in being the first, being longer, and being the last.
std::vector<Kind> kindsOf(const Plan& plan) {
  const KSlices& slices = plan.slices;
  std::array<Size, 5> cuts{0, 1, slices.longer, slices.count - 1, slices.count};
  std::ranges::sort(cuts);
  const Size perSlice = plan.grid.m * plan.grid.n;
  const Size sliceStride = plan.slicesStayOnCore ? 0 : perSlice;
  const Size itemStride = perSlice * slices.count / slicesInARow(plan);

  std::vector<Kind> kinds;
  for (const Kind& kind : kindsInASlice(plan)) {
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
      const Size first = cuts[cut - 1];
      if (first == cuts[cut]) continue;
      kinds.push_back({{kind.cell.m, kind.cell.n, first},
                       kind.tally.shifted(first * sliceStride)
                           .spread(sliceStride, cuts[cut] - first)
                           .spread(itemStride, plan.batchItems())});
    }
  }
  return kinds;
}

void count(const Plan& plan, std::vector<JobCount>& jobs, BlockJob job, Size more) {
  if (job.firstK != 0 && job.extent.k % shuffleUnit(plan, job.extent.k) == 0) job.firstK = 0;
  const auto found = std::ranges::find(jobs, job, &JobCount::job);
  if (found == jobs.end()) return jobs.push_back({job, more});
  found->count += more;
  if (found->count == 0) jobs.erase(found);
}

std::vector<JobCount> jobsOf(const Plan& plan, const std::vector<Kind>& kinds, Size core) {
  std::vector<JobCount> jobs;
  const bool firstDiffers = plan.inputs.a.outlivesBlock || plan.inputs.b.outlivesBlock;
  const bool splitsOffFirst = firstDiffers && wholeRounds(plan, core) > 0;
  if (splitsOffFirst) count(plan, jobs, numberedBlock(plan, core, core, false).job, 1);
  for (const Kind& kind : kinds) {
    if (kind.tally[core] == 0) continue;
    count(plan, jobs, blockAt(plan, core, kind.cell, true).job, kind.tally[core]);
  }
  if (splitsOffFirst) count(plan, jobs, numberedBlock(plan, core, core, true).job, -1);

  if (core < leftovers(plan)) {
    const Size number = blockCount(plan) - leftovers(plan) + core;
    count(plan, jobs, numberedBlock(plan, core, number, true).job, -1);
  }
  const Parts parts = partsFor(plan, core);
  std::for_each_n(parts.blocks.begin(), parts.count,
                  [&](const Block& part) { count(plan, jobs, part.job, 1); });
  return jobs;
}

}  // namespace

Size blockCount(const Plan& plan) {
  return plan.grid.m * plan.grid.n * plan.grid.k * plan.batchItems();
}

Size blockNumber(const Plan& plan, const Extents& cell) {
  const Bands bands(plan);
  return cell.k * bands.blocks() + bands.numberAt(cell[bands.down], cell[bands.across]);
}

Extents wholeExtentOf(const Plan& plan, Size number) {
  return numberedBlock(plan, 0, number, false).job.extent;
}

std::optional<Seat> seatOf(const Plan& plan, Size number) {
  if (number >= blockCount(plan) - leftovers(plan)) return std::nullopt;
  const Size inARow = slicesInARow(plan);
  const Size perSlice = plan.grid.m * plan.grid.n;
  const Size layer = number / perSlice;
  const Size task = layer / inARow * perSlice + number % perSlice;
  Seat seat{task % plan.cores, task / plan.cores * inARow + layer % inARow};
  if (seat.round >= roundsBeforeParts(plan, seat.core))
    seat.round += partsFor(plan, seat.core).count;
  return seat;
}

Size roundsOf(const Plan& plan, Size core) {
  return wholeRounds(plan, core) + partsFor(plan, core).count;
}

Block blockOf(const Plan& plan, Size core, Size round) {
  const Size before = roundsBeforeParts(plan, core);
  if (round < before) return wholeBlock(plan, core, round);
  const Parts parts = partsFor(plan, core);
  if (round < before + parts.count) return parts.blocks[static_cast<std::size_t>(round - before)];
  return wholeBlock(plan, core, round - parts.count);
}

std::vector<std::vector<JobCount>> jobsByCore(const Plan& plan) {
  const std::vector<Kind> kinds = kindsOf(plan);
  std::vector<std::vector<JobCount>> jobs;
  jobs.reserve(static_cast<std::size_t>(plan.cores));
  for (Size core = 0; core < plan.cores; ++core) jobs.push_back(jobsOf(plan, kinds, core));
  return jobs;
}

}  // namespace cubetile
