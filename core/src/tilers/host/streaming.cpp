// Chunks for two streamed inputs: first their buffers, then their length along K, then their width.
#include "tilers/host/l1_model.hpp"

namespace cubetile::host {
namespace {

Chunks withBuffers(const L1Model& model) {
  const auto fitsWith = [&](Chunks chunks, Size kUnitsOfB) {
    chunks.b.kUnits = kUnitsOfB;
    return (model.isUnpriced() || model.fitsL1(chunks)) && model.fitsUb(chunks);
  };
  const auto mostBuffers = [&](Size kUnitsOfB) {
    Chunks chunks{{model.tile.k, 1, 2}, {model.tile.k, 1, 2}};
    if (!fitsWith(chunks, kUnitsOfB)) chunks.b.buffers = 1;
    if (chunks.b.buffers == 1 && !fitsWith(chunks, kUnitsOfB)) chunks.a.buffers = 1;
    return chunks;
  };
  // Quirk: the first try takes a count of buffers for a length along K.
  constexpr Size mistakenKUnits = 2;
  const Chunks first = mostBuffers(mistakenKUnits);
  const bool severalTiles = model.core.m != model.tile.m && model.core.k > model.tile.k;
  return severalTiles && (model.isUnpriced() || !fitsWith(first, model.core.k))
             ? mostBuffers(model.tile.k)
             : first;
}

/// The input that is contiguous along K is served first.
std::optional<Side> leaderOf(const L1Model& model) {
  const PerSide<Input>& inputs = model.job.inputs;
  if (inputs.a.alongK && (!inputs.b.alongK || model.tile.m > model.tile.n)) return Side::a;
  return inputs.b.alongK ? std::optional(Side::b) : std::nullopt;
}

/// What each unit along K is taken to cost the input that is served second: while the leader's room
/// is reckoned, and then when its own is. Quirk: for some types that is a whole tile's cost.
struct FollowerPrices {
  Size reserved;
  Size granted;
};

FollowerPrices followerPrices(const L1Model& model, Side side, const Chunk& chunk) {
  const Job& job = model.job;
  const Input& input = job.inputs[side];
  const Size granule = std::max(fractalRows, job.kUnit);
  const Size rowBytes = plainBytes(job.inputs.a, 1, roundUp(model.tile.k * job.kUnit, granule));
  const auto forRows = [&](Size rows) {
    return model.tile[outerAxis(side)] * chunk.buffers * rows * rowBytes;
  };
  Size price = model.bytesPerKUnit(side, chunk);
  if (input.dtype == Dtype::fp32 && (side == Side::b || !input.alongK))
    price = forRows(fractalRows);
  if (side == Side::b && isNarrow(input.dtype) && !input.alongK) price = forRows(granule);
  if (side == Side::a && input.bits == 8)
    price = forRows(input.alongK ? fractalRows : 2 * fractalRows);
  return {price, side == Side::a && input.bits == 4 && input.alongK ? forRows(fractalRows) : price};
}

/// The leader takes all that one tile of the follower leaves, and the follower the rest.
Chunks deepenedBehind(const L1Model& model, Side leader, Chunks chunks, Size freeBytes) {
  const Side follower = other(leader);
  const FollowerPrices prices = followerPrices(model, follower, chunks[follower]);
  const Size leaderPrice = model.bytesPerKUnit(leader, chunks[leader]);
  const Size forLeader = model.roomBeside(
      follower, chunks[follower], freeBytes - saturatingProduct(model.tile.k, prices.reserved));
  chunks[leader].kUnits = model.kUnitsWithin(forLeader / leaderPrice, model.tiles.k, 1);
  const Size forFollower =
      model.roomBeside(leader, chunks[leader], freeBytes - chunks[leader].kUnits * leaderPrice);
  chunks[follower].kUnits =
      model.kUnitsWithin(forFollower / prices.granted, model.enoughKTiles(follower), 1);
  return chunks;
}

/// B takes all of K if it can, and otherwise both get the same, which may be nothing.
Chunks deepenedWithoutLeader(const L1Model& model, Chunks chunks, Size freeBytes) {
  const Job& job = model.job;
  const auto prices = perSide([&](Side side) { return model.bytesPerKUnit(side, chunks[side]); });
  chunks.b.kUnits = model.core.k;
  if (model.fitsL1(chunks)) {
    const Size forA =
        model.roomBeside(Side::b, chunks.b, freeBytes - model.bytes(Side::b, chunks.b));
    chunks.a.kUnits = model.kUnitsWithin(roundDown(forA / prices.a, job.inputs.a.kPairing),
                                         model.enoughKTiles(Side::a), 1);
    return chunks;
  }
  const Size roomBytes = model.stagesInUb ? std::min(freeBytes, job.ubBytes) : freeBytes;
  Size units = std::min(roundDown(roomBytes / (prices.a + prices.b), model.tile.k), model.core.k);
  const auto paired = [&](Side side) {
    return prices[side] * roundUp(units, job.inputs[side].kPairing);
  };
  if (job.inputs.a.dtype == Dtype::fp32 && paired(Side::a) + paired(Side::b) > freeBytes) --units;
  chunks.a.kUnits = chunks.b.kUnits =
      model.kUnitsWithin(units, std::max(model.enoughKTiles(Side::a), model.enoughKTiles(Side::b)));
  return chunks;
}

/// The longer chunk must be a multiple of the shorter.
Chunks nested(Chunks chunks, Size coreUnits) {
  const Size shorter = std::min(chunks.a.kUnits, chunks.b.kUnits);
  Size& longer = chunks[chunks.a.kUnits > shorter ? Side::a : Side::b].kUnits;
  longer = nestedLength(longer, shorter, coreUnits);
  return chunks;
}

/// Chunks that span all of K grow along M and N. Here the bias has a price of its own.
Residency widened(const L1Model& model, const Chunks& narrow) {
  const Job& job = model.job;
  const Extents& core = model.core;
  const Size biasSlots = job.biasBytes == accumulatorBytes ? 2 : std::min<Size>(job.biasBytes, 1);
  const Size biasBytes = fractalRowBytes * biasSlots * model.tile.n * narrow.b.buffers;
  const Size freeBytes = job.l1Bytes - model.columnBytes(narrow.b, false);
  const auto tileBytes = perSide([&](Side side) { return model.bytes(side, narrow[side]); });
  const auto grown = [&](Chunks chunks, Side side, Size takenBytes) {
    const Size price =
        tileBytes[side] + (side == Side::b ? fractalBytes * biasSlots * model.tile.n : 0);
    const Size roomBytes =
        model.roomBeside(other(side), chunks[other(side)], freeBytes - takenBytes);
    chunks[side].tiles =
        largestDivisor(model.tiles[outerAxis(side)], std::max<Size>(1, roomBytes / price));
    return chunks;
  };
  const auto rereads = [&](const Chunks& chunks, Side held) {
    const Axis axis = outerAxis(held);
    return core[outerAxis(other(held))] *
           ceilDiv(core[axis], chunks[held].tiles * model.tile[axis]);
  };

  const Chunks onlyA = grown(narrow, Side::a, biasBytes + tileBytes.b);
  const Residency holdingA{onlyA, core.m + rereads(onlyA, Side::a)};
  const auto aThenB = [&] {
    return grown(onlyA, Side::b, biasBytes + onlyA.a.tiles * tileBytes.a);
  };
  if (narrow.b.kUnits < core.k) {
    if (narrow.a.kUnits >= core.k) return holdingA;
    // Quirk: the traffic is that of wider chunks, which are not used.
    return {narrow, rereads(onlyA, Side::a) + rereads(aThenB(), Side::b)};
  }
  const Chunks onlyB = grown(narrow, Side::b, biasBytes + tileBytes.a);
  const Residency holdingB{onlyB, core.n + rereads(onlyB, Side::b)};
  if (narrow.a.kUnits < core.k) return holdingB;
  if (holdingA.traffic < holdingB.traffic) return {aThenB(), holdingA.traffic};
  const Size fullBBytes = model.bytes(Side::b, {core.k, 1, narrow.b.buffers});
  return {grown(onlyB, Side::a, onlyB.b.tiles * (biasBytes + fullBBytes)), holdingB.traffic};
}

}  // namespace

Result<Residency> bothStreamed(const L1Model& model) {
  const Job& job = model.job;
  if (job.inputs.a.inL1 || job.inputs.b.inL1) return Residency{};
  Chunks chunks = withBuffers(model);
  if (model.tile.k != model.core.k) {
    const Size freeBytes = job.l1Bytes - model.columnBytes(chunks.b);
    const auto leader = leaderOf(model);
    chunks = leader ? deepenedBehind(model, *leader, chunks, freeBytes)
                    : deepenedWithoutLeader(model, chunks, freeBytes);
    if (chunks.a.kUnits <= 0) {
      const Extents base = Tile{model.tile}.elements(job);
      return Message("host.no-chunk", Side::a, base.m, base.n, base.k, Bytes{job.l1Bytes});
    }
    chunks = nested(chunks, model.core.k);
  }
  return widened(model, chunks);
}

}  // namespace cubetile::host
