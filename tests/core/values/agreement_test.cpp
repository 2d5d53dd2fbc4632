// The validator and the simulator check each other, on seeded random tilings.
#include <algorithm>
#include <cstdlib>
#include <map>

#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>

#include "cases.hpp"

namespace cubetile::test {
namespace {

using enum Dtype;

/// CUBETILE_ROUNDS=100 makes each test a hundred times as long.
Size rounds(Size usual) {
  const char* factor = std::getenv("CUBETILE_ROUNDS");
  return usual * (factor == nullptr ? 1 : std::stoll(factor));
}

template <class T>
T oneOf(Dice& dice, std::initializer_list<T> choices) {
  return *(choices.begin() + dice.between(0, std::ssize(choices) - 1));
}

void chooseTypes(Dice& dice, Request& request) {
  const Dtype input = request.isMx()
                          ? oneOf(dice, {fp8e4m3, fp8e5m2, fp4e2m1, fp4e1m2})
                          : oneOf(dice, {fp16, bf16, fp32, int8, int8, int4, fp8e4m3, hifp8});
  request.a.dtype = request.b.dtype = input;
  const bool only950 = isNarrow(input) && !isInteger(input);
  request.chip =
      *findChip(only950 ? "950" : oneOf(dice, {"910b1", "910b1", "950", "310p3", "310b1"}));
  if (input == fp16 && request.chip.family == Family::ascend310p && dice.oneIn(2))
    request.b.dtype = int8;
  request.c.dtype = isInteger(input) ? oneOf(dice, {int32, int32, fp16, int8, uint8})
                                     : oneOf(dice, {fp32, fp32, fp16, bf16, int8, fp8e5m2});
  if (request.bias) request.bias->dtype = isInteger(input) ? int32 : oneOf(dice, {fp32, fp16});
  request.options.hf32 = input == fp32 && dice.oneIn(3);
  request.options.sparse = input == int8 && dice.oneIn(3);
}

void chooseFormats(Dice& dice, Request& request) {
  using enum Format;
  for (Operand* input : {&request.a, &request.b}) {
    input->format = oneOf(dice, {nd, nd, nd, nz, nz, columnMajor, ndAlign, zn, zz});
    input->transpose = dice.oneIn(2);
    if (dice.oneIn(12)) input->position = Position::vecOut;
  }
  request.c.format = oneOf(dice, {nd, nd, nd, nz, columnMajor});
  if (dice.oneIn(12)) request.m = 1, request.a = {request.a.dtype, vector};
  if (!request.isMx()) return;
  for (auto* scale : {&request.scaleA, &request.scaleB})
    *scale = Scale{oneOf(dice, {nd, nd, nz}), dice.oneIn(6) ? Position::tscm : Position::gm,
                   dice.oneIn(2)};
}

/// The samples' tiles are 16 deep, which is too little for narrow types.
void deepen(Dice& dice, Sample& sample) {
  Request& request = sample.request;
  const Size times = request.isMx() ? 4 : ceilDiv(fractalColumns(request.a.dtype), fractalRows);
  const Size cut = dice.oneIn(2) ? dice.between(0, times - 1) : 0;
  request.k = request.k * times - cut;
  if (auto* shapes = std::get_if<TileShapes>(&sample.tiling)) {
    for (Size* depth : {&shapes->l1.k, &shapes->l0.k, &*shapes->scaleL1K}) *depth *= times;
    return;
  }
  CubeTiling& tiling = sample.cube();
  for (Size* depth : {&tiling.Ka, &tiling.Kb, &tiling.singleCoreK, &tiling.baseK}) *depth *= times;
  tiling.transLength = 1;
}

/// Any kernel, with any types and formats. About half are valid.
Sample anySample(Dice& dice) {
  Sample sample = dice.oneIn(4) ? randomCatlassKernel(dice) : randomLibraryKernel(dice);
  sample.request = withImpliedOptions(sample.request, sample.features);
  chooseTypes(dice, sample.request);
  chooseFormats(dice, sample.request);
  deepen(dice, sample);
  return sample;
}

/// A slip of the hand in one field.
void slip(Dice& dice, Sample& sample) {
  using T = CubeTiling;
  Size* field = nullptr;
  if (auto* shapes = std::get_if<TileShapes>(&sample.tiling)) {
    const Axis axis = oneOf(dice, {Axis::m, Axis::n, Axis::k});
    field = dice.oneIn(2) ? &shapes->l0.k : &shapes->l1[axis];
  } else {
    field = &(sample.cube().*oneOf(dice, {&T::M, &T::N, &T::Ka, &T::Kb, &T::singleCoreM,
                                          &T::singleCoreN, &T::singleCoreK, &T::baseM, &T::baseN,
                                          &T::baseK, &T::baseK, &T::stepM, &T::stepN, &T::stepKa,
                                          &T::stepKb, &T::depthA1, &T::depthB1, &T::usedCoreNum}));
  }
  *field =
      std::max<Size>(oneOf(dice, {*field * 2, *field / 2, *field + 1, *field - 1, *field + 8}), 1);
  if (auto* shapes = std::get_if<TileShapes>(&sample.tiling))
    shapes->l0 = {shapes->l1.m, shapes->l1.n, shapes->l0.k};
}

RunResult runUnchecked(const Sample& sample) {
  return run(caseOf(sample), {}, {.threads = 1, .unchecked = true});
}

TEST(Agreement, WhatTheValidatorAcceptsComputesTheProduct) {
  Dice dice(1);
  for (Size accepted = 0; accepted < rounds(400);) {
    Sample sample = anySample(dice);
    for (Size slips = dice.between(0, 2); slips > 0; --slips) slip(dice, sample);
    if (!isValid(sample.request, sample.tiling)) continue;
    ++accepted;
    EXPECT_TRUE(runUnchecked(sample).matches) << sample.text();
  }
}

TEST(Agreement, WhatItRefusesStillRunsOrIsRefusedCleanly) {
  Dice dice(2);
  Size wrong = 0;
  for (Size refused = 0; refused < rounds(200);) {
    Sample sample = anySample(dice);
    for (Size slips = dice.between(1, 4); slips > 0; --slips) slip(dice, sample);
    if (isValid(sample.request, sample.tiling)) continue;
    ++refused;
    try {
      wrong += runUnchecked(sample).matches ? 0 : 1;
    } catch (const Error& error) {
      EXPECT_NE(error.code(), ErrorCode::badInput) << error.what() << sample.text();
    }
  }
  EXPECT_GT(wrong, rounds(40));
}

/// A valid MDL tiling whose blocks fill every buffer to its last byte: whole tiles, and at least
/// two whole chunks each way. In a smaller problem a broken rule may go unpunished.
Sample fullSample(Dice& dice) {
  while (true) {
    Request request = requestOf({1, 1, 1});
    request.options.mx = dice.oneIn(4);
    if (dice.oneIn(2)) request.bias = Bias{};
    chooseTypes(dice, request);
    request.a.transpose = dice.oneIn(2);
    request.b.transpose = dice.oneIn(2);
    const Size unit =
        request.isMx() ? mxPairElements : std::max(fractalColumns(request.a.dtype), fractalRows);
    const Extents tile{std::min<Size>(unit, 32) * dice.between(1, 2),
                       std::min<Size>(unit, 32) * dice.between(1, 2), unit};
    Sample sample = oneBlock({2 * tile.m, 2 * tile.n, 12 * tile.k}, tile);
    request.m = sample.request.m, request.n = sample.request.n, request.k = sample.request.k;
    sample.request = request;
    CubeTiling& tiling = sample.cube();
    tiling.stepKa = dice.between(1, 3);
    tiling.stepKb = oneOf(dice, {Size{1}, tiling.stepKa, 2 * tiling.stepKa});
    tiling.depthA1 = tiling.stepKa * dice.between(1, 2);
    tiling.depthB1 = tiling.stepKb * dice.between(1, 2);
    tiling.dbL0A = dice.between(1, 2);
    tiling.dbL0C = dice.between(1, 2);
    tiling.iterateOrder = dice.between(0, 1);
    tiling.isBias = request.bias ? 1 : 0;
    tiling.transLength = 1;
    tiling.mxTypePara = MxFactors{}.pack();
    if (isValid(request, tiling)) return sample;
  }
}

TEST(Agreement, BothFindTheSameLastByteOfEachMemory) {
  Dice dice(3);
  for (Size round = 0; round < rounds(15); ++round) {
    const Sample sample = fullSample(dice);
    for (Size CoreBuffers::* memory :
         {&CoreBuffers::l1Bytes, &CoreBuffers::l0aBytes, &CoreBuffers::l0bBytes,
          &CoreBuffers::l0cBytes, &CoreBuffers::biasTableBytes}) {
      Sample tight = sample;
      Size& bytes = tight.request.chip.buffers.*memory;
      for (Size step = mebibyte; step > 0; step /= 2) {
        bytes -= step;
        if (bytes < 0 || !isValid(tight.request, tight.tiling)) bytes += step;
      }
      // The vendor's rule counts a sparse tile in L0B as if it were dense.
      if (bytes == 0 || (memory == &CoreBuffers::l0bBytes && sample.request.options.sparse))
        continue;
      EXPECT_TRUE(runUnchecked(tight).matches) << tight.text();
      --bytes;
      const RunResult result = runUnchecked(tight);
      ASSERT_FALSE(result.faults.empty()) << tight.text();
      EXPECT_EQ(result.faults.front().kind, FaultKind::overflow);
    }
  }
}

void setSteps(CubeTiling& tiling, Side side, Size outer, Size k) {
  tiling.*outerStepField[side] = outer;
  tiling.*kStepField[side] = k;
  tiling.*depthField[side] = 2 * outer * k;
}

TEST(Agreement, BreakingAnAlignmentOrStepRuleDoesHarm) {
  using Breach = void (*)(Dice&, Sample&);
  const std::map<std::string_view, Breach> breaches{
      {"base-mn-align",
       [](Dice& dice, Sample& sample) {
         sample.cube().*baseField(oneOf(dice, {Axis::m, Axis::n})) -= dice.between(1, 15);
       }},
      {"base-k-align",
       [](Dice& dice, Sample& sample) {
         setSteps(sample.cube(), Side::a, 1, 2 * sample.cube().stepKb);
         sample.cube().baseK -= dice.between(1, 7);
       }},
      {"splitk-groups",
       [](Dice& dice, Sample& sample) {
         sample.request.options.splitK = true;
         sample.cube().singleCoreK -= dice.between(1, 100);
       }},
      {"nz-block-align",
       [](Dice& dice, Sample& sample) {
         sample.request.b = {sample.request.b.dtype, Format::nz};
         sample.cube().singleCoreN -= dice.between(1, 7);
       }},
      {"step-m-needs-full-k",
       [](Dice& dice, Sample& sample) {
         setSteps(sample.cube(), Side::a, 2, dice.between(1, 11));
       }},
      {"step-n-needs-full-k",
       [](Dice& dice, Sample& sample) {
         setSteps(sample.cube(), Side::b, 2, dice.between(1, 11));
       }},
      {"step-k-nesting",
       [](Dice& dice, Sample& sample) {
         for (const Side side : bothSides) setSteps(sample.cube(), side, 1, dice.between(2, 11));
       }},
      {"mx-factor-needs-full-k",
       [](Dice& dice, Sample& sample) {
         MxFactors factors;
         factors.alongOuter[oneOf(dice, {Side::a, Side::b})] = 2;
         sample.cube().mxTypePara = factors.pack();
       }},
      {"preload-needs-full-k",
       [](Dice& dice, Sample& sample) {
         sample.request.options.preload = oneOf(dice, {Direction::m, Direction::n});
       }},
      {"k-coverage",
       [](Dice& dice, Sample& sample) {
         sample.cube().singleCoreK -= sample.cube().baseK * dice.between(1, 6);
       }},
  };
  Dice dice(4);
  for (const auto& [rule, breach] : breaches) {
    for (Size broken = 0; broken < rounds(12);) {
      Sample sample = fullSample(dice);
      breach(dice, sample);
      if (firstError(sample.request, sample.tiling) != rule) continue;
      ++broken;
      EXPECT_FALSE(runUnchecked(sample).matches) << rule << " " << sample.text();
    }
  }
}

}  // namespace
}  // namespace cubetile::test
