#include "tilers/host/grid_costs.hpp"

namespace cubetile::host {
namespace {

Extents nominalTile(const Extents& units) {
  const Size columns = std::min(nominalTileSide, units.n);
  const Size rows = std::min({nominalTileSide, units.m, nominalL0cUnits / columns});
  return {rows, columns, std::min(nominalL0Units / std::max(rows, columns), units.k)};
}

/// One unit of M or N over all of a core's K.
Size stripBytesOf(const Job& job, const GridTrial& trial) {
  return fractalBytes * (job.workUnits.k / trial.parts.k);
}

/// The traffic over all of K.
Size fullKTraffic(const Job& job, const GridTrial& trial) {
  const Extents& all = job.workUnits;
  const Extents& units = trial.units;
  const Extents tile = nominalTile(units);
  const Size stripBytes = stripBytesOf(job, trial);
  const auto fits = [&](Size strips, Size roomBytes) {
    return saturatingProduct(strips, stripBytes) <= roomBytes;
  };
  // An input is read once by each core that shares it, or once for each piece of the other.
  const auto readOnce = [&](Axis axis, Axis across) { return all[axis] * trial.parts[across]; };
  const auto readPer = [&](Axis axis, Axis across, Size piece) {
    return all[axis] * ceilDiv(all[across], piece);
  };
  const auto holding = [&](Axis held, Axis streamed, Size strips) {
    return readOnce(held, streamed) + readPer(streamed, held, strips);
  };

  if (fits(std::min({units.m + units.n, units.m + 2 * tile.n, units.n + 2 * tile.m}),
           job.l1Bytes)) {
    return readOnce(Axis::m, Axis::n) + readOnce(Axis::n, Axis::m);
  }
  const Size roomForA = job.l1Bytes - 2 * fractalBytes * tile.n * tile.k;
  const Size roomForB = job.l1Bytes - 2 * fractalBytes * tile.m * tile.k;
  if (!fits(2 * tile.m, roomForA) && !fits(2 * tile.n, roomForB)) {
    return readPer(Axis::m, Axis::n, tile.n) + readPer(Axis::n, Axis::m, tile.m);
  }
  if (fits(2 * (tile.m + tile.n), job.l1Bytes)) {
    const auto holdingMost = [&](Axis held, Axis streamed) {
      const Size roomBytes = job.l1Bytes - 2 * tile[streamed] * stripBytes;
      return holding(held, streamed, tile[held] * ceilDiv(roomBytes, 2 * tile[held] * stripBytes));
    };
    return std::min(holdingMost(Axis::m, Axis::n), holdingMost(Axis::n, Axis::m));
  }
  if (!fits(std::min(units.m, 2 * tile.m), roomForA)) return holding(Axis::n, Axis::m, tile.n);
  // Quirk: B's traffic, left in a variable, stands in for its extent.
  const Size supposedColumns = readPer(Axis::n, Axis::m, tile.m);
  const Size holdingA = holding(Axis::m, Axis::n, tile.m);
  const bool canHoldB = fits(std::min(supposedColumns, 2 * tile.n), roomForB);
  return canHoldB ? std::min(holdingA, holding(Axis::n, Axis::m, tile.n)) : holdingA;
}

}  // namespace

Size trafficOf(const Job& job, const GridTrial& trial) {
  const Size traffic = fullKTraffic(job, trial);
  return job.splitK ? saturatingProduct(traffic, trial.units.k) : traffic;
}

bool holdsShareOfB(const Job& job, const GridTrial& trial) {
  const Size granule = residentColumnGranule(job);
  const Extents tile = nominalTile(trial.units);
  const Size columnBytes = 2 * stripBytesOf(job, trial) + fractalRows * job.biasBytes;
  const Size bytes = saturatingProduct(roundUp(trial.units.n, granule), columnBytes) +
                     fractalBytes * tile.m * tile.k;
  return trial.units.n >= granule && bytes <= job.l1Bytes;
}

}  // namespace cubetile::host
