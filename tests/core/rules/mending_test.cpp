// Fixes, repair and completion, judged by running the rules again on what they give.
#include <algorithm>

#include <gtest/gtest.h>

#include <cubetile/io/wording.hpp>
#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/repair.hpp>
#include <cubetile/rules/validity.hpp>

#include "cases.hpp"
#include "io/json_writer.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

bool isBroken(std::string_view rule, const Subject& subject) {
  const auto test = [&](const auto& form) {
    return breaks(ruleNamed(rule), subject.request, form);
  };
  return std::visit(test, subject.tiling);
}

void expectFixesClearTheirRules(const Subject& subject) {
  for (const Finding& finding : findingsOf(subject.request, subject.tiling)) {
    EXPECT_FALSE(finding.fields.empty()) << finding.rule;
    for (const Fix& fix : finding.fixes) {
      EXPECT_FALSE(isBroken(finding.rule, applied(subject, fix)))
          << finding.rule << " " << toJson(fix) << " " << shown(subject);
    }
  }
}

Subject expectRepair(const Subject& subject, const RepairLimits& limits = {}) {
  const auto tiling = repaired(subject.request, subject.tiling, limits);
  EXPECT_TRUE(tiling && isValid(subject.request, *tiling)) << shown(subject);
  return {subject.request, tiling.value_or(subject.tiling)};
}

std::string repairsOf(const Case& input) { return toJson(check(input).repairs); }

/// Whether the request alone breaks a rule, whatever the tiling.
bool blamesRequest(const Subject& subject) {
  const auto rules = nameList("dtype-support", "packed-inner-even", "c-row-align", "gemv-shape",
                              "sparse-config", "nd-stride-limit");
  return std::ranges::any_of(findingsOf(subject.request, subject.tiling), [&](const Finding& one) {
    return one.cause == "breach.schedule" || std::ranges::count(rules, one.rule) > 0;
  });
}

TEST(Fixes, ClearTheirRuleInEveryLabelledCase) {
  std::ranges::for_each(labelled(), expectFixesClearTheirRules);
}

TEST(Fixes, OfAWarningBreakNothing) {
  for (const Subject& subject : labelledValid()) {
    for (const Finding& finding : findingsOf(subject.request, subject.tiling)) {
      for (const Fix& fix : finding.fixes) {
        const Subject fixed = applied(subject, fix);
        EXPECT_TRUE(isValid(fixed.request, fixed.tiling)) << toJson(fix) << shown(subject);
      }
    }
  }
}

TEST(Fixes, HoldOnlyWhatChanges) {
  const CheckResult result = check(usualCase("tiling.singleCoreK=512"));
  EXPECT_EQ(toJson(result.findings.at(0).fixes),
            R"([{"tiling":{"singleCoreK":1024}},{"options":{"splitK":true}}])");
}

TEST(Repair, MendsTheLabelledCasesThatATilingCanMend) {
  Size mendable = 0;
  Size mended = 0;
  for (const Subject& subject : labelled()) {
    if (isValid(subject.request, subject.tiling) || blamesRequest(subject)) continue;
    const auto tiling = repaired(subject.request, subject.tiling);
    ++mendable;
    if (!tiling) continue;
    ++mended;
    EXPECT_TRUE(isValid(subject.request, *tiling)) << shown(subject);
    for (const Finding& finding : findingsOf(subject.request, subject.tiling)) {
      EXPECT_TRUE(finding.severity == Severity::warning || !finding.fixes.empty())
          << finding.rule << shown(subject);
    }
  }
  // The one that is left has a K that three N-buffer tiles cannot span in any L0.
  EXPECT_EQ(mended, mendable - 1);
}

TEST(Repair, MendsEverySlipInAValidTiling) {
  Damage damage;
  for (const auto& originals :
       {labelledValid(), labelledValid(), labelledValid(), catlassAnswers()}) {
    for (const Subject& original : originals) {
      const Subject subject = damage.slip(original);
      expectRepair(subject);
      expectFixesClearTheirRules(subject);
    }
  }
}

TEST(Repair, LeavesAValidTilingAlone) {
  for (const Subject& subject : labelledValid()) {
    EXPECT_EQ(repaired(subject.request, subject.tiling), subject.tiling);
  }
}

TEST(Repair, ChangesLittleAndKeepsDoubleBuffering) {
  EXPECT_EQ(repairsOf(usualCase("tiling.depthA1=10")), R"({"depthA1":8})");
  EXPECT_EQ(repairsOf(usualCase("tiling.baseK=128")), R"({"baseK":64})");
  EXPECT_EQ(repairsOf(usualCase("tiling.stepKb=8 tiling.depthB1=16")),
            R"({"depthB1":8,"stepKb":4})");
  EXPECT_EQ(repairsOf(usualShapes("tiling.l1=[128,256,512]")), R"({"l1":[128,256,320]})");
}

TEST(Repair, KeepsPinnedSizes) {
  const std::string overfull = "tiling.baseM=256 ";
  EXPECT_EQ(repairsOf(usualCase(overfull + "request.options.baseM=256")), R"({"baseN":128})");
  EXPECT_EQ(repairsOf(usualCase(overfull + "request.options.baseN=256")), R"({"baseM":128})");
}

TEST(Repair, RespectsBudgets) {
  const Case input = usualCase("request.bias.dtype=fp32 tiling.isBias=1");
  const Subject result = expectRepair(
      {input.request, asWritten(input.request, *input.tiling).tiling}, {.l1Bytes = 100'000,
                                                                        .l0cBytes = 65'536,
                                                                        .biasTableBytes = 512,
                                                                        .cores = 7,
                                                                        .oneBlockPerCore = true});
  const auto& tiling = std::get<CubeTiling>(result.tiling);
  const Footprint used = footprintOf(input.request, tiling);
  EXPECT_LE(used.l1Bytes(), 100'000);
  EXPECT_LE(used.l0c.bytes(), 65'536);
  EXPECT_LE(used.biasTable.bytes(), 512);
  EXPECT_LE(tiling.usedCoreNum, 7);
  EXPECT_FALSE(isBroken("blocks-exceed-cores", result));
  EXPECT_FALSE(isBroken("l1-single-buffer", result));
}

TEST(Repair, GivesEachBlockACoreWhereTheKernelAllows) {
  for (const Subject& subject : labelledValid()) {
    const Request& request = subject.request;
    const bool limitsBlocks = request.options.schedule != ScheduleType::inner ||
                              footprint::isResident(request, Side::a) ||
                              footprint::isResident(request, Side::b);
    if (limitsBlocks) continue;
    EXPECT_FALSE(isBroken("blocks-exceed-cores", expectRepair(subject, {.oneBlockPerCore = true})));
  }
}

TEST(Repair, FindsNothingWhenTheRequestIsAtFault) {
  EXPECT_FALSE(check(usualCase("request.b.dtype=fp32")).repaired);
}

TEST(Completion, KeepsWhatIsGivenAndCausesNoError) {
  Damage damage;
  for (const Subject& subject : labelledValid()) {
    for (const std::size_t percent : {0U, 30U, 60U, 90U}) {
      const auto given = damage.forget(std::get<CubeTiling>(subject.tiling), percent);
      const CompletedTiling result = completed(subject.request, given);
      const auto& tiling = std::get<CubeTiling>(result.tiling);
      EXPECT_EQ(patched(tiling, given), tiling);
      EXPECT_EQ(patched(given.value(), std::get<0>(result.filled)), tiling);
      EXPECT_EQ(firstError(subject.request, tiling), std::nullopt)
          << R"({"request":)" << toJson(subject.request) << R"(,"tiling":)" << toJson(given)
          << "} -> " << toJson(result.filled);
    }
  }
}

TEST(Completion, AssumesTheDeepestDoubleBufferedSteps) {
  const CheckResult result = check(
      usualCase("request.chip=ascend950 tiling.baseM=256 tiling.stepKa=null tiling.stepKb=null "
                "tiling.depthA1=null tiling.depthB1=null tiling.usedCoreNum=null"),
      {.complete = true});
  const auto& tiling = std::get<CubeTiling>(result.tiling.value());
  EXPECT_EQ((std::array{tiling.stepKa, tiling.stepKb, tiling.depthA1, tiling.depthB1}),
            (std::array<Size, 4>{4, 4, 8, 8}));
  EXPECT_EQ(worded(result.assumed.at(0)),
            "usedCoreNum = 24: one core for each block, as far as there are cores");
}

TEST(Completion, PrefersAlignedStepsThatFillL1) {
  const CheckResult result = check(
      usualCase("tiling.stepKa=null tiling.stepKb=null tiling.depthA1=null tiling.depthB1=null"),
      {.complete = true});
  const auto& tiling = std::get<CubeTiling>(result.tiling.value());
  EXPECT_EQ(std::pair(tiling.stepKa, tiling.stepKb), (std::pair<Size, Size>{8, 4}));
}

TEST(Completion, MakesEveryMeasuredTilingValid) {
  for (const Document& line : documents("measured.jsonl")) {
    const Case input = caseOf(line);
    // Vector cores can make a C of a type that the cube cannot.
    if (!input.tiling || input.features.has(Feature::vectorEpilogue)) continue;
    const CheckResult result = check(input, {.complete = true});
    EXPECT_TRUE(result.valid) << line.id() << worded(result.findings.at(0).message);
  }
}

TEST(AnyInput, GetsFixesAndRepairsThatHold) {
  Damage damage;
  for (const auto* const originals : {&labelled(), &catlassAnswers()}) {
    for (const Subject& original : *originals) {
      const Subject subject = damage.wreck(original);
      expectFixesClearTheirRules(subject);
      const auto tiling = repaired(subject.request, subject.tiling);
      EXPECT_TRUE(!tiling || isValid(subject.request, *tiling)) << shown(subject);
      EXPECT_EQ(bufferUseOf(subject.request, subject.tiling).size(), allOf<CoreBuffer>.size());
      const auto* const cube = std::get_if<CubeTiling>(&subject.tiling);
      if (cube == nullptr) continue;
      const auto given = damage.forget(*cube, 50);
      const auto whole = std::get<CubeTiling>(completed(subject.request, given).tiling);
      EXPECT_EQ(patched(whole, given), whole);
    }
  }
}

}  // namespace
}  // namespace cubetile::test
