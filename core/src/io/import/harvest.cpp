#include "io/import/harvest.hpp"

#include <algorithm>
#include <utility>

#include "io/json_writer.hpp"

namespace cubetile::importing {
namespace {

constexpr std::size_t bytesBetweenReports = 2 * mebibyte;

template <class T>
std::string keyOf(const std::optional<T>& value) {
  return value ? toJson(*value) : std::string();
}

/// The position of `value` in `list`, to which it is added if it is new.
template <class T, class Index>
std::optional<Size> intern(const std::optional<T>& value, const std::string& key, Index& index,
                           std::vector<T>& list) {
  if (!value) return std::nullopt;
  const auto [place, isNew] = index.try_emplace(key, list.size());
  if (isNew) list.push_back(*value);
  return static_cast<Size>(place->second);
}

/// Appends the value at `position` of `from`, and returns where it went.
template <class T>
std::optional<Size> repeat(std::optional<Size> position, const std::vector<T>& from,
                           std::vector<T>& to) {
  if (!position) return std::nullopt;
  to.push_back(from[static_cast<std::size_t>(*position)]);
  return std::ssize(to) - 1;
}

}  // namespace

Harvest::Harvest(const ImportSettings& settings, std::string_view text)
    : settings_(settings),
      text_(text),
      lineEnd_(text.find('\n') == std::string_view::npos ? '\r' : '\n'),
      mostEntries_(static_cast<std::size_t>(
          std::clamp<Size>(settings.mostEntries, 1, ImportSettings{}.mostEntries))) {}

void Harvest::add(const Find& find) {
  if (empty()) found_.form = find.form;
  const ImportEntry& details = find.details;
  const std::string tilingKey = keyOf(find.tiling);
  const std::string requestKey = keyOf(find.request);
  const std::string key = tilingKey + requestKey + keyOf(details.shapes) + keyOf(details.batch) +
                          keyOf(details.features) + keyOf(details.cache);
  auto known = entries_.find(key);
  if (known == entries_.end()) {
    if (entries_.size() == mostEntries_) {
      ++dropped_;
      return;
    }
    known = entries_.emplace(key, entries_.size()).first;
    ImportEntry& entry = found_.entries.emplace_back(details);
    entry.tiling = intern(find.tiling, tilingKey, tilings_, found_.tilings);
    entry.request = intern(find.request, requestKey, requests_, found_.requests);
    entry.count = 0;
    timedAppearances_.push_back(0);
  }
  ImportEntry& entry = found_.entries[known->second];
  ++entry.count;
  if (details.measuredUs) {
    const auto timed = static_cast<double>(++timedAppearances_[known->second]);
    const double mean = entry.measuredUs.value_or(0);
    entry.measuredUs = mean + (*details.measuredUs - mean) / timed;
  }
  if (std::cmp_less_equal(++seen_, mostEntries_)) appearances_.push_back(known->second);
}

void Harvest::addUnresolved(std::string_view field) {
  auto& fields = found_.unresolved;
  if (std::ranges::find(fields, field) == fields.end()) fields.emplace_back(field);
}

void Harvest::assume(std::string_view fields, const Message& message) {
  const auto same = [&](const Reason& earlier) { return earlier.message.id() == message.id(); };
  if (std::ranges::none_of(found_.assumed, same)) found_.assumed.push_back({fields, message});
}

void Harvest::note(const Message& message) {
  auto& notes = found_.notes;
  if (std::ranges::find(notes, message.id(), &Message::id) == notes.end()) notes.push_back(message);
}

void Harvest::skip(Size line, const Message& cause) {
  if (skipped_++ > 0) return;
  firstSkippedLine_ = line;
  skipCause_ = cause;
}

void Harvest::suspect(const Message& cause) {
  if (!suspicion_) suspicion_ = cause;
}

void Harvest::reached(std::string_view rest) {
  const std::size_t doneBytes = text_.size() - rest.size();
  if (doneBytes < reportedBytes_ + bytesBetweenReports || !settings_.progress) return;
  reportedBytes_ = doneBytes;
  settings_.progress(static_cast<double>(doneBytes) / static_cast<double>(text_.size() + 1));
}

void Harvest::listEveryAppearance() {
  const auto tilings = std::exchange(found_.tilings, {});
  const auto requests = std::exchange(found_.requests, {});
  const std::vector<ImportEntry> entries = found_.entries;
  std::size_t nextNew = 0;
  for (const std::size_t entry : appearances_) {
    const auto tiling = repeat(entries[entry].tiling, tilings, found_.tilings);
    const auto request = repeat(entries[entry].request, requests, found_.requests);
    if (entry != nextNew) continue;
    found_.entries[nextNew].tiling = tiling;
    found_.entries[nextNew++].request = request;
  }
}

ImportResult Harvest::finish() && {
  if (settings_.progress) settings_.progress(1);
  if (empty() && skipCause_) {
    throw Error(ErrorCode::nothingToImport, *skipCause_,
                {"line " + std::to_string(firstSkippedLine_)});
  }
  if (empty())
    throw Error(ErrorCode::nothingToImport, suspicion_.value_or(Message("import.nothing")));

  if (!settings_.distinct && std::cmp_equal(seen_, appearances_.size())) {
    listEveryAppearance();
  } else if (std::cmp_greater(seen_, entries_.size())) {
    note(Message("import.merged", seen_, entries_.size()));
  }
  if (dropped_ > 0) note(Message("import.cut", mostEntries_, dropped_));
  if (skipCause_) {
    note(Message("import.skipped", skipped_, firstSkippedLine_));
    note(*skipCause_);
  }
  return std::move(found_);
}

}  // namespace cubetile::importing
