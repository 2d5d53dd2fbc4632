#include "schedule/feed.hpp"

namespace cubetile::schedule {

Size cacheSize(const Staging& staging, Size kTiles) {
  if (!staging.cachesTiles) return 0;
  if (staging.buffers < staging.step * kTiles) {
    return std::max<Size>(staging.buffers - rotatingTiles, 0);
  }
  return staging.buffers == rotatingTiles && kTiles == 1 ? 0 : staging.buffers;
}

Feed::Feed(const Plan& plan, const BlockJob& job, Cargo cargo)
    : cargo_(cargo),
      extent_(job.extent[outerAxis(side())]),
      tile_(plan.tile[outerAxis(side())]),
      group_(plan.group),
      held_(plan.held == side()),
      inherited_(job.inherits[side()] && stagingOf(plan, cargo).outlivesBlock) {
  const Staging& staging = stagingOf(plan, cargo);
  const KTiles alongK(plan, job.extent.k);
  kTiles_ = alongK.count();
  chunkDepth_ = std::min(alongK.countIn(staging.k), kTiles_);
  cacheSize_ = cacheSize(staging, kTiles_);
  stays_ = staging.holdsFullK && chunkDepth_ == kTiles_;
  // A chunk that streams is one tile high, whatever the kernel believes when it reads it.
  chunkTiles_ = stays_ ? staging.outer / tile_ : 1;
  keepsRows_ = plan.keepsRows && side() == Side::a && stays_ && chunkTiles_ == 1;
  // A group that streams is wrong already, and its tiles are folded into one step whatever follows.
  const bool streamsGroups = !stays_ && held_ && group_ > 1;
  preloads_ = staging.preloads && !keepsRows_ && !streamsGroups && (!stays_ || staging.buffers > 1);
}

Fetch Feed::fetchFor(const PerSide<Size>& indices) const {
  if (inherited_) return {};
  const Size own = indices[side()];
  const Size across = indices[other(side())];
  if (cacheSize_ > 0) return cachedFetch(own, across);

  const Size chunk = roundDown(own, chunkTiles_);
  const bool firstVisit = servesAllAcross() ? across == 0 : across % group_ == 0;
  const bool fetches = !stays_ || (firstVisit && own == chunk);
  const Size nextLength = preloads_ ? lengthFrom(chunk + chunkTiles_) : 0;
  const bool wasPreloaded = preloads_ && stays_ && chunk > 0;

  Fetch fetch;
  if (fetches && !wasPreloaded) fetch.length = lengthFrom(chunk);
  if (fetches) fetch.preloadLength = nextLength;
  // A streaming kernel that preloads goes on reading its newest buffer, and so the wrong chunk.
  if (stays_ && nextLength > 0) fetch.age = 1;
  if (keepsRows_ && !fetches) fetch.age = static_cast<std::uint8_t>(tiles() - 1 - own);
  return fetch;
}

Fetch Feed::cachedFetch(Size own, Size across) const {
  const Size inGroup = (held_ ? own : across) % group_;
  const Size position = held_ ? inGroup * kTiles_ : 0;
  const bool fills = held_ ? across == 0 : inGroup == 0;
  return {.length = lengthFrom(own),
          .cachedTiles = std::clamp<Size>(cacheSize_ - position, 0, kTiles_),
          .fillsCache = fills,
          .emptiesCache = fills && inGroup == 0};
}

void Feed::markOwnAxis(Pattern& pattern, Size unit) const {
  const Size period = ceilDiv(chunkTiles_, unit);
  const Size lastChunk = roundDown(tiles() - 1, chunkTiles_) / unit;
  pattern.every(keepsRows_ ? Period{tiles(), tiles()} : Period{period});
  if (preloads_ || extent_ % chunkLength() != 0) pattern.cutBefore(lastChunk);
  if (preloads_) {
    pattern.cutBefore(1);
    pattern.cutBefore(lastChunk - period);
  }
}

void Feed::markOtherAxis(Pattern& pattern) const {
  if ((stays_ || cacheSize_ > 0) && servesAllAcross()) pattern.cutBefore(1);
}

void Feed::markGroup(Pattern& pattern, Size unit) const {
  if (stays_ || cacheSize_ > 0) pattern.cutBefore(1);
  if (held_ && cacheSize_ > 0) pattern.singleOut(cacheSize_ / kTiles_ / unit);
}

}  // namespace cubetile::schedule
