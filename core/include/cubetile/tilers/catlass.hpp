// The dynamic tiler of CATLASS (examples 102 for fp16 and 103 for int8, commit 0dfcf9df).
//
// C is cut into `m1` x `n1` tiles. One tile is one task, which a core computes by walking along K
// in slabs of `k1`. The tiler picks the tile, then one of eight kernels, which may replace it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include <cubetile/model/error.hpp>
#include <cubetile/model/reasons.hpp>
#include <cubetile/model/request.hpp>
#include <cubetile/model/tile_shapes.hpp>

namespace cubetile {

/// The name of a compiled kernel: "0x" and sixteen hex digits, more than a JSON number holds.
class TilingKey {
public:
  /// Each digit is a field of its own. Places count from the right.
  constexpr void setDigit(std::size_t place, std::size_t value) {
    text_[text_.size() - 1 - place] = "0123456789abcdef"[value];
  }

  constexpr operator std::string_view() const { return {text_.data(), text_.size()}; }
  constexpr bool operator==(const TilingKey&) const = default;

private:
  std::array<char, 18> text_{'0', 'x', '0', '0', '0', '0', '0', '0', '0',
                             '0', '0', '0', '0', '0', '0', '0', '0', '0'};
};

/// The vendor's answer, under the vendor's names.
struct CatlassTiling {
  CatlassKernel kernel = CatlassKernel::common;
  Size m1 = 0, n1 = 0, k1 = 0;                                ///< `k1` is 0 for `aiv`
  std::optional<Size> m0{}, n0{}, k0{};                       ///< int8; fp16 kernels derive them
  std::optional<Padding> paddingA{}, paddingB{}, paddingC{};  ///< fp16
  Size splitkFactor = 1;
  Size swizzleOffset = 3;
  Size swizzleDirection = 0;
  Size blockDim = 0;                           ///< cube cores launched, or vector cores for `aiv`
  std::optional<Size> m1Factor{}, n1Factor{};  ///< `localPaddingC`: the tiles in a group
  std::optional<AivMode> aivMode{};
  TilingKey tilingKey{};

  constexpr bool operator==(const CatlassTiling&) const = default;
};

/// What the vendor's tiler answers. It is refused if no kernel is built for the request, or if the
/// vendor's code would divide by zero. Needs a request within cubetile's limits.
Result<CatlassTiling> catlassTiling(const Request& request, Reasons reasons = {});

/// The answer with what its kernel adds on the device: the L0 tile and the buffer counts. An `aiv`
/// tile has a K extent of 1.
TileShapes tileShapesOf(const Request& request, const CatlassTiling& tiling);

}  // namespace cubetile
