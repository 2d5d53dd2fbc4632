// The run verb: its kernels, threads, shares, files, faults and limits.
#include <algorithm>

#include <gtest/gtest.h>

#include <cubetile/io/wording.hpp>
#include <cubetile/verbs/replay.hpp>

#include "cases.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

void expectRight(const Case& input) {
  const RunResult result = run(input);
  EXPECT_TRUE(result.matches) << worded(result.simulated.diagnosis, Language::en);
}

TEST(Run, EverySmallRequestOfTheData) {
  Size runs = 0;
  for (const char* file : {"host-tiler.jsonl", "static-tiler.jsonl", "catlass-tiler.jsonl"}) {
    for (const Document& line : documents(file)) {
      if (line.has("expect.error")) continue;
      const Case input = caseOf(line);
      const auto [m, n, k] = input.request.shape();
      if (saturatingProduct(m + 16, n + 16, k + 16) > 400'000 || input.request.options.strideA)
        continue;
      SCOPED_TRACE(line.id());
      try {
        expectRight(input);
        ++runs;
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::refused) << error.what();
      }
    }
  }
  EXPECT_GT(runs, 200);
}

TEST(Run, EveryCatlassKernel) {
  const std::string shapes = "tiling.l1=[32,48,64] tiling.l0=[32,48,32] tiling.blockDim=4 tiling.";
  for (const std::string& kernel : std::vector<std::string>{
           "kernel=common",
           "kernel=small request.k=60 request.m=60",
           "kernel=padding-common tiling.paddingA=NZ tiling.paddingB=NZ tiling.paddingC=ND",
           "kernel=local-padding-c tiling.m1Factor=2 tiling.n1Factor=1",
           "kernel=multi-core-split-k tiling.splitkFactor=3",
           "kernel=stream-k",
           "kernel=aiv request.k=1",
           "kernel=aiv request.k=1 request.bias.dtype=fp32",
           "kernel=per-token-dequant tiling.l1=[32,32,64] tiling.l0=[32,32,32]" +
               typed("int8", "fp16"),
       }) {
    SCOPED_TRACE(kernel);
    expectRight(smallCase(shapes + kernel));
  }
}

TEST(Run, AChipWithALargerL0HasRoomForItsScales) {
  expectRight(smallCase(typed("fp4e2m1", "fp16") +
                        R"(request.chip={"base":"950","l0a":131072} request.m=256 request.k=1024 )"
                        "request.options.mx=true tiling.l1=[256,64,512] tiling.l0=[256,64,512]"));
}

TEST(Run, SeedsDecideTheInputsAndTilingsDoNot) {
  const std::string exact = typed("int8", "int32");
  const std::string checksum = run(smallCase(exact)).checksum;
  EXPECT_EQ(run(tiledCase(exact + "request.a.transpose=true request.b.format=ZN")).checksum,
            checksum);
  EXPECT_NE(run(smallCase(exact), {.seed = 2}).checksum, checksum);
}

/// Large enough to be worth four threads. Its slices meet in fp16, where their order matters.
Case splitCase() {
  return smallCase(
      "request.m=270 request.n=260 request.k=256 request.options.splitK=true "
      "tiling.singleCoreM=144 "
      "tiling.singleCoreN=144 tiling.singleCoreK=64 tiling.baseM=48 tiling.baseN=48 "
      "tiling.baseK=32");
}

std::vector<Case> sharedCases() {
  const std::string large = "request.m=270 request.n=260 request.k=256 ";
  return {splitCase(), smallCase(large + "request.c.format=NZ request.bias.dtype=fp32"),
          smallCase(large + "tiling.l1=[64,64,64] tiling.l0=[64,64,32] tiling.kernel=stream-k")};
}

TEST(Run, ThreadsGiveTheSameBits) {
  for (const Case& input : sharedCases()) {
    const RunResult alone = run(input, {}, {.threads = 1});
    const RunResult together = run(input, {}, {.threads = 4});
    EXPECT_TRUE(together.matches);
    EXPECT_EQ(together.checksum, alone.checksum);
    EXPECT_EQ(together.maxError, alone.maxError);
  }
}

std::vector<std::uint8_t> partsOf(const Case& input, std::initializer_list<Size> shares) {
  std::vector<std::uint8_t> parts;
  for (const Size index : shares) {
    const auto part = run(input, {}, {.share = CoreShare{index, 3}}).part.value();
    parts.insert(parts.end(), part.begin(), part.end());
  }
  return parts;
}

TEST(Run, SharesInAnyOrderGiveTheSameBits) {
  for (const Case& input : sharedCases()) {
    const RunResult joined = run(input, {}, {.parts = viewOf(partsOf(input, {2, 0, 1}))});
    EXPECT_TRUE(joined.matches);
    EXPECT_EQ(joined.checksum, run(input).checksum);
  }
}

TEST(Run, RefusesPartsThatAreNotItsOwn) {
  const Case input = smallCase();
  std::vector<std::uint8_t> cut = partsOf(input, {0, 1, 2});
  cut.pop_back();
  for (const auto& parts : {cut, partsOf(input, {1, 2}), partsOf(input, {0, 0, 1, 2}),
                            partsOf(smallCase("request.m=200"), {0, 1, 2})}) {
    EXPECT_EQ(refusalOf([&] { run(input, {}, {.parts = viewOf(parts)}); }),
              "bad-input: parts: these are not the parts of this run");
  }
}

TEST(Run, ProgressRisesToOne) {
  std::vector<double> reports;
  run(splitCase(), {}, {.threads = 1, .progress = [&](double done) { reports.push_back(done); }});
  ASSERT_GT(reports.size(), 10);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(std::ranges::count(reports, 1), 1);
}

TEST(Run, RefusesWhatIsTooLargeWithItsSize) {
  const auto refusal = [](const std::string& amendments) {
    return refusalOf([&] { run(smallCase("request.chip=ascend950 " + amendments)); });
  };
  EXPECT_TRUE(refusal("request.m=32768 request.n=32768 request.k=64")
                  .starts_with("too-large: the run needs 6.1"));
  EXPECT_TRUE(refusal("request.m=2147483647 request.n=2147483647 request.k=2147483647 "
                      "tiling.l1=[256,256,128] tiling.l0=[256,256,32]")
                  .starts_with("too-large"));
}

TEST(Run, ADryRunListsTheArraysAtAnySize) {
  const RunResult result =
      run(smallCase("request.m=8192 request.n=8192 request.k=8192"), {}, {.dryRun = true});
  ASSERT_EQ(result.arrays.size(), 4);
  EXPECT_EQ(result.arrays.back().bytes, 128 * mebibyte);
  EXPECT_EQ(result.simulateMs, 0);
}

TEST(Faults, AnInvalidTilingRunsOnlyUnchecked) {
  const Case input = smallCase(
      "request.m=128 request.n=128 request.k=512 tiling.usedCoreNum=1 tiling.baseM=128 "
      "tiling.baseN=64 tiling.baseK=256 tiling.dbL0A=2 tiling.dbL0B=2");
  EXPECT_TRUE(refusalOf([&] {
                run(input);
              }).starts_with("invalid-tiling: the tiling breaks the rule l0a-capacity"));

  const RunResult result = run(input, {}, {.unchecked = true});
  EXPECT_FALSE(result.valid || result.matches || result.simulated.matches);
  ASSERT_GE(result.faults.size(), 2);
  // The first tile fills both halves of L0A, and the second starts in the middle.
  const RunFault& second = result.faults[1];
  EXPECT_EQ(second.kind, FaultKind::overflow);
  EXPECT_EQ(second.core, 0);
  EXPECT_EQ(second.operation, "load");
  EXPECT_EQ(second.operand, "A");
  EXPECT_EQ(second.origin.k, 256);
  EXPECT_EQ(second.memory, "L0A");
  EXPECT_EQ(second.address, 32768);
}

TEST(Faults, StepsThatDoNotNestReadAStaleChunk) {
  const RunResult result =
      run(tiledCase("tiling.stepKa=2 tiling.stepKb=3"), {}, {.unchecked = true});
  EXPECT_FALSE(result.simulated.matches);
  ASSERT_FALSE(result.faults.empty());
  const RunFault& fault = result.faults.front();
  EXPECT_EQ(fault.kind, FaultKind::stale);
  EXPECT_EQ(fault.origin.k, 96);
  EXPECT_NE(worded(fault.message, Language::en).find("holds B[0:96, 0:32]"), std::string::npos);
}

TEST(Faults, ABlockInsideAFractalIsMisaligned) {
  const RunResult result =
      run(tiledCase("request.b.format=NZ tiling.singleCoreN=45"), {}, {.unchecked = true});
  EXPECT_FALSE(result.simulated.matches);
  EXPECT_EQ(result.faults.at(0).kind, FaultKind::misaligned);
  EXPECT_EQ(result.faults.at(0).core, 2);
}

TEST(Faults, AStreamingGroupPreloadsNothingPastItsArray) {
  const Case input = tiledCase(
      "request.n=128 request.b.transpose=true request.options.preload=N tiling.singleCoreN=128 "
      "tiling.iterateOrder=0 tiling.stepN=4 tiling.stepKa=2 tiling.stepKb=2");
  EXPECT_FALSE(run(input, {}, {.unchecked = true}).matches);
}

TEST(Faults, SomeRulesOnlyChangeTheNumbers) {
  for (const char* amendments :
       {"tiling.singleCoreK=128", "request.bias.dtype=fp32 tiling.isBias=0", "tiling.Ka=190",
        "request.m=2 tiling.M=2 tiling.Ka=65600"}) {
    const RunResult result = run(tiledCase(amendments), {}, {.unchecked = true});
    EXPECT_FALSE(result.valid || result.simulated.matches) << amendments;
  }
}

TEST(Replay, ShowsWhatTheBuffersHold) {
  const Case input = tiledCase(typed("fp32", "fp32"));
  const RunResult whole = run(input, {}, keepAll);
  const ReplayResult played = replay(input, {}, {.element = ElementOfC{0, 50, 85}});
  EXPECT_EQ(played.core, 3);
  const auto store = std::ranges::find(played.steps, "fixpipe", &ReplayStep::pipe);
  ASSERT_NE(store, played.steps.end());
  EXPECT_EQ(store->origin, (Extents{48, 80, 0}));

  const auto cornerOf = [&](Size index) {
    return played.contents.at(static_cast<std::size_t>(index)).corner;
  };
  EXPECT_EQ(cornerOf(store->reads.at(0))[2][5], arrayOf<float>(whole, "c")[50 * 90 + 85]);
  const ReplayStep& last = *std::prev(store);
  EXPECT_EQ(last.origin.k, 192);
  EXPECT_EQ(cornerOf(last.reads.at(0))[1][2], arrayOf<float>(whole, "a")[49 * 200 + 194]);
  EXPECT_EQ(cornerOf(last.reads.at(1))[1][2], arrayOf<float>(whole, "b")[193 * 90 + 82]);
}

TEST(Replay, PlaysFaultsAtTheirOperation) {
  const Case input = tiledCase("tiling.stepKa=2 tiling.stepKb=3");
  const RunFault fault = run(input, {}, {.unchecked = true}).faults.at(0);
  const ReplayResult played =
      replay(input, {}, {.core = fault.core, .firstEvent = fault.event - 1, .mostEvents = 2});
  EXPECT_TRUE(played.steps.at(0).faults.empty());
  EXPECT_EQ(played.steps.at(1).faults.at(0).address, fault.address);
}

}  // namespace
}  // namespace cubetile::test
