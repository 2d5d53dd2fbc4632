// From the fixpipe to C.
//
// A tile that is one K slice of a sum waits in a *log*, the simulator's workspace, until all cores
// have finished; the slices are then added in order of K. So C does not depend on which thread was
// first. A worker that runs a share of the cores logs every tile, and its log is its result.
#pragma once

#include <vector>

#include "values/epilogue.hpp"

namespace cubetile::values {

/// In a log its elements follow in `panelsForm`: accumulators for a partial sum, else as in C.
struct TileHeader {
  Size item = 0;
  Point origin;
  Point size;
  Size firstK = 0;
  Size landing = 0;
};

/// An entry for each tile.
using TileLog = std::vector<Dense<std::uint8_t>>;

/// Whether tiles that land this way wait for the other slices.
constexpr bool waits(const Plan& plan, Landing landing) {
  return landing == Landing::partialSum || (landing == Landing::atomic && !plan.slicesStayOnCore);
}

/// One thread's way to C, or to the workspace that stands in for it.
class TileWriter {
public:
  /// Without a `target` it logs every tile.
  TileWriter(const Plan& plan, const Epilogue& epilogue, Addressing addressing,
             MutableBytes target);

  /// Takes a tile's accumulators, as `Epilogue::convert` does.
  void store(const TileHeader& tile, const Sums& sums, ByteView words);

  /// Lands the entries of all logs. Throws if they are not of this plan.
  void drain(std::span<const ByteView> entries);

  TileLog takeLog() { return std::exchange(log_, {}); }

private:
  struct Logged {
    TileHeader header;
    ByteView elements;
  };

  Logged parse(ByteView entry) const;
  Dtype dtypeOf(const TileHeader& tile) const;
  MutableBytes convert(const TileHeader& tile, const Sums& sums, ByteView words);
  void write(const TileHeader& tile, ByteView elements);

  const Plan& plan_;
  const Epilogue& epilogue_;
  Addressing addressing_;
  MutableBytes target_;
  TileLog log_;
  Memo<Point, Mover> writers_;
  Memo<Point, Mover> readers_;
  AlignedBytes scratch_;
  AlignedBytes converted_;
  AlignedBytes total_;
};

}  // namespace cubetile::values
