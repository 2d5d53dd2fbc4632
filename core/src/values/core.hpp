// One cube core, which executes a schedule's events on real bytes:
//
//     GM --copy--> L1 --load--> L0A, L0B --multiply--> L0C --store--> a TileWriter
//
// It works out addresses as the kernel does, from loop counters, and reads whatever is there. So a
// wrong tiling gives wrong numbers, and not only a fault.
#pragma once

#include <array>

#include "values/cube.hpp"
#include "values/faults.hpp"
#include "values/output.hpp"
#include "values/sources.hpp"

namespace cubetile::values {

/// The bytes that are simulated of a memory: all, unless a chip's is far larger than any real one
/// and than its buffers.
Size simulatedBytes(const schedule::Schedule& schedule, Memory memory);

class Core {
public:
  Core(const schedule::Schedule& schedule, const Sources& sources, TileWriter& writer);

  /// Empties the memories, to stand for another core.
  void reset();
  void execute(const Event& event);

  Faults takeFaults() { return std::exchange(faults_, {}); }
  const OnChipMemory& memory(Memory which) const { return memories_[which]; }

  /// Reads an element of a holding back, by line and stored K; for C by row and column.
  double peek(Memory memory, const Holding& holding, Point at);

private:
  /// The way of a chunk or a tile of one size from one memory to the next.
  struct Route {
    Mover values;
    std::optional<Mover> indices;
    Size fromBytes = 0;
    Size toBytes = 0;
  };

  void copyChunk(const Event& event);
  void copyRow(const Event& event);
  void loadTile(const Event& event);
  void loadBias(const Event& event);
  void multiply(const Event& event);
  void store(const Event& event);

  /// `start` rounded down to a multiple of `unit`, with a fault if that moves it.
  Size aligned(const Event& event, const Location& place, Axis axis, Size start, Size unit);
  Point startInGm(const Event& event, const Location& place);
  void move(Route& route, Cargo cargo, ByteView values, ByteView indices, Point from,
            MutableBytes target, Point size) const;

  /// Each checks the access, and gives the bytes all the same.
  MutableBytes read(const Event& event, const Location& place, Cargo cargo, Size bytes);
  MutableBytes write(const Event& event, const Location& place, Size bytes);

  Size itemFor(const Event& event, Cargo cargo) const;
  const Form& tileForm(Cargo cargo, const Location& place);
  const Addressing& sumsForm(const Extents& extent);

  const schedule::Schedule& schedule_;
  const Plan& plan_;
  const Sources& sources_;
  TileWriter& writer_;
  Cube cube_;
  Per<Memory, OnChipMemory> memories_;
  Per<Memory, Size> capacities_;
  Faults faults_;

  Per<Cargo, Memo<Point, Route>> copies_;
  Per<Cargo, Memo<std::array<Point, 2>, Route>> loads_;
  Per<Cargo, Memo<Point, Form>> tileForms_;
  Memo<Point, Addressing> sumsForms_;
  AlignedBytes scratch_;
};

}  // namespace cubetile::values
