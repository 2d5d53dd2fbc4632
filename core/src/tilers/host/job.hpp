// A request as the host tiler sees it, and the three choices that its stages make.
//
// The tiler counts in *units*: 16 elements along M and N, and 32 bytes of A along K, so that one
// unit of M or N by one of K is a fractal. A *quirk* is behaviour of the vendor's that looks
// unintended; each stays because leaving it out would change answers.
#pragma once

#include <optional>

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile::host {

/// A or B.
struct Input {
  Dtype dtype;
  Format format;
  Position position;
  bool alongK;  ///< K is its contiguous axis, going by `transpose` alone
  bool inL1;    ///< the caller has put it in TSCM
  Scale scale;
  Size bits;
  Size kPairing;  ///< 2 where fp32 needs an even number of K units, else 1
  Size l0Bytes;
  Size pin;  ///< the pinned baseM or baseN; 0 if there is none
};

struct Job {
  const Request& request;
  const Options& options;
  PerSide<Input> inputs;
  Size kUnit;         ///< elements of A in 32 bytes
  Size biasBytes;     ///< for each column; 0 without a bias
  Size dequantBytes;  ///< for each column
  bool biasInL1;      ///< the caller has put it there
  bool hasBiasTable;
  bool mx;
  bool splitK;
  bool pinnedBlock;  ///< the caller has fixed a `singleCore*`, and so splits the work itself

  // Capacities, within the caller's budgets.
  Size l1Bytes;
  Size l0cBytes;
  Size ubBytes;
  Size biasTableBytes;

  Size cores;
  Size plannedCores;  ///< 1 with a pinned block
  Extents arrays;     ///< the original shape
  Extents problem;
  Extents work;  ///< the problem, with any pinned block sizes in its place
  Extents workUnits;

  Size unitAlong(Axis axis) const { return axis == Axis::k ? kUnit : fractalRows; }
  bool anyInputIs(Dtype dtype) const { return inputs.a.dtype == dtype || inputs.b.dtype == dtype; }
  bool is(Family family) const { return request.chip.family == family; }
  bool is(ScheduleType schedule) const { return options.schedule == schedule; }
};

Job jobOf(const Request& request);

/// Why `SetBufferSpace` and `SetFixSplit` refuse their arguments.
std::optional<Message> budgetRefusal(const Request& request);
std::optional<Message> pinRefusal(const Job& job);

/// Why the setters, or the first checks of `GetTiling`, refuse the job.
std::optional<Message> refusalOf(const Job& job);

/// The N-buffer schedule holds at most this many tiles of A along M, and as many along K.
inline constexpr Size nBufferTiles = 3;

/// The base tile.
struct Tile {
  Extents units;
  PerSide<Size> l0Buffers{2, 2};
  Size l0cBuffers = 1;

  Extents elements(const Job& job) const {
    return {fractalRows * units.m, fractalRows * units.n, job.kUnit * units.k};
  }
};

/// What L1 holds of one input.
struct Chunk {
  Size kUnits = 0;
  Size tiles = 0;  ///< along M or N
  Size buffers = 0;
};

struct Choices {
  Extents grid;  ///< parts along each axis, one for each core
  Tile tile;
  PerSide<Chunk> chunks;
};

/// With only the original shape set, the 910B and the 950 use presets for these sizes of C.
enum class SizeClass : std::uint8_t { none, small, large };

SizeClass sizeClassOf(const Job& job);

}  // namespace cubetile::host
