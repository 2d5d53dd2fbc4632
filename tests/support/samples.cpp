#include "support/samples.hpp"

#include <algorithm>

#include "io/json_writer.hpp"
#include "io/write.hpp"

namespace cubetile::test {
namespace {

constexpr Size fractal = fractalRows;

void chooseSteps(Dice& dice, CubeTiling& tiling, Template kind) {
  const Size kTiles = ceilDiv(tiling.singleCoreK, tiling.baseK);
  const Size round = dice.between(1, 3);
  const Side longer = dice.oneIn(2) ? Side::a : Side::b;
  for (const Side side : bothSides) {
    Size& kStep = tiling.*kStepField[side];
    kStep = side == longer ? round * dice.between(1, 3) : round;
    if (dice.oneIn(3)) kStep = kTiles + dice.between(0, 1);
    const bool free = kind == Template::norm || kStep >= kTiles;
    const Size step = tiling.*outerStepField[side] = free ? dice.between(1, 4) : 1;
    tiling.*depthField[side] = kind == Template::norm ? dice.between(1, step * kTiles + 2)
                                                      : step * kStep * dice.between(1, 2);
  }
}

Features someOf(Dice& dice, std::initializer_list<Feature> offered) {
  Features features;
  for (const Feature feature : offered) {
    if (dice.oneIn(5)) features.add(feature);
  }
  return features;
}

Features blockFeatures(Dice& dice) {
  using enum Feature;
  return someOf(dice, {unitFlag, shuffleK, l2Split, slidingWindow, tailSplit, fullLoadA, shareB,
                       splitK, singleCoreSplitK, handWritten});
}

void addScales(Dice& dice, Sample& sample) {
  CubeTiling& tiling = sample.cube();
  const Size kTiles = ceilDiv(tiling.singleCoreK, tiling.baseK);
  MxFactors factors;
  for (const Side side : bothSides) {
    factors.alongK[side] = dice.between(1, 3);
    const bool fullK = factors.alongK[side] * tiling.*kStepField[side] >= kTiles;
    factors.alongOuter[side] = fullK ? dice.between(1, 3) : 1;
  }
  tiling.mxTypePara = factors.pack();
  sample.request.options.mx = true;
}

void chooseVariant(Dice& dice, Sample& sample) {
  CubeTiling& tiling = sample.cube();
  Options& options = sample.request.options;
  const Extents tiles = ceilDiv(tiling.block(), tiling.base());
  const bool isMdl = options.template_ == Template::mdl;
  switch (dice.between(0, 7)) {
    case 0:
      if (!isMdl || tiles.k == 1) options.schedule = ScheduleType::outer;
      break;
    case 1:
      if (isMdl) options.schedule = ScheduleType::nbuffer33;
      tiling.stepKa = tiling.stepKb = tiles.k;
      break;
    case 2:
      if (tiling.stepKa >= tiles.k) options.preload = Direction::m;
      if (tiling.stepKb >= tiles.k && dice.oneIn(2)) options.preload = Direction::n;
      break;
    case 3: (dice.oneIn(2) ? sample.request.a : sample.request.b).position = Position::tscm; break;
    case 4:
      tiling.ALayoutInfoN = tiling.ALayoutInfoG = tiling.BLayoutInfoN = tiling.BLayoutInfoG = 1;
      tiling.ALayoutInfoB = 2;
      tiling.BLayoutInfoB = dice.between(1, 2);
      break;
    default: break;
  }
}

}  // namespace

std::string Sample::text() const { return toJson(Case{request, whole(tiling), features}); }

Request requestOf(const Extents& shape) {
  return {.chip = *findChip("910b1"),
          .m = shape.m,
          .n = shape.n,
          .k = shape.k,
          .a = {Dtype::fp16},
          .b = {Dtype::fp16},
          .c = {Dtype::fp16}};
}

Sample oneBlock(const Extents& shape, const Extents& tile) {
  CubeTiling tiling{.usedCoreNum = 1, .M = shape.m, .N = shape.n, .Ka = shape.k, .Kb = shape.k};
  for (const Axis axis : allAxes) {
    tiling.*blockField(axis) = shape[axis];
    tiling.*baseField(axis) = tile[axis];
  }
  tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = tiling.dbL0C = 1;
  tiling.depthA1 = tiling.depthB1 = tiling.dbL0A = tiling.dbL0B = 2;
  return {requestOf(shape), tiling};
}

Sample catlass(const Extents& shape, const TileShapes& shapes, Features features) {
  return {requestOf(shape), shapes, features};
}

Sample randomBlock(Dice& dice, Template kind) {
  const auto length = [&](Size tiles) {
    return dice.between(1, tiles) * fractal - (dice.oneIn(2) ? dice.between(1, fractal - 1) : 0);
  };
  Sample sample =
      oneBlock({length(7), length(7), length(dice.oneIn(3) ? 2 : 14)}, {fractal, fractal, fractal});
  sample.request.options.template_ = kind;
  sample.cube().iterateOrder = dice.between(0, 1);
  chooseSteps(dice, sample.cube(), kind);
  return sample;
}

Sample randomLibraryKernel(Dice& dice) {
  Sample sample = randomBlock(dice, dice.oneIn(3) ? Template::norm : Template::mdl);
  Request& request = sample.request;
  CubeTiling& tiling = sample.cube();
  sample.features = blockFeatures(dice);
  const auto grown = [&](Size extent) {
    return extent + (dice.oneIn(2) ? dice.between(0, 40) : 0);
  };
  tiling.M = request.m = grown(request.m);
  tiling.N = request.n = grown(request.n);
  if (withImpliedOptions(request, sample.features).options.splitK) request.k = grown(request.k);
  tiling.Ka = tiling.Kb = request.k;
  tiling.usedCoreNum = dice.between(1, 7);
  tiling.dbL0A = dice.between(1, 2);
  tiling.dbL0C = dice.between(1, 2);
  tiling.isBias = dice.between(0, 1);
  if (tiling.isBias == 1) request.bias = Bias{};
  if (dice.oneIn(4)) request.options.dequant = Dequant::vector;
  chooseVariant(dice, sample);
  if (dice.oneIn(4)) addScales(dice, sample);
  return sample;
}

Sample randomCatlassKernel(Dice& dice) {
  TileShapes shapes;
  shapes.l1 = {fractal * dice.between(1, 2), fractal * dice.between(1, 2),
               fractal * dice.between(1, 5)};
  shapes.l0 = {shapes.l1.m, shapes.l1.n, fractal * dice.between(1, shapes.l1.k / fractal)};
  shapes.l1Buffers = dice.between(1, 3);
  shapes.l0Buffers = dice.between(1, 2);
  shapes.swizzle = {dice.between(1, 4), dice.between(0, 1)};
  do {
    shapes.kernel =
        static_cast<CatlassKernel>(dice.between(0, std::ssize(allOf<CatlassKernel>) - 1));
  } while (shapes.kernel == CatlassKernel::aiv);
  if (shapes.kernel == CatlassKernel::multiCoreSplitK) shapes.splitkFactor = dice.between(1, 5);
  shapes.n1Factor = dice.between(1, 3);
  shapes.blockDim = dice.between(1, 9);
  shapes.scaleL1K = shapes.l1.k * dice.between(1, 3);
  Sample sample = catlass({dice.between(1, 130), dice.between(1, 130), dice.between(1, 200)},
                          shapes, blockFeatures(dice));
  if (dice.oneIn(3)) sample.request.bias = Bias{};
  if (dice.oneIn(4)) sample.request.options.mx = true;
  return sample;
}

void forEachEvent(const schedule::Schedule& schedule,
                  const std::function<void(const schedule::Event&)>& visit) {
  for (Size core = 0; core < schedule.plan.cores; ++core) {
    expand(schedule, core, [&](const schedule::Event& event) {
      visit(event);
      return true;
    });
  }
}

}  // namespace cubetile::test
