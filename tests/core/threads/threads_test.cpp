// `npm test -- threads` runs this under ThreadSanitizer.
#include <future>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <cubetile/ascendc.hpp>
#include <cubetile/cubetile.hpp>

#include "io/json_writer.hpp"
#include "support/data.hpp"

namespace cubetile {
namespace {

std::string answersOfTheVerbs(Case input) {
  matmul_tiling::MultiCoreMatmulTiling tiler(
      *platform_ascendc::PlatformAscendCManager::GetInstance("910b1"));
  tiler.SetShape(300, 400, 500);
  optiling::TCubeTiling fields;
  tiler.GetTiling(fields);

  const TileResult tiled = tile(input.request);
  std::string answers = std::to_string(fields.get_baseK()) + toJson(tiled.reasons, Language::zh);
  answers += toJson(search(input).ranked.front().tiling);
  input.tiling = whole(tiled.tiling.value());
  answers += toJson(check(input).valid) + toJson(simulate(input).us);
  const std::string code = exportAs(input, {}).code.value();
  answers += toJson(importFrom({.content = std::as_bytes(std::span(code))}).tilings);
  return answers + run(input, {}, {.threads = 3}).checksum;
}

TEST(Threads, GetTheAnswersThatOneThreadGets) {
  for (const std::string options : {"{}", R"({"splitK":true})"}) {
    const Case input = test::caseOf(R"({"chip":"910b1","m":70,"n":130,"k":900,"a":{"dtype":"fp16"},
        "b":{"dtype":"fp16"},"c":{"dtype":"fp32"},"options":)" +
                                    options + "}");
    std::vector<std::future<std::string>> answers(4);
    for (auto& answer : answers) answer = std::async(std::launch::async, answersOfTheVerbs, input);
    const std::string expected = answersOfTheVerbs(input);
    for (auto& answer : answers) EXPECT_EQ(answer.get(), expected);
  }
}

}  // namespace
}  // namespace cubetile
