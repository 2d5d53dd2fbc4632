// The validator against the labelled cases, and against the CATLASS tiler's answers.
#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>

#include "cases.hpp"
#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

using Names = std::vector<std::string>;

TEST(Conformance, EveryLabelledCaseHasExactlyItsErrors) {
  for (const Document& line : documents("validity.jsonl")) {
    const Node expect = *line.root().find("expect");
    const auto listed = expect.find("rules");
    const CheckResult result = check(caseOf(line));
    EXPECT_EQ(rulesOf(result.findings, Severity::error), listed ? readAs<Names>(*listed) : Names{})
        << line.id();
    EXPECT_EQ(result.valid, expect.find("valid")->boolean()) << line.id();
  }
}

TEST(Conformance, TheQuickTestNamesTheFirstFinding) {
  for (const auto& [request, tiling] : labelled()) {
    const std::vector<Finding> findings = findingsOf(request, tiling);
    const bool valid = rulesOf(findings, Severity::error).empty();
    ASSERT_EQ(isValid(request, tiling), valid);
    if (valid) continue;
    EXPECT_EQ(firstError(request, tiling), findings.front().rule);
    EXPECT_EQ(errorOf(request, tiling)->id(), findings.front().cause);
  }
}

TEST(Conformance, EveryAnswerOfTheCatlassTilerIsValid) {
  ASSERT_GT(catlassAnswers().size(), 1000U);
  for (const Subject& answer : catlassAnswers()) {
    EXPECT_EQ(errorsOf(answer), Names{}) << shown(answer);
  }
}

}  // namespace
}  // namespace cubetile::test
