// As much of C++ as a pasted snippet needs: its tokens, and constant expressions over them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::importing {

using Tokens = std::span<const std::string_view>;

/// Without comments; a string is one token. `#define N 1` comes out as `N = 1 ;`, and
/// `->` as `.`; the two halves of `>>` stay apart, since they may close templates.
std::vector<std::string_view> tokenize(std::string_view source);

bool isName(std::string_view token);

/// The token at `index`; empty past the end.
inline std::string_view tokenAt(Tokens tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index] : std::string_view();
}

/// The expression that `tokens` start with, up to a `,`, a `;` or a bracket that it did not open.
/// It is empty if it is too long for a size.
Tokens firstExpression(Tokens tokens);

/// The expressions in the brackets, of any kind, that `tokens` start with.
std::vector<Tokens> bracketedList(Tokens tokens);

/// What an expression is known to be: a number, or else perhaps an enumerator or a string.
struct Value {
  std::optional<Size> number{};
  std::string_view name{};
};

/// The names that the text has given values so far.
class Constants {
public:
  Constants();

  void define(std::string_view name, const Value& value) { values_[name] = value; }
  void defineMember(std::string_view name, const Value& value) { members_[name] = value; }
  Value valueOf(std::string_view name) const;
  Value memberValue(std::string_view name) const;

  Value evaluate(Tokens expression) const;

private:
  std::unordered_map<std::string_view, Value> values_;
  std::unordered_map<std::string_view, Value> members_;  // of whichever object
};

/// Absent where C++ would overflow or divide by zero, or if `sign` is not an arithmetic operator.
std::optional<Size> applyOperator(std::optional<Size> left, std::string_view sign,
                                  std::optional<Size> right);

}  // namespace cubetile::importing
