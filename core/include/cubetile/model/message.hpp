// Something to tell the user, as an id and its numbers. A message is a plain value that needs no
// heap and works at compile time; <cubetile/io/wording.hpp> puts it into words when someone asks.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

/// A number to be shown as "64 KiB".
struct Bytes {
  Size count = 0;
};

/// A word or phrase that has a wording of its own in each language.
struct Term {
  std::string_view id;
};

/// A copy of a name, or of the start of a user's text.
class Snippet {
public:
  constexpr explicit Snippet(std::string_view text) {
    constexpr std::string_view ellipsis = "...";
    if (text.size() <= letters_.size()) {
      append(text);
      return;
    }
    std::size_t cut = letters_.size() - ellipsis.size();
    while (cut > 0 && continuesUtf8(text[cut])) --cut;
    append(text.substr(0, cut));
    append(ellipsis);
  }

  constexpr std::string_view view() const { return {letters_.data(), length_}; }

private:
  static constexpr bool continuesUtf8(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  }
  constexpr void append(std::string_view text) {
    for (const char letter : text) letters_[length_++] = letter;
  }

  std::array<char, 47> letters_{};
  std::uint8_t length_ = 0;
};

class Message {
public:
  using Argument = std::variant<Size, double, Bytes, Term, Snippet>;

  constexpr Message() = default;

  /// `id` must be a string literal. The arguments fill the wording's {0}, {1}, ...
  template <class... Values>
  constexpr explicit Message(std::string_view id, const Values&... values)
      : id_(id), count_(sizeof...(values)), arguments_{toArgument(values)...} {}

  constexpr std::string_view id() const { return id_; }
  constexpr std::span<const Argument> arguments() const { return {arguments_.data(), count_}; }

private:
  static constexpr Argument toArgument(std::integral auto value) {
    return static_cast<Size>(value);
  }
  static constexpr Argument toArgument(double value) { return value; }
  static constexpr Argument toArgument(Bytes value) { return value; }
  static constexpr Argument toArgument(Term value) { return value; }
  static constexpr Argument toArgument(std::string_view text) { return Snippet{text}; }
  static constexpr Argument toArgument(NamedEnum auto value) { return Snippet{nameOf(value)}; }

  std::string_view id_;
  std::size_t count_ = 0;
  std::array<Argument, 10> arguments_{};
};

}  // namespace cubetile
