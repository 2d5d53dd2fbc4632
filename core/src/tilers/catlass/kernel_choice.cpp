#include <algorithm>
#include <array>
#include <cstdint>

#include <cubetile/rules/footprint.hpp>
#include <cubetile/tilers/catlass.hpp>

#include "tilers/catlass/problem.hpp"

namespace cubetile {
namespace catlass {
namespace {

/// The elements by which the rows of a matrix are further apart than they are long.
Size rowGap(const Request& request, Side side) {
  const auto& stride = side == Side::a ? request.options.strideA : request.options.strideB;
  return stride ? *stride - request.shape()[contiguousAxis(side, request.input(side))] : 0;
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

/// A one-row A or one-column B reads the same in either layout. Once the first tile is chosen, it
/// counts as contiguous along K.
void turnVectorsAlongK(Problem& problem, const Request& request) {
  if (request.m == 1 && rowGap(request, Side::a) == 0) problem.columnMajor.a = false;
  if (request.n == 1 && rowGap(request, Side::b) == 0) problem.columnMajor.b = true;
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

/// How many tiles along N a core pads together.
Size tilesInGroup(const Problem& problem) {
  constexpr Size wideGroup = 12;
  constexpr Size leastRounds = 8;
  const Size wideGroups = problem.tasks({shortSide, wideGroup * longSide});
  return problem.shape.n > 1024 && wideGroups < leastRounds * problem.cores ? 1 : wideGroup;
}

Choice chooseDequant(const Problem& problem, const Extents& first, Reasons reasons) {
  reasons.add("kernel", "catlass.kernel-dequant");
  return {CatlassKernel::perTokenDequant,
          first,
          {.inputs = {}, .blockDim = std::min(problem.tasks(first), problem.cores)}};
}

/// Of the kernels that leave K whole.
Choice chooseUnsplit(const Problem& problem, const Extents& first, Reasons reasons) {
  Choice choice{CatlassKernel::common, first, choosePadding(problem, first, 1, reasons)};
  const bool padded = choice.padding.any();
  if (!padded && problem.shape.k <= first.k && problem.tasks(first) <= problem.cores) {
    choice.kernel = CatlassKernel::small;
    reasons.add("kernel", "catlass.kernel-small");
  } else if (wantsLocalPadding(problem)) {
    // The vendor replaces the tile late: the paddings of A and B and the core count stay as they
    // were chosen for the first tile.
    choice.kernel = CatlassKernel::localPaddingC;
    choice.tile = tileLongAlong(Axis::n);
    choice.padding.output = true;
    reasons.add("kernel m1 n1 k1 paddingC m1Factor n1Factor", "catlass.kernel-local-padding",
                problem.shape.n, tilesInGroup(problem));
  } else {
    if (padded) choice.kernel = CatlassKernel::paddingCommon;
    reasons.add("kernel", padded ? "catlass.kernel-padding" : "catlass.kernel-common");
  }
  return choice;
}

/// The vendor tests for `small` first, but its one slab is too short for K to be split. Its count
/// of slices is 0 if tiles outnumber cores.
Choice chooseForHalves(const Problem& problem, const Extents& first, bool denseC, Reasons reasons) {
  const Size k = problem.shape.k;
  const Size cores = problem.cores;
  const Extents big = bigTile(problem);
  const Size bigTiles = problem.tasks(big);
  if (denseC && wantsSplitK(k, bigTiles, cores)) {
    const Size slices = std::min(cores / bigTiles, mostKSlices(k, cores));
    reasons.add("kernel m1 n1 k1 splitkFactor", "catlass.kernel-split-k", big.m, big.n, bigTiles,
                cores, k, slices);
    return {CatlassKernel::multiCoreSplitK, big,
            slices > 0 ? choosePadding(problem, big, slices, reasons) : PaddingChoice{}, slices};
  }
  if (wantsStreamK(k, bigTiles, cores)) {
    reasons.add("kernel m1 n1 k1", "catlass.kernel-stream-k", big.m, big.n, bigTiles, cores,
                bigTiles % cores);
    return {CatlassKernel::streamK,
            big,
            {choosePadding(problem, big, 1, reasons).inputs, false, cores}};
  }
  return chooseUnsplit(problem, first, reasons);
}

void spellKey(CatlassTiling& tiling, PerSide<bool> columnMajor) {
  using Codes = std::array<std::uint8_t, enumNames<CatlassKernel>.size()>;
  static constexpr Codes kernelSerials{0, 1, 2, 3, 4, 10, 9, 11};
  static constexpr Codes paddingCodes{0, 1, 3};
  const auto index = [](auto value) { return static_cast<std::size_t>(value); };
  TilingKey& key = tiling.tilingKey;
  key.setDigit(14, kernelSerials[index(tiling.kernel)]);
  key.setDigit(13, tiling.kernel == CatlassKernel::perTokenDequant ? 2 : 0);
  key.setDigit(5, paddingCodes[index(tiling.paddingA.value_or(Padding::none))]);
  key.setDigit(4, paddingCodes[index(tiling.paddingB.value_or(Padding::none))]);
  key.setDigit(3, paddingCodes[index(tiling.paddingC.value_or(Padding::none))]);
  key.setDigit(2, tiling.aivMode ? index(*tiling.aivMode) : index(columnMajor.a));
  key.setDigit(1, tiling.aivMode ? 0 : index(columnMajor.b));
}

/// Filled in place: copying the answer would take as long as choosing it.
Result<CatlassTiling> answerOf(const Request& request, const Problem& problem, const Choice& choice,
                               Reasons reasons) {
  static const CatlassTiling blank;  // if constexpr, GCC also clears the room for a refusal
  Result<CatlassTiling> answer = blank;
  CatlassTiling& tiling = *answer;
  tiling.kernel = choice.kernel;
  tiling.m1 = choice.tile.m;
  tiling.n1 = choice.tile.n;
  tiling.k1 = choice.tile.k;
  if (choice.kernel == CatlassKernel::perTokenDequant) {
    tiling.m0 = tiling.m1;
    tiling.n0 = tiling.n1;
    tiling.k0 = footprint::deepestL0(request, choice.tile, 2);
    reasons.add("m0 n0 k0", "catlass.l0", *tiling.k0);
  } else {
    tiling.paddingA = choice.padding.inputs.a ? Padding::nz : Padding::none;
    tiling.paddingB = choice.padding.inputs.b ? Padding::nz : Padding::none;
    tiling.paddingC = choice.padding.output ? Padding::nd : Padding::none;
  }
  if (choice.kernel == CatlassKernel::localPaddingC) {
    tiling.m1Factor = 1;
    tiling.n1Factor = tilesInGroup(problem);
  }
  if (choice.kernel == CatlassKernel::aiv) tiling.aivMode = choice.aivMode;
  tiling.splitkFactor = choice.kSlices;
  tiling.blockDim = choice.padding.blockDim;
  reasons.add("blockDim", "catlass.block-dim", tiling.blockDim);
  const bool tall = problem.shape.m > problem.shape.n;
  tiling.swizzleDirection = tall ? 0 : 1;
  reasons.add("swizzleOffset swizzleDirection",
              tall ? "catlass.swizzle-rows" : "catlass.swizzle-columns", tiling.swizzleOffset);
  spellKey(tiling, problem.columnMajor);
  reasons.add("tilingKey", "catlass.key");
  return answer;
}

Result<CatlassTiling> tilingOfSupported(const Request& request, Size cores, Reasons reasons) {
  Problem problem{request.shape(),
                  {request.a.storedTransposed(), request.b.storedTransposed()},
                  fractalColumns(request.a.dtype),
                  cores,
                  request.chip.buffers};
  const bool halves = request.a.dtype == Dtype::fp16;
  if (halves && request.k == 1 && rowGap(request, Side::a) == 0 && rowGap(request, Side::b) == 0) {
    const auto choice = chooseOuterProduct(problem, reasons);
    if (!choice) return Message("catlass.refused-ub", Bytes{problem.buffers.ubBytes});
    return answerOf(request, problem, *choice, reasons);
  }
  const Extents first = firstTile(problem, reasons);
  turnVectorsAlongK(problem, request);
  const Choice choice = halves
                            ? chooseForHalves(problem, first, outputRowGap(request) == 0, reasons)
                            : chooseDequant(problem, first, reasons);
  if (choice.kSlices == 0) {
    return Message("catlass.refused-split", problem.tasks(choice.tile), cores);
  }
  return answerOf(request, problem, choice, reasons);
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
  const Size depth = std::max(footprint::deepestL0(request, l1, copies), fractalColumns(dtype));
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
