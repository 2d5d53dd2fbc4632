// Which inputs stay in L1 whole. Up to four answers are built, and the least traffic wins.
#include "tilers/host/l1_model.hpp"

namespace cubetile::host {
namespace {

Size readOnce(const L1Model& model, Side side) {
  return model.job.inputs[side].inL1 ? 0 : model.core[outerAxis(side)];
}

std::optional<Residency> bothResident(const L1Model& model) {
  const Chunks chunks{model.whole(Side::a), model.whole(Side::b)};
  const bool placedByCaller = model.job.inputs.a.inL1 && model.job.inputs.b.inL1;
  if (!placedByCaller && !(model.fitsL1(chunks) && model.fitsUb(chunks))) return std::nullopt;
  return Residency{chunks, readOnce(model, Side::a) + readOnce(model, Side::b)};
}

/// A streamed chunk that spans all of K also grows along M or N. The vendor allows for the bias,
/// and gives up the second buffer, slightly differently on the two sides.
Chunk widened(const L1Model& model, Side side, Chunk chunk, Size roomBytes) {
  const Job& job = model.job;
  const Axis axis = outerAxis(side);
  const Size tileBytes = model.bytes(side, chunk);
  const Size fitting =
      side == Side::b
          ? roomBytes / (tileBytes + (job.request.bias ? fractalBytes * model.tile.n : 0))
          : (roomBytes - fractalRows * model.tiles.n * model.tile.n * job.biasBytes) / tileBytes;
  chunk.tiles = evenPart(model.tiles[axis], fitting);
  const Size units = chunk.tiles * model.tile[axis];
  if (side == Side::b ? units == model.core[axis] : units >= model.core[axis]) chunk.buffers = 1;
  return chunk;
}

std::optional<Residency> oneResident(const L1Model& model, Side held) {
  const Job& job = model.job;
  const Side side = other(held);
  Chunks chunks;
  chunks[held] = model.whole(held);
  Chunk& streamed = chunks[side] = model.single();
  if (job.inputs[side].inL1 || !model.fitsL1(chunks) ||
      model.ubBytes(held, chunks[held]) >= job.ubBytes) {
    return std::nullopt;
  }
  streamed.buffers = 2;
  if (!model.fitsL1(chunks)) streamed.buffers = 1;

  const Size roomBytes =
      job.l1Bytes - (job.inputs[held].inL1 ? 0 : model.bytes(held, chunks[held]));
  const Size freeBytes =
      model.roomBeside(held, chunks[held], roomBytes - model.columnBytes(chunks.b));
  if (model.stagesInUb) streamed.buffers = 1;
  const Size roomUnits =
      roundDown(freeBytes / model.bytesPerKUnit(side, streamed), job.inputs[side].kPairing);
  streamed.kUnits = model.kUnitsWithin(roomUnits, model.enoughKTiles(side));
  const bool spansK = streamed.kUnits == model.core.k;
  if (spansK) streamed = widened(model, side, streamed, roomBytes);

  if (streamed.kUnits == 0 || streamed.tiles == 0) return Residency{chunks};
  const Size passes = spansK ? 1 : model.tiles[outerAxis(held)];
  return Residency{chunks, readOnce(model, held) + model.core[outerAxis(side)] * passes};
}

/// A tie goes to the wider chunks, and then to the challenger.
bool displaces(const Residency& challenger, const Residency& incumbent) {
  const auto width = [](const Chunks& chunks) { return chunks.a.tiles + chunks.b.tiles; };
  if (challenger.traffic != incumbent.traffic) return challenger.traffic < incumbent.traffic;
  return width(challenger.chunks) >= width(incumbent.chunks);
}

/// ND inputs are never kept whole if the planned K falls short of the problem's.
bool mustStream(const L1Model& model, Size slices) {
  const Job& job = model.job;
  return job.inputs.a.format == Format::nd && job.inputs.b.format == Format::nd &&
         ceilDiv(job.problem.k, job.kUnit) > slices * model.tiles.k * model.tile.k;
}

}  // namespace

Result<Chunks> l1Chunks(const Job& job, const Split& split, const Tile& tile, Reasons reasons) {
  const L1Model model{job, split.coreUnits, tile.units};
  const auto streamed = bothStreamed(model);
  if (!streamed) return streamed.refusal();
  Residency best = *streamed;
  std::string_view reasonId = "host.l1-neither";
  const auto consider = [&](const std::optional<Residency>& challenger, std::string_view id) {
    if (!challenger || !displaces(*challenger, best)) return;
    best = *challenger;
    reasonId = id;
  };
  if (!mustStream(model, split.grid.k)) {
    consider(oneResident(model, Side::a), "host.l1-holds-a");
    consider(oneResident(model, Side::b), "host.l1-holds-b");
    consider(bothResident(model), "host.l1-holds-both");
  }
  const Chunks& chunks = best.chunks;
  reasons.add("stepKa stepKb stepM stepN", reasonId, chunks.a.tiles,
              ceilDiv(chunks.a.kUnits, tile.units.k), chunks.b.tiles,
              ceilDiv(chunks.b.kUnits, tile.units.k));
  return chunks;
}

}  // namespace cubetile::host
