#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/verbs/landscape.hpp>
#include <cubetile/verbs/simulate.hpp>

#include "cases.hpp"

namespace cubetile {
namespace {

using test::complaintOf;
using test::fp16Case;

/// Each cell says what `check` and `simulate` say of its tiling.
void expectTrueCells(const Case& input, const LandscapeResult& result) {
  ASSERT_EQ(result.us.size(), result.x.values.size() * result.y.values.size());
  const double bestUs = result.us[static_cast<std::size_t>(result.best.value())];
  for (std::size_t cell = 0; cell < result.us.size(); cell += 5) {
    const Tiling tiling = std::visit(
        [&]<class Form>(const Partial<Form>& changes) -> Tiling {
          return patched(std::get<Form>(result.tiling), changes);
        },
        result.changes[cell]);
    if (const auto rule = firstError(input.request, tiling)) {
      EXPECT_EQ(result.rules.at(static_cast<std::size_t>(result.broken[cell])).rule, rule);
    } else {
      EXPECT_EQ(result.us[cell], simulate({input.request, whole(tiling)}).us);
      EXPECT_GE(result.us[cell], bestUs);
    }
  }
  const PartialTiling& current = result.changes[static_cast<std::size_t>(result.current.value())];
  EXPECT_TRUE(std::visit([](const auto& changes) { return changes.empty(); }, current));
}

TEST(Landscape, AgreesWithCheckAndSimulateForEveryParameter) {
  for (const char* tiler : {"host", "catlass"}) {
    Case input = fp16Case({1000, 3000, 2000});
    input.request.tiler = parseName<Tiler>(tiler).value();
    const LandscapeResult usual = landscape(input);
    EXPECT_FALSE(usual.rules.empty());
    for (const TilingParameter parameter : usual.parameters) {
      SCOPED_TRACE(nameOf(parameter));
      expectTrueCells(input, landscape(input, {.x = parameter}));
    }
  }
}

TEST(Landscape, DepthsFollowSteps) {
  const Case input = fp16Case({1024, 1024, 4096}, "", R"("tiling":{"stepKa":2,"stepKb":2})");
  const LandscapeResult result =
      landscape(input, {TilingParameter::stepKa, TilingParameter::stepKb, {1}, {2}});
  EXPECT_EQ(std::get<Partial<CubeTiling>>(result.changes.at(0))->depthA1, 2);
  EXPECT_EQ(result.broken[0], -1);
}

TEST(Landscape, NamesTheSettingAtFault) {
  using enum TilingParameter;
  const auto complaint = [](const LandscapeSettings& settings) {
    return complaintOf([&] { landscape(fp16Case({512, 512, 512}), settings); });
  };
  EXPECT_TRUE(complaint({.x = tileM}).starts_with("x:"));
  EXPECT_TRUE(complaint({baseK, baseK}).starts_with("y:"));
  EXPECT_TRUE(complaint({.xValues = {0}}).starts_with("xValues:"));
  EXPECT_TRUE(complaint({.yValues = std::vector<Size>(49, 16)}).starts_with("yValues:"));
}

}  // namespace
}  // namespace cubetile
