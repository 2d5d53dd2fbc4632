// `TCubeTiling`s: a grid of blocks, then a tile for the block, then chunks for the tile.
#include <algorithm>
#include <array>

#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/footprint.hpp>
#include <cubetile/rules/table/cube.hpp>

#include "search/cube_staging.hpp"
#include "timing/parameters.hpp"

namespace cubetile::searching {
namespace {

constexpr std::array<Size, 2> likelyTileLengths{128, 256};
constexpr std::array<Size, 9> tileLengths{16, 32, 64, 96, 128, 176, 256, 384, 512};

/// The counts from 1 up: each of the first few, and then ever more thinly.
constexpr Size nextCount(Size count) { return count + 1 + count / 8; }

class CubeSpace final : public Space {
public:
  explicit CubeSpace(const Brief& brief)
      : brief_(brief),
        request_(brief.request),
        pins_(std::get<Partial<CubeTiling>>(brief.pins)),
        stager_(brief, pins_),
        blank_(blankTiling()) {}

  void seed(const Offer& offer, const IsPromising& isPromising) const override {
    // The busiest grids first, so that the others are mostly known to be too slow.
    for (Size cores = brief_.cores; cores > 0; cores = cores * 2 / 3) {
      forEachBlock(cores, [&](const Extents& block) {
        const CubeTiling tiling = withBlock(blank_, block);
        if (isPromising(tiling.block())) seedTiles(tiling, offer);
      });
    }
    if (request_.options.blockLoop) seedLoops(offer);
  }

  void seedModestly(const Offer& offer) const override {
    for (Size length = fractalRows; length <= likelyTileLengths.back(); length *= 2) {
      const auto offerBlocks = [&](const Extents& block) {
        for (Size depth = stager_.depthUnit(); depth <= rules::largestMultiplyExtent; depth *= 2) {
          for (const Size l0Buffers : {1, 2}) {
            CubeTiling tiling = withBlock(blank_, block);
            for (const Side side : bothSides) stager_.set(tiling, l0BuffersField[side], l0Buffers);
            stager_.setTile(tiling, {length, length, depth});
            stager_.offerLikelyChunks(tiling, offer);
          }
        }
      };
      forEachGrid(brief_.cores, [&](Size rows, Size columns) {
        offerBlocks({blockLength(Axis::m, rows, fractalRows),
                     blockLength(Axis::n, columns, fractalRows), request_.k});
      });
      if (request_.options.blockLoop)
        offerBlocks({length, length, brief_.splitsK ? length : request_.k});
    }
  }

  void vary(const Tiling& from, Aspect aspect, const Offer& offer) const override {
    const auto* given = std::get_if<CubeTiling>(&from);
    if (given == nullptr) return;
    switch (aspect) {
      case Aspect::grid: return varyGrid(*given, offer);
      case Aspect::blocks: return varyBlocks(*given, offer);
      case Aspect::tiles: return varyTiles(*given, offer);
      case Aspect::staging: return varyStaging(*given, offer);
      case Aspect::details: nudgeTiles(*given, offer); return nudgeBuffers(*given, offer);
    }
  }

  Tiling finished(const Tiling& found) const override {
    CubeTiling tiling = std::get<CubeTiling>(found);
    const Footprint used = footprintOf(request_, tiling);
    stager_.set(tiling, &CubeTiling::shareL1Size, used.l1Bytes());
    stager_.set(tiling, &CubeTiling::shareL0CSize, used.l0c.bytes());
    if (!footprint::hasFixpipe(request_) && !stager_.isPinned(&CubeTiling::transLength)) {
      CubeTiling unstaged = tiling;
      unstaged.transLength = 0;
      const Partial<CubeTiling> others = changesBetween(CubeTiling{}, unstaged);
      tiling.transLength = std::get<CubeTiling>(completed(request_, others).tiling).transLength;
    }
    return tiling;
  }

private:
  /// The vendor's tiling knows the arrays' true extents and the batch; the moves set the rest.
  CubeTiling blankTiling() const {
    const auto* vendor = brief_.vendor ? std::get_if<CubeTiling>(&brief_.vendor->tiling) : nullptr;
    CubeTiling tiling =
        vendor != nullptr ? *vendor : std::get<CubeTiling>(completed(request_, pins_).tiling);
    tiling.dbL0A = tiling.dbL0B = 2;
    tiling.iterateOrder = 0;
    return patched(tiling, pins_);
  }

  static Size nextSlices(Size slices) { return slices + powerOfTwoWithin(slices / 2); }

  /// Each grid of at most `cores` blocks to which no row or column can be added.
  template <class Visit>
  void forEachGrid(Size cores, Visit visit) const {
    const Size mostRows = std::min(cores, ceilDiv(request_.m, brief_.blockUnit.m));
    const Size mostColumns = std::min(cores, ceilDiv(request_.n, brief_.blockUnit.n));
    for (Size least = 1, rows = 1; least <= mostRows; least = nextCount(rows)) {
      const Size columns = std::min(cores / least, mostColumns);
      rows = std::min(cores / columns, mostRows);
      visit(rows, columns);
    }
  }

  Size blockLength(Axis axis, Size count, Size unit) const {
    const Size extent = request_.shape()[axis];
    return std::min(extent,
                    roundUp(ceilDiv(extent, count), std::max(unit, brief_.blockUnit[axis])));
  }

  /// Elements in a line of L2, if rows of an input or of C run along the axis; else a fractal.
  Size lineLength(Axis axis) const {
    const Size lineBits = 8 * timing::datapathOf(request_.chip.family).lineBytes;
    for (const Side side : bothSides) {
      const Operand& input = request_.input(side);
      if (contiguousAxis(side, input) == axis) return lineBits / bitsOf(input.dtype);
    }
    return fractalRows;
  }

  CubeTiling withBlock(CubeTiling tiling, const Extents& block) const {
    stager_.setBlock(tiling, block);
    return tiling;
  }

  CubeTiling withTile(CubeTiling tiling, Size rows, Size columns) const {
    stager_.setTile(tiling, {rows, columns, tiling.baseK});
    stager_.setTile(tiling, {rows, columns, stager_.usualDepth(tiling)});
    return tiling;
  }

  /// With one buffer in L0A and L0B instead of two, or two instead of one.
  CubeTiling withL0Flipped(CubeTiling tiling) const {
    const Size buffers = 3 - footprint::l0Halves(request_.options, tiling);
    for (const Side side : bothSides) stager_.set(tiling, l0BuffersField[side], buffers);
    return withTile(tiling, tiling.baseM, tiling.baseN);
  }

  /// Tiles of equal length, unless rows run along the axis and should be whole lines.
  Size likelyLength(Axis axis, Size block, Size most) const {
    const bool keepsLines = lineLength(axis) > fractalRows && block > most;
    return keepsLines ? powerOfTwoWithin(most) : evenLength(block, most, fractalRows);
  }

  /// The blocks of the grids that use most of `cores`, cut evenly and at whole lines.
  template <class Visit>
  void forEachBlock(Size cores, Visit visit) const {
    const Size rowUnit = lineLength(Axis::m) > fractalRows ? fractalRows : 1;
    const Size line = lineLength(Axis::n);
    for (Size slices = 1; slices <= (brief_.splitsK ? cores : 1); slices = nextSlices(slices)) {
      forEachGrid(cores / slices, [&](Size rows, Size columns) {
        Lengths widths;
        for (const Size unit : {fractalRows, std::min(line, likelyTileLengths.front()), line})
          widths.add(blockLength(Axis::n, columns, unit));
        for (const Size width : widths) {
          visit(Extents{blockLength(Axis::m, rows, rowUnit), width,
                        blockLength(Axis::k, slices, lineLength(Axis::k))});
        }
      });
    }
  }

  void seedTiles(const CubeTiling& tiling, const Offer& offer) const {
    for (const Size length : likelyTileLengths) {
      const Size tallest = std::min(length, stager_.longestTile(tiling, Side::a, fractalRows));
      const Size height = likelyLength(Axis::m, tiling.singleCoreM, tallest);
      const Size widest = stager_.longestTile(tiling, Side::b, height);
      Lengths widths;
      for (const Size most : likelyTileLengths)
        widths.add(likelyLength(Axis::n, tiling.singleCoreN, std::min(widest, most)));
      for (const Size width : widths)
        stager_.offerLikelyChunks(withTile(tiling, height, width), offer);
      if (height >= tiling.singleCoreM) break;
    }
  }

  /// Calls `visit(rows, columns)` with tiles that fill L0C, or half of it, and suit the block.
  template <class Visit>
  void forEachTile(const CubeTiling& tiling, Visit visit) const {
    const Extents block = footprint::largestBlock(request_, tiling);
    const Size tallest = stager_.longestTile(tiling, Side::a, fractalRows);
    Lengths heights;
    for (const Size length : tileLengths) {
      const Size most = std::min(length, tallest);
      heights.add(evenLength(block.m, most, fractalRows));
      heights.add(likelyLength(Axis::m, block.m, most));
    }
    for (const Size height : heights) {
      const Size widest = stager_.longestTile(tiling, Side::b, height);
      Lengths widths;
      for (const Size most : {widest, stager_.longestTile(tiling, Side::b, 2 * height),
                              std::min(widest, likelyTileLengths.back()),
                              std::min(widest, likelyTileLengths.front())}) {
        widths.add(likelyLength(Axis::n, block.n, most));
      }
      widths.add(evenLength(block.n, widest, fractalRows));
      for (const Size width : widths) visit(height, width);
    }
  }

  /// Blocks of one tile, which the cores take in turn.
  void seedLoops(const Offer& offer) const {
    const bool slicesByTile = brief_.splitsK && request_.options.schedule != ScheduleType::inner;
    const Size depth = slicesByTile ? likelyTileLengths.front() : request_.k;
    forEachTile(withBlock(blank_, {request_.m, request_.n, depth}), [&](Size height, Size width) {
      const CubeTiling tiling = withBlock(blank_, {height, width, depth});
      stager_.offerLikelyChunks(withTile(tiling, height, width), offer);
    });
  }

  void offerBlock(const CubeTiling& from, const Extents& block, const Offer& offer) const {
    CubeTiling tiling = withBlock(from, block);
    if (tiling.block() == from.block()) return;
    Extents tile = from.base();
    for (const Axis axis : {Axis::m, Axis::n}) {
      // Keep the number of tiles, if they were of equal length.
      const Size count = ceilDiv(from.block()[axis], tile[axis]);
      const Size even = roundUp(ceilDiv(tiling.block()[axis], count), fractalRows);
      if (count == 1 || (even < tile[axis] && lineLength(axis) == fractalRows)) tile[axis] = even;
    }
    if (tile.m > stager_.longestTile(tiling, Side::a, tile.n)) tile = from.base();
    stager_.setTile(tiling, tile);
    if (tiling.baseK > stager_.deepestTile(tiling)) tiling = withTile(tiling, tile.m, tile.n);
    stager_.offerLike(tiling, from, offer);
  }

  void varyGrid(const CubeTiling& from, const Offer& offer) const {
    forEachBlock(brief_.cores, [&](const Extents& block) { offerBlock(from, block, offer); });
  }

  void varyBlocks(const CubeTiling& from, const Offer& offer) const {
    const Extents grid = ceilDiv(request_.shape(), from.block());
    for (const Axis axis : allAxes) {
      if (axis == Axis::k && !brief_.splitsK) continue;
      const Size room = brief_.cores * grid[axis] / saturatingProduct(grid.m, grid.n, grid.k);
      const Size most = request_.options.blockLoop ? request_.shape()[axis] : room;
      Lengths lengths;
      for (const Size count :
           {grid[axis], grid[axis] - 1, grid[axis] + 1, room, grid[axis] / 2, 2 * grid[axis]}) {
        if (count < 1 || count > most) continue;
        for (const Size unit : {Size{1}, fractalRows, lineLength(axis) / 4, lineLength(axis) / 2,
                                lineLength(axis), from.base()[axis]}) {
          lengths.add(blockLength(axis, count, unit));
        }
      }
      for (const Size length : lengths) {
        Extents block = from.block();
        block[axis] = length;
        offerBlock(from, block, offer);
      }
    }
  }

  void varyTiles(const CubeTiling& from, const Offer& offer) const {
    forEachTile(from, [&](Size height, Size width) {
      const CubeTiling tiling = withTile(from, height, width);
      stager_.offerLikelyChunks(tiling, offer);
      // NORM copies one tile at a time, so a deeper one can be worth L0's second buffer.
      if (request_.options.template_ == Template::norm)
        stager_.offerLikelyChunks(withL0Flipped(tiling), offer);
    });
  }

  void varyStaging(const CubeTiling& from, const Offer& offer) const {
    const Size usual = stager_.usualDepth(from);
    Lengths depths;
    for (const Size depth : {usual, usual / 2, stager_.deepestTile(from)}) depths.add(depth);
    for (const Size depth : depths) {
      CubeTiling tiling = withBlock(from, from.block());  // which mends the vendor's
      stager_.setTile(tiling, {from.baseM, from.baseN, depth});
      stager_.offerAllChunks(tiling, offer);
    }
  }

  void nudgeTiles(const CubeTiling& from, const Offer& offer) const {
    for (const Axis axis : allAxes) {
      const Size unit = axis == Axis::k ? stager_.depthUnit() : fractalRows;
      const Size length = from.base()[axis];
      const Size block = from.block()[axis];
      const Size count = ceilDiv(block, length);
      Lengths lengths;
      for (const Size next :
           {length - unit, length + unit, length / 2, 2 * length, ceilDiv(block, count),
            ceilDiv(block, count + 1), ceilDiv(block, std::max<Size>(count - 1, 1))}) {
        lengths.add(roundUp(std::max(next, unit), unit));
      }
      for (const Size next : lengths) {
        Extents tile = from.base();
        tile[axis] = next;
        CubeTiling tiling = from;
        stager_.setTile(tiling, tile);
        if (axis != Axis::k && tiling.baseK > stager_.deepestTile(tiling)) {
          tiling = withTile(tiling, tile.m, tile.n);
        }
        stager_.offerLike(tiling, from, offer);
      }
    }
  }

  void nudgeBuffers(const CubeTiling& from, const Offer& offer) const {
    const auto offerChanged = [&](std::initializer_list<Side> sides, auto change) {
      CubeTiling tiling = from;
      for (const Side side : sides) {
        Chunk chunk = chunkOf(from, side);
        change(chunk);
        stager_.setChunk(tiling, side, chunk);
      }
      offer(tiling);
    };
    const auto lengthen = [](Chunk& chunk) { chunk.kStep *= 2; };
    const auto shorten = [](Chunk& chunk) { chunk.kStep /= 2; };
    offerChanged({Side::a, Side::b}, lengthen);
    offerChanged({Side::a, Side::b}, shorten);
    for (const Size by : {-1, 1}) {
      const auto change = [&](Chunk& chunk) { chunk.kStep += by; };
      offerChanged({Side::a, Side::b}, change);
      for (const Side side : bothSides) {
        offerChanged({side}, change);
        offerChanged({side}, [&](Chunk& chunk) { chunk.step += by; });
      }
    }
    for (const Side side : bothSides) {
      offerChanged({side}, lengthen);
      offerChanged({side}, shorten);
      offerChanged({side}, [](Chunk& chunk) { chunk.buffers = 3 - chunk.buffers; });
      offerChanged({side},
                   [](Chunk& chunk) { chunk = {chunk.step, chunk.kStep * chunk.buffers, 1}; });
      offerChanged({side}, [](Chunk& chunk) { chunk = {2 * chunk.step, chunk.kStep, 1}; });
    }

    CubeTiling tiling = from;
    stager_.set(tiling, &CubeTiling::iterateOrder, 1 - from.iterateOrder);
    stager_.offerLike(tiling, from, offer);
    stager_.offerLike(withL0Flipped(from), from, offer);
  }

  const Brief& brief_;
  const Request& request_;
  Partial<CubeTiling> pins_;
  CubeStager stager_;
  CubeTiling blank_;
};

}  // namespace

std::unique_ptr<Space> cubeSpace(const Brief& brief) { return std::make_unique<CubeSpace>(brief); }

}  // namespace cubetile::searching
