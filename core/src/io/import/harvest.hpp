// What the readers find. There is one reader for each family of forms; they are tried in turn until
// one finds something. Each takes time in proportion to the text, and the harvest has a bounded
// size.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <cubetile/io/imported.hpp>

#include "io/import/text.hpp"

namespace cubetile::importing {

/// One appearance of a tiling, a request, or both.
struct Find {
  PastedForm form = PastedForm::json;
  std::optional<PartialTiling> tiling{};
  std::optional<Partial<Request>> request{};
  ImportEntry details{};  ///< but for its indices and count
};

class Harvest {
public:
  Harvest(const ImportSettings& settings, std::string_view text);

  void add(const Find& find);
  void addUnresolved(std::string_view field);

  /// These two keep the first message of each id.
  void assume(std::string_view fields, const Message& message);
  void note(const Message& message);

  /// Counts a row or object that could not be read. The first one's cause is kept.
  void skip(Size line, const Message& cause);

  /// A likely reason why nothing is found, should that be the outcome. The first one is kept.
  void suspect(const Message& cause);

  /// Tells the caller now and then how far into the text a reader is.
  void reached(std::string_view rest);

  /// Calls `visit(line)` for each line of the text, without its ending.
  template <class Visit>
  void forEachLine(Visit visit) {
    for (std::string_view rest = text_; !rest.empty(); reached(rest)) {
      std::string_view line = takeUntil(rest, lineEnd_);
      takeLastWhile(line, isBlank);
      visit(line);
    }
  }

  std::string_view text() const { return text_; }
  char lineEnd() const { return lineEnd_; }
  bool empty() const { return found_.entries.empty(); }

  /// Throws `nothingToImport` if the harvest is empty.
  ImportResult finish() &&;

private:
  /// Positions in a list, by the JSON of the value there.
  using Index = std::unordered_map<std::string, std::size_t>;

  void listEveryAppearance();

  const ImportSettings& settings_;
  std::string_view text_;
  char lineEnd_;
  std::size_t mostEntries_;
  std::size_t reportedBytes_ = 0;

  ImportResult found_;  // its lists hold each value once
  Index tilings_, requests_, entries_;
  std::vector<Size> timedAppearances_;    // of each entry
  std::vector<std::size_t> appearances_;  // the entry of each, up to the limit
  Size seen_ = 0, dropped_ = 0, skipped_ = 0, firstSkippedLine_ = 0;
  std::optional<Message> skipCause_, suspicion_;
};

// The readers.
void readJson(Harvest& harvest);
void readTable(Harvest& harvest);
void readLog(Harvest& harvest);
void readSource(Harvest& harvest);
void readDecimalDump(Harvest& harvest);
void readHexDump(Harvest& harvest);
void readJsonBelowTitle(Harvest& harvest);
void readLoosePairs(Harvest& harvest);

/// Reads the bytes as they were given, not as text.
void readBinary(ByteView bytes, Harvest& harvest);

}  // namespace cubetile::importing
