// A tiling's modelled time as two of its parameters move, with the rule that each invalid
// combination breaks.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size mostLandscapeValues = 48;  ///< along each axis
}  // namespace limits

/// Fields of a `TCubeTiling`, then of tile shapes.
enum class TilingParameter : std::uint8_t {
  baseM,
  baseN,
  baseK,
  singleCoreM,
  singleCoreN,
  singleCoreK,
  stepKa,
  stepKb,
  stepM,
  stepN,
  tileM,  ///< of the L1 and the L0 tile together
  tileN,
  l1K,
  l0K,
  swizzle,  ///< its offset
};
constexpr auto namesOf(TilingParameter /*tag*/) {
  return nameList("baseM", "baseN", "baseK", "singleCoreM", "singleCoreN", "singleCoreK", "stepKa",
                  "stepKb", "stepM", "stepN", "tileM", "tileN", "l1K", "l0K", "swizzle");
}

struct LandscapeSettings {
  std::optional<TilingParameter> x{};  ///< by default the tile's width
  std::optional<TilingParameter> y{};  ///< by default its height
  std::vector<Size> xValues{};         ///< by default a range around the usual ones
  std::vector<Size> yValues{};
};

struct LandscapeAxis {
  TilingParameter parameter = TilingParameter::baseM;
  std::vector<Size> values;
};

struct LandscapeRule {
  std::string_view rule;
  Message example;  ///< its finding in the first cell that breaks it
  Size cells = 0;
};

/// Cells run row by row: cell `j * x.values.size() + i` has `x.values[i]` and `y.values[j]`.
struct LandscapeResult {
  LandscapeAxis x;
  LandscapeAxis y;
  Dense<double> us;            ///< 0 where the tiling is invalid
  Dense<std::int32_t> broken;  ///< the first rule that is broken, as an index into `rules`, or -1
  std::vector<LandscapeRule> rules;
  /// What each cell changes in `tiling`. Depths follow the steps, and `usedCoreNum` the blocks.
  std::vector<PartialTiling> changes;
  std::optional<Size> current;  ///< the cell that is `tiling` itself
  std::optional<Size> best;
  Tiling tiling;
  std::vector<TilingParameter> parameters;  ///< that this form of tiling has
};

/// Around the case's tiling, completed if it is partial, or else the one that `tile` gives.
LandscapeResult landscape(const Case& input, const LandscapeSettings& settings = {});

}  // namespace cubetile
