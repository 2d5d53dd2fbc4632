// Which core computes which part of the problem, and when.
//
// Blocks are numbered in the plan's order, then slice after slice and batch item after batch item,
// and dealt to the cores in turn. A core's blocks are counted in *rounds*. Nothing here takes
// longer for more blocks.
#pragma once

#include <optional>
#include <vector>

#include "rules/plan.hpp"

namespace cubetile {

/// All that a block's operations depend on. Blocks with equal jobs differ only in where they are.
struct BlockJob {
  Extents extent;   ///< its true size
  Size firstK = 0;  ///< where its walk along K starts, to wrap round at the end
  Landing landing = Landing::direct;
  bool addsBias = false;
  PerSide<bool> inherits;  ///< the core's previous block has left this input in L1

  constexpr bool operator==(const BlockJob&) const = default;
};

struct Block {
  Size number = 0;  ///< in the plan's order; the parts of a block that was cut up share it
  Size core = 0;
  Size item = 0;   ///< of the batch
  Extents cell;    ///< its row, column and K slice in the grid
  Extents origin;  ///< its first element
  BlockJob job;
};

/// Before any are cut up in the last round.
Size blockCount(const Plan& plan);

/// The number of the block at a row, column and K slice of the first batch item.
Size blockNumber(const Plan& plan, const Extents& cell);

/// The core and round of a block; none for one that is cut up to fill the last round.
struct Seat {
  Size core = 0;
  Size round = 0;
};
std::optional<Seat> seatOf(const Plan& plan, Size number);

/// The true size of a block, before any cutting up.
Extents wholeExtentOf(const Plan& plan, Size number);

/// How many blocks, or parts of blocks, `core` computes. An idle core has none.
Size roundsOf(const Plan& plan, Size core);

Block blockOf(const Plan& plan, Size core, Size round);

struct JobCount {
  BlockJob job;
  Size count = 0;

  constexpr bool operator==(const JobCount&) const = default;
};

/// For each core, its blocks with equal jobs counted together. A K shuffle that only renames
/// equal chunks is left out, so that more jobs are equal.
std::vector<std::vector<JobCount>> jobsByCore(const Plan& plan);

}  // namespace cubetile
