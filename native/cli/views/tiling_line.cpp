#include "views/tiling_line.hpp"

#include <fmt/format.h>

namespace cubetile::cli {
namespace {

std::string shown(const Extents& extents) {
  return fmt::format("{}x{}x{}", extents.m, extents.n, extents.k);
}

std::string shown(const CubeTiling& tiling, const PerSide<CubeField>& fields) {
  return fmt::format("{},{}", tiling.*fields.a, tiling.*fields.b);
}

TilingCells cellsOf(const CubeTiling& tiling) {
  TilingCells row{
      {"cores", "singleCore", "base", "stepM,N", "stepKa,b", "depthA,B", "order", "dbL0A,B,C"},
      {std::to_string(tiling.usedCoreNum), shown(tiling.block()), shown(tiling.base()),
       shown(tiling, outerStepField), shown(tiling, kStepField), shown(tiling, depthField),
       std::to_string(tiling.iterateOrder),
       fmt::format("{},{}", shown(tiling, l0BuffersField), tiling.dbL0C)}};
  if (tiling.mxTypePara > MxFactors{}.pack()) {
    row.headings.emplace_back("mxTypePara");
    row.cells.push_back(fmt::format("{:#010x}", tiling.mxTypePara));
  }
  return row;
}

TilingCells cellsOf(const TileShapes& shapes) {
  TilingCells row{{"l1", "l0", "swizzle", "kernel", "padding", "splitK"},
                  {shown(shapes.l1), shown(shapes.l0),
                   fmt::format("{},{}", shapes.swizzle.offset, shapes.swizzle.direction),
                   std::string(nameOf(shapes.kernel)),
                   fmt::format("{},{},{}", nameOf(shapes.paddingA), nameOf(shapes.paddingB),
                               nameOf(shapes.paddingC)),
                   std::to_string(shapes.splitkFactor)}};
  if (shapes.scaleL1K) {
    row.headings.emplace_back("scaleL1K");
    row.cells.push_back(std::to_string(*shapes.scaleL1K));
  }
  return row;
}

}  // namespace

TilingCells tilingCells(const Tiling& tiling) {
  return std::visit([](const auto& form) { return cellsOf(form); }, tiling);
}

}  // namespace cubetile::cli
