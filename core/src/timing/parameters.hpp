// The numbers behind the timing model, one set for each family of chips. Each stands for one thing
// that the hardware does. docs/timing.md gives their sources, and tests/calibration fits them.
//
// Times are cycles of the cube's clock unless a name says otherwise. An operation's *start* keeps
// its unit occupied; its *latency* only delays what waits for it.
#pragma once

#include <array>
#include <optional>

#include <cubetile/model/chip.hpp>

namespace cubetile::timing {

struct Parameters {
  // Getting started.
  double launchUs;
  double launchPerCoreUs;
  double kernelStartUs;  ///< before any kernel's first copy
  double tilingReadUs;   ///< more if its tiling is not known at compile time
  double apiStartUs;     ///< more for the Matmul API
  double vectorStartUs;  ///< to bring in the vector cores too
  double barrierUs;      ///< for all cores to meet
  double messageUs;      ///< for a vector core to send a block to its cube core

  // The scalar unit.
  double issueCycles;          ///< for each operation of a hand-written kernel
  double apiIssueCycles;       ///< the same for the Matmul API
  double apiCopyCycles;        ///< more for each copy to L1
  double apiTileCycles;        ///< more for each output tile
  double constantTilingShare;  ///< of the API's cycles that is left with a compile-time tiling

  // Inside a core.
  double multiplyStartCycles;
  double multiplyLatencyCycles;
  double loadStartCycles;
  double loadLatencyCycles;
  double bankConflictShare;  ///< that MTE1 takes longer while MTE2 writes the same half of L1

  // One core's copies, with the memory to itself.
  double copyStartCycles;
  double copyLatencyCycles;
  double convertBytesPerCycle;  ///< from ND to NZ
  double rowCycles;             ///< for each row that is converted from ND
  double lineCycles;            ///< for each L2 line that is asked for
  double stridedMissCycles;     ///< more for a line's worth that comes from HBM
  double streamMissCycles;      ///< the same in a contiguous copy
  double unalignedRowCycles;    ///< more for a line's worth of a row whose pitch is odd
  double unalignedStartCycles;  ///< the same from HBM, if only its start is odd
  double sameAddressShare;      ///< that a line takes longer if all cores ask for it at once
  double storeLatencyCycles;
  double storeElementsPerCycle;
  double storeBytesPerCycle;
  double atomicCost;            ///< of adding to C, over that of writing it
  double unalignedStoreCycles;  ///< more for each row of C that starts off a 32-byte boundary

  // The memory that all cores share.
  double hbmEfficiency;  ///< attainable over nominal bandwidth
  double l2ReadBytesPerCycle;
  double l2WriteBytesPerCycle;
  double l2KeepsShare;   ///< of its size: a working set below this always hits
  double l2ThrashShare;  ///< and one this much larger again never does
};

/// Documented figures, which no fit may move.
struct Datapath {
  Size lineBytes;  ///< of L2
  double l0aBytesPerCycle;
  double l0bBytesPerCycle;
  double fp32CyclesPerProduct;  ///< of two fractals; other types take one
};

constexpr Datapath datapathOf(Family family) {
  switch (family) {
    case Family::ascend910b: return {512, 256, 128, 2};
    case Family::ascend950: return {128, 256, 256, 8};
    default: return {512, 512, 256, 2};
  }
}

const Parameters& parametersOf(Family family);

/// Other sets that the measurements allow. Between them they move the shared memory, a core's own
/// copies and the fixed costs to both ends of their fitted ranges.
std::array<Parameters, 4> variationsOf(Family family);

/// Relative errors on series of measurements that were left out of the fit.
struct FitError {
  Size measurements;
  double median;
  double ninetieth;
};

/// Absent for a family of which no measurement is published.
std::optional<FitError> fitErrorOf(Family family);

/// On kernels in which the vector cores take part. None of those is fitted.
FitError errorWithVectorCores();

constexpr double real(Size count) { return static_cast<double>(count); }

}  // namespace cubetile::timing
