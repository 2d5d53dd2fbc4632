#include <algorithm>
#include <array>
#include <cstdint>

#include <cubetile/tilers/catlass.hpp>

#include "tilers/catlass/problem.hpp"

namespace cubetile {
namespace catlass {
namespace {

/// The elements by which the rows of a matrix are further apart than they are long.
Size rowGap(const Request& request, Side side) {
  const Size rowLength = request.shape()[contiguousAxis(side, request.input(side))];
  const auto& stride = side == Side::a ? request.options.strideA : request.options.strideB;
  return stride.value_or(rowLength) - rowLength;
}

Size outputRowGap(const Request& request) {
  return request.options.strideC.value_or(request.n) - request.n;
}

bool isPlainMatrix(Format format, Position position) {
  return format == Format::nd && position == Position::gm;
}

bool hasPlainMatrices(const Request& request) {
  const auto isPlain = [](const Operand& input) {
    return isPlainMatrix(input.format == Format::columnMajor ? Format::nd : input.format,
                         input.position);
  };
  return isPlain(request.a) && isPlain(request.b) &&
         isPlainMatrix(request.c.format, request.c.position);
}

bool hasBuiltTypes(const Request& request) {
  const Dtype input = request.a.dtype;
  return (input == Dtype::fp16 || input == Dtype::int8) && request.b.dtype == input &&
         request.c.dtype == Dtype::fp16;
}

bool rowsOverlap(const Request& request) {
  return std::min({rowGap(request, Side::a), rowGap(request, Side::b), outputRowGap(request)}) < 0;
}

/// A one-row A or one-column B reads the same in either layout, and counts as contiguous along K.
Problem withVectorsAlongK(Problem problem, const Request& request) {
  for (const Side side : bothSides) {
    const Axis outer = outerAxis(side);
    if (problem.rowAxis(side) == outer && problem.shape[outer] == 1 && rowGap(request, side) == 0) {
      problem.columnMajor[side] = !problem.columnMajor[side];
    }
  }
  return problem;
}

/// The deepest piece of a slab of which `copies` fit both L0A and L0B.
Size l0Depth(const CoreBuffers& buffers, Dtype dtype, const Extents& tile, Size copies) {
  const Size depthBytes = std::min(buffers.l0aBytes / tile.m, buffers.l0bBytes / tile.n) / copies;
  return depthBytes / fractalRowBytes * fractalColumns(dtype);
}

CatlassTiling dequantTiling(const Problem& problem, const Extents& tile, Reasons reasons) {
  const Size depth = l0Depth(problem.buffers, Dtype::int8, tile, 2);
  reasons.add("kernel", "catlass.kernel-dequant");
  reasons.add("m0 n0 k0", "catlass.l0", depth);
  return {.kernel = CatlassKernel::perTokenDequant,
          .m1 = tile.m,
          .n1 = tile.n,
          .k1 = tile.k,
          .m0 = tile.m,
          .n0 = tile.n,
          .k0 = depth,
          .blockDim = std::min(problem.tasks(tile), problem.cores)};
}

CatlassTiling halfTiling(CatlassKernel kernel, const Extents& tile, const PaddingChoice& padding) {
  return {.kernel = kernel,
          .m1 = tile.m,
          .n1 = tile.n,
          .k1 = tile.k,
          .paddingA = padding.inputs.a ? Padding::nz : Padding::none,
          .paddingB = padding.inputs.b ? Padding::nz : Padding::none,
          .paddingC = padding.output ? Padding::nd : Padding::none,
          .blockDim = padding.blockDim};
}

/// The tile of the kernels that split K: they need no small tiles to fill the cores.
Extents bigTile(const Problem& problem) {
  const bool alongM =
      problem.columnMajor.a && (problem.columnMajor.b || problem.shape.m > problem.shape.n);
  return tileLongAlong(alongM ? Axis::m : Axis::n);
}

bool wantsSplitK(Size k, Size bigTiles, Size cores) {
  return (bigTiles <= cores / 2 && k > 5120) || (bigTiles <= 2 && k > 1024);
}

Size mostKSlices(Size k, Size cores) {
  if (k <= 2048) return 4;
  if (k <= 4096) return 8;
  return k < 12288 ? 16 : cores;
}

/// A few rounds, the last of them less than four fifths full, and enough K to share out.
bool wantsStreamK(Size k, Size bigTiles, Size cores) {
  if (k <= 3072 || bigTiles <= cores || bigTiles >= 8 * cores) return false;
  const Size lastRound = bigTiles % cores;
  return lastRound > 0 && 5 * lastRound < 4 * cores;
}

/// C is unaligned, too large to pad as a whole within L2, and a good share of the traffic.
bool wantsLocalPadding(const Problem& problem) {
  constexpr double mostLoadsPerStore = 16;
  constexpr Extents tile = tileLongAlong(Axis::n);
  return hasUnalignedLargeOutput(problem, longSide) && !trafficFitsL2(problem, tile) &&
         loadedElements(problem, tile) <
             mostLoadsPerStore * static_cast<double>(problem.shape.m * problem.shape.n);
}

/// The vendor replaces the tile late: the paddings of A and B and the core count stay as they were
/// chosen for the first tile.
CatlassTiling localPaddingTiling(const Problem& problem, PaddingChoice padding, Reasons reasons) {
  constexpr Size tilesInWideGroup = 12;
  constexpr Size leastRoundsOfGroups = 8;
  const Size wideGroups = problem.tasks({shortSide, tilesInWideGroup * longSide});
  const bool tooFew = problem.shape.n > 1024 && wideGroups < leastRoundsOfGroups * problem.cores;
  padding.output = true;
  CatlassTiling tiling = halfTiling(CatlassKernel::localPaddingC, tileLongAlong(Axis::n), padding);
  tiling.m1Factor = 1;
  tiling.n1Factor = tooFew ? 1 : tilesInWideGroup;
  reasons.add("kernel m1 n1 k1 paddingC m1Factor n1Factor", "catlass.kernel-local-padding",
              problem.shape.n, *tiling.n1Factor);
  return tiling;
}

Result<CatlassTiling> chooseHalfKernel(const Problem& problem, const Extents& first, bool denseC,
                                       Reasons reasons) {
  const Size k = problem.shape.k;
  const Size cores = problem.cores;
  const Extents big = bigTile(problem);
  const Size bigTiles = problem.tasks(big);
  const bool oneShortRound = k <= first.k && problem.tasks(first) <= cores;

  // A slab is too short for either of these, so neither can take the place of `small`.
  if (denseC && wantsSplitK(k, bigTiles, cores)) {
    const Size slices = std::min(cores / bigTiles, mostKSlices(k, cores));
    if (slices == 0) return Message("catlass.refused-split", bigTiles, cores);
    reasons.add("kernel m1 n1 k1 splitkFactor", "catlass.kernel-split-k", big.m, big.n, bigTiles,
                cores, k, slices);
    CatlassTiling tiling = halfTiling(CatlassKernel::multiCoreSplitK, big,
                                      choosePadding(problem, big, slices, reasons));
    tiling.splitkFactor = slices;
    return tiling;
  }
  if (wantsStreamK(k, bigTiles, cores)) {
    reasons.add("kernel m1 n1 k1", "catlass.kernel-stream-k", big.m, big.n, bigTiles, cores,
                bigTiles % cores);
    PaddingChoice padding = choosePadding(problem, big, 1, reasons);
    padding.blockDim = cores;
    return halfTiling(CatlassKernel::streamK, big, padding);
  }

  const PaddingChoice padding = choosePadding(problem, first, 1, reasons);
  if (oneShortRound && !padding.any()) {
    reasons.add("kernel", "catlass.kernel-small");
    return halfTiling(CatlassKernel::small, first, padding);
  }
  if (wantsLocalPadding(problem)) return localPaddingTiling(problem, padding, reasons);
  reasons.add("kernel", padding.any() ? "catlass.kernel-padding" : "catlass.kernel-common");
  return halfTiling(padding.any() ? CatlassKernel::paddingCommon : CatlassKernel::common, first,
                    padding);
}

Result<CatlassTiling> chooseKernel(const Request& request, const Problem& stored,
                                   const Problem& read, Reasons reasons) {
  if (request.a.dtype == Dtype::int8)
    return dequantTiling(read, firstTile(stored, reasons), reasons);
  if (request.k == 1 && rowGap(request, Side::a) == 0 && rowGap(request, Side::b) == 0) {
    return outerProductTiling(read, reasons);
  }
  return chooseHalfKernel(read, firstTile(stored, reasons), outputRowGap(request) == 0, reasons);
}

TilingKey keyOf(const CatlassTiling& tiling, PerSide<bool> columnMajor) {
  constexpr std::array<std::uint64_t, enumNames<CatlassKernel>.size()> serials{0, 1,  2, 3,
                                                                               4, 10, 9, 11};
  const auto code = [](std::optional<Padding> padding) {
    return std::array<std::uint64_t, 3>{
        0, 1, 3}[static_cast<std::size_t>(padding.value_or(Padding::none))];
  };
  const std::uint64_t type = tiling.kernel == CatlassKernel::perTokenDequant ? 2 : 0;
  const std::uint64_t layouts = tiling.aivMode
                                    ? static_cast<std::uint64_t>(*tiling.aivMode) << 8U
                                    : (columnMajor.a ? 0x100U : 0U) | (columnMajor.b ? 0x10U : 0U);
  return TilingKey(serials[static_cast<std::size_t>(tiling.kernel)] << 56U | type << 52U |
                   code(tiling.paddingA) << 20U | code(tiling.paddingB) << 16U |
                   code(tiling.paddingC) << 12U | layouts);
}

Result<CatlassTiling> tilingOfSupported(const Request& request, Size cores, Reasons reasons) {
  const Problem stored{request.shape(),
                       {request.a.storedTransposed(), request.b.storedTransposed()},
                       fractalColumns(request.a.dtype),
                       cores,
                       request.chip.buffers};
  const Problem read = withVectorsAlongK(stored, request);
  Result<CatlassTiling> tiling = chooseKernel(request, stored, read, reasons);
  if (tiling) {
    tiling->swizzleDirection = request.m > request.n ? 0 : 1;
    tiling->tilingKey = keyOf(*tiling, read.columnMajor);
    reasons.add("blockDim", "catlass.block-dim", tiling->blockDim);
    reasons.add("swizzleOffset swizzleDirection",
                request.m > request.n ? "catlass.swizzle-rows" : "catlass.swizzle-columns",
                tiling->swizzleOffset);
    reasons.add("tilingKey", "catlass.key");
  }
  return tiling;
}

}  // namespace
}  // namespace catlass

Result<CatlassTiling> catlassTiling(const Request& request, Reasons reasons) {
  if (!catlass::hasBuiltTypes(request)) {
    return Message("catlass.refused-types", request.a.dtype, request.b.dtype, request.c.dtype);
  }
  if (!catlass::hasPlainMatrices(request)) return Message("catlass.refused-layout");
  if (request.bias || request.isMx()) return Message("catlass.refused-extras");
  if (catlass::rowsOverlap(request)) return Message("catlass.refused-stride");
  const Size cores = request.options.cores.value_or(request.chip.cores);
  if (cores < 1) return Message("catlass.refused-cores", cores);
  return catlass::tilingOfSupported(request, cores, reasons);
}

TileShapes tileShapesOf(const Request& request, const CatlassTiling& tiling) {
  const Extents l1{tiling.m1, tiling.n1, std::max<Size>(tiling.k1, 1)};
  const Size copies = tiling.kernel == CatlassKernel::small ? 1 : 2;
  const Dtype dtype = request.a.dtype;
  const Size depth =
      std::max(catlass::l0Depth(request.chip.buffers, dtype, l1, copies), fractalColumns(dtype));
  return {.l1 = l1,
          .l0 = {l1.m, l1.n, std::min(depth, l1.k)},
          .l1Buffers = copies,
          .l0Buffers = copies,
          .swizzle = {tiling.swizzleOffset, tiling.swizzleDirection},
          .kernel = tiling.kernel,
          .paddingA = tiling.paddingA.value_or(Padding::none),
          .paddingB = tiling.paddingB.value_or(Padding::none),
          .paddingC = tiling.paddingC.value_or(Padding::none),
          .splitkFactor = tiling.splitkFactor,
          .blockDim = tiling.blockDim,
          .m1Factor = tiling.m1Factor,
          .n1Factor = tiling.n1Factor,
          .aivMode = tiling.aivMode};
}

}  // namespace cubetile
