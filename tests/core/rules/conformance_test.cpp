// The validator against the labelled cases, and against the vendor's own answers.
#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <cubetile/verbs/check.hpp>

#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

TEST(Conformance, EveryLabelledCaseHasExactlyItsErrors) {
  for (const Document& line : test::documents("validity.jsonl")) {
    const Node expect = *line.root().find("expect");
    const auto listed = expect.find("rules");
    const CheckResult result = check(test::caseOf(line));
    std::vector<std::string> errors;
    for (const Finding& finding : result.findings) {
      if (finding.severity == Severity::error) errors.emplace_back(finding.rule);
    }
    std::ranges::sort(errors);
    EXPECT_EQ(errors, listed ? readAs<std::vector<std::string>>(*listed) : decltype(errors){})
        << line.id();
    EXPECT_EQ(result.valid, expect.find("valid")->boolean()) << line.id();
  }
}

}  // namespace
}  // namespace cubetile
