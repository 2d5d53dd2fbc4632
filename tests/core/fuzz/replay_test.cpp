#include <filesystem>
#include <map>
#include <random>

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/data.hpp"

namespace cubetile::fuzz {
namespace {

TEST(Fuzz, WhatItFoundStaysMended) {
  const std::map<std::string, void (*)(std::string_view)> targets{
      {"json", json}, {"fields", fields}, {"expression", expression}, {"pasted", pasted}};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::dataPath("fuzz"))) {
    if (!entry.is_regular_file()) continue;
    const std::filesystem::path folder = entry.path().parent_path().filename();
    const std::string input =
        test::fileContents(("fuzz" / folder / entry.path().filename()).string());
    EXPECT_NO_THROW(targets.at(folder.string())(input)) << entry.path();
  }
}

TEST(Fuzz, RandomEditsKeepThePromises) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string input(96, '\0');
    for (char& byte : input) byte = static_cast<char>(random());
    EXPECT_NO_THROW(fields(input)) << round;
  }
}

}  // namespace
}  // namespace cubetile::fuzz
