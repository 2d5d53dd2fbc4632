// A case: a request, perhaps a tiling for it, and the circumstances in which it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/features.hpp>
#include <cubetile/model/partial.hpp>
#include <cubetile/model/request.hpp>
#include <cubetile/model/tile_shapes.hpp>

namespace cubetile {

using Tiling = std::variant<CubeTiling, TileShapes>;
using PartialTiling = std::variant<Partial<CubeTiling>, Partial<TileShapes>>;

/// A tiling in which every field counts as given.
inline PartialTiling whole(const Tiling& tiling) {
  return std::visit([](const auto& form) { return PartialTiling{Partial{form}}; }, tiling);
}

/// What L2 holds when the kernel starts. In JSON it is "cold", "warm" or "rotateN".
struct CacheState {
  enum class Kind : std::uint8_t { cold, warm, rotating };

  Kind kind = Kind::cold;
  Size rotatedInputs = 1;  ///< launches take this many B matrices in turn, with one A

  constexpr bool operator==(const CacheState&) const = default;
};

struct Case {
  Request request{};
  std::optional<PartialTiling> tiling{};
  Features features{};
  CacheState cache{};
};
constexpr auto requiredOf(const Case& /*tag*/) { return nameList("request"); }

}  // namespace cubetile
