// How enums and aggregates describe themselves. Each hook is a free function beside its type:
//
//   namesOf(Enum)     the names of the enumerators, in order
//   aliasesOf(Enum)   other spellings that input may use
//   requiredOf(T)     the fields that input must give; the others have defaults, which output omits
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cubetile {

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> nameList(Names... names) {
  return {std::string_view{names}...};
}

template <class Enum>
struct Alias {
  std::string_view name;
  Enum value;
};

template <class Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <NamedEnum Enum>
inline constexpr auto enumNames = namesOf(Enum{});

/// Every enumerator, in order.
template <NamedEnum Enum>
inline constexpr auto allOf = [] {
  std::array<Enum, enumNames<Enum>.size()> values{};
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = static_cast<Enum>(index);
  return values;
}();

template <NamedEnum Enum>
constexpr std::string_view nameOf(Enum value) {
  return enumNames<Enum>[static_cast<std::size_t>(value)];
}

constexpr char lowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Equal but for letter case and separators, so that `DT_FLOAT16` is `dt-float16`.
constexpr bool sameName(std::string_view left, std::string_view right) {
  const auto next = [](std::string_view& name) {
    name.remove_prefix(std::min(name.find_first_not_of("_- "), name.size()));
    if (name.empty()) return -1;
    const int letter = static_cast<unsigned char>(lowerCase(name.front()));
    name.remove_prefix(1);
    return letter;
  };
  for (int letter = next(left); letter == next(right); letter = next(left)) {
    if (letter < 0) return true;
  }
  return false;
}

/// The enumerator that `name` spells. An exact spelling wins, because `zN` and `ZN` differ.
template <NamedEnum Enum>
constexpr std::optional<Enum> parseName(std::string_view name) {
  const auto find = [&](auto matches) -> std::optional<Enum> {
    for (const Enum value : allOf<Enum>) {
      if (matches(nameOf(value), name)) return value;
    }
    if constexpr (requires { aliasesOf(Enum{}); }) {
      for (const Alias<Enum>& alias : aliasesOf(Enum{})) {
        if (matches(alias.name, name)) return alias.value;
      }
    }
    return std::nullopt;
  };
  const auto exact =
      find([](std::string_view left, std::string_view right) { return left == right; });
  return exact ? exact : find(sameName);
}

}  // namespace cubetile
