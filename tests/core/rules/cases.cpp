#include "cases.hpp"

#include <algorithm>
#include <array>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/completion.hpp>

#include "io/json_writer.hpp"
#include "io/read.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

using T = CubeTiling;

constexpr std::array kernelFields{
    &T::usedCoreNum, &T::M,           &T::N,           &T::Ka,         &T::Kb,
    &T::singleCoreM, &T::singleCoreN, &T::singleCoreK, &T::baseM,      &T::baseN,
    &T::baseK,       &T::depthA1,     &T::depthB1,     &T::stepM,      &T::stepN,
    &T::stepKa,      &T::stepKb,      &T::isBias,      &T::dbL0A,      &T::dbL0B,
    &T::dbL0C,       &T::shareMode,   &T::transLength, &T::mxTypePara, &T::iterateOrder};

std::vector<Size*> numbersOf(CubeTiling& tiling) {
  std::vector<Size*> numbers(kernelFields.size());
  std::ranges::transform(kernelFields, numbers.begin(),
                         [&](CubeField field) { return &(tiling.*field); });
  return numbers;
}

std::vector<Size*> numbersOf(TileShapes& shapes) {
  return {&shapes.l1.m,
          &shapes.l1.n,
          &shapes.l1.k,
          &shapes.l0.m,
          &shapes.l0.n,
          &shapes.l0.k,
          &shapes.l1Buffers,
          &shapes.l0Buffers,
          &*shapes.blockDim,
          &shapes.swizzle.offset,
          &shapes.swizzle.direction};
}

std::vector<Size*> numbersOf(Tiling& tiling) {
  return std::visit([](auto& form) { return numbersOf(form); }, tiling);
}

Case amended(std::string_view tiling, std::string_view amendments) {
  return caseOf(R"({"request": {"chip": "910b1", "m": 3072, "n": 4096, "k": 1024,
      "a": {"dtype": "fp16"}, "b": {"dtype": "fp16"}, "c": {"dtype": "fp16"}}, "tiling": )" +
                    std::string(tiling) + "}",
                amendments);
}

}  // namespace

const std::vector<Subject>& labelled() {
  static const auto subjects = [] {
    std::vector<Subject> all;
    for (const Document& line : documents("validity.jsonl")) {
      const Case input = caseOf(line);
      all.push_back({input.request, asWritten(input.request, *input.tiling).tiling});
    }
    return all;
  }();
  return subjects;
}

std::vector<Subject> labelledValid() {
  std::vector<Subject> valid = labelled();
  std::erase_if(valid, [](const Subject& subject) { return !errorsOf(subject).empty(); });
  return valid;
}

const std::vector<Subject>& catlassAnswers() {
  static const auto subjects = [] {
    std::vector<Subject> all;
    for (const Document& line : documents("catlass-tiler.jsonl")) {
      const Node answer = *line.root().find("expect");
      if (answer.find("error")) continue;
      const Request request = caseOf(line).request;
      all.push_back({request, asWritten(request, readAs<PartialTiling>(answer)).tiling});
    }
    return all;
  }();
  return subjects;
}

Case usualCase(std::string_view amendments) {
  return amended(R"({"usedCoreNum": 24, "M": 3072, "N": 4096, "Ka": 1024, "Kb": 1024,
      "singleCoreM": 512, "singleCoreN": 1024, "singleCoreK": 1024,
      "baseM": 128, "baseN": 256, "baseK": 64, "stepM": 1, "stepN": 1, "stepKa": 4, "stepKb": 4,
      "depthA1": 8, "depthB1": 8, "dbL0A": 2, "dbL0B": 2, "dbL0C": 1})",
                 amendments);
}

Case usualShapes(std::string_view amendments) {
  return amended(R"({"l1": [128, 256, 256], "l0": [128, 256, 64]})", amendments);
}

std::vector<std::string> rulesOf(const std::vector<Finding>& findings, Severity severity) {
  std::vector<std::string> rules;
  for (const Finding& finding : findings) {
    if (finding.severity == severity) rules.emplace_back(finding.rule);
  }
  std::ranges::sort(rules);
  return rules;
}

std::vector<std::string> errorsOf(const Subject& subject) {
  return rulesOf(findingsOf(subject.request, subject.tiling), Severity::error);
}

Subject applied(const Subject& subject, const Fix& fix) {
  Subject result = subject;
  if (fix.options) result.request.options = patched(subject.request.options, *fix.options);
  const auto patch = [&]<class Form>(const Partial<Form>& changes) {
    result.tiling = patched(std::get<Form>(subject.tiling), changes);
  };
  if (fix.tiling) std::visit(patch, *fix.tiling);
  return result;
}

std::string shown(const Subject& subject) {
  const auto brief = []<class Form>(const Form& form) {
    return toJson(changesBetween(Form{}, form));
  };
  return R"({"request":)" + toJson(subject.request) + R"(,"tiling":)" +
         std::visit(brief, subject.tiling) + "}";
}

Subject Damage::slip(Subject subject) {
  const std::vector<Size*> numbers = numbersOf(subject.tiling);
  for (std::size_t slips = 1 + below(3); slips > 0; --slips) {
    Size& value = *numbers[below(numbers.size())];
    value = std::array{value / 2, value * 2, value * 4, value + 1, value + 16, value - 1}[below(6)];
  }
  return subject;
}

Size Damage::anyField() {
  const Size top = Size{1} << below(32);
  const Size value = below(2) == 0 ? top : 1 + static_cast<Size>(random_() >> 1U) % top;
  return std::min(value, limits::largestField);
}

Subject Damage::wreck(Subject subject) {
  const std::size_t oneIn = 1 + below(6);
  const bool keepsSigns = below(3) > 0;
  for (Size* const number : numbersOf(subject.tiling)) {
    const bool isSwitch = *number <= 2 && below(2) == 0;
    if (below(oneIn) > 0 || (keepsSigns && isSwitch)) continue;
    *number = keepsSigns || below(4) > 0 ? anyField() : 1 - anyField();
  }
  Request& request = subject.request;
  CoreBuffers& buffers = request.chip.buffers;
  for (Size* const number : {&request.m, &request.n, &request.k, &buffers.l1Bytes,
                             &buffers.l0aBytes, &buffers.l0cBytes}) {
    if (below(6) == 0) *number = anyField();
  }
  return subject;
}

Partial<CubeTiling> Damage::forget(const CubeTiling& tiling, std::size_t percent) {
  Partial<CubeTiling> kept;
  for (const CubeField field : kernelFields) {
    if (below(100) < percent) kept.set(field, tiling.*field);
  }
  return kept;
}

}  // namespace cubetile::test
