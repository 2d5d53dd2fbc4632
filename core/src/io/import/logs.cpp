// Logs give a tiling as `name = value` pairs, among lines about other things.
#include <algorithm>
#include <bitset>
#include <deque>
#include <utility>
#include <vector>

#include "io/import/harvest.hpp"
#include "io/struct_fields.hpp"

namespace cubetile::importing {
namespace {

/// A line with fewer fields is some other message, unless it goes on from one that had enough.
constexpr std::size_t fewestFieldsInDebugLine = 6;
constexpr std::size_t mostFieldsInLine = 64 * structWords;

/// Processes and threads that may be part of the way through a tiling at once.
constexpr std::size_t mostOpenTilings = 256;

struct Pair {
  StructField field;
  std::optional<Size> value;  ///< absent if it is beyond 32 bits
  char sign;
  std::string_view before;  ///< the line up to the name
  std::string_view after;
};

/// QuantBatchMatmulV3 prints words whose sense is the reverse of the kernel's enum.
std::optional<Size> orderNamed(std::string_view word) {
  const bool isKernelEnum = contains(word, "_");
  if (sameName(word, "orderM")) return isKernelEnum ? 0 : 1;
  if (sameName(word, "orderN")) return isKernelEnum ? 1 : 0;
  return std::nullopt;
}

std::optional<Pair> pairAround(std::string_view line, std::size_t sign) {
  const auto isPadding = [](char letter) {
    return isBlank(letter) || letter == '"' || letter == '\'';
  };
  std::string_view before = line.substr(0, sign);
  takeLastWhile(before, isPadding);
  const std::string_view name = takeLastWhile(before, isWordLetter);
  if (name.empty() || isDigit(name.front())) return std::nullopt;

  std::string_view after = line.substr(sign + 1);
  takeWhile(after, isPadding);
  const std::string_view word =
      takeWhile(after, [](char letter) { return isWordLetter(letter) || letter == '-'; });
  const bool isFraction = after.size() > 1 && after[0] == '.' && isDigit(after[1]);
  if (word.empty() || isFraction) return std::nullopt;
  std::optional<Size> value = parseInteger(word);
  if (!value) value = orderNamed(word);
  if (!value && !std::ranges::all_of(word, isDigit)) return std::nullopt;

  const auto field = StructField::named(name);
  if (!field) return std::nullopt;
  return Pair{*field, value && fitsField(*value) ? value : std::nullopt, line[sign], before, after};
}

void findPairs(std::string_view line, std::vector<Pair>& pairs, Harvest& harvest) {
  pairs.clear();
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != '=' && line[at] != ':' && line[at] != '[') continue;
    const auto pair = pairAround(line, at);
    if (!pair) continue;
    if (pairs.size() == mostFieldsInLine)
      return harvest.note(Message("import.long-line", mostFieldsInLine));
    pairs.push_back(*pair);
  }
}

bool follows(const Pair& pair, std::string_view marker) {
  std::string_view before = pair.before;
  takeLastWhile(before, isBlank);
  return before.size() >= marker.size() &&
         startsWith(before.substr(before.size() - marker.size()), marker);
}

/// The digits in `[INFO] MODULE(4242,name):`, which tell apart processes that share one log.
std::string_view processOf(std::string_view line) {
  takeUntil(line, '(');
  const std::string_view digits = takeWhile(line, isDigit);
  return line.starts_with(',') ? digits : std::string_view();
}

/// Gathers pairs into tilings, and hands them on in the order in which they began. A repeated name
/// starts a new tiling.
class Gatherer {
public:
  explicit Gatherer(Harvest& harvest) : harvest_(harvest) {}

  void add(PastedForm form, std::string_view process, const Pair& pair) {
    Open* open = find(form, process);
    if (open == nullptr || open->named[pair.field.index()]) {
      close(form, process);
      if (open_.size() == mostOpenTilings) handOnOldest();
      open = &open_.emplace_back(Open{form, process});
    }
    open->named.set(pair.field.index());
    open->isTiling = open->isTiling || !pair.field.hasCommonName();
    if (pair.value) {
      pair.field.set(open->tiling, *pair.value);
    } else {
      harvest_.addUnresolved(pair.field.name());
    }
  }

  void close(PastedForm form, std::string_view process) {
    if (Open* const open = find(form, process)) open->closed = true;
    while (!open_.empty() && open_.front().closed) handOnOldest();
  }

  void finish() {
    while (!open_.empty()) handOnOldest();
  }

private:
  struct Open {
    PastedForm form;
    std::string_view process;
    Partial<CubeTiling> tiling{};
    std::bitset<structWords> named{};
    bool isTiling = false;
    bool closed = false;
  };

  Open* find(PastedForm form, std::string_view process) {
    const auto found = std::ranges::find_if(open_, [&](const Open& open) {
      return !open.closed && open.form == form && open.process == process;
    });
    return found == open_.end() ? nullptr : &*found;
  }

  void handOnOldest() {
    const Open& oldest = open_.front();
    if (oldest.isTiling && !oldest.tiling.empty()) harvest_.add({oldest.form, oldest.tiling});
    open_.pop_front();
  }

  Harvest& harvest_;
  std::deque<Open> open_;
};

}  // namespace

void readLog(Harvest& harvest) {
  Gatherer gatherer(harvest);
  std::vector<Pair> pairs;
  bool afterDebugLine = false;
  harvest.forEachLine([&](std::string_view line) {
    findPairs(line, pairs, harvest);
    if (pairs.empty()) {
      afterDebugLine = afterDebugLine && line.empty();
      return;
    }
    const bool mayGoOn = std::exchange(afterDebugLine, false);
    const Pair& last = pairs.back();
    if (last.sign == '=' && follows(last, "MatmulTiling:")) {
      gatherer.add(PastedForm::tilerLog, processOf(line), last);
    } else if (last.sign == '=' && follows(last, "tiling.") && bare(last.after).empty()) {
      gatherer.add(PastedForm::print, {}, last);
    } else if (last.sign != '=' && pairs.size() >= (mayGoOn ? 2 : fewestFieldsInDebugLine)) {
      if (!mayGoOn) gatherer.close(PastedForm::operatorLog, {});
      for (const Pair& pair : pairs) gatherer.add(PastedForm::operatorLog, {}, pair);
      afterDebugLine = true;
    }
  });
  gatherer.finish();
  if (harvest.empty() && harvest.text().find("Cannot deduce tiling") != std::string_view::npos) {
    harvest.suspect(Message("import.tiler-refused"));
  }
}

void readLoosePairs(Harvest& harvest) {
  Gatherer gatherer(harvest);
  std::vector<Pair> pairs;
  harvest.forEachLine([&](std::string_view line) {
    findPairs(line, pairs, harvest);
    // Source code has had its reader, which knows what is a comment and what a mere variable.
    if (line.ends_with(';') || line.find("//") != std::string_view::npos || contains(line, "/*"))
      return;
    for (const Pair& pair : pairs) gatherer.add(PastedForm::operatorLog, {}, pair);
  });
  gatherer.finish();
}

}  // namespace cubetile::importing
