#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/verbs/tile.hpp>

#include "io/json_writer.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

void expectWithinRequest(const Request& request, const CubeTiling& tiling, const std::string& id) {
  const Options& options = request.options;
  const Footprint used = footprintOf(request, tiling);
  EXPECT_TRUE(options.l1Size < 0 || used.l1Bytes() <= options.l1Size) << id;
  EXPECT_TRUE(options.l0cSize < 0 || used.l0c.bytes() <= options.l0cSize) << id;
  EXPECT_TRUE(options.cores < 1 || tiling.usedCoreNum <= options.cores) << id;
}

bool hasNote(const TileResult& result, std::string_view id) {
  return std::ranges::count(result.notes, id, &Message::id) == 1;
}

TEST(Tile, HandsOutOnlyValidTilingsAndChangesNoneThatWillDo) {
  Size repairs = 0;
  for (const auto* file : {"host-tiler.jsonl", "host-tiler-vendor-faults.jsonl",
                           "static-tiler.jsonl", "catlass-tiler.jsonl"}) {
    for (const Document& line : test::documents(file)) {
      try {
        const Request request = test::caseOf(line).request;
        const TileResult result = tile(request);
        if (!result.tiling) {
          EXPECT_TRUE(hasNote(result, "tile.none")) << line.id();
          continue;
        }
        EXPECT_TRUE(isValid(request, *result.tiling)) << line.id();
        repairs += result.repairs ? 1 : 0;
        const auto* tiling = std::get_if<CubeTiling>(&*result.tiling);
        EXPECT_TRUE(tiling != nullptr || !result.repairs) << line.id();
        if (tiling == nullptr) continue;
        expectWithinRequest(request, *tiling, line.id());
        EXPECT_EQ(breaks(ruleNamed("blocks-exceed-cores"), request, *tiling),
                  hasNote(result, "tile.loops"))
            << line.id();
      } catch (const Error& error) {
        EXPECT_NE(error.what(), error.message().id()) << line.id() << " has no wording";
      }
    }
  }
  EXPECT_GT(repairs, 200);
}

TEST(Tile, RepairsAnAnswerThatOverflowsL1) {
  const Request request =
      test::caseOf(R"({"chip":"910b1","m":4096,"n":5120,"k":4096,"a":{"dtype":"int8"},
      "b":{"dtype":"int8"},"c":{"dtype":"fp16"},"options":{"setShape":false,"dequant":"vector"}})")
          .request;
  const TileResult result = tile(request);
  EXPECT_EQ(result.findings.at(0).rule, "l1-capacity");
  EXPECT_TRUE(hasNote(result, "tile.repaired"));
  EXPECT_TRUE(result.tiling == validTiling(request).value());
}

TEST(Tile, SaysWhatInTheRequestMustChange) {
  Request request = test::caseOf(R"({"chip":"910b1","m":64,"n":70000,"k":64,"a":{"dtype":"fp16"},
      "b":{"dtype":"fp16"},"c":{"dtype":"fp16"}})")
                        .request;
  EXPECT_FALSE(tile(request).tiling);
  EXPECT_NE(worded(validTiling(request).refusal()).find("65535"), std::string::npos);
  request.options.intrinsicsCheck = true;
  EXPECT_TRUE(tile(request).tiling);
}

}  // namespace
}  // namespace cubetile
