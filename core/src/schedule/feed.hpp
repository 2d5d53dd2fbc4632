// How an input, or its scales, reaches L1 during one block: which output tiles fetch what.
#pragma once

#include <cstdint>

#include "schedule/nest_builder.hpp"

namespace cubetile::schedule {

/// A block's K as tiles, which start afresh with each slab.
class KTiles {
public:
  KTiles(const Plan& plan, Size depth)
      : tile_(plan.tile.k), slab_(plan.slab), perSlab_(ceilDiv(slab_, tile_)), depth_(depth) {}

  Size perSlab() const { return perSlab_; }
  Size count() const { return countIn(depth_); }
  Size countIn(Size length) const {
    return length / slab_ * perSlab_ + ceilDiv(length % slab_, tile_);
  }
  Size startOf(Size index) const { return index / perSlab_ * slab_ + index % perSlab_ * tile_; }
  Size lengthOf(Size index, Size tiles = 1) const {
    return std::min(startOf(index + tiles), depth_) - startOf(index);
  }

private:
  Size tile_;
  Size slab_;
  Size perSlab_;
  Size depth_;
};

/// What one output tile asks of a feed. Lengths are along M or N, and 0 means no copy.
struct Fetch {
  Size length = 0;         ///< of each chunk that it copies
  Size preloadLength = 0;  ///< of the next chunk, which it requests early
  std::uint8_t age = 0;    ///< of the slot that it reads

  // NORM.
  Size cachedTiles = 0;     ///< how many of its K tiles belong in the cache
  bool fillsCache = false;  ///< they are not there yet
  bool emptiesCache = false;

  bool operator==(const Fetch&) const = default;
};

/// How many of NORM's tile buffers are a cache, for a block that is `kTiles` deep.
Size cacheSize(const Staging& staging, Size kTiles);

class Feed {
public:
  Feed() = default;
  Feed(const Plan& plan, const BlockJob& job, Cargo cargo);

  Cargo cargo() const { return cargo_; }
  Side side() const { return sideOf(cargo_); }

  /// A chunk's size in K tiles, and in elements along M or N.
  Size chunkDepth() const { return chunkDepth_; }
  Size chunkLength() const { return chunkTiles_ * tile_; }

  /// For the output tile at these indices along M and N.
  Fetch fetchFor(const PerSide<Size>& indices) const;

  /// Marks where `fetchFor` changes along the feed's own axis, taken `unit` tiles at a time.
  void markOwnAxis(Pattern& pattern, Size unit) const;
  /// The same along the other axis, and within a group.
  void markOtherAxis(Pattern& pattern) const;
  void markGroup(Pattern& pattern, Size unit) const;

private:
  Fetch cachedFetch(Size own, Size across) const;
  Size lengthFrom(Size index) const {
    return std::clamp<Size>(extent_ - index * tile_, 0, chunkLength());
  }
  Size tiles() const { return ceilDiv(extent_, tile_); }

  /// Whether what is fetched for one tile serves all the tiles across from it. Otherwise it is
  /// fetched again for each group of the held input.
  bool servesAllAcross() const { return held_ || keepsRows_ || (stays_ && chunkTiles_ >= tiles()); }

  Cargo cargo_ = Cargo::a;
  Size extent_ = 0;  // of the block, along M or N
  Size tile_ = 1;
  Size group_ = 1;
  Size kTiles_ = 1;
  Size chunkTiles_ = 1;
  Size chunkDepth_ = 1;
  Size cacheSize_ = 0;
  bool held_ = false;
  bool stays_ = false;  // a chunk covers K, and outlasts the output tile that fetched it
  bool keepsRows_ = false;
  bool preloads_ = false;
  bool inherited_ = false;
};

}  // namespace cubetile::schedule
