#include <algorithm>
#include <bit>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>

#include "io/read.hpp"
#include "pasting.hpp"
#include "support/data.hpp"

namespace cubetile::test {
namespace {

struct Sample {
  std::string id;
  std::string text;
  std::string outcome;
};

struct Expected {
  std::vector<PartialTiling> tilings;
  std::vector<Partial<Request>> requests;
  std::vector<std::string> unresolved;
  bool error = false;
};

std::string outcomeOf(std::string_view text) {
  try {
    const ImportResult found = imported(text);
    return brief(found.form) + brief(Expected{found.tilings, found.requests, found.unresolved});
  } catch (const Error& error) {
    return brief(error.code());
  }
}

std::vector<Sample> samples() {
  std::vector<Sample> all;
  for (const Document& line : documents("pasted/expected.jsonl")) {
    const Node top = line.root();
    const auto expected = readAs<Expected>(*top.find("expect"));
    all.push_back({line.id(), fileContents("pasted/" + std::string(top.find("file")->text())),
                   expected.error ? "nothing-to-import"
                                  : std::string(top.find("form")->text()) + brief(expected)});
  }
  return all;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16(std::string_view ascii, bool bigEndian) {
  std::string wide = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii)
    wide += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

bool mentions(const std::vector<Message>& notes, std::string_view id) {
  return std::ranges::find(notes, id, &Message::id) != notes.end();
}

TEST(Import, MatchesTheSamplesHoweverTheyAreSaved) {
  const auto all = samples();
  ASSERT_EQ(all.size(), 19U);
  for (const auto& [id, text, outcome] : all) {
    const std::string lines = replaced(text, "\r\n", "\n");
    for (const std::string& saved :
         {text, "\xEF\xBB\xBF" + text, replaced(lines, "\n", "\r\n"), replaced(lines, "\n", "\r"),
          replaced(lines, "\n", "\n\n"), "Results of today\n\n" + text, utf16(text, false),
          utf16(text, true), replaced(text, " ", "\u00A0")}) {
      EXPECT_EQ(outcomeOf(saved), outcome) << id << '\n' << saved.substr(0, 200);
    }
  }
}

TEST(Import, SurvivesDamageToTheSamples) {
  std::mt19937 random(8);
  const auto pieces = nameList("\"", "(", "<", "{", "}", ",", ";", "-", "0", "\n", "*\n",
                               "99999999999", "2147483647", "\xFF");
  int stillRead = 0;
  for (const Sample& sample : samples()) {
    for (int trial = 0; trial < 25; ++trial) {
      std::string text = sample.text.substr(0, 2000);
      for (int edit = 0; edit < 3; ++edit) {
        const std::size_t at = random() % text.size();
        text.replace(at, random() % 3, pieces[random() % pieces.size()]);
      }
      stillRead += causeOfFailure(text) == "none" ? 1 : 0;
    }
  }
  EXPECT_GT(stillRead, 150);
}

TEST(Import, NamesWhyNothingWasFound) {
  EXPECT_EQ(causeOfFailure(""), "import.nothing");
  EXPECT_EQ(causeOfFailure("stream = 3, M = 7\n"), "import.nothing");
  EXPECT_EQ(causeOfFailure("// t.baseM = 128;\nint baseN = 64;\n"), "import.nothing");
  EXPECT_EQ(causeOfFailure(fileContents("pasted/refused.log")), "import.tiler-refused");
  EXPECT_EQ(causeOfFailure(fileContents("pasted/words-too-short.txt")), "import.short-dump");
  EXPECT_EQ(causeOfFailure("t.set_baseM(fromElsewhere);"), "import.only-unresolved");
  EXPECT_EQ(causeOfFailure("using L1TileShape = GemmShape<1, 2, 3>;"), "import.one-tile-shape");
  EXPECT_EQ(causeOfFailure("Name,Type,Duration(us)\nx,Add,1\n"), "import.no-matmul-rows");
  EXPECT_EQ(causeOfFailure("Name,Type,Duration(us)\nx,MatMul,1\n"),
            "import.profile-without-shapes");
  EXPECT_EQ(causeOfFailure(R"({"tiling":{"baseZ":1}})"), "input.unknown-key");
  EXPECT_EQ(causeOfFailure("PK\x03\x04..."), "import.compressed");
}

TEST(ImportLog, TellsApartProcessesThatShareALog) {
  const auto line = [](int process, std::string_view pair) {
    return fmt::format("[INFO] ASCENDCKERNEL({},op):10:15 [f.cpp:1] MatmulTiling: {}\n", process,
                       pair);
  };
  EXPECT_EQ(tilingsIn(line(1, "baseM = 16") + line(2, "baseM = 32") + line(2, "baseN = 64") +
                      line(2, "baseM = 48") + line(1, "baseN = 128")),
            "[{baseM:16,baseN:128},{baseM:32,baseN:64},{baseM:48}]");
}

TEST(ImportLog, ReadsWhatADebuggerPrintsOrAPersonTypes) {
  EXPECT_EQ(tilingsIn("$1 = {M = 64, baseM = 0x10,\n  iterateOrder = ORDER_N}"),
            "[{M:64,baseM:16,iterateOrder:1}]");
  EXPECT_EQ(tilingsIn("basem：128，stepka：4"), "[{baseM:128,stepKa:4}]");
  EXPECT_EQ(brief(imported("baseM: 16 baseN: 99999999999").unresolved), "[baseN]");
}

TEST(ImportLog, MergesRepeatsOnlyWhenAskedOrPastTheLimit) {
  const std::string log =
      "tiling.baseM = 16\ntiling.baseM = 16\ntiling.baseM = 32\ntiling.baseM = 48\n";
  const ImportResult all = imported(log);
  EXPECT_EQ(brief(all.tilings), "[{baseM:16},{baseM:16},{baseM:32},{baseM:48}]");
  EXPECT_EQ(brief(all.entries), "[{tiling:0,count:2},{tiling:2,count:1},{tiling:3,count:1}]");
  EXPECT_EQ(imported(log, {.distinct = true}).tilings.size(), 3U);
  const ImportResult cut = imported(log, {.mostEntries = 2});
  EXPECT_EQ(brief(cut.tilings), "[{baseM:16},{baseM:32}]");
  EXPECT_TRUE(mentions(cut.notes, "import.merged") && mentions(cut.notes, "import.cut"));
}

TEST(ImportDump, ReadsTheHexOfEachTool) {
  const std::string expected = tilingsIn(fileContents("pasted/words-50.txt"));
  const auto tiling =
      std::get<Partial<CubeTiling>>(imported(fileContents("pasted/words-50.txt")).tilings[0]);
  const auto words = std::bit_cast<std::array<Size, 50>>(tiling.value());
  // Rows of 16 bytes in groups, each printed as a little-endian number.
  const auto dump = [&](std::string_view offset, std::size_t groupBytes, std::string_view group,
                        bool folds) {
    std::string text;
    for (std::size_t at = 0; at < 200; at += groupBytes) {
      if (folds && at == 160) text += "\n*";
      if (folds && at >= 160 && at < 192) continue;
      if (at % 16 == 0) text += '\n' + fmt::format(fmt::runtime(offset), at);
      const Size value = words[at / 4] >> (at % 4 * 8) & ((Size{1} << (groupBytes * 8)) - 1);
      text += (at % 16 == 8 && groupBytes == 1 && folds ? " " : "") +
              fmt::format(fmt::runtime(group), value);
    }
    return text;
  };
  EXPECT_EQ(tilingsIn(dump("{:08x} ", 1, " {:02x}", true)), expected) << "hexdump -C";
  EXPECT_EQ(tilingsIn(dump("{:07x}", 2, " {:04x}", true)), expected) << "hexdump";
  EXPECT_EQ(tilingsIn(dump("{:07o}", 4, " {:08x}", true)), expected) << "od -t x4";
  EXPECT_EQ(tilingsIn(dump("0x7ffe{:04x}:", 4, "\t0x{:08x}", false)), expected) << "gdb";
  EXPECT_EQ(tilingsIn(dump("", 1, "{:02X}", false)), expected) << "xxd -p";
  EXPECT_EQ(tilingsIn(dump("", 1, " 0x{:02x},", false)), expected) << "xxd -i";
}

TEST(ImportDump, FindsTheStructInATestsSource) {
  const std::string words = fileContents("pasted/words-string-literals.txt");
  const ImportResult found = imported("{\"case_1\", 24, 10000000000000000001UL,\n" +
                                      replaced(words, " 2048", "\\t2048") + "},");
  EXPECT_EQ(brief(found.tilings), tilingsIn(words));
  EXPECT_TRUE(found.applied->request.b.transpose);
}

TEST(ImportSource, EvaluatesConstants) {
  const auto baseM = [](std::string_view code) {
    return tilingsIn(fmt::format("t.baseN = 1; {}", code));
  };
  for (const std::string_view code :
       nameList("t.baseM = (3 + 1) * 0x20UL;", "#define B (1 << 7)\nt.set_baseM(B);",
                "cfg.basicM = 1'024 >> 3;",
                "enum { B = 0200, C }; p->baseM = static_cast<int32_t>(ns::B);",
                "t.baseM = 64; t.baseM *= 2;",
                "constexpr int B{256}; t.baseM = (uint32_t)B / sizeof(half);",
                "t.baseM = t.get_baseN() * 130 - 2;",
                "t.baseM = std::min(CeilDiv(255, 2), 999); shape.m = 5;",
                "T u{.baseM = -(-128), .other = 2};",
                "t.baseM = 128; puts(\"t.baseM = 1; // \"); bool b = t.baseM <= 3;")) {
    EXPECT_EQ(baseM(code), "[{baseM:128,baseN:1}]") << code;
  }
  const std::string nested = "t.baseM = " + std::string(100'000, '(') + "1;";
  for (const std::string_view code :
       nameList("t.baseM = 8; t.baseM = x;", "t.baseM = 1 / 0;", "t.baseM = 1 << 40;",
                "t.baseM = big ? 1 : 2;", "t.baseM = 1.5;", nested.c_str())) {
    const ImportResult found = imported(fmt::format("t.baseN = 1; {}", code));
    EXPECT_EQ(brief(found.tilings) + brief(found.unresolved), "[{baseN:1}][baseM]")
        << code.substr(0, 40);
  }
}

TEST(ImportSource, ReadsTilerCallsAsARequest) {
  const ImportResult found = imported(R"(
      int M = 512, N = 1024, K = 256;
      TPosition where = TPosition::GM;
      DataType half = DataType::DT_FLOAT16;
      auto platform = PlatformAscendCManager::GetInstance("Ascend910B3");
      MultiCoreMatmulTiling tiler(*platform);
      tiler.SetDim(platform->GetCoreNumAic());
      tiler.SetAType(where, CubeFormat::ND, half);
      tiler.SetBType(where, CubeFormat::NZ, half, true);
      tiler.SetCType(where, CubeFormat::ND, matmul_tiling::DataType::DT_FLOAT);
      tiler.SetBiasType(where, CubeFormat::ND, half);
      tiler.SetOrgShape(M, N, K);
      tiler.SetShape(M, N, K);
      tiler.EnableBias(true);
      tiler.SetFixSplit(128, 256, -1);
      tiler.SetBufferSpace(-1, -1, -1);
      if (tiler.GetTiling(t) == -1) return;
      t.set_iterateOrder(1);)");
  EXPECT_EQ(brief(found.requests),
            "[{chip:ascend910b3,m:512,n:1024,k:256,a:{dtype:fp16},b:{dtype:fp16,format:NZ,"
            "transpose:true},"
            "c:{dtype:fp32},bias:{dtype:fp16},options:{baseM:128,baseN:256}}]");
  EXPECT_EQ(brief(found.unresolved), "[cores]");
  const auto& tiling = std::get<Partial<CubeTiling>>(*found.applied->tiling);
  EXPECT_EQ(tiling->baseM, 128);
  EXPECT_EQ(tiling->iterateOrder, 1);
}

TEST(ImportSource, ReadsEachPairOfTileShapes) {
  const ImportResult found = imported(R"(
      constexpr int K1 = 256;
      using L1TileShape = std::conditional_t<wide, GemmShape<256, 128, K1>, GemmShape<128, 256, K1>>;
      using L0TileShape = std::conditional_t<wide, GemmShape<256, 128, K1 / 4>, GemmShape<128, 256, 64>>;
      using BlockScheduler = typename Gemm::Block::GemmIdentityBlockSwizzle<3, 1>;)");
  ASSERT_EQ(found.entries.size(), 2U);
  EXPECT_EQ(found.entries[0].shapes,
            (TileShapes{.l1 = {256, 128, 256}, .l0 = {256, 128, 64}, .swizzle = {3, 1}}));
}

TEST(ImportTable, ReadsASpreadsheetsProfile) {
  const ImportResult found = imported(
      "sep=;\nname;type;duration(us);input shapes;input data types;input formats;output "
      "shapes;output data types\n"
      "q;MatMulV2;10,5;\"8,64;64,64\";\"FLOAT16;FLOAT16\";\"ND;ND\";8,64;FLOAT16\n;;;;\n"
      "k;matmulv2;1.011,5;\"8,64;64,64\";\"FLOAT16;FLOAT16\";\"ND;ND\";8,64;FLOAT16\n"
      "bad;MatMul;1;\"8,64;32,32\";\"FLOAT16;FLOAT16\";\"ND;ND\";8,32;FLOAT16\n"
      "s;BatchMatMul;2E+1;\"4,8,100;4,2,7,16,16\";\"BF16;BF16\";\"ND;FRACTAL_NZ\";4,8,30;BF16\n");
  EXPECT_EQ(brief(found.entries),
            "[{request:0,count:2,name:q,measuredUs:511},{request:2,count:1,name:s,measuredUs:20,"
            "batch:4}]");
  EXPECT_EQ(found.requests[2]->shape(), (Extents{8, 30, 100}));
  EXPECT_EQ(found.assumed[0].message.id(), "import.square-operand");
  EXPECT_TRUE(mentions(found.notes, "import.row-product"));
}

TEST(ImportJson, ReadsCasesTilingsAndResults) {
  EXPECT_EQ(tilingsIn("{\n \"baseM\": 16\n}"), "[{baseM:16}]");
  EXPECT_EQ(tilingsIn(R"([{"l1":[1,2,3]}, {"valid":false,"repaired":{"baseK":2}}])"),
            "[{l1:[1,2,3]},{baseK:2}]");
  EXPECT_EQ(tilingsIn(R"({"ranked":[{"tiling":{"baseM":1}},{"tiling":{"baseM":2}}]})"),
            "[{baseM:1},{baseM:2}]");
  EXPECT_EQ(requestsIn("```json\n{\"m\": 1}\n```"), "[{m:1}]");
  const std::string lines = "{\"id\":\"}\",\"m\":1}\n{\"m\":\n{\"request\":{\"n\":2}}\n";
  EXPECT_EQ(requestsIn(lines), "[{m:1},{n:2}]");
  EXPECT_EQ(worded(imported(lines).notes[0]),
            "records that could not be read: 1, the first at line 2");
  const ImportResult tuner = imported(fileContents("pasted/catlass-tuner.csv"));
  EXPECT_EQ(tilingsIn(toJson(tuner)), brief(tuner.tilings));
}

bool isAppliedValid(const ImportResult& found) {
  return std::visit([&](const auto& form) { return isValid(found.applied->request, form.value()); },
                    *found.applied->tiling);
}

TEST(ImportApplied, AssumptionsCauseNoError) {
  const Request current = caseOf(R"({"chip":"910b3","m":512,"n":1024,"k":4096,"a":{"dtype":"fp16"},
                                     "b":{"dtype":"fp16"},"c":{"dtype":"fp16"}})")
                              .request;
  for (const auto& [id, text, outcome] : samples()) {
    if (!outcome.starts_with("cpp") && outcome.find("baseM") != std::string::npos) {
      EXPECT_TRUE(isAppliedValid(imported(text, {.request = current}))) << id;
    }
  }
  const std::string int8 =
      "M: 512 N: 512 Ka: 1024 baseM: 128 baseN: 256 baseK: 128 dbL0A: 2 dbL0B: 2";
  EXPECT_EQ(imported(int8).applied->request.a.dtype, Dtype::int8);
  EXPECT_TRUE(isAppliedValid(imported(int8)));
  EXPECT_FALSE(isAppliedValid(imported(int8, {.request = current})));
  EXPECT_FALSE(isAppliedValid(imported("M: 512 N: 512 Ka: 512 baseM: 256 baseN: 256 baseK: 32")));
}

TEST(ImportApplied, PatchesTheCurrentTiling) {
  const Case current = *imported(fileContents("pasted/words-50.txt")).applied;
  const ImportResult found =
      imported("t.depthA1 = 10;", {.request = current.request, .tiling = current.tiling});
  const auto before = std::get<Partial<CubeTiling>>(*current.tiling).value();
  const auto after = std::get<Partial<CubeTiling>>(*found.applied->tiling).value();
  EXPECT_EQ(brief(changesBetween(before, after)), "{depthA1:10}");
  EXPECT_FALSE(imported("t.depthA1 = 10;").applied);
}

}  // namespace
}  // namespace cubetile::test
