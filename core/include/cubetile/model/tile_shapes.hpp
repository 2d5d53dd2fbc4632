// A tiling as CATLASS states it: an L1 tile, an L0 tile, and the kernel that walks them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <cubetile/model/axes.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

enum class CatlassKernel : std::uint8_t {
  common,
  small,
  paddingCommon,
  multiCoreSplitK,
  streamK,
  localPaddingC,
  aiv,
  perTokenDequant,
};
constexpr auto namesOf(CatlassKernel /*tag*/) {
  return nameList("common", "small", "padding-common", "multi-core-split-k", "stream-k",
                  "local-padding-c", "aiv", "per-token-dequant");
}

/// The format into which the vector cores repack a matrix, if they do.
enum class Padding : std::uint8_t { none, nd, nz };
constexpr auto namesOf(Padding /*tag*/) { return nameList("none", "ND", "NZ"); }

enum class AivMode : std::uint8_t { default_, simple, trans };
constexpr auto namesOf(AivMode /*tag*/) { return nameList("default", "simple", "trans"); }

/// The order of tiles: bands of `offset` rows (direction 0) or columns (direction 1). In JSON it is
/// `[offset, direction]`.
struct BlockSwizzle {
  Size offset = 1;
  Size direction = 0;

  constexpr bool operator==(const BlockSwizzle&) const = default;
};

struct TileShapes {
  Extents l1{};
  Extents l0{};
  Size l1Buffers = 2;
  Size l0Buffers = 2;
  BlockSwizzle swizzle{};
  std::optional<Size> scaleL1K{};  ///< the K extent that one L1 copy of MX scales covers
  CatlassKernel kernel = CatlassKernel::common;
  Padding paddingA = Padding::none;
  Padding paddingB = Padding::none;
  Padding paddingC = Padding::none;
  Size splitkFactor = 1;
  std::optional<Size> blockDim{};  ///< cores launched; all that have work, if absent
  std::optional<Size> m1Factor{};
  std::optional<Size> n1Factor{};
  std::optional<AivMode> aivMode{};

  constexpr bool operator==(const TileShapes&) const = default;
};

}  // namespace cubetile
