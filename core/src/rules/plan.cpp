#include "rules/plan.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/footprint.hpp>

#include "rules/guess.hpp"
#include "rules/staging.hpp"

namespace cubetile {
namespace {

using namespace footprint;

constexpr Size slidingWindowRows = 4;

using NamedSize = std::pair<std::string_view, Size>;

std::optional<Message> firstOutOfRange(std::initializer_list<NamedSize> sizes, Size most) {
  for (const auto& [name, size] : sizes) {
    if (size < 1 || size > most) return Message("schedule.out-of-range", name, size, most);
  }
  return std::nullopt;
}

std::optional<Message> unplannable(const CubeTiling& tiling) {
  using T = CubeTiling;
  for (const CubeField field :
       {&T::usedCoreNum, &T::M, &T::N, &T::Ka, &T::Kb, &T::singleCoreM, &T::singleCoreN,
        &T::singleCoreK, &T::baseM, &T::baseN, &T::baseK, &T::depthA1, &T::depthB1, &T::stepM,
        &T::stepN, &T::stepKa, &T::stepKb}) {
    if (tiling.*field < 1 || tiling.*field > limits::largestField) {
      return firstOutOfRange({{nameOf(field), tiling.*field}}, limits::largestField);
    }
  }
  return std::nullopt;
}

std::optional<Message> unplannable(const TileShapes& shapes) {
  // The vector cores' kernel has no K to cut.
  const bool cutsK = shapes.kernel != CatlassKernel::aiv;
  const std::optional<Message> size = firstOutOfRange({{"l1[0]", shapes.l1.m},
                                                       {"l1[1]", shapes.l1.n},
                                                       {"l1[2]", cutsK ? shapes.l1.k : 1},
                                                       {"l0[0]", cutsK ? shapes.l0.m : 1},
                                                       {"l0[1]", cutsK ? shapes.l0.n : 1},
                                                       {"l0[2]", cutsK ? shapes.l0.k : 1},
                                                       {"swizzle[0]", shapes.swizzle.offset},
                                                       {"scaleL1K", shapes.scaleL1K.value_or(1)},
                                                       {"splitkFactor", shapes.splitkFactor},
                                                       {"blockDim", shapes.blockDim.value_or(1)},
                                                       {"m1Factor", shapes.m1Factor.value_or(1)},
                                                       {"n1Factor", shapes.n1Factor.value_or(1)}},
                                                      limits::largestField);
  if (size) return size;
  return firstOutOfRange({{"l1Buffers", shapes.l1Buffers}, {"l0Buffers", shapes.l0Buffers}},
                         limits::mostBuffers);
}

void cutIntoBlocks(Plan& plan, const Extents& block) {
  for (const Axis axis : allAxes) plan.block[axis] = std::min(block[axis], plan.shape()[axis]);
  plan.grid = ceilDiv(plan.shape(), plan.block);
  plan.slices = {plan.grid.k, plan.block.k};
}

void describeArrays(Plan& plan, const PerSide<Extents>& arrays) {
  for (const Side side : bothSides) {
    const Axis columns = contiguousAxis(side, plan.request.input(side));
    plan.pitch[side] = arrays[side][columns];
    plan.storedRows[side] = arrays[side][columns == Axis::k ? outerAxis(side) : Axis::k];
  }
}

/// In mixed mode `usedCoreNum` counts vector cores, two to a cube core.
Size cubeCoresOf(const Plan& plan, Size used) {
  const Chip& chip = plan.request.chip;
  const bool mixed = plan.features.has(Feature::mixMode) || used > chip.cores;
  return std::min(mixed && hasPairedVectorCores(chip.family) ? ceilDiv(used, 2) : used, chip.cores);
}

PerSide<Size> batchOf(const CubeTiling& tiling) {
  const auto count = [](Size batches, Size heads, Size groups) {
    return std::min({batches, heads, groups}) < 1 ? 0 : saturatingProduct(batches, heads, groups);
  };
  const PerSide<Size> batch{count(tiling.ALayoutInfoB, tiling.ALayoutInfoN, tiling.ALayoutInfoG),
                            count(tiling.BLayoutInfoB, tiling.BLayoutInfoN, tiling.BLayoutInfoG)};
  return batch.a > 0 && batch.b > 0 ? batch : PerSide<Size>{1, 1};
}

/// The library's staging of tiles of `tileBytes`. For MX scales the steps have factors.
Staging libraryStaging(const Plan& plan, const CubeTiling& tiling, Side side, Size tileBytes,
                       const MxFactors& factors = {}) {
  const Options& options = plan.request.options;
  const Size step = tiling.*outerStepField[side];
  if (options.template_ == Template::norm) {
    Staging staging = chunked(plan, side, 1, 1, tiling.*depthField[side], tileBytes);
    staging.step = step;
    staging.cachesTiles = true;
    staging.holdsFullK = false;
    return staging;
  }
  if (plan.keepsRows && side == Side::a) {
    const Extents tiles = ceilDiv(plan.block, plan.tile);
    return chunked(plan, side, 1, tiles.k, tiles.m,
                   saturatingProduct(tileBytes, tiles.k, factors.alongK.a, factors.alongOuter.a));
  }
  const Size kStep = tiling.*kStepField[side];
  const Size tiles = step * factors.alongOuter[side];
  const Size slabs = kStep * factors.alongK[side];
  Staging staging = chunked(plan, side, tiles, slabs, chunkBuffers(tiling, side),
                            saturatingProduct(tileBytes, tiles, slabs));
  staging.preloads = options.preload == (side == Side::a ? Direction::m : Direction::n);
  return staging;
}

std::optional<Message> planFrom(const CubeTiling& tiling, Plan& plan) {
  const Request& request = plan.request;
  const Options& options = request.options;
  const bool isNorm = options.template_ == Template::norm;
  describeArrays(plan, {{tiling.M, 1, tiling.Ka}, {1, tiling.N, tiling.Kb}});
  plan.cPitch = tiling.N;
  if (isNorm) plan.batch = batchOf(tiling);

  plan.cores = cubeCoresOf(plan, tiling.usedCoreNum);
  cutIntoBlocks(plan, tiling.block());
  plan.order.bandWidth = plan.grid.m;
  if (plan.grid.k > 1 && options.splitK) plan.landing = Landing::atomic;

  plan.tile = tiling.base();
  plan.slab = tiling.baseK;
  plan.keepsRows = options.schedule == ScheduleType::nbuffer33 && !isNorm;
  plan.pairsTiles = options.schedule == ScheduleType::outer;
  plan.held = tiling.iterateOrder == 0 || plan.keepsRows ? Side::b : Side::a;
  const Size heldTiles = ceilDiv(plan.block, plan.tile)[outerAxis(plan.held)];
  plan.group = plan.keepsRows ? 1 : std::min(tiling.*outerStepField[plan.held], heldTiles);
  plan.shufflesK = plan.shufflesK && !isNorm;
  plan.addsBias = plan.addsBias && tiling.isBias != 0;
  plan.inputs = perSide([&](Side side) {
    return libraryStaging(plan, tiling, side, l1TileBytes(request, side, plan.tile));
  });
  if (request.isMx()) {
    const MxFactors factors = isNorm ? MxFactors{} : MxFactors::unpack(tiling.mxTypePara);
    if (std::min({factors.alongK.a, factors.alongK.b, factors.alongOuter.a, factors.alongOuter.b}) <
        1) {
      return Message("schedule.mx-factor", tiling.mxTypePara);
    }
    plan.scales = perSide([&](Side side) {
      return libraryStaging(plan, tiling, side, scaleTileBytes(side, plan.tile), factors);
    });
  }

  plan.unitFlag = (plan.unitFlag || isNorm) && hasFixpipe(request);
  plan.l0Buffers = l0Halves(options, tiling);
  const Size live = plan.pairsTiles ? 2 : 1;
  plan.accumulators = plan.unitFlag ? live : accumulators(options, tiling);
  if (plan.keepsRows && plan.inputs.a.buffers > limits::mostBuffers) {
    return Message("schedule.too-many-rows", plan.inputs.a.buffers, limits::mostBuffers);
  }
  return std::nullopt;
}

Size coresOnOffer(const Plan& plan) {
  const Size cores = rules::coresOnOffer(plan.request);
  return plan.usesCube() ? cores : 2 * cores;
}

/// Slices are whole slabs, as near equal as can be.
void sliceAlongK(const TileShapes& shapes, Plan& plan) {
  const Size slabs = ceilDiv(plan.request.k, plan.slab);
  Size count = shapes.splitkFactor;
  if (count == 1 && plan.features.has(Feature::singleCoreSplitK)) count = slabs;
  if (count == 1 && plan.features.has(Feature::splitK)) {
    count = coresOnOffer(plan) / (plan.grid.m * plan.grid.n);
  }
  count = std::clamp<Size>(count, 1, slabs);
  plan.slices = {count, slabs / count * plan.slab, slabs % count, plan.slab};
  plan.grid.k = count;
  plan.block.k = std::min(plan.slices.start(1), plan.request.k);
}

BlockOrder orderOf(const TileShapes& shapes, const Extents& grid) {
  using enum CatlassKernel;
  if (shapes.kernel == small) return {Axis::n, grid.n};
  // These two kernels read the swizzle and never apply it.
  const bool ignores = shapes.kernel == aiv || shapes.kernel == perTokenDequant;
  const BlockSwizzle swizzle = ignores ? BlockSwizzle{} : shapes.swizzle;
  return {swizzle.direction == 0 ? Axis::m : Axis::n, swizzle.offset, true};
}

Landing landingOf(const TileShapes& shapes, const Plan& plan) {
  using enum CatlassKernel;
  if (plan.features.has(Feature::singleCoreSplitK) && plan.grid.k > 1) return Landing::atomic;
  if (shapes.kernel == multiCoreSplitK || plan.grid.k > 1) return Landing::partialSum;
  if (shapes.kernel == perTokenDequant) return Landing::unscaled;
  const bool pads = shapes.kernel == localPaddingC || shapes.paddingC != Padding::none;
  return pads && shapes.kernel != streamK ? Landing::staged : plan.landing;
}

/// Features that take the place of what a CATLASS kernel does by default.
bool describesPipeline(Features features) {
  using enum Feature;
  return std::ranges::any_of(std::array{handWritten, unitFlag, shuffleK, preload, fullLoadA},
                             [&](Feature feature) { return features.has(feature); });
}

void stageSlabs(const TileShapes& shapes, Plan& plan) {
  const auto streaming = [&](Side side, Size slabs, Size slabBytes) {
    Staging staging =
        chunked(plan, side, 1, slabs, shapes.l1Buffers, saturatingProduct(slabs, slabBytes));
    staging.holdsFullK = false;
    return staging;
  };
  const Extents slab{shapes.l1.m, shapes.l1.n, plan.slab};
  plan.inputs =
      perSide([&](Side side) { return streaming(side, 1, plainBytes(plan.request, side, slab)); });
  if (!plan.request.isMx()) return;
  const Size slabs = ceilDiv(shapes.scaleL1K.value_or(plan.slab), plan.slab);
  plan.scales =
      perSide([&](Side side) { return streaming(side, slabs, scaleTileBytes(side, slab)); });
}

std::optional<Message> planFrom(const TileShapes& shapes, Plan& plan) {
  using enum CatlassKernel;
  const Request& request = plan.request;
  const Options& options = request.options;
  plan.kernel = shapes.kernel;
  describeArrays(plan, {plan.shape(), plan.shape()});
  plan.pitch = {std::max<Size>(options.strideA.value_or(plan.pitch.a), 1),
                std::max<Size>(options.strideB.value_or(plan.pitch.b), 1)};
  plan.cPitch = std::max<Size>(options.strideC.value_or(request.n), 1);
  plan.repacked = {shapes.paddingA != Padding::none, shapes.paddingB != Padding::none};

  const bool groups = shapes.kernel == localPaddingC;
  cutIntoBlocks(plan, {shapes.l1.m * (groups ? shapes.m1Factor.value_or(1) : 1),
                       shapes.l1.n * (groups ? shapes.n1Factor.value_or(1) : 1), request.k});
  plan.slab = plan.usesCube() ? shapes.l1.k : request.k;
  plan.tile = plan.usesCube() ? shapes.l0 : plan.block;
  plan.tile.k = std::min(plan.tile.k, plan.slab);
  sliceAlongK(shapes, plan);
  plan.order = orderOf(shapes, plan.grid);
  plan.landing = landingOf(shapes, plan);
  if (shapes.kernel == streamK && plan.grid.k == 1) plan.lastRound = LastRound::sharedAlongK;

  const bool sharesOut = shapes.kernel == streamK || plan.features.has(Feature::tailSplit);
  const Size withWork = saturatingProduct(plan.grid.m, plan.grid.n, plan.grid.k);
  const Size most = plan.usesCube() ? request.chip.cores : 2 * request.chip.cores;
  const Size offered = sharesOut ? coresOnOffer(plan) : std::min(coresOnOffer(plan), withWork);
  plan.cores = std::min(shapes.blockDim.value_or(offered), most);

  plan.held = Side::a;
  stageSlabs(shapes, plan);
  plan.l0Buffers = shapes.l0Buffers;
  if (!describesPipeline(plan.features) && shapes.kernel != small) {
    const bool pingPong = shapes.kernel != perTokenDequant;
    // The kernels that shuffle are built for the 910B only.
    plan.shufflesK = plan.shufflesK || request.chip.family == Family::ascend910b;
    plan.unitFlag = plan.unitFlag || (pingPong && plan.landing != Landing::unscaled);
    plan.l0RestartsEachSlab = pingPong;
  }
  return std::nullopt;
}

/// As many near-square pieces as there are cores for each block of the last round.
Extents piecesOf(const Plan& plan, Size leftovers) {
  const Size cores = plan.cores / leftovers;
  Extents pieces{std::min(cores, plan.request.m - (plan.grid.m - 1) * plan.block.m),
                 std::min(cores, plan.request.n - (plan.grid.n - 1) * plan.block.n), 1};
  while (pieces.m * pieces.n > cores) --(pieces.m >= pieces.n ? pieces.m : pieces.n);
  return pieces;
}

void applyBlockFeatures(Plan& plan) {
  const Features features = plan.features;
  if (features.has(Feature::l2Split)) plan.order = {Axis::m, ceilDiv(plan.grid.m, 2)};
  if (features.has(Feature::slidingWindow)) plan.order = {Axis::m, slidingWindowRows, true, true};
  plan.slicesStayOnCore = features.has(Feature::singleCoreSplitK);
  const Size leftovers = plan.grid.m * plan.grid.n % plan.cores;
  if (features.has(Feature::tailSplit) && leftovers > 0 && plan.grid.k * plan.batchItems() == 1 &&
      plan.lastRound == LastRound::whole) {
    plan.lastRound = LastRound::cutInPieces;
    plan.pieces = piecesOf(plan, leftovers);
  }
  for (const Side side : bothSides) {
    const Operand& input = plan.request.input(side);
    const bool misaligned = bytesOf(input.dtype, plan.pitch[side]) % fractalBytes != 0;
    if (features.has(Feature::vectorRepack) && misaligned && input.format != Format::nz) {
      plan.repacked[side] = true;
    }
  }
}

}  // namespace

Request withImpliedOptions(Request request, Features features) {
  Options& options = request.options;
  if (features.has(Feature::norm)) options.template_ = Template::norm;
  if (features.has(Feature::mdl)) options.template_ = Template::mdl;
  if (features.has(Feature::nbuffer33)) options.schedule = ScheduleType::nbuffer33;
  if (features.has(Feature::splitK) || features.has(Feature::singleCoreSplitK))
    options.splitK = true;
  return request;
}

Result<Plan> planOf(const Request& request, const Tiling& tiling, Features features) {
  Plan plan;
  plan.request = withImpliedOptions(request, features);
  plan.features = features;
  if (features.has(Feature::vectorEpilogue) || features.has(Feature::perTokenScale)) {
    plan.landing = Landing::unscaled;
  }
  plan.shufflesK = features.has(Feature::shuffleK);
  plan.unitFlag = features.has(Feature::unitFlag);
  plan.addsBias = request.bias.has_value();
  plan.scalesColumns = request.options.dequant == Dequant::vector;

  const std::optional<Message> refusal = std::visit(
      [&](const auto& form) {
        const std::optional<Message> fault = unplannable(form);
        return fault ? fault : planFrom(form, plan);
      },
      tiling);
  if (refusal) return *refusal;
  if (saturatingProduct(plan.grid.m, plan.grid.n, plan.grid.k, plan.batchItems()) >
      limits::mostBlocks) {
    return Message("schedule.too-many-blocks", limits::mostBlocks);
  }
  applyBlockFeatures(plan);
  placeWholeInputs(plan);
  return plan;
}

}  // namespace cubetile
