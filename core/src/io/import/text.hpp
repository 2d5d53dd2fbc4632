// Pasted text, and the numbers in it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile::importing {

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool isBlank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
constexpr bool isWordLetter(char letter) {
  return isDigit(letter) || letter == '_' || (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'z');
}

/// Removes from the front of `text` the letters that `wanted` accepts, and returns them.
template <class Wanted>
constexpr std::string_view takeWhile(std::string_view& text, Wanted wanted) {
  std::size_t length = 0;
  while (length < text.size() && wanted(text[length])) ++length;
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(length);
  return taken;
}

/// The same at the back.
template <class Wanted>
constexpr std::string_view takeLastWhile(std::string_view& text, Wanted wanted) {
  std::size_t start = text.size();
  while (start > 0 && wanted(text[start - 1])) --start;
  const std::string_view taken = text.substr(start);
  text.remove_suffix(taken.size());
  return taken;
}

/// Removes and returns what comes before the next `separator`, which goes too.
constexpr std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// Without the blanks and quotes around it.
std::string_view bare(std::string_view text);

// In any letter case.
bool startsWith(std::string_view text, std::string_view start);
bool contains(std::string_view text, std::string_view part);

/// All of `digits` as a number, if it is one that fits.
std::optional<Size> parseInteger(std::string_view digits, int base);

/// A decimal number, perhaps negative, or a hex one after "0x".
std::optional<Size> parseInteger(std::string_view text);

bool fitsField(Size value);

/// `bytes` as UTF-8 without a byte order mark: PowerShell redirects output as UTF-16. Text of a
/// size that people paste also loses the wide punctuation and fixed spaces that chat programs put
/// in. The result points into `bytes` or into `storage`.
std::string_view plainText(std::string_view bytes, std::string& storage);

}  // namespace cubetile::importing
