// The vendor's compile-time tiler, `GetMatmulApiTiling` (asc-devkit, commit 82b89a15f).
//
// The user fixes one core's block (`singleCoreM/N/K`, by default the whole problem) and the base
// tile. The tiler decides only how many base tiles stay in L1, and which buffers are doubled. It
// does not check its answer, but a build can:
//
//   constexpr CubeTiling tiling = staticTiling(request).value();
//   constexpr BlockCase block = *oneBlock(request, tiling);  // for <cubetile/rules/...>
#pragma once

#include <algorithm>
#include <bit>
#include <optional>

#include <cubetile/model/partial.hpp>
#include <cubetile/tilers/static/fields.hpp>

namespace cubetile {

namespace limits {
/// Far beyond any L0, and low enough that the static tiler's sums stay within 64 bits.
inline constexpr Size largestStaticBase = 65536;
}  // namespace limits

/// What the vendor's tiler answers, `leftToRunTime` in the fields that it does not fix. It is
/// refused where the vendor's would not compile. Needs a request within cubetile's limits.
constexpr Result<CubeTiling> staticTiling(const Request& request, Reasons reasons = {}) {
  using namespace static_tiler;
  const Options& options = request.options;
  const Extents block = blockExtents(request);
  const Extents base = baseExtents(options);
  const auto [l1OfA, l1OfB] = givenL1Shapes(options);
  const Size leastBlock = std::min({block.m, block.n, block.k});
  const Size leastBase = std::min({base.m, base.n, base.k});
  const Size leastL1 = std::min({l1OfA.outer, l1OfA.k, l1OfB.outer, l1OfB.k});

  if (std::min({leastBlock, leastBase, leastL1}) < 0) return Message("static.refused-negative");
  if (std::max({base.m, base.n, base.k}) > limits::largestStaticBase) {
    return Message("static.refused-huge-base", limits::largestStaticBase);
  }
  if (leastBlock == 0) {
    reasons.add("singleCoreM singleCoreN singleCoreK", "static.partly-constant");
    return leastBase == 0 ? nothingFixed() : baseTileFields(request, reasons);
  }
  if (leastBase == 0) return Message("static.refused-no-base");

  const Result<CubeTiling> tiling = leastL1 > 0 ? explicitTiling(Block{request}, reasons)
                                                : searchedTiling(Block{request}, reasons);
  if (tiling && std::ranges::max(std::bit_cast<Fields>(*tiling)) > limits::largestField) {
    return Message("static.refused-overflow");
  }
  return tiling;
}

/// One core's block as a problem of its own.
struct BlockCase {
  Request request;
  CubeTiling tiling;
};

/// The case on which a static answer is judged. There is none if the block is left to run time.
constexpr std::optional<BlockCase> oneBlock(Request request, const CubeTiling& answer) {
  if (answer.singleCoreM == leftToRunTime) return std::nullopt;
  request.m = answer.singleCoreM;
  request.n = answer.singleCoreN;
  request.k = answer.singleCoreK;
  auto fields = std::bit_cast<static_tiler::Fields>(answer);
  std::ranges::replace(fields, leftToRunTime, 0);
  auto tiling = std::bit_cast<CubeTiling>(fields);
  tiling.usedCoreNum = 1;
  if (request.isMx() && answer.mxTypePara == leftToRunTime) tiling.mxTypePara = MxFactors{}.pack();
  return BlockCase{request, tiling};
}

/// The fields of an answer that are not left to run time.
Partial<CubeTiling> fixedFields(const CubeTiling& answer);

/// What an answer settles of a tiling for the whole request. The rest is for completion: the core
/// count, what is left to run time, and the steps and depths if the tiler found no plan.
Partial<CubeTiling> extendedToRequest(const Request& request, const CubeTiling& answer);

}  // namespace cubetile
