#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/footprint.hpp>

#include "schedule/scoreboard.hpp"
#include "support/samples.hpp"

namespace cubetile::schedule {
namespace {

using test::Sample;

Sample workedExample() {
  Sample sample = test::oneBlock({40, 48, 80}, {32, 32, 32});
  sample.request.bias = Bias{Dtype::fp32};
  CubeTiling& tiling = sample.cube();
  tiling.isBias = tiling.iterateOrder = 1;
  tiling.stepKa = tiling.depthA1 = 3;
  tiling.stepKb = 2;
  tiling.depthB1 = 4;
  return sample;
}

TEST(Schedule, TheWorkedExampleHasItsEvents) {
  using enum Pipe;
  using enum Cargo;
  using Row = std::tuple<Pipe, Cargo, Size, Size, std::set<Size>>;  // first K, bytes, waits
  const std::vector<Row> expected{
      {mte2, a, 0, 5120, {}},       {mte2, b, 0, 4096, {}},      {mte2, bias, 0, 128, {}},
      {mte1, bias, 0, 128, {2}},    {mte1, a, 0, 2048, {0}},     {mte1, b, 0, 2048, {1}},
      {cube, c, 0, 0, {3, 4, 5}},   {mte1, a, 32, 2048, {0}},    {mte1, b, 32, 2048, {1}},
      {cube, c, 32, 0, {7, 8}},     {mte2, b, 64, 1024, {}},     {mte1, a, 64, 1024, {0, 6}},
      {mte1, b, 64, 1024, {6, 10}}, {cube, c, 64, 0, {11, 12}},  {fixpipe, c, 0, 2048, {13}},
      {mte2, b, 0, 2048, {8}},      {mte2, bias, 0, 64, {3}},    {mte1, bias, 0, 64, {6, 16}},
      {mte1, a, 0, 2048, {0, 9}},   {mte1, b, 0, 1024, {9, 15}}, {cube, c, 0, 0, {14, 17, 18, 19}}};

  const Schedule schedule = workedExample().schedule();
  Scoreboard<Size> board(schedule.rings, -1);
  std::vector<Row> rows;
  expand(schedule, 0, [&](const Event& event) {
    const Operation& operation = event.operation;
    std::set<Size> waits;
    board.forEachWait(operation, [&](Size number, const Access&) { waits.insert(number); });
    waits.erase(-1);
    board.record(operation, event.number);
    rows.emplace_back(operation.pipe, operation.cargo, event.origin.k, operation.bytes, waits);
    return rows.size() < expected.size();
  });
  EXPECT_EQ(rows, expected);
}

TEST(Schedule, TheWorkedExampleHasItsBytes) {
  Sample sample = workedExample();
  const Schedule schedule = sample.schedule();
  const Traffic traffic = trafficOf(schedule);
  EXPECT_EQ(traffic.mte2Bytes, (Per<Cargo, Size>{{6400, 15360, 0, 0, 384}}));
  EXPECT_EQ(traffic.mte1Bytes, (Per<Cargo, Size>{{15360, 15360, 0, 0, 384}}));
  EXPECT_EQ(traffic.fixpipeBytes, 3840);
  EXPECT_EQ(traffic.multiplies, 12);
  EXPECT_EQ(traffic.fractalProducts, 45);
  const Ring& last = schedule.rings[Buffer::l1Bias];
  EXPECT_EQ(last.address + last.slotBytes, 14464);

  sample.cube().iterateOrder = 0;
  EXPECT_EQ(trafficOf(sample.schedule()).mte2Bytes, (Per<Cargo, Size>{{12800, 15360, 0, 0, 384}}));
}

TEST(Schedule, OutputTilesComeGroupByGroup) {
  Sample sample = test::oneBlock({32, 48, 16}, {16, 16, 16});
  sample.cube().stepN = 2;
  std::vector<std::pair<Size, Size>> visited;
  test::forEachEvent(sample.schedule(), [&](const Event& event) {
    if (!event.operation.write) visited.emplace_back(event.origin.m / 16, event.origin.n / 16);
  });
  EXPECT_EQ(visited, (decltype(visited){{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 2}, {1, 2}}));
}

Side heldBy(const CubeTiling& tiling) { return tiling.iterateOrder == 0 ? Side::b : Side::a; }

TEST(Schedule, MdlReadsEachInputAsOftenAsItsRuleSays) {
  test::Dice dice(3);
  for (int round = 0; round < 1000; ++round) {
    Sample sample = test::randomBlock(dice, Template::mdl);
    const CubeTiling& tiling = sample.cube();
    const Extents tiles = ceilDiv(tiling.block(), tiling.base());
    const Traffic traffic = trafficOf(sample.schedule());
    for (const Side side : bothSides) {
      const Size across = tiles[outerAxis(other(side))];
      Size reads = ceilDiv(across, tiling.*outerStepField[other(side)]);
      if (side == heldBy(tiling) || tiling.*outerStepField[side] >= tiles[outerAxis(side)])
        reads = 1;
      if (tiling.*kStepField[side] < tiles.k) reads = across;
      ASSERT_EQ(traffic.mte2Bytes[inputCargo(side)],
                reads * 2 * tiling.block()[outerAxis(side)] * tiling.singleCoreK)
          << sample.text();
    }
  }
}

TEST(Schedule, NormFetchesWhatItsCacheCannotKeep) {
  test::Dice dice(4);
  for (int round = 0; round < 1000; ++round) {
    Sample sample = test::randomBlock(dice, Template::norm);
    const CubeTiling& tiling = sample.cube();
    const Extents tiles = ceilDiv(tiling.block(), tiling.base());
    const PerSide<Size> kept = perSide([&](Side side) -> Size {
      const Size depth = tiling.*depthField[side];
      if (depth < tiling.*outerStepField[side] * tiles.k) return std::max<Size>(depth - 2, 0);
      return depth == 2 && tiles.k == 1 ? 0 : depth;
    });
    const Side held = heldBy(tiling);
    const Size moves = tiles[outerAxis(other(held))];
    PerSide<Size> expected;
    for (Size left = tiles[outerAxis(held)]; left > 0; left -= tiling.*outerStepField[held]) {
      const Size width = std::min(left, tiling.*outerStepField[held]);
      const Size movingKept = std::min(kept[other(held)], tiles.k);
      const Size heldKept = std::min(kept[held], width * tiles.k);
      expected[other(held)] += moves * (movingKept + width * (tiles.k - movingKept));
      expected[held] += heldKept + moves * (width * tiles.k - heldKept);
    }

    const Nest nest = sample.schedule().nests.front();
    const std::vector<Size> executions = executionsOf(nest);
    PerSide<Size> fetched;
    for (std::size_t index = 0; index < executions.size(); ++index) {
      const Operation& operation = nest.operations[index];
      if (operation.action == Action::copy) fetched[sideOf(operation.cargo)] += executions[index];
    }
    ASSERT_EQ(fetched, expected) << sample.text();
  }
}

TEST(Schedule, VariantsMoveTheirOwnBytes) {
  const auto trafficWith = [](auto change) {
    Sample sample = test::oneBlock({48, 96, 192}, {16, 32, 64});
    change(sample.request, sample.cube());
    return trafficOf(sample.schedule());
  };
  const Traffic nBuffer = trafficWith([](Request& request, CubeTiling& tiling) {
    request.options.schedule = ScheduleType::nbuffer33;
    tiling.stepKa = tiling.stepKb = 3;
  });
  EXPECT_EQ(nBuffer.mte2Bytes, (Per<Cargo, Size>{{48L * 192 * 2, 96L * 192 * 2}}));

  const Traffic sparse = trafficWith([](Request& request, CubeTiling&) {
    request.a.dtype = request.b.dtype = Dtype::int8;
    request.b.transpose = request.options.sparse = true;
  });
  EXPECT_EQ(sparse.mte2Bytes[Cargo::b], 3 * 96 * 192 * 5 / 8);

  const Traffic gemv = trafficWith([](Request& request, CubeTiling&) {
    request.m = 1;
    request.a.format = Format::vector;
  });
  EXPECT_EQ(gemv.mte1Bytes[Cargo::a], 9 * fractalBytes);

  const Traffic outsideGm = trafficWith([](Request& request, CubeTiling&) {
    request.chip = *findChip("950");
    request.a.position = Position::tscm;
    request.b.position = Position::vecOut;
  });
  EXPECT_EQ(outsideGm.mte2Bytes, (Per<Cargo, Size>{}));
  EXPECT_EQ(outsideGm.mte3Bytes, 96 * 192 * 2);

  const Traffic scaled = trafficWith([](Request& request, CubeTiling& tiling) {
    request.options.mx = true;
    request.options.dequant = Dequant::vector;
    tiling.mxTypePara = MxFactors{.alongK = {1, 3}}.pack();
  });
  EXPECT_EQ(scaled.mte2Bytes[Cargo::scaleA], 3 * 48 * 6);
  EXPECT_EQ(scaled.mte2Bytes[Cargo::scaleB], 96 * 6);
  EXPECT_EQ(scaled.mte2Bytes[Cargo::dequant], 3 * 96 * 8);
}

Sample anyKernel(test::Dice& dice) {
  return dice.oneIn(2) ? test::randomLibraryKernel(dice) : test::randomCatlassKernel(dice);
}

TEST(Schedule, FoldedTrafficEqualsExpandedTraffic) {
  test::Dice dice(5);
  for (int round = 0; round < 300; ++round) {
    const Sample sample = anyKernel(dice);
    const Schedule schedule = sample.schedule();
    Traffic expanded;
    test::forEachEvent(
        schedule, [&](const Event& event) { expanded.add(schedule.plan, event.operation, 1); });
    ASSERT_EQ(trafficOf(schedule), expanded) << sample.text();
  }
}

TEST(Schedule, BuffersTakeTheRoomThatTheFootprintCounts) {
  test::Dice dice(9);
  for (int round = 0; round < 500; ++round) {
    Sample sample = test::randomLibraryKernel(dice);
    sample.features = {};
    sample.cube().ALayoutInfoB = 0;
    Size end = 0;
    for (const Ring& ring : ringsOf(sample.plan()).values) {
      if (ring.memory == Memory::l1)
        end = std::max(end, ring.address + ring.slots * ring.slotBytes);
    }
    ASSERT_EQ(end, footprintOf(sample.request, sample.cube()).l1Bytes()) << sample.text();
  }
}

TEST(Schedule, ExpansionCanStartAtAnyEvent) {
  using Seen = std::tuple<Size, Operation, Extents, Per<Buffer, Size>>;
  const auto seen = [](const Event& event) {
    return Seen{event.number, event.operation, event.origin, event.newestSlots};
  };
  test::Dice dice(6);
  for (int round = 0; round < 100; ++round) {
    const Sample sample = anyKernel(dice);
    const Schedule schedule = sample.schedule();
    std::vector<Seen> all;
    expand(schedule, 0, [&](const Event& event) { return all.push_back(seen(event)), true; });
    const Size first = dice.between(0, std::ssize(all) - 1);
    std::vector<Seen> one;
    expand(
        schedule, 0, [&](const Event& event) { return one.push_back(seen(event)), false; }, first);
    ASSERT_EQ(one, std::vector{all[static_cast<std::size_t>(first)]}) << sample.text();
  }
}

TEST(Schedule, ItsSizeDoesNotGrowWithTheProblem) {
  const auto stepsFor = [](Size tiles) {
    Sample sample =
        test::oneBlock({128 * tiles + 1, 256 * tiles + 1, 64 * tiles + 1}, {128, 256, 64});
    sample.cube().stepKa = 8;
    sample.cube().stepKb = 4;
    return sample.schedule().nests.front().steps.size();
  };
  EXPECT_EQ(stepsFor(1 << 20), stepsFor(64));
}

TEST(Schedule, AbsurdTilingsAreAnsweredOrRefused) {
  constexpr Size most = limits::largestField;
  constexpr std::array<Size, 10> sizes{1, 1, 2, 3, 16, 17, 4099, 65536, most - 1, most};
  test::Dice dice(7);
  const auto any = [&] { return sizes[static_cast<std::size_t>(dice.between(0, 9))]; };
  int answered = 0;
  for (int round = 0; round < 300; ++round) {
    Sample sample = anyKernel(dice);
    sample.request.m = any();
    sample.request.n = any();
    sample.request.k = any();
    if (auto* tiling = std::get_if<CubeTiling>(&sample.tiling)) {
      for (const Axis axis : allAxes) tiling->*blockField(axis) = any();
      for (const Axis axis : allAxes) tiling->*baseField(axis) = any();
      tiling->stepM = tiling->depthB1 = any();
    } else {
      std::get<TileShapes>(sample.tiling).l1 = {any(), any(), any()};
      std::get<TileShapes>(sample.tiling).splitkFactor = any();
    }
    const Result<Plan> plan = planOf(sample.request, sample.tiling, sample.features);
    if (!plan) continue;
    const Result<Schedule> schedule = scheduleOf(*plan);
    if (!schedule) continue;
    ++answered;
    EXPECT_GT(trafficOf(*schedule).multiplies, 0) << sample.text();
  }
  EXPECT_GT(answered, 200);
}

TEST(Schedule, RefusalsNameTheirCause) {
  Sample sample = test::oneBlock({16, 16, limits::largestField}, {16, 16, 1});
  sample.cube().stepKa = 46'337;
  sample.cube().stepKb = 46'327;
  EXPECT_EQ(scheduleOf(sample.plan()).refusal().id(), "schedule.too-irregular");
  sample.cube().baseN = 0;
  EXPECT_EQ(planOf(sample.request, sample.tiling).refusal().id(), "schedule.out-of-range");
}

}  // namespace
}  // namespace cubetile::schedule
