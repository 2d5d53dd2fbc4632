#include <gtest/gtest.h>

#include <cubetile/verbs/explore.hpp>
#include <cubetile/verbs/layout.hpp>

#include "support/data.hpp"

namespace cubetile {
namespace {

/// "grid:row,column" for each picked cell.
std::string picksOf(const ExploreSettings& settings) {
  std::string text;
  for (const PickedCell& cell : explore(settings).picked) {
    text += std::to_string(cell.grid) + ':' + std::to_string(cell.row) + ',' +
            std::to_string(cell.column) + ' ';
  }
  return text;
}

TEST(LayoutVerb, ListsOffsetsInTheNarrowestType) {
  EXPECT_EQ(std::get<0>(*layout({"(2,2):(4,1)", true}).offsets), (Dense<std::int32_t>{0, 4, 1, 5}));
  EXPECT_EQ(std::get<1>(*layout({"2:4294967296", true}).offsets), (Dense<double>{0, 4294967296}));
  EXPECT_THROW(layout({"size(4:1)", true}), Error);
  EXPECT_THROW(layout({"(65536,65536):(1,65536)", true}), Error);
}

TEST(Explore, ExplainsAnElementAndFindsItByItsByte) {
  const ExploreResult scene =
      explore({.expr = "zN(fp16,64,128)", .banksOf = findChip("910b"), .byte = 4647});
  const PickedCell& cell = scene.picked.at(0);
  EXPECT_EQ(cell.coordinate, "(17,35) = ((1,1),(3,2))");
  EXPECT_EQ(cell.formula, "1×16 + 1×256 + 3×1 + 2×1024 = 2323");
  EXPECT_EQ(cell.byteFormula, "2323 × 2 = 4646 (0x1226)");
  EXPECT_EQ(cell.bank->downColumn.read, 1);
  EXPECT_EQ(cell.bank->alongRow.read, 6);  // the row's six remaining blocks are all in one group
  EXPECT_EQ(explore({.expr = "zN(int8,64,128)"}).grids.at(0).pieceColumns, 32);
}

TEST(Explore, AWindowSamplesOnlyWhatIsInView) {
  const GridCells cells =
      *explore({.expr = "zN(fp16,4090,4096)", .window = GridWindow{{0, 4086, 16}, 9, 2, 8, 8}})
           .cells;
  EXPECT_EQ(cells.offsets, (Dense<double>{130912, 130920, 131040, 131048}));
  EXPECT_EQ(cells.kinds, (Dense<std::uint8_t>{0, 0, 1, 1}));
  EXPECT_THROW(explore({.expr = "4:1", .window = GridWindow{{0, 0, 0}, 1024, 1024}}), Error);
  EXPECT_THROW(explore({.expr = "4:1", .window = GridWindow{{0, 1, 0}, 1, 1}}), Error);
}

TEST(Explore, MemoryShowsElementsAndHoles) {
  const GridCells cells =
      *explore({.expr = "rowMajor(fp16,2,3,4)", .window = GridWindow{{1, 0, 0}, 1, 8}}).cells;
  EXPECT_EQ(cells.kinds, (Dense<std::uint8_t>{0, 0, 0, 2, 0, 0, 0, 2}));
  EXPECT_EQ(cells.elementRows.at(6), 1);
  EXPECT_EQ(cells.elementColumns.at(6), 2);
  EXPECT_THROW(explore({.expr = "rowMajor(fp16,2,3,4)", .offset = 3}), Error);
}

TEST(Explore, ASliceKeepsThePaddingOfItsMatrix) {
  const char* const tile = "slice_and_offset(zipped_divide(zN(fp16,20,32),<16,16>),(_,1))";
  EXPECT_EQ(explore({.expr = tile, .element = {{3, 0}}}).picked.at(2).kind, CellKind::element);
  EXPECT_EQ(explore({.expr = tile, .element = {{4, 0}}}).picked.at(2).kind, CellKind::padding);
  EXPECT_EQ(picksOf({.expr = tile, .element = {{3, 5}}}), "0:19,5 1:83,1 2:3,5 3:3,5 ");
  EXPECT_EQ(explore({.expr = "logical_divide(10:1,4)", .element = {{2, 2}}}).picked.at(1).kind,
            CellKind::padding);
}

TEST(Explore, LinksOperandsToTheResult) {
  EXPECT_EQ(picksOf({.expr = "zipped_divide((8,6):(6,1),<4,2>)", .cell = GridPoint{0, 5, 3}}),
            "0:5,3 1:0,1 2:0,1 3:5,3 4:4,1 ");
  EXPECT_EQ(picksOf({.expr = "composition(20:2,(5,4):(4,1))", .element = {{2, 1}}}),
            "0:0,9 1:2,1 2:2,1 3:2,2 ");
  EXPECT_EQ(picksOf({.expr = "blocked_product((2,2):(1,2),(2,3):(3,1))", .element = {{3, 4}}}),
            "0:1,0 1:1,2 2:3,4 3:2,5 ");
  EXPECT_EQ(picksOf({.expr = "right_inverse((4,3):(3,1))", .cell = GridPoint{0, 1, 2}}),
            "0:1,2 1:2,1 2:1,1 ");
}

TEST(Explore, DrawsAndLinksEveryExpressionOfTheData) {
  for (const char* file : {"layout-algebra.jsonl", "ascend-layouts.jsonl"}) {
    for (const Document& line : test::documents(file)) {
      if (!line.root().find("expect")->isText()) continue;
      ExploreSettings settings{.expr = std::string(line.root().find("expr")->text())};
      for (Size index = 0; const LayoutGrid& grid : explore(settings).grids) {
        settings.cell = {index++, static_cast<std::uint64_t>(grid.rows - 1),
                         static_cast<std::uint64_t>(grid.columns / 2)};
        settings.window = {*settings.cell, 2, 2};
        const ExploreResult scene = explore(settings);
        const auto cell = std::ranges::find(scene.picked, settings.cell->grid, &PickedCell::grid);
        ASSERT_EQ(cell->offset, scene.cells->offsets.at(0)) << settings.expr;
      }
    }
  }
}

TEST(Explore, FollowsAnElementFromGmToL0) {
  const Case input = test::caseOf(R"({"request":{"chip":"910b","m":512,"n":1024,"k":512,
      "a":{"dtype":"fp16"},"b":{"dtype":"fp16","transpose":true},"c":{"dtype":"fp16"}},
      "tiling":{"l1":[128,256,256],"l0":[128,256,64]}})");
  ExploreSettings settings{.follow = FollowedMatrix::a,
                           .request = input.request,
                           .tiling = input.tiling,
                           .element = {{130, 330}}};
  const auto expressions = [&] {
    std::string text;
    for (const LayoutGrid& grid : explore(settings).grids) text += grid.expr + ' ';
    return text;
  };
  EXPECT_EQ(expressions(), "rowMajor(fp16,512,512) zN(fp16,128,256) zZ(fp16,128,64) ");
  EXPECT_EQ(picksOf(settings), "0:130,330 1:2,74 2:2,10 ");
  settings.request->chip = *findChip("950");
  EXPECT_EQ(expressions(), "rowMajor(fp16,512,512) zN(fp16,128,256) zN(fp16,128,64) ");
  settings.follow = FollowedMatrix::b;
  EXPECT_EQ(expressions(), "columnMajor(fp16,512,1024) nZ(fp16,256,256) nZ(fp16,64,256) ");
  settings.follow = FollowedMatrix::c;
  EXPECT_EQ(expressions(), "rowMajor(fp16,512,1024) L0C(128,256) ");
}

}  // namespace
}  // namespace cubetile
