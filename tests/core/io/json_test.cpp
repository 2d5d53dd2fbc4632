#include <gtest/gtest.h>

#include "io/json_writer.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

std::string requestWith(std::string_view members) {
  return std::string(R"({"chip":"910b2","m":8,"n":16,"k":32,"a":{"dtype":"fp16"},)")
      .append(R"("b":{"dtype":"fp16"},"c":{"dtype":"fp16"})")
      .append(members)
      .append("}");
}

std::string errorOf(const std::string& json) {
  try {
    test::caseOf(json);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Json, EveryCaseInTheDataSurvivesARoundTrip) {
  for (const auto* name : {"workloads.jsonl", "validity.jsonl", "measured.jsonl",
                           "static-tiler.jsonl", "catlass-tiler.jsonl"}) {
    for (const Document& line : test::documents(name)) {
      const Case original = test::caseOf(line);
      const Case copy = test::caseOf(toJson(original));
      EXPECT_TRUE(copy.request == original.request) << line.id();
      EXPECT_EQ(toJson(copy), toJson(original));
    }
  }
}

TEST(Json, LeavesDefaultsOut) {
  EXPECT_EQ(
      toJson(test::caseOf(requestWith(R"(,"options":{"template":"norm","hf32":false})")).request),
      R"({"chip":"ascend910b2","m":8,"n":16,"k":32,"a":{"dtype":"fp16"},"b":{"dtype":"fp16"},)"
      R"("c":{"dtype":"fp16"},"options":{"template":"NORM"}})");
}

TEST(Json, AcceptsNamesAsPeopleTypeThem) {
  for (const auto* name : {"FP16", "half", "DT_FLOAT16", "float16"}) {
    EXPECT_EQ(parseName<Dtype>(name), Dtype::fp16) << name;
  }
  EXPECT_EQ(findChip("Ascend910B4-1").value_or(Chip{}).l2Bytes, 168 * mebibyte);
  EXPECT_EQ(findChip("950PR_957B").value_or(Chip{}).cores, 28);
  EXPECT_EQ(parseName<Format>("zN"), Format::nz);
  EXPECT_EQ(parseName<Format>("ZN"), Format::zn);
  EXPECT_FALSE(findChip("910a"));
}

TEST(Json, ErrorsNameTheFieldAndTheCause) {
  EXPECT_EQ(errorOf(requestWith(R"(,"options":{"tempalte":"MDL"})")),
            R"(request.options.tempalte: unknown key; did you mean "template"?)");
  EXPECT_EQ(errorOf(requestWith(R"(,"m":1.5)")),
            "request.m: must be a whole number from 1 to 2147483647, not 1.5");
  EXPECT_EQ(errorOf(requestWith(R"(,"options":{"cores":4097})")),
            "request.options.cores: must be a whole number from 1 to 4096, not 4097");
  EXPECT_EQ(errorOf(requestWith(R"(,"bias":{})")), "request.bias.dtype: is required");
  EXPECT_EQ(errorOf(requestWith(R"(,"chip":"910c2")")),
            R"(request.chip: unknown name "910c2"; did you mean "910b2"?)");
  EXPECT_EQ(errorOf(R"({"m":)"), "not valid JSON: the text ends too early, after 5 bytes");
  EXPECT_EQ(errorOf("{\n  m:1}"), "not valid JSON: unexpected text at line 2, column 3");
  EXPECT_EQ(errorOf(std::string(9999, '[') + std::string(9999, ']')),
            "JSON may nest at most 64 levels deep");
}

TEST(Json, ScaleFactorsSpellMxTypePara) {
  const Case given =
      test::caseOf(R"({"tiling":{"scaleFactorKb":4},"request":)" + requestWith("") + "}");
  EXPECT_EQ(toJson(given.tiling), R"({"mxTypePara":16843777})");
}

TEST(Json, EscapesText) {
  EXPECT_EQ(toJson(std::string("a\"b\n\xff")), "\"a\\\"b\\n\xEF\xBF\xBD\"");
}

}  // namespace
}  // namespace cubetile
