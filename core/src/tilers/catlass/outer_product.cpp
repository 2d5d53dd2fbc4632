// With k = 1 there is nothing to accumulate, so the vector cores scale one input by each value of
// the other. A task holds its part of A, of B and of C in UB.
#include <algorithm>

#include "tilers/catlass/problem.hpp"

namespace cubetile::catlass {
namespace {

constexpr Size reservedUbBytes = 512;
constexpr Size narrowestRow = 64;
constexpr Size vectorStep = 16;

struct VectorTile {
  Extents tile;
  AivMode mode;
};

Size ubElements(const Problem& problem) {
  return (problem.buffers.ubBytes - reservedUbBytes) / halfBytes;
}

/// Each row of C is B times one value of A.
std::optional<VectorTile> tileByRows(const Problem& problem, Size workers) {
  constexpr Size widestRow = 16384;
  constexpr Size mostRowsAtOnce = 64;
  constexpr Size batchesOfWideRows = 4;
  const Extents& shape = problem.shape;
  Extents tile{.n = std::clamp(roundUp(shape.n, vectorStep), narrowestRow, widestRow)};
  tile.m = ceilDiv(shape.m, ceilDiv(workers, problem.strips(tile, Axis::n)));
  const Size rowsAtOnce = std::min(mostRowsAtOnce, ubElements(problem) / tile.n - 1);
  if (rowsAtOnce < 1) return std::nullopt;
  const bool oneStore = tile.m <= rowsAtOnce && tile.n >= shape.n;
  if (tile.m > rowsAtOnce) tile.m = rowsAtOnce * (tile.n >= widestRow / 2 ? batchesOfWideRows : 1);
  problem.shrink(tile, Axis::m, 1, 2, workers);
  problem.shrink(tile, Axis::n, vectorStep, narrowestRow + vectorStep, workers);
  return VectorTile{tile, oneStore ? AivMode::simple : AivMode::default_};
}

/// Each column of C is A times one value of B, and the tile is transposed before it is stored.
std::optional<VectorTile> tileByColumns(const Problem& problem, Size workers) {
  constexpr Size longestUnspreadColumn = 4096;
  const Extents& shape = problem.shape;
  Extents tile{.n = roundUp(shape.n, vectorStep)};
  const Size wanted =
      shape.m <= longestUnspreadColumn ? shortSide : roundUp(ceilDiv(shape.m, workers), vectorStep);
  tile.m = std::min(wanted, roundDown(ubElements(problem) / (1 + 2 * tile.n), vectorStep));
  if (tile.m < 1) return std::nullopt;
  problem.shrink(tile, Axis::m, vectorStep, shortSide, workers);
  return VectorTile{tile, AivMode::trans};
}

}  // namespace

std::optional<Choice> chooseOuterProduct(const Problem& problem, Reasons reasons) {
  const Size workers = 2 * problem.cores;
  const bool narrow = problem.shape.m > problem.shape.n && problem.shape.n <= narrowestRow;
  const auto chosen = narrow ? tileByColumns(problem, workers) : tileByRows(problem, workers);
  if (!chosen) return std::nullopt;
  const Size tasks = problem.tasks(chosen->tile);
  reasons.add("kernel k1", "catlass.kernel-aiv");
  reasons.add("m1 n1 aivMode", narrow ? "catlass.aiv-columns" : "catlass.aiv-rows", chosen->tile.m,
              chosen->tile.n, tasks, workers);
  return Choice{.kernel = CatlassKernel::aiv,
                .tile = chosen->tile,
                .padding = {.inputs = {}, .blockDim = std::min(tasks, workers)},
                .aivMode = chosen->mode};
}

}  // namespace cubetile::catlass
