// The kinds of type that reflection knows. Reading, writing and declaring each handle all of them.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>

#include "model/fields.hpp"

namespace cubetile {

template <class T, template <class...> class Generic>
inline constexpr bool isInstance = false;
template <template <class...> class Generic, class... Arguments>
inline constexpr bool isInstance<Generic<Arguments...>, Generic> = true;

template <class T>
inline constexpr bool isArray = false;
template <class Element, std::size_t length>
inline constexpr bool isArray<std::array<Element, length>> = true;

template <class T>
concept Text = std::is_convertible_v<T, std::string_view>;

/// An aggregate that JSON spells as an array of its fields.
template <class T>
concept Positional = std::same_as<T, Extents> || std::same_as<T, BlockSwizzle>;

/// An aggregate whose other fields have defaults, which JSON leaves out.
template <class T>
concept HasDefaults = requires(const T& value) { requiredOf(value); };

template <class T>
constexpr bool isRequired(const T& aggregate, std::string_view field) {
  if constexpr (HasDefaults<T>) {
    const auto required = requiredOf(aggregate);
    return std::ranges::find(required, field) != required.end();
  }
  return false;
}

/// How JSON spells a chip that differs from a catalogued one.
struct ChipOverrides {
  std::string_view base{};
  std::optional<Size> cores{}, l1{}, l0a{}, l0b{}, l0c{}, ub{}, bt{}, clockMHz{};

  /// Calls `visit(override, figure...)` with the figure of each chip that each override replaces.
  template <class Visit, class... Chips>
  constexpr void pairWith(Visit visit, Chips&... chips) {
    visit(cores, chips.cores...);
    visit(l1, chips.buffers.l1Bytes...);
    visit(l0a, chips.buffers.l0aBytes...);
    visit(l0b, chips.buffers.l0bBytes...);
    visit(l0c, chips.buffers.l0cBytes...);
    visit(ub, chips.buffers.ubBytes...);
    visit(bt, chips.buffers.biasTableBytes...);
    visit(clockMHz, chips.clockMHz...);
  }
  constexpr bool operator==(const ChipOverrides&) const = default;
};
constexpr auto requiredOf(const ChipOverrides& /*tag*/) { return nameList("base"); }

}  // namespace cubetile
