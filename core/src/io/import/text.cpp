#include "io/import/text.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include <cubetile/model/limits.hpp>

namespace cubetile::importing {
namespace {

constexpr std::size_t longestPasteBytes = mebibyte;

void appendUtf8(std::string& text, std::uint32_t point) {
  if (point < 0x80) {
    text.push_back(static_cast<char>(point));
    return;
  }
  unsigned following = 1;
  while (point >> (5 * following + 6) != 0) ++following;
  text.push_back(static_cast<char>(0xFF80U >> following | point >> (6 * following)));
  while (following-- > 0) {
    text.push_back(static_cast<char>(0x80U | (point >> (6 * following) & 0x3FU)));
  }
}

/// `lowByte` is where in each pair of bytes the less significant one lies.
std::string fromUtf16(std::string_view bytes, std::size_t lowByte) {
  constexpr std::uint32_t highSurrogate = 0xD800;
  constexpr std::uint32_t lowSurrogate = 0xDC00;
  constexpr std::uint32_t surrogateBits = 0x3FF;
  std::string text;
  text.reserve(bytes.size() / 2);
  std::uint32_t high = 0;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const std::uint32_t unit = std::uint32_t{static_cast<std::uint8_t>(bytes[at + lowByte])} |
                               std::uint32_t{static_cast<std::uint8_t>(bytes[at + 1 - lowByte])}
                                   << 8U;
    const std::uint32_t kind = unit & ~surrogateBits;
    if (kind == highSurrogate) {
      high = 0x10000 + ((unit & surrogateBits) << 10U);
    } else {
      appendUtf8(text, kind == lowSurrogate ? high + (unit & surrogateBits) : unit);
    }
  }
  return text;
}

std::string withPlainPunctuation(std::string_view text) {
  static constexpr auto replacements = std::to_array<std::pair<std::string_view, char>>({
      {"\u00A0", ' '},
      {"\u3000", ' '},
      {"\u200B", ' '},
      {"\uFEFF", ' '},
      {"：", ':'},
      {"，", ','},
      {"；", ';'},
      {"＝", '='},
  });
  std::string plain;
  while (!text.empty()) {
    plain += takeWhile(text, [](char letter) { return static_cast<std::uint8_t>(letter) < 0xC0; });
    const auto found = std::ranges::find_if(
        replacements, [&](const auto& replacement) { return text.starts_with(replacement.first); });
    if (found != replacements.end()) {
      plain += found->second;
      text.remove_prefix(found->first.size());
    } else if (!text.empty()) {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

bool sameLetter(char left, char right) { return lowerCase(left) == lowerCase(right); }

}  // namespace

std::string_view bare(std::string_view text) {
  const auto isWrapping = [](char letter) { return isBlank(letter) || letter == '"'; };
  takeWhile(text, isWrapping);
  takeLastWhile(text, isWrapping);
  return text;
}

bool startsWith(std::string_view text, std::string_view start) {
  return std::ranges::equal(text.substr(0, start.size()), start, sameLetter);
}

bool contains(std::string_view text, std::string_view part) {
  for (; text.size() >= part.size() && !text.empty(); text.remove_prefix(1)) {
    if (sameLetter(text.front(), part.front()) && startsWith(text, part)) return true;
  }
  return false;
}

std::optional<Size> parseInteger(std::string_view digits, int base) {
  Size value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, value, base);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

std::optional<Size> parseInteger(std::string_view text) {
  return startsWith(text, "0x") ? parseInteger(text.substr(2), 16) : parseInteger(text, 10);
}

bool fitsField(Size value) {
  return value >= -limits::largestField - 1 && value <= limits::largestField;
}

std::string_view plainText(std::string_view bytes, std::string& storage) {
  constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
  const bool littleEndian = bytes.starts_with("\xFF\xFE");
  if (littleEndian || bytes.starts_with("\xFE\xFF")) {
    bytes = storage = fromUtf16(bytes, littleEndian ? 0 : 1);
  }
  if (bytes.starts_with(utf8Mark)) bytes.remove_prefix(utf8Mark.size());
  if (bytes.size() <= longestPasteBytes) bytes = storage = withPlainPunctuation(bytes);
  return bytes;
}

}  // namespace cubetile::importing
