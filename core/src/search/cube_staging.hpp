// Fills in a `TCubeTiling` by rule, once its blocks or tiles are chosen. Pinned fields never move.
#pragma once

#include "search/space.hpp"

namespace cubetile::searching {

/// One input's room in L1.
struct Chunk {
  Size step = 1;   ///< tiles along M or N
  Size kStep = 1;  ///< tiles along K
  Size buffers = 2;
};

Chunk chunkOf(const CubeTiling& tiling, Side side);

class CubeStager {
public:
  CubeStager(const Brief& brief, const Partial<CubeTiling>& pins);

  bool isPinned(CubeField field) const { return pins_.has(field); }
  void set(CubeTiling& tiling, CubeField field, Size value) const {
    tiling.*field = isPinned(field) ? pins_.value().*field : value;
  }

  void setBlock(CubeTiling& tiling, const Extents& block) const;
  void setChunk(CubeTiling& tiling, Side side, Chunk chunk) const;

  /// A tile cut to its block, with two accumulators if there is room.
  void setTile(CubeTiling& tiling, const Extents& tile) const;

  /// The widest tile along a side's axis that L0 holds beside `across` on the other axis.
  Size longestTile(const CubeTiling& tiling, Side side, Size across) const;

  /// The deepest tile that L0A and L0B hold, and the deepest that is a power of two.
  Size deepestTile(const CubeTiling& tiling) const;
  Size usualDepth(const CubeTiling& tiling) const;
  Size depthUnit() const { return depthUnit_; }

  /// Offers `tiling` with the likeliest chunks, or with all that are worth a look.
  void offerLikelyChunks(const CubeTiling& tiling, const Offer& offer) const;
  void offerAllChunks(const CubeTiling& tiling, const Offer& offer) const;

  /// Offers `tiling` with chunks as like those of `before` as its new tiles allow.
  void offerLike(CubeTiling tiling, const CubeTiling& before, const Offer& offer) const;

private:
  /// What L1 has room for, in bytes.
  struct Room {
    Size free = 0;
    PerSide<Size> perTile;

    Size tilesBeside(Side side, Size otherTiles) const;
  };

  Extents tilesOf(const CubeTiling& tiling) const;
  Size shallowestTile(const CubeTiling& tiling) const;
  Room roomOf(CubeTiling tiling) const;
  void offerChunks(CubeTiling tiling, const PerSide<Chunk>& chunks, const Offer& offer) const;
  void offerHolding(CubeTiling tiling, Side held, Chunk chunk, Size otherKStep,
                    const Offer& offer) const;
  void offerGroups(const CubeTiling& tiling, Side held, const Room& room, Size buffers,
                   const Offer& offer) const;
  void lengthenScaleChunks(CubeTiling& tiling) const;

  const Brief& brief_;
  const Request& request_;  // with the chip cut to the user's budgets
  Partial<CubeTiling> pins_;
  Size depthUnit_;
};

}  // namespace cubetile::searching
