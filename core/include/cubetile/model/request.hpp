// A request: one product C (m x n) = A (m x k) * B (k x n) + bias on one chip. The field names are
// those of the JSON form, which docs/requests.md describes.
#pragma once

#include <cstdint>
#include <optional>

#include <cubetile/model/axes.hpp>
#include <cubetile/model/chip.hpp>
#include <cubetile/model/dtype.hpp>
#include <cubetile/model/operand.hpp>
#include <cubetile/model/options.hpp>

namespace cubetile {

/// Which of the vendor's tilers to reproduce.
enum class Tiler : std::uint8_t { host, static_, catlass };
constexpr auto namesOf(Tiler /*tag*/) { return nameList("host", "static", "catlass"); }

struct Request {
  Chip chip{};
  Size m = 0;
  Size n = 0;
  Size k = 0;
  Operand a{};
  Operand b{};
  Output c{};
  std::optional<Bias> bias{};
  std::optional<Scale> scaleA{};
  std::optional<Scale> scaleB{};
  Tiler tiler = Tiler::host;
  Options options{};

  constexpr Extents shape() const { return {m, n, k}; }
  constexpr const Operand& input(Side side) const { return side == Side::a ? a : b; }
  constexpr const std::optional<Scale>& givenScale(Side side) const {
    return side == Side::a ? scaleA : scaleB;
  }
  constexpr bool isMx() const { return scaleA || scaleB || options.mx.value_or(false); }

  /// An MX scale that the request leaves out is placed like its operand.
  constexpr Scale scale(Side side) const {
    const Operand& operand = input(side);
    return givenScale(side).value_or(Scale{operand.format, operand.position, operand.transpose});
  }

  constexpr bool operator==(const Request&) const = default;
};
constexpr auto requiredOf(const Request& /*tag*/) {
  return nameList("chip", "m", "n", "k", "a", "b", "c");
}

/// Throws an `Error` that names the field if a size is beyond cubetile's limits.
void requireWithinLimits(const Request& request);

}  // namespace cubetile
