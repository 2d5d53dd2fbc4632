// The map of C: which core computes which block, in what order, and how evenly the work is spread.
#pragma once

#include <cstdint>
#include <optional>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size mostListedBlocks = 1 << 18;
inline constexpr Size mostListedTiles = 1024;  ///< of the first block
}  // namespace limits

struct BlocksSettings {
  Extents firstBlock{};     ///< the row, column and K slice at which the list starts
  Size mostBlocks = 16384;  ///< a grid with more is listed in part
};

/// One entry for each block of the first batch item, in the order in which they are dealt. A block
/// that is cut up to fill the last wave has an entry for each part.
struct BlockList {
  Dense<double> number;  ///< its place in the order; parts of one block share it
  Dense<std::int32_t> core;
  Dense<double> wave;  ///< how many blocks its core does before it
  Dense<std::int32_t> slice;
  Dense<std::int32_t> firstM, firstN, firstK;
  Dense<std::int32_t> m, n, k;  ///< its true size
};

/// One entry for each core of the chip.
struct WorkByCore {
  Dense<double> blocks;
  Dense<double> multiplyAdds;  ///< at the blocks' true sizes
};

struct BlocksResult {
  Extents shape;
  Extents grid;          ///< rows, columns and K slices of blocks
  Extents block;         ///< the size of the first
  Extents lastBlock;     ///< the size of the last along each axis
  Extents tile;          ///< blocks are cut into these, from their first element
  PerSide<Size> chunkK;  ///< the length along K that one copy brings into L1
  Size slabK = 0;        ///< along K, tiles start afresh at each multiple of this
  Size batchItems = 1;
  Size count = 0;  ///< of all blocks

  Extents firstBlock;  ///< the part of the grid that `list` covers
  Extents listedGrid;
  BlockList list;

  /// The first element of each tile of the first block, in the order in which they are computed.
  Dense<std::int32_t> tileFirstM, tileFirstN;

  WorkByCore load;
  Size waves = 0;          ///< blocks of the core that has most
  Size lastWaveCores = 0;  ///< that have so many
  Size idleCores = 0;
  double balance = 0;  ///< the mean load of the chip's cores over the greatest
  Message summary;
  std::optional<Message> splitPrice;  ///< what it costs to split K, if it is split

  Tiling tiling;          ///< the one that is shown
  PartialTiling assumed;  ///< its fields that the case left out
};

/// For the case's tiling, valid or not and completed if it is partial, or else for the one that
/// `tile` gives.
BlocksResult blocks(const Case& input, const BlocksSettings& settings = {});

}  // namespace cubetile
