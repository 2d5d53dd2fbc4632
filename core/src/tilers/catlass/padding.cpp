// Badly aligned rows load slowly. The vector cores can first repack an input into the cube's
// fractal format, at a price; the vendor's model weighs the two. Its figures are empirical.
#include <algorithm>
#include <cstddef>

#include "tilers/catlass/problem.hpp"

namespace cubetile::catlass {
namespace {

constexpr double peakLoadGBps = 80;
constexpr double bytesPerUsAtOneGBps = 1000;

constexpr double real(Size size) { return static_cast<double>(size); }

/// Coefficients from degree 0.
template <std::size_t count>
constexpr double polynomial(Size at, const double (&coefficients)[count]) {  // NOLINT(*-c-arrays)
  double value = 0;
  for (std::size_t degree = count; degree-- > 0;) value = value * real(at) + coefficients[degree];
  return value;
}

/// A matrix, or a tile of one, as it lies in memory.
struct Stored {
  Size rows;
  Size rowLength;
};

double baseGBps(const Stored& matrix, const Stored& tile) {
  if (matrix.rowLength >= strideLimit) return 1;
  const bool wholeShortRows = tile.rowLength == matrix.rowLength && tile.rowLength <= 128;
  if (wholeShortRows && tile.rowLength % fractalRows == 0) return 60;
  return polynomial(tile.rowLength, {0.1, 0.312849910814454512664184, -0.002146456956750821074703,
                                     7.301215580838747961e-6, -6.738536427145036e-9,
                                     -1.2456944162142e-11, 2.0146121020e-14});
}

double alignmentGain(Size rowLength) {
  if (rowLength % 256 == 0) return 100.0 / 30;
  if (rowLength % 128 == 0) return 80.0 / 30;
  if (rowLength % 64 == 0) return 50.0 / 30;
  return rowLength % 16 == 0 ? 40.0 / 30 : 1;
}

/// The share of the bandwidth that is left to a tile of few rows.
double shortTileShare(const Stored& tile) {
  if (tile.rowLength % 256 == 0) {
    if (tile.rows >= 16) return 1;
    return polynomial(tile.rows, {0.016102868630357251855667, 0.113578920178116271610946,
                                  -0.003332381309698882569659});
  }
  if (tile.rowLength % 32 == 0) {
    if (tile.rows >= 32) return 1;
    return polynomial(tile.rows, {0.035130178145161221336945, 0.045309519479127147167929,
                                  -0.000298086120946179481978});
  }
  if (tile.rows >= 64) return 1;
  return polynomial(tile.rows, {0.003942641759904389614499, 0.038963259596073690493867,
                                -0.000469676727179688081274, 1.809180573350345869e-6});
}

/// The vector cores repack a matrix in pieces, which are dealt out in turn.
struct Repacking {
  Size pieces;
  double us;
};

Repacking repacking(const Stored& matrix, Size vectorCores) {
  constexpr Size longestPieceRow = 1536;
  const bool cutsRows = matrix.rowLength > longestPieceRow;
  const Size evenLength =
      cutsRows ? matrix.rowLength / ceilDiv(matrix.rowLength, longestPieceRow) : matrix.rowLength;
  const Stored piece{std::min(fractalRows, matrix.rows), alignUp(evenLength, fractalRows)};
  const Size pieces =
      ceilDiv(matrix.rows, fractalRows) * ceilDiv(matrix.rowLength, piece.rowLength);
  const Size busiestElements = ceilDiv(pieces, vectorCores) * piece.rows * piece.rowLength;
  const double gbps = matrix.rows * matrix.rowLength > assumedL2Bytes / halfBytes ? 10 : 30;
  return {pieces, real(busiestElements) * halfBytes / (gbps * bytesPerUsAtOneGBps)};
}

/// Very narrow rows, and rows that all fall on the same memory channels.
bool isAlwaysRepacked(const Stored& matrix) {
  constexpr Size channelPeriod = 8192;
  return (matrix.rows > 512 && matrix.rowLength < 32 && matrix.rowLength != fractalRows) ||
         (matrix.rows >= 2048 && matrix.rowLength > channelPeriod &&
          matrix.rowLength % channelPeriod == 0);
}

/// How the tasks fall on the cube cores.
struct Workload {
  Extents tile;
  PerSide<Size> strips;
  Size busyCores;
  double kPerCore;  ///< what the busiest core walks, over all its tasks
};

struct InputCost {
  double directUs;
  double repackedUs;
  bool alwaysRepacked;
  Size repackingCores;  ///< in cube cores, each of which has two vector cores
};

InputCost costOf(const Problem& problem, const Workload& work, Side side) {
  constexpr Size shortestSpreadRow = 193;
  const auto stored = [&](const Extents& extents) {
    return Stored{extents[problem.columnAxis(side)], extents[problem.rowAxis(side)]};
  };
  const Stored matrix = stored(problem.shape);
  const Stored tile = stored(work.tile);
  double directGBps =
      std::min(peakLoadGBps, baseGBps(matrix, tile) * alignmentGain(matrix.rowLength)) *
      shortTileShare(tile);
  const Size strips = work.strips[side];
  const bool contended =
      strips <= 2 && strips < work.busyCores / 2 && problem.shape.k == work.tile.k;
  if (contended) {
    const Size readers = work.busyCores / strips;
    directGBps *= 1.5 / real(readers);
  }
  const double packedGBps = peakLoadGBps * real(std::min(tile.rows, fractalRows)) / fractalRows;
  const double usAtOneGBps =
      work.kPerCore * real(work.tile[outerAxis(side)] * halfBytes) / bytesPerUsAtOneGBps;
  const Repacking repack = repacking(matrix, 2 * problem.cores);
  return {usAtOneGBps / directGBps, usAtOneGBps / packedGBps + repack.us, isAlwaysRepacked(matrix),
          matrix.rowLength < shortestSpreadRow ? 0 : ceilDiv(repack.pieces, 2)};
}

}  // namespace

double loadedElements(const Problem& problem, const Extents& tile) {
  const auto [m, n, k] = problem.shape;
  return real(k) * real(m * problem.strips(tile, Axis::n) + n * problem.strips(tile, Axis::m));
}

bool trafficFitsL2(const Problem& problem, const Extents& tile) {
  const double stored = real(problem.shape.m * problem.shape.n);
  return (loadedElements(problem, tile) + stored) * halfBytes < assumedL2Bytes;
}

bool hasUnalignedLargeOutput(const Problem& problem, Size alignment) {
  constexpr Size largeSide = 2048;
  const Extents& shape = problem.shape;
  return shape.m * shape.n > largeSide * largeSide && shape.n > longSide &&
         alignDown(shape.n, alignment) != shape.n;
}

PaddingChoice choosePadding(const Problem& problem, const Extents& tile, Size kSlices,
                            Reasons reasons) {
  constexpr double secondRepackUs = 2;
  const Extents& shape = problem.shape;
  const PerSide<Size> strips{problem.strips(tile, Axis::m), problem.strips(tile, Axis::n)};
  const Size tasks = strips.a * strips.b * kSlices;
  const Workload work{
      {std::min(tile.m, shape.m), std::min(tile.n, shape.n), std::min(tile.k, shape.k)},
      strips,
      std::min(tasks, problem.cores),
      real(ceilDiv(tasks, problem.cores)) *
          real(kSlices == 1 ? shape.k : ceilDiv(shape.k, kSlices))};
  const PerSide<InputCost> cost = perSide([&](Side side) { return costOf(problem, work, side); });

  // Split-K kernels start their vector cores anyway.
  const double startUs = kSlices > 1 ? 1 : 1 + 7 * real(work.busyCores) / real(problem.cores);
  const double neitherUs = cost.a.directUs + cost.b.directUs;
  const double onlyBUs = cost.a.directUs + cost.b.repackedUs + startUs;
  const double onlyAUs = cost.a.repackedUs + cost.b.directUs + startUs;
  const double bothUs = cost.a.repackedUs + cost.b.repackedUs + startUs + secondRepackUs;
  reasons.add("paddingA paddingB", "catlass.padding", neitherUs, onlyAUs, onlyBUs, bothUs);
  const bool repacksA = std::min(onlyAUs, bothUs) < std::min(neitherUs, onlyBUs);
  const bool repacksB = repacksA ? bothUs < onlyAUs : onlyBUs < neitherUs;

  Size blockDim = work.busyCores;
  const auto settle = [&](Side side, bool paysOff) {
    if (!paysOff && !cost[side].alwaysRepacked) return false;
    if (!paysOff) {
      reasons.add(side == Side::a ? "paddingA" : "paddingB", "catlass.padding-forced", side,
                  shape[problem.columnAxis(side)], shape[problem.rowAxis(side)]);
    }
    blockDim = std::clamp(cost[side].repackingCores, blockDim, problem.cores);
    return true;
  };
  const bool padsA = settle(Side::a, repacksA);
  const bool padsB = settle(Side::b, repacksB);
  const bool padsC = hasUnalignedLargeOutput(problem, shortSide) && trafficFitsL2(problem, tile);
  if (padsC) reasons.add("paddingC", "catlass.padding-c", shape.n, shortSide);
  return {{padsA, padsB}, padsC, blockDim};
}

}  // namespace cubetile::catlass
