// One instruction of a cube core, and the buffers that it touches.
//
// A *buffer* is a ring of equal *slots*. A write that brings new contents turns the ring to its
// next slot, and a read names a slot by its age. So an operation says nothing of where or when it
// runs, one loop body serves every iteration, and all waiting follows from three rules:
//
//   1. each pipe runs its operations in program order;
//   2. a read waits for the last write to its slot;
//   3. a write that turns the ring waits for the last read of the slot that it takes.
//
// The order of operations on different pipes means nothing more than that.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "rules/plan.hpp"

namespace cubetile::schedule {

/// `mte3` is the way into L1 that does not start in GM: from UB, or by the caller's own hand.
enum class Pipe : std::uint8_t { mte2, mte1, cube, fixpipe, mte3 };
constexpr auto namesOf(Pipe /*tag*/) { return nameList("MTE2", "MTE1", "cube", "fixpipe", "MTE3"); }

enum class Action : std::uint8_t {
  copy,      ///< into L1
  load,      ///< from L1 into L0 or the bias table
  multiply,  ///< one `Mmad`
  store,     ///< from L0C
};
constexpr auto namesOf(Action /*tag*/) { return nameList("copy", "load", "multiply", "store"); }

/// What an operation moves, or for a multiply what it makes.
enum class Cargo : std::uint8_t { a, b, scaleA, scaleB, bias, dequant, c };
constexpr auto namesOf(Cargo /*tag*/) {
  return nameList("A", "B", "scaleA", "scaleB", "bias", "dequant", "C");
}

/// The four that are staged in chunks.
constexpr Cargo inputCargo(Side side) { return side == Side::a ? Cargo::a : Cargo::b; }
constexpr Cargo scaleCargo(Side side) { return side == Side::a ? Cargo::scaleA : Cargo::scaleB; }
constexpr bool isScale(Cargo cargo) { return cargo == Cargo::scaleA || cargo == Cargo::scaleB; }
constexpr Side sideOf(Cargo cargo) {
  return cargo == Cargo::a || cargo == Cargo::scaleA ? Side::a : Side::b;
}

/// NORM's cache is one slot, which is filled tile by tile and given up as a whole.
enum class Buffer : std::uint8_t {
  l1A,
  l1B,
  l1ScaleA,
  l1ScaleB,
  cacheA,
  cacheB,
  cacheScaleA,
  cacheScaleB,
  l0A,
  l0B,
  l0ScaleA,
  l0ScaleB,
  l1Bias,
  l1Dequant,
  biasTable,
  l0C,
};
constexpr auto namesOf(Buffer /*tag*/) {
  return nameList("L1 A", "L1 B", "L1 scaleA", "L1 scaleB", "L1 A cache", "L1 B cache",
                  "L1 scaleA cache", "L1 scaleB cache", "L0A", "L0B", "L0A scales", "L0B scales",
                  "L1 bias", "L1 dequant", "bias table", "L0C");
}

/// How many of NORM's tile buffers take turns with the tiles that its cache has no room for.
inline constexpr Size rotatingTiles = 2;

/// The buffers of A, B and their scales.
constexpr Buffer chunkBuffer(Cargo cargo) { return static_cast<Buffer>(cargo); }
constexpr Buffer cacheBuffer(Cargo cargo) {
  return static_cast<Buffer>(static_cast<int>(Buffer::cacheA) + static_cast<int>(cargo));
}
constexpr Buffer l0Buffer(Cargo cargo) {
  return static_cast<Buffer>(static_cast<int>(Buffer::l0A) + static_cast<int>(cargo));
}

/// A value for each enumerator.
template <NamedEnum Enum, class T>
struct Per {
  std::array<T, enumNames<Enum>.size()> values{};

  constexpr T& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const Per&) const = default;
};

enum class Turn : std::uint8_t {
  stay,   ///< adds to what a slot holds
  next,   ///< takes the ring's next slot
  first,  ///< takes slot 0, wherever the ring stood
};

struct Access {
  Buffer buffer = Buffer::l1A;
  std::uint8_t age = 0;    ///< how many turns ago the slot was taken
  Turn turn = Turn::stay;  ///< of a write

  constexpr bool operator==(const Access&) const = default;
};

struct Operation {
  /// Both inputs, both scales and the bias table.
  static constexpr std::size_t mostReads = 5;

  Action action = Action::copy;
  Cargo cargo = Cargo::a;
  Pipe pipe = Pipe::mte2;
  /// Its true size, with 1 on an axis that the cargo lacks. For scales, K counts data elements.
  Extents extent;
  Size bytes = 0;  ///< moved on its pipe: none for a multiply, or for an input already in L1

  std::optional<Access> write{};
  std::array<Access, mostReads> readList{};
  std::uint8_t readCount = 0;

  // Of a multiply. The first of an output tile starts from zero, or from the bias if it reads it.
  bool opensTile = false;
  bool closesTile = false;
  bool barrier = false;  ///< the tile is so small that the next multiply cannot overlap this one

  Landing landing = Landing::direct;  ///< of a store

  constexpr std::span<const Access> reads() const { return {readList.data(), readCount}; }
  constexpr bool operator==(const Operation&) const = default;
};

/// A core's physical memories. The MX scales have small ones of their own beside L0A and L0B.
enum class Memory : std::uint8_t { l1, l0A, l0B, l0ScaleA, l0ScaleB, l0C, biasTable, ub };
constexpr auto namesOf(Memory /*tag*/) {
  return nameList("L1", "L0A", "L0B", "L0A scales", "L0B scales", "L0C", "bias table", "UB");
}

/// Where a buffer lies. With an invalid tiling it may reach past the end of its memory.
struct Ring {
  Memory memory = Memory::l1;
  Size address = 0;    ///< of slot 0, in bytes
  Size slotBytes = 0;  ///< from one slot to the next
  Size slots = 0;      ///< none if the kernel lacks this buffer

  /// The newest slot after a write.
  constexpr Size turned(Size newest, Turn turn) const {
    if (turn == Turn::stay) return newest;
    return turn == Turn::first || newest + 1 == slots ? 0 : newest + 1;
  }
  constexpr Size slotOf(Size newest, Size age) const {
    return newest >= age ? newest - age : newest - age + slots;
  }
};

using Rings = Per<Buffer, Ring>;

Rings ringsOf(const Plan& plan);

Size capacityOf(const Chip& chip, Memory memory);

/// How A, B or one of their scales is staged.
constexpr const Staging& stagingOf(const Plan& plan, Cargo cargo) {
  return (isScale(cargo) ? *plan.scales : plan.inputs)[sideOf(cargo)];
}

/// The exact bytes that a copy, a load or a store of this size moves.
Size copiedBytes(const Plan& plan, Cargo cargo, const Extents& extent);
Size loadedBytes(const Plan& plan, Cargo cargo, const Extents& extent);
Size storedBytes(const Plan& plan, Landing landing, const Extents& extent);

/// Whether a tile is so small that the kernel puts a barrier after each multiply.
constexpr bool needsBarrier(const Extents& tile) {
  constexpr Size leastOverlappingFractals = 10;
  return (tile.m / fractalRows) * (tile.n / fractalRows) < leastOverlappingFractals;
}

/// How many pairs of fractals a multiply of this size takes.
Size fractalProducts(const Plan& plan, const Extents& extent);

}  // namespace cubetile::schedule
