// A block's operations, as the kernel's loops would issue them. From the outside in: groups of the
// held input, every tile of the other, the tiles of a group, and K.
#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "schedule/feed.hpp"

namespace cubetile::schedule {
namespace {

/// A, B, and with MX their scales.
constexpr std::size_t mostFeeds = 4;

/// All that an output tile's operations depend on.
struct OutputTile {
  Extents extent;
  Extents offset;  // from the first tile of its pair
  std::array<Fetch, mostFeeds> fetches{};

  bool operator==(const OutputTile&) const = default;
};

/// The output tiles that share one walk along K.
struct Walk {
  std::array<OutputTile, 2> tileList{};
  std::size_t count = 1;

  std::span<const OutputTile> tiles() const { return {tileList.data(), count}; }
  bool operator==(const Walk&) const = default;
};

Extents along(Side side, Size outer, Size k, Size across = 0) {
  return side == Side::a ? Extents{outer, across, k} : Extents{across, outer, k};
}

void addRead(Operation& operation, const Access& read) {
  operation.readList[operation.readCount++] = read;
}

class Lowering {
public:
  Lowering(const Plan& plan, const BlockJob& job)
      : plan_(plan),
        job_(job),
        nest_(job),
        alongK_(plan, job.extent.k),
        firstK_(alongK_.countIn(job.firstK)),
        lastK_((firstK_ + alongK_.count() - 1) % alongK_.count()) {
    for (const Side side : bothSides) feedList_[feedCount_++] = {plan, job, inputCargo(side)};
    for (const Side side : bothSides) {
      if (plan.scales) feedList_[feedCount_++] = {plan, job, scaleCargo(side)};
    }
    round_ = std::min(feedList_[0].chunkDepth(), feedList_[1].chunkDepth());
  }

  Result<Nest> lower() && {
    loopAlong(plan_.held, plan_.group, [&](Size group) {
      loopAlong(other(plan_.held), 1, [&](Size moving) { visitGroup(group, moving); });
    });
    return std::move(nest_).finish();
  }

private:
  std::span<const Feed> feeds() const { return {feedList_.data(), feedCount_}; }
  Size extentOf(Side side) const { return job_.extent[outerAxis(side)]; }
  Size tileOf(Side side) const { return plan_.tile[outerAxis(side)]; }

  /// Covers `extent` along a side's axis in steps of `length`, of which the last may be short.
  template <class Emit>
  void cover(Side side, Size extent, Size length, Pattern& pattern, const Emit& emit) {
    const Size count = ceilDiv(extent, length);
    if (extent % length != 0) pattern.cutBefore(count - 1);
    nest_.loop(pattern, 0, count, [&](Size index) { return along(side, index * length, 0); }, emit);
  }

  template <class Emit>
  void loopAlong(Side side, Size unit, const Emit& emit) {
    Pattern pattern;
    for (const Feed& feed : feeds()) {
      if (feed.side() == side) {
        feed.markOwnAxis(pattern, unit);
      } else {
        feed.markOtherAxis(pattern);
      }
    }
    cover(side, extentOf(side), unit * tileOf(side), pattern, emit);
  }

  void visitGroup(Size group, Size moving) {
    const Side held = plan_.held;
    const Size first = group * plan_.group;
    const Size extent = std::min(plan_.group * tileOf(held), extentOf(held) - first * tileOf(held));
    const Size unit = plan_.pairsTiles ? 2 : 1;
    Pattern pattern;
    for (const Feed& feed : feeds()) feed.markGroup(pattern, unit);
    cover(held, extent, unit * tileOf(held), pattern, [&](Size index) {
      const Size second = plan_.pairsTiles ? extent - (index * unit + 1) * tileOf(held) : 0;
      const Size leastToPair = plan_.request.options.template_ == Template::mdl ? tileOf(held) : 1;
      const bool paired = second >= leastToPair;
      visitTiles(first + index * unit, moving, paired);
      if (second > 0 && !paired) visitTiles(first + index * unit + 1, moving, false);
    });
  }

  OutputTile tileAt(Size held, Size moving) const {
    const PerSide<Size> indices =
        perSide([&](Side side) { return side == plan_.held ? held : moving; });
    OutputTile tile;
    for (const Side side : bothSides) {
      tile.extent[outerAxis(side)] =
          std::min(tileOf(side), extentOf(side) - indices[side] * tileOf(side));
    }
    std::ranges::transform(feeds(), tile.fetches.begin(),
                           [&](const Feed& feed) { return feed.fetchFor(indices); });
    return tile;
  }

  void visitTiles(Size held, Size moving, bool paired) {
    Walk walk{{tileAt(held, moving)}};
    if (paired) {
      OutputTile& second = walk.tileList[walk.count++] = tileAt(held + 1, moving);
      second.offset = along(plan_.held, tileOf(plan_.held), 0);
      // The first of the pair has just brought the shared input to L1.
      for (std::size_t feed = 0; feed < feedCount_; ++feed) {
        if (feedList_[feed].side() != plan_.held) second.fetches[feed].length = 0;
      }
    }
    nest_.call(bodyOf(walk),
               along(plan_.held, held * tileOf(plan_.held), 0, moving * tileOf(other(plan_.held))));
  }

  std::uint32_t bodyOf(const Walk& walk) {
    for (const auto& [known, body] : walks_) {
      if (known == walk) return body;
    }
    const std::uint32_t body = nest_.body([&] {
      const Pattern pattern = patternAlongK(walk);
      const auto positionOf = [&](Size index) { return Extents{0, 0, alongK_.startOf(index)}; };
      const auto step = [&](Size index) { stepAlongK(walk, index); };
      nest_.loop(pattern, firstK_, alongK_.count(), positionOf, step);
      nest_.loop(pattern, 0, firstK_, positionOf, step);
      for (const OutputTile& tile : walk.tiles()) store(tile, accumulatorAge(walk, tile));
    });
    walks_.emplace_back(walk, body);
    return body;
  }

  /// The kernel looks for a new chunk of A or B only at the start of a round. Steps that do not
  /// nest make it late.
  Size roundOf(const Feed& feed) const {
    return isScale(feed.cargo()) || feed.chunkDepth() % round_ == 0 ? 1 : round_;
  }

  Pattern patternAlongK(const Walk& walk) const {
    Pattern pattern;
    const Size count = alongK_.count();
    pattern.singleOut(firstK_);
    pattern.singleOut(lastK_);
    if (alongK_.lengthOf(count - 1) != plan_.tile.k) pattern.cutBefore(count - 1);
    if (plan_.slab % plan_.tile.k != 0) {
      pattern.every({.length = alongK_.perSlab(), .width = 2, .lead = 1});
    } else if (plan_.l0RestartsEachSlab) {
      pattern.every({alongK_.perSlab()});
    }
    for (std::size_t feed = 0; feed < feedCount_; ++feed) {
      for (const OutputTile& tile : walk.tiles()) pattern.cutBefore(tile.fetches[feed].cachedTiles);
      const Size depth = feedList_[feed].chunkDepth();
      if (depth == count) continue;
      const Size lastChunk = roundDown(count - 1, depth);
      pattern.every({depth, roundOf(feedList_[feed])});
      if (alongK_.lengthOf(lastChunk, depth) != alongK_.startOf(depth))
        pattern.cutBefore(lastChunk);
    }
    return pattern;
  }

  static std::uint8_t accumulatorAge(const Walk& walk, const OutputTile& tile) {
    return &tile == &walk.tiles().back() ? 0 : 1;
  }

  void stepAlongK(const Walk& walk, Size index) {
    const bool opens = index == firstK_;
    for (const OutputTile& tile : walk.tiles()) {
      for (std::size_t feed = 0; feed < feedCount_; ++feed) fetch(tile, feed, index);
      if (opens) preload(tile);
      if (opens && job_.addsBias) fetchBias(tile);
      for (std::size_t feed = 0; feed < feedCount_; ++feed) load(tile, feed, index);
      multiply(tile, index, opens ? 0 : accumulatorAge(walk, tile));
    }
  }

  void copy(Cargo cargo, Source source, const Extents& extent, const Access& write,
            const Extents& offset) {
    nest_.add({.action = Action::copy,
               .cargo = cargo,
               .pipe = source == Source::gm ? Pipe::mte2 : Pipe::mte3,
               .extent = extent,
               .bytes = source == Source::l1 ? 0 : copiedBytes(plan_, cargo, extent),
               .write = write},
              offset);
  }

  /// Copies the chunk that holds K tile `index`.
  void copyChunk(const Feed& feed, Size length, Size index, const Access& write, Extents offset) {
    const Size first = roundDown(index, feed.chunkDepth());
    offset.k = alongK_.startOf(first);
    copy(feed.cargo(), stagingOf(plan_, feed.cargo()).source,
         along(feed.side(), length, alongK_.lengthOf(first, feed.chunkDepth()), 1), write, offset);
  }

  void fetch(const OutputTile& tile, std::size_t which, Size index) {
    const Feed& feed = feedList_[which];
    const Fetch& fetch = tile.fetches[which];
    if (fetch.length == 0) return;
    Access write{.buffer = chunkBuffer(feed.cargo()), .turn = Turn::next};
    if (index < fetch.cachedTiles) {
      if (!fetch.fillsCache) return;
      write = {.buffer = cacheBuffer(feed.cargo()),
               .turn = fetch.emptiesCache && index == 0 ? Turn::next : Turn::stay};
    }
    const Size round = roundOf(feed);
    const bool entersChunk = feed.chunkDepth() < alongK_.count() && index % round == 0 &&
                             index % feed.chunkDepth() < round;
    if (index == firstK_ || entersChunk) copyChunk(feed, fetch.length, index, write, tile.offset);
  }

  void preload(const OutputTile& tile) {
    for (std::size_t which = 0; which < feedCount_; ++which) {
      const Feed& feed = feedList_[which];
      if (tile.fetches[which].preloadLength == 0) continue;
      Extents next = tile.offset;
      next[outerAxis(feed.side())] += feed.chunkLength();
      copyChunk(feed, tile.fetches[which].preloadLength, firstK_,
                {.buffer = chunkBuffer(feed.cargo()), .turn = Turn::next}, next);
    }
  }

  void load(Cargo cargo, const Extents& extent, const Access& read, const Access& write,
            const Extents& offset) {
    Operation operation{.action = Action::load,
                        .cargo = cargo,
                        .pipe = Pipe::mte1,
                        .extent = extent,
                        .bytes = loadedBytes(plan_, cargo, extent),
                        .write = write};
    addRead(operation, read);
    nest_.add(operation, offset);
  }

  void fetchBias(const OutputTile& tile) {
    const Extents extent{1, tile.extent.n, 1};
    copy(Cargo::bias, isInL1(plan_.request.bias->position) ? Source::l1 : Source::gm, extent,
         {.buffer = Buffer::l1Bias, .turn = Turn::next}, tile.offset);
    load(Cargo::bias, extent, {Buffer::l1Bias}, {.buffer = Buffer::biasTable, .turn = Turn::next},
         tile.offset);
  }

  Extents offsetAt(const OutputTile& tile, Size index) const {
    return {tile.offset.m, tile.offset.n, alongK_.startOf(index)};
  }

  void load(const OutputTile& tile, std::size_t which, Size index) {
    const Cargo cargo = feedList_[which].cargo();
    const Side side = sideOf(cargo);
    const Fetch& fetch = tile.fetches[which];
    const bool restarts = plan_.l0RestartsEachSlab && index % alongK_.perSlab() == 0;
    load(cargo, along(side, tile.extent[outerAxis(side)], alongK_.lengthOf(index), 1),
         {index < fetch.cachedTiles ? cacheBuffer(cargo) : chunkBuffer(cargo), fetch.age},
         {.buffer = l0Buffer(cargo), .turn = restarts ? Turn::first : Turn::next},
         offsetAt(tile, index));
  }

  void multiply(const OutputTile& tile, Size index, std::uint8_t age) {
    const bool opens = index == firstK_;
    Operation operation{.action = Action::multiply,
                        .cargo = Cargo::c,
                        .pipe = Pipe::cube,
                        .extent = {tile.extent.m, tile.extent.n, alongK_.lengthOf(index)},
                        .write = Access{Buffer::l0C, age, opens ? Turn::next : Turn::stay},
                        .opensTile = opens,
                        .closesTile = index == lastK_,
                        .barrier = needsBarrier(tile.extent)};
    for (const Feed& feed : feeds()) addRead(operation, {l0Buffer(feed.cargo())});
    if (opens && job_.addsBias) addRead(operation, {Buffer::biasTable});
    nest_.add(operation, offsetAt(tile, index));
  }

  void store(const OutputTile& tile, std::uint8_t age) {
    const Extents extent{tile.extent.m, tile.extent.n, 1};
    Operation operation{.action = Action::store,
                        .cargo = Cargo::c,
                        .pipe = Pipe::fixpipe,
                        .extent = extent,
                        .bytes = storedBytes(plan_, job_.landing, extent),
                        .landing = job_.landing};
    addRead(operation, {Buffer::l0C, age});
    if (plan_.scalesColumns && converts(job_.landing)) {
      copy(Cargo::dequant, Source::gm, {1, extent.n, 1},
           {.buffer = Buffer::l1Dequant, .turn = Turn::next}, tile.offset);
      addRead(operation, {Buffer::l1Dequant});
    }
    nest_.add(operation, tile.offset);
  }

  const Plan& plan_;
  const BlockJob& job_;
  NestBuilder nest_;
  KTiles alongK_;
  Size firstK_;  // the K tiles with which an output tile opens and closes
  Size lastK_;
  Size round_ = 1;
  std::array<Feed, mostFeeds> feedList_;
  std::size_t feedCount_ = 0;
  std::vector<std::pair<Walk, std::uint32_t>> walks_;
};

}  // namespace

Result<Nest> nestOf(const Plan& plan, const BlockJob& job) { return Lowering(plan, job).lower(); }

}  // namespace cubetile::schedule
