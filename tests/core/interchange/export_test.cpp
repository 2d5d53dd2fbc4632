#include <random>

#include <gtest/gtest.h>

#include <cubetile/verbs/export.hpp>

#include "io/struct_fields.hpp"
#include "pasting.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

std::string exported(const Case& given, const ExportSettings& settings) {
  const ExportResult result = exportAs(given, settings);
  return result.code ? *result.code : std::string(result.bytes->begin(), result.bytes->end());
}

Case withTiling(std::string_view tiling) {
  return caseOf(R"({"request":{"chip":"910b1","m":1024,"n":1024,"k":4096,"a":{"dtype":"fp16"},
                    "b":{"dtype":"fp16"},"c":{"dtype":"fp16"}},"tiling":)" +
                std::string(tiling) + "}");
}

Case asSaved(const Document& line) {
  Case given = caseOf(line);
  given.tiling = Partial(std::get<Partial<CubeTiling>>(*given.tiling).value());
  return given;
}

TEST(Export, CodeAndJsonImportBackEqualWhateverTheFields) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 40; ++trial) {
    Partial<CubeTiling> tiling;
    for (std::size_t index = 0; index < structWords; ++index) {
      const auto word = static_cast<std::int32_t>(random());
      StructField(index).set(tiling, word >> (random() % 32));
    }
    Case given = withTiling("{}");
    given.tiling = tiling;
    for (const ExportForm form : {ExportForm::setters, ExportForm::members, ExportForm::json}) {
      ASSERT_EQ(tilingsIn(exported(given, {form})), '[' + brief(tiling) + ']') << nameOf(form);
    }
  }
}

TEST(Export, DumpsOfRealTilingsImportBackEqual) {
  const auto lines = documents("validity.jsonl");
  for (std::size_t index = 0; index < lines.size(); index += 3) {
    const Case given = asSaved(lines[index]);
    for (const ExportForm form : {ExportForm::words, ExportForm::binary}) {
      ASSERT_EQ(tilingsIn(exported(given, {form})), '[' + brief(given.tiling) + ']')
          << lines[index].id();
    }
    ASSERT_EQ(brief(imported(exported(given, {ExportForm::json})).applied), brief(given))
        << lines[index].id();
  }
}

TEST(Export, ChangedFieldsRebuildTheTilingFromTheVendors) {
  Case given = withTiling("{}");
  given.tiling.reset();
  const ExportSettings changes{.as = ExportForm::members, .changedOnly = true};
  EXPECT_EQ(exported(given, changes), "");
  auto tiling = std::get<Partial<CubeTiling>>(imported(exported(given, {})).tilings[0]);
  given.tiling = tiling.set(&CubeTiling::iterateOrder, 1 - tiling->iterateOrder);
  const std::string code = exported(given, changes);
  EXPECT_EQ(code, "tiling.iterateOrder = " + std::to_string(tiling->iterateOrder) + ";\n");
  EXPECT_EQ(brief(imported(code, {.request = given.request}).applied->tiling), brief(tiling));
}

TEST(Export, TileShapesImportBackEqual) {
  const Case given = withTiling(R"({"l1":[128,256,256],"l0":[128,256,64],"swizzle":[3,1]})");
  const ExportResult result = exportAs(given, {ExportForm::catlass});
  EXPECT_TRUE(result.valid && result.lost.empty());
  EXPECT_EQ(imported(*result.code).entries[0].shapes,
            std::get<Partial<TileShapes>>(*given.tiling).value());
  EXPECT_EQ(exportAs(given, {ExportForm::words}).lost[0].id(), "export.lost-swizzle");
}

TEST(Export, CatlassAliasesSayWhatIsLostAndAreCheckedAgain) {
  const Case given =
      withTiling(R"({"singleCoreM":128,"singleCoreN":256,"baseM":128,"baseN":256,"baseK":64,
                                    "stepKa":16,"depthA1":16,"stepKb":8,"depthB1":8})");
  EXPECT_TRUE(exportAs(given).valid);
  const ExportResult result = exportAs(given, {ExportForm::catlass});
  EXPECT_FALSE(result.valid);
  EXPECT_TRUE(result.code->starts_with("// INVALID TILING"));
  EXPECT_NE(result.code->find("GemmShape<128, 256, 512>"), std::string::npos);
  ASSERT_EQ(result.lost.size(), 2U);
  EXPECT_EQ(result.lost[0].id(), "export.lost-k-steps");
  EXPECT_EQ(result.lost[1].id(), "export.lost-buffers");
}

TEST(Export, TheStaticSnippetKeepsEveryFieldThatItCanFix) {
  const Case given =
      withTiling(R"({"singleCoreM":256,"singleCoreN":256,"baseM":128,"baseN":256,"baseK":64,
                                    "stepKa":8,"stepKb":4,"iterateOrder":1})");
  EXPECT_EQ(
      tilingsIn(exported(given, {ExportForm::static_})),
      "[{singleCoreM:256,singleCoreN:256,singleCoreK:4096,baseM:128,baseN:256,baseK:64,depthA1:16,"
      "depthB1:8,stepM:1,stepN:1,iterateOrder:1,stepKa:8,stepKb:4,dbL0A:2,dbL0B:2,dbL0C:1}]");
}

TEST(Export, ACommandTakesOnlyAKnownVerb) {
  const Case given = withTiling(R"({"l1":[128,256,256],"l0":[128,256,64]})");
  EXPECT_EQ(exported(given, {.as = ExportForm::command, .verb = "tile"}),
            "cubetile tile 1024x1024x4096 --chip ascend910b1\n");
  EXPECT_THROW(exportAs(given, {.as = ExportForm::command, .verb = "check; reboot"}), Error);
}

}  // namespace
}  // namespace cubetile::test
