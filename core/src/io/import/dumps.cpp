// An operator's tiling data, as bytes or as numbers. The struct lies somewhere inside it, and is
// known by its fields being plausible.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <cubetile/model/limits.hpp>

#include "io/import/harvest.hpp"
#include "io/struct_fields.hpp"

namespace cubetile::importing {
namespace {

using Words = std::span<const std::int32_t>;

/// An older struct lacks the two `CacheUB` fields, and its last word is reserved.
constexpr std::size_t olderStructWords = structWords - 2;

// Positions in the struct.
constexpr std::size_t baseNWord = 9;
constexpr std::size_t baseKWord = 10;
constexpr std::size_t isBiasWord = 15;
constexpr std::size_t orderWord = 17;
constexpr std::size_t kStepsWord = 26;
constexpr std::size_t cacheUbWord = 28;
constexpr std::size_t l0BuffersWord = 30;
/// MatMulV3 follows the struct with, among others, whether A and B are transposed.
constexpr std::size_t transposesWord = 56;

/// A dump is searched in pieces of this size. Real ones have a few hundred words.
constexpr std::size_t mostWordsInDump = mebibyte;
constexpr std::size_t fewestWordsToMention = 12;

bool allWithin(Words words, Size least, Size most = limits::largestField) {
  return std::ranges::all_of(words, [&](Size word) { return word >= least && word <= most; });
}

/// How many fields before the L0 buffer counts would be odd in a struct that began here.
std::ptrdiff_t oddFields(Words words) {
  const auto outside = [&](std::size_t first, std::size_t count, Size least, Size most) {
    return std::ranges::count_if(words.subspan(first, count),
                                 [&](Size word) { return word < least || word > most; });
  };
  return outside(0, isBiasWord, 1, limits::largestField) + outside(isBiasWord, 1, 0, 1) +
         outside(orderWord, 1, 0, 1) + outside(kStepsWord, 2, 1, limits::largestField) +
         (words[baseNWord] % fractalRows == 0 ? 0 : 1);
}

/// Words that are exactly one struct long need only be mostly plausible, or have plausible shapes,
/// so that a broken tiling can be brought in and checked.
bool startsLikeStruct(Words words, bool isWholeDump) {
  constexpr std::ptrdiff_t mostSlips = 2;
  const bool hasFlag = allWithin(words.subspan(isBiasWord, 1), 0, 1);
  if (!isWholeDump) return hasFlag && words[0] > 0 && oddFields(words) == 0;
  return oddFields(words) <= mostSlips || (hasFlag && allWithin(words.subspan(1, baseKWord), 1));
}

/// The length of the struct that `words` begin with; 0 if they begin with none.
std::size_t structLength(Words words, bool atStart) {
  const bool isWholeDump =
      atStart && (words.size() == structWords || words.size() == olderStructWords);
  if (!startsLikeStruct(words, isWholeDump)) return 0;
  const Words buffers = words.subspan(l0BuffersWord, 3);
  const Words olderBuffers = words.subspan(cacheUbWord, 3);
  const auto oddBuffers =
      std::ranges::count_if(buffers, [](Size count) { return count < 0 || count > 2; });
  const bool fitsNewer = words.size() >= structWords && oddBuffers <= (isWholeDump ? 1 : 0);
  if (allWithin(olderBuffers, 1, 2) && (!fitsNewer || allWithin(buffers.last(2), 0, 0))) {
    return olderStructWords;
  }
  if (fitsNewer) return structWords;
  return isWholeDump && words.size() == olderStructWords && allWithin(olderBuffers, 0, 2)
             ? olderStructWords
             : 0;
}

Partial<CubeTiling> tilingOf(Words words) {
  Partial<CubeTiling> tiling;
  const bool older = words.size() == olderStructWords;
  for (std::size_t index = 0; index < words.size() - (older ? 1 : 0); ++index) {
    StructField(index + (older && index >= cacheUbWord ? 2 : 0)).set(tiling, words[index]);
  }
  return tiling;
}

/// Whether there is a struct among `words`.
bool readStructs(Words words, PastedForm form, Harvest& harvest) {
  bool found = false;
  for (std::size_t start = 0; start + olderStructWords <= words.size(); ++start) {
    const std::size_t length = structLength(words.subspan(start), start == 0);
    if (length == 0) continue;
    Find find{form, tilingOf(words.subspan(start, length))};
    if (start == 0 && length == structWords && words.size() >= transposesWord + 4 &&
        allWithin(words.subspan(transposesWord, 4), 0, 1)) {
      find.details.transposed = {words[transposesWord] == 1, words[transposesWord + 1] == 1};
    }
    harvest.add(find);
    if (start > 0 && !found) harvest.note(Message("import.struct-offset", start));
    if (length == olderStructWords) harvest.note(Message("import.older-struct"));
    start += length - 1;
    found = true;
  }
  return found;
}

void suspectDump(std::size_t words, Harvest& harvest) {
  if (words < fewestWordsToMention) return;
  harvest.suspect(
      Message(words < olderStructWords ? "import.short-dump" : "import.no-struct", words));
}

std::vector<std::int32_t> littleEndianWords(ByteView bytes) {
  std::vector<std::int32_t> words(bytes.size() / wordBytes);
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::uint32_t word = 0;
    for (std::size_t place = wordBytes; place-- > 0;) {
      word = word << 8U | std::to_integer<std::uint32_t>(bytes[index * wordBytes + place]);
    }
    words[index] = static_cast<std::int32_t>(word);
  }
  return words;
}

/// Decimal numbers with nothing but separators between them.
class NumberRun {
public:
  explicit NumberRun(Harvest& harvest) : harvest_(harvest) {}

  /// Whether `token` is a number. Anything else ends the run.
  bool add(std::string_view token) {
    const bool negative = token.starts_with('-');
    const char* const end = token.data() + token.size();
    std::uint64_t magnitude = 0;
    const auto [stop, error] = std::from_chars(token.data() + (negative ? 1 : 0), end, magnitude);
    if (error != std::errc{} || stop != end) return false;
    if (numbers_.size() == mostWordsInDump) finish();
    numbers_.push_back(negative ? 0 - magnitude : magnitude);
    wide_ = wide_ || magnitude >> 32U != 0;
    return true;
  }

  /// A 64-bit number is two fields, low half first; or else it is a tiling key beside the dump.
  void finish() {
    if (numbers_.size() >= fewestWordsToMention && !(wide_ && read(PastedForm::int64)) &&
        !read(PastedForm::int32)) {
      suspectDump(numbers_.size() * (wide_ ? 2 : 1), harvest_);
    }
    numbers_.clear();
    wide_ = false;
  }

private:
  bool read(PastedForm form) {
    std::vector<std::int32_t> words;
    for (const std::uint64_t number : numbers_) {
      words.push_back(static_cast<std::int32_t>(number));
      if (form == PastedForm::int64) words.push_back(static_cast<std::int32_t>(number >> 32U));
    }
    return readStructs(words, form, harvest_);
  }

  Harvest& harvest_;
  std::vector<std::uint64_t> numbers_;
  bool wide_ = false;
};

bool separatesNumbers(char letter) {
  switch (letter) {
    case ',':
    case ';':
    case '"':
    case '\'':
    case '\\':
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}': return true;
    default: return isBlank(letter);
  }
}

struct Token {
  std::string_view gap;  ///< the separators before it
  std::string_view text;
};

/// A token keeps the colon that ends it.
Token takeToken(std::string_view& line) {
  const std::string_view gap = takeWhile(line, separatesNumbers);
  const std::string_view rest = line;
  std::size_t length = takeWhile(line, [](char letter) {
                         return !separatesNumbers(letter) && letter != ':' && letter != '=';
                       }).size();
  if (line.starts_with(':') || line.starts_with('=')) {
    ++length;
    line.remove_prefix(1);
  }
  return {gap, rest.substr(0, length)};
}

std::string_view hexDigitsOf(std::string_view token) {
  if (startsWith(token, "0x")) token.remove_prefix(2);
  const auto isHex = [](char letter) {
    return isDigit(letter) || (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'f');
  };
  return std::ranges::all_of(token, isHex) ? token : std::string_view();
}

/// The output of xxd, hexdump, od, gdb or Format-Hex. Some of these print a group of bytes in the
/// order of memory and some as a number, so both readings are kept.
class HexRun {
public:
  explicit HexRun(Harvest& harvest) : harvest_(harvest) {}

  void addLine(std::string_view line) {
    if (line == "*") {
      repeats_ = true;
      return;
    }
    std::string_view rest = line;
    const std::string_view first = takeToken(rest).text;
    if (first.empty()) return;
    const bool hasOffset = isOffset(first, rest);
    if (hasOffset) moveTo(hexDigitsOf(first.substr(0, first.find(':'))));
    if (!addGroups(hasOffset ? rest : line, hasOffset) && !hasOffset) finish();
    if (asPrinted_.size() >= mostWordsInDump * wordBytes) finish();
  }

  void finish() {
    if (asPrinted_.size() >= olderStructWords * wordBytes &&
        !readStructs(littleEndianWords(asPrinted_), PastedForm::hex, harvest_)) {
      readStructs(littleEndianWords(asNumbers_), PastedForm::hex, harvest_);
    }
    asPrinted_.clear();
    asNumbers_.clear();
    rowBytes_ = 0;
    offset_ = {};
  }

private:
  static constexpr std::size_t shortestOffset = 6;
  static constexpr std::size_t bytesBeforeMiddleGap = 8;

  bool isOffset(std::string_view token, std::string_view rest) const {
    if (token.ends_with(':')) return true;
    const std::size_t length = hexDigitsOf(token).size();
    const std::size_t nextLength = hexDigitsOf(takeToken(rest).text).size();
    return length >= shortestOffset && length != nextLength && (nextLength > 0 || !offset_.empty());
  }

  /// Learns the radix of the offsets, and puts back the rows that a `*` stands for.
  void moveTo(std::string_view offset) {
    const auto distance = [&](int radix) {
      return parseInteger(offset, radix).value_or(0) - parseInteger(offset_, radix).value_or(0);
    };
    const auto row = static_cast<Size>(rowBytes_);
    if (std::exchange(repeats_, false) && row > 0) {
      // More repeats than fill a struct would change nothing.
      const Size bytes =
          std::min<Size>(distance(radix_) - row, roundUp(structWords * wordBytes, row));
      for (Size added = 0; added < bytes; ++added) {
        for (auto* list : {&asPrinted_, &asNumbers_})
          list->push_back((*list)[list->size() - rowBytes_]);
      }
    } else {
      for (const int radix : {8, 10, 16}) {
        if (distance(radix) == row) radix_ = radix;
      }
    }
    offset_ = offset;
    rowBytes_ = 0;
  }

  /// Whether the line has any. After an offset, a wide gap sets off the column of characters.
  bool addGroups(std::string_view line, bool hasOffset) {
    std::size_t bytes = 0;
    for (Token token = takeToken(line); !token.text.empty(); token = takeToken(line)) {
      const std::string_view digits = hexDigitsOf(token.text);
      const bool inMiddle =
          bytes == bytesBeforeMiddleGap && digits.size() == 2 && token.gap.size() == 2;
      if (digits.empty() || digits.size() % 2 != 0) break;
      if (hasOffset && bytes > 0 && token.gap.size() > 1 && !inMiddle) break;
      for (std::size_t at = 0; at < digits.size(); at += 2, ++bytes) {
        asPrinted_.push_back(static_cast<std::byte>(*parseInteger(digits.substr(at, 2), 16)));
      }
      asNumbers_.insert(asNumbers_.end(), asPrinted_.rbegin(),
                        asPrinted_.rbegin() + std::ssize(digits) / 2);
    }
    rowBytes_ = bytes;
    return bytes > 0;
  }

  Harvest& harvest_;
  std::vector<std::byte> asPrinted_, asNumbers_;
  std::string_view offset_;
  std::size_t rowBytes_ = 0;
  int radix_ = 16;
  bool repeats_ = false;
};

}  // namespace

void readBinary(ByteView bytes, Harvest& harvest) {
  bytes = bytes.first(std::min(bytes.size(), mostWordsInDump * wordBytes));
  if (std::ranges::find(bytes, std::byte{0}) == bytes.end()) return;
  readStructs(littleEndianWords(bytes), PastedForm::binary, harvest);
}

void readDecimalDump(Harvest& harvest) {
  NumberRun run(harvest);
  harvest.forEachLine([&](std::string_view line) {
    for (bool first = true; !line.empty(); first = false) {
      Token token = takeToken(line);
      // The `t` of a string literal's "\t".
      if (token.gap.ends_with('\\') && token.text.find_first_of("tnr") == 0)
        token.text.remove_prefix(1);
      const bool isAddress = first && token.text.ends_with(':') && isDigit(token.text.front());
      if (!token.text.empty() && !isAddress && !run.add(token.text)) run.finish();
    }
  });
  run.finish();
}

void readHexDump(Harvest& harvest) {
  HexRun run(harvest);
  harvest.forEachLine([&](std::string_view line) { run.addLine(line); });
  run.finish();
}

}  // namespace cubetile::importing
