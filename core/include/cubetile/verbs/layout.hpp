// The `layout` verb: the value of an expression of the layout algebra.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

struct LayoutSettings {
  std::string expr{};
  bool table = false;  ///< also list the offsets
};
constexpr auto requiredOf(const LayoutSettings& /*tag*/) { return nameList("expr"); }

struct LayoutResult {
  std::string value;
  std::vector<Message> warnings{};

  /// The offset of each index, mode 0 fastest: 32-bit integers if they all fit.
  std::optional<std::variant<Dense<std::int32_t>, Dense<double>>> offsets{};
};

LayoutResult layout(const LayoutSettings& settings);

}  // namespace cubetile
