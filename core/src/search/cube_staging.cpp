#include "search/cube_staging.hpp"

#include <algorithm>
#include <array>

#include <cubetile/model/divisors.hpp>
#include <cubetile/rules/footprint.hpp>
#include <cubetile/rules/table/cube.hpp>
#include <cubetile/rules/table/variants.hpp>

namespace cubetile::searching {
namespace {

using rules::largestMultiplyExtent;
using rules::nBufferTiles;

/// Long enough to hide a copy's start, short enough to be asked for in time.
constexpr Size usualKStep = 4;
constexpr std::array<Size, 8> kSteps{1, 2, 3, 4, 6, 8, 12, 16};

Size iterateOrderHolding(Side side) { return side == Side::a ? 1 : 0; }

}  // namespace

Chunk chunkOf(const CubeTiling& tiling, Side side) {
  return {tiling.*outerStepField[side], tiling.*kStepField[side],
          tiling.*depthField[side] >= 2 * footprint::chunkTiles(tiling, side) ? 2 : 1};
}

CubeStager::CubeStager(const Brief& brief, const Partial<CubeTiling>& pins)
    : brief_(brief),
      request_(brief.budgeted),
      pins_(pins),
      // The vendor's documentation asks for 16 even of fp32.
      depthUnit_(request_.isMx() ? mxPairElements
                                 : std::max(fractalColumns(request_.a.dtype), fractalRows)) {}

Extents CubeStager::tilesOf(const CubeTiling& tiling) const {
  return ceilDiv(footprint::largestBlock(request_, tiling), tiling.base());
}

void CubeStager::setBlock(CubeTiling& tiling, const Extents& block) const {
  for (const Axis axis : allAxes) {
    const Size extent = request_.shape()[axis];
    const Size length = axis == Axis::k && !brief_.splitsK ? extent : block[axis];
    set(tiling, blockField(axis), std::min(roundUp(length, brief_.blockUnit[axis]), extent));
  }
  const Extents grid = ceilDiv(request_.shape(), tiling.block());
  set(tiling, &CubeTiling::usedCoreNum,
      std::min(saturatingProduct(grid.m, grid.n, grid.k), brief_.cores));
}

void CubeStager::setTile(CubeTiling& tiling, const Extents& tile) const {
  const Extents block = footprint::largestBlock(request_, tiling);
  for (const Axis axis : allAxes) {
    const Size unit = axis == Axis::k ? depthUnit_ : fractalRows;
    set(tiling, baseField(axis), std::clamp(tile[axis], unit, roundUp(block[axis], unit)));
  }
  set(tiling, &CubeTiling::dbL0C, 2);
  const Reservation both =
      footprint::accumulatorsOf(footprint::accumulators(request_.options, tiling), tiling.base());
  if (both.bytes() > request_.chip.buffers.l0cBytes) set(tiling, &CubeTiling::dbL0C, 1);
}

void CubeStager::setChunk(CubeTiling& tiling, Side side, Chunk chunk) const {
  const Options& options = request_.options;
  const Extents tiles = tilesOf(tiling);
  const bool isMdl = options.template_ == Template::mdl;
  const bool pairs =
      options.schedule == ScheduleType::outer && tiling.iterateOrder == iterateOrderHolding(side);
  chunk.step = std::clamp<Size>(chunk.step, 1, tiles[outerAxis(side)]);
  set(tiling, outerStepField[side], std::max<Size>(chunk.step, pairs ? 2 : 1));
  const Size step = tiling.*outerStepField[side];

  chunk.kStep = std::clamp<Size>(chunk.kStep, 1, tiles.k);
  if (const CubeField partner = kStepField[other(side)];
      isPinned(partner) && chunk.kStep < tiles.k && tiling.*partner < tiles.k) {
    chunk.kStep = largestDivisor(tiling.*partner, chunk.kStep);
  }
  const bool preloads = options.preload == (side == Side::a ? Direction::m : Direction::n);
  if (isMdl && (step > 1 || preloads || options.schedule == ScheduleType::nbuffer33)) {
    chunk.kStep = tiles.k;
  }
  if (isMdl && isPinned(depthField[side])) {
    const Size perStep = std::max<Size>(tiling.*depthField[side] / step, 1);
    chunk.kStep = perStep % chunk.buffers == 0 ? perStep / chunk.buffers : perStep;
  }
  set(tiling, kStepField[side], chunk.kStep);

  const bool onlyChunk =
      step >= tiles[outerAxis(side)] && tiling.*kStepField[side] >= tiles.k && !options.blockLoop;
  set(tiling, depthField[side],
      saturatingProduct(footprint::chunkTiles(tiling, side), onlyChunk ? 1 : chunk.buffers));
}

/// The outer product takes K in one tile, and N-buffer in three.
Size CubeStager::shallowestTile(const CubeTiling& tiling) const {
  if (isPinned(&CubeTiling::baseK)) return tiling.baseK;
  const Options& options = request_.options;
  if (options.schedule == ScheduleType::inner || options.template_ == Template::norm)
    return depthUnit_;
  const Size tiles = options.schedule == ScheduleType::outer ? 1 : nBufferTiles;
  return roundUp(ceilDiv(tiling.singleCoreK, tiles), depthUnit_);
}

Size CubeStager::longestTile(const CubeTiling& tiling, Side side, Size across) const {
  const CoreBuffers& buffers = request_.chip.buffers;
  CubeTiling single = tiling;
  set(single, &CubeTiling::dbL0C, 1);
  const Size lineBytes = footprint::plainBytes(request_, side, {1, 1, shallowestTile(tiling)}) *
                         footprint::l0Halves(request_.options, tiling);
  Size most = std::min({largestMultiplyExtent,
                        (side == Side::a ? buffers.l0aBytes : buffers.l0bBytes) / lineBytes,
                        buffers.l0cBytes / accumulatorBytes / across /
                            footprint::accumulators(request_.options, single)});
  if (side == Side::b && footprint::biasTable(request_, tiling).copies > 0) {
    most = std::min(most, buffers.biasTableBytes / accumulatorBytes);
  }
  return std::max(roundDown(most, fractalRows), fractalRows);
}

Size CubeStager::deepestTile(const CubeTiling& tiling) const {
  const Size fits =
      footprint::deepestL0(request_, tiling.base(), footprint::l0Halves(request_.options, tiling));
  return std::max(roundDown(std::min(fits, largestMultiplyExtent), depthUnit_), depthUnit_);
}

Size CubeStager::usualDepth(const CubeTiling& tiling) const {
  return std::max(powerOfTwoWithin(deepestTile(tiling)), shallowestTile(tiling));
}

Size CubeStager::Room::tilesBeside(Side side, Size otherTiles) const {
  const Size left = free - saturatingProduct(otherTiles, perTile[other(side)]);
  return left < 0 ? 0 : left / std::max<Size>(perTile[side], 1);
}

CubeStager::Room CubeStager::roomOf(CubeTiling tiling) const {
  tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = tiling.depthA1 = tiling.depthB1 = 1;
  tiling.mxTypePara = MxFactors{}.pack();
  const Footprint used = footprintOf(request_, tiling);
  const PerSide<Size> perTile = perSide([&](Side side) {
    const bool scaleStreams = request_.scale(side).position == Position::gm;
    return (footprint::isResident(request_, side) ? 0 : used.l1Inputs[side].bytes()) +
           (scaleStreams ? used.l1Scales[side].bytes() : 0);
  });
  return {request_.chip.buffers.l1Bytes - used.l1Bytes() + perTile.a + perTile.b, perTile};
}

/// Scales are so small that a copy for each chunk of data is mostly overhead.
void CubeStager::lengthenScaleChunks(CubeTiling& tiling) const {
  const Size kTiles = tilesOf(tiling).k;
  for (Size factor = MxFactors::largest; factor >= 1; factor = powerOfTwoWithin(factor - 1)) {
    const auto alongK = perSide(
        [&](Side side) { return std::min(factor, ceilDiv(kTiles, tiling.*kStepField[side])); });
    set(tiling, &CubeTiling::mxTypePara, MxFactors{alongK}.pack());
    if (factor == 1 || footprintOf(request_, tiling).l1Bytes() <= request_.chip.buffers.l1Bytes)
      return;
  }
}

void CubeStager::offerChunks(CubeTiling tiling, const PerSide<Chunk>& chunks,
                             const Offer& offer) const {
  for (const Side side : bothSides) setChunk(tiling, side, chunks[side]);
  if (request_.isMx()) lengthenScaleChunks(tiling);
  offer(tiling);
}

void CubeStager::offerHolding(CubeTiling tiling, Side held, Chunk chunk, Size otherKStep,
                              const Offer& offer) const {
  if (chunk.step < 1 || otherKStep < 1) return;
  set(tiling, &CubeTiling::iterateOrder, iterateOrderHolding(held));
  PerSide<Chunk> chunks;
  chunks[held] = chunk;
  chunks[other(held)].kStep = otherKStep;
  offerChunks(tiling, chunks, offer);
}

void CubeStager::offerLikelyChunks(const CubeTiling& tiling, const Offer& offer) const {
  const Extents tiles = tilesOf(tiling);
  const Room room = roomOf(tiling);
  const Size usual = std::min(usualKStep, ceilDiv(tiles.k, 2));
  const Size fits = room.free / std::max<Size>(2 * (room.perTile.a + room.perTile.b), 1);
  const Chunk streaming{1, powerOfTwoWithin(std::min(usual, fits)), fits > 0 ? 2 : 1};
  offerChunks(tiling, {streaming, streaming}, offer);

  for (const Side held : bothSides) {
    const Side moving = other(held);
    const Size longer = 2 * streaming.kStep;
    if (longer < tiles.k && room.tilesBeside(moving, 2 * longer) >= longer)
      offerHolding(tiling, moving, streaming, longer, offer);
    if (tiles[outerAxis(moving)] == 1) continue;

    const bool roomForTwo = room.tilesBeside(moving, 2 * tiles.k) >= 2 * usual;
    const Size buffers = roomForTwo && tiles[outerAxis(held)] > 1 ? 2 : 1;
    const Size kStep = std::min(usual, room.tilesBeside(moving, buffers * tiles.k) / 2);
    if (kStep > 0)
      offerHolding(tiling, held, {1, tiles.k, buffers}, powerOfTwoWithin(kStep), offer);
    offerGroups(tiling, held, room, 1, offer);
  }
}

/// When both inputs' chunks cover K, the moving one is read once for each group of the held one.
void CubeStager::offerGroups(const CubeTiling& tiling, Side held, const Room& room, Size buffers,
                             const Offer& offer) const {
  const Extents tiles = tilesOf(tiling);
  const Size most = room.tilesBeside(held, 2 * tiles.k) / tiles.k / buffers;
  if (most == 0) return;
  const Size step = evenLength(tiles[outerAxis(held)], most, 1);
  offerHolding(tiling, held, {step, tiles.k, buffers}, tiles.k, offer);
}

void CubeStager::offerAllChunks(const CubeTiling& tiling, const Offer& offer) const {
  const Extents tiles = tilesOf(tiling);
  const Room room = roomOf(tiling);
  for (const Size kStep : kSteps) {
    if (kStep > tiles.k || room.tilesBeside(Side::a, 2 * kStep) < 2 * kStep) break;
    offerChunks(tiling, {{1, kStep}, {1, kStep}}, offer);
    // One input may trade its second buffer for longer rows.
    for (const Side side : bothSides) {
      const Size times = room.tilesBeside(side, 2 * kStep) / kStep;
      if (kStep > 1) offerHolding(tiling, side, {1, times * kStep, 1}, kStep, offer);
    }
  }
  for (const Side held : bothSides) {
    const Side moving = other(held);
    const bool isNorm = request_.options.template_ == Template::norm;
    if (isNorm) offerHolding(tiling, held, {1, room.tilesBeside(held, 2), 1}, 1, offer);
    for (const Size buffers : {1, 2}) {
      const Size most = std::min(room.tilesBeside(moving, buffers * tiles.k) / 2, tiles.k);
      if (most == 0) continue;
      Lengths steps;
      for (const Size kStep : {most, usualKStep, Size{2}, Size{1}})
        steps.add(std::min(kStep, most));
      for (const Size kStep : steps)
        offerHolding(tiling, held, {1, tiles.k, buffers}, kStep, offer);
      offerGroups(tiling, held, room, buffers, offer);
    }
  }
}

void CubeStager::offerLike(CubeTiling tiling, const CubeTiling& before, const Offer& offer) const {
  const auto like = [&](Side side) {
    Chunk chunk = chunkOf(before, side);
    const bool coversK = chunk.kStep >= tilesOf(before).k;
    chunk.kStep = coversK ? tilesOf(tiling).k : chunk.kStep * before.baseK / tiling.baseK;
    return chunk;
  };
  offerChunks(tiling, perSide(like), offer);
}

}  // namespace cubetile::searching
