// cubetile's own JSON: cases, bare requests and tilings, and the results of its verbs. There may be
// one object, an array of them, or one on each line.
#include <algorithm>

#include "io/import/harvest.hpp"
#include "io/read.hpp"
#include "io/struct_fields.hpp"

namespace cubetile::importing {
namespace {

bool startsAsJson(std::string_view text) {
  takeWhile(text, [](char letter) { return isBlank(letter) || letter == '['; });
  if (!text.starts_with('{')) return false;
  text.remove_prefix(1);
  takeWhile(text, isBlank);
  if (!text.starts_with('"')) return false;
  // A C++ initialiser may also start with a string, but has no colon after it.
  text.remove_prefix(1);
  takeUntil(text, '"');
  takeWhile(text, isBlank);
  return text.starts_with(':');
}

/// Removes the object that `text` starts with. One that is cut short ends where a line starts
/// another, so that it spoils only itself.
std::string_view takeObject(std::string_view& text) {
  Size depth = 0;
  bool inString = false;
  std::size_t end = 0;
  do {
    const char letter = text[end++];
    if (letter == '\n' && text.substr(end).starts_with("{\"")) break;
    if (letter == '"') inString = !inString;
    if (inString && letter == '\\') ++end;
    if (!inString && letter == '{') ++depth;
    if (!inString && letter == '}') --depth;
  } while (depth > 0 && end < text.size());
  const std::string_view object = text.substr(0, end);
  text.remove_prefix(object.size());
  return object;
}

Partial<Request> readRequest(const Node& node) {
  for (const std::string_view extent : nameList("m", "n", "k")) {
    if (const auto given = node.find(extent)) given->integer(1, limits::largestField);
  }
  return readAs<Partial<Request>>(node);
}

bool isBareTiling(const Node& object) {
  bool found = object.find("l1") || object.find("m1");
  object.forEachMember([&](std::string_view key, const Node& /*value*/) {
    found = found || StructField::named(key).has_value();
  });
  return found;
}

/// `repaired` is what `check` answers.
std::optional<Node> tilingIn(const Node& object) {
  for (const std::string_view key : nameList("tiling", "repaired")) {
    if (const auto tiling = object.find(key)) return tiling;
  }
  return isBareTiling(object) ? std::optional(object) : std::nullopt;
}

void readCase(const Node& object, Harvest& harvest) {
  Find find;
  if (const auto tiling = tilingIn(object)) find.tiling = readAs<PartialTiling>(*tiling);
  if (const auto request = object.find("request")) find.request = readRequest(*request);
  if (!find.tiling && !find.request) return;
  if (const auto id = object.find("id"); id && id->isText()) find.details.name = id->text();
  if (const auto features = object.find("features"))
    find.details.features = readAs<Features>(*features);
  if (const auto cache = object.find("cache")) find.details.cache = readAs<CacheState>(*cache);
  harvest.add(find);
}

/// What `import` answers: two lists, which pair up if they are equally long.
void readLists(const Node& tilings, const Node& requests, Harvest& harvest) {
  const bool paired = tilings.length() == requests.length();
  for (std::size_t index = 0; index < tilings.length(); ++index) {
    Find find{.tiling = readAs<PartialTiling>(tilings.element(index))};
    if (paired) find.request = readRequest(requests.element(index));
    harvest.add(find);
  }
  for (std::size_t index = 0; !paired && index < requests.length(); ++index) {
    harvest.add({.request = readRequest(requests.element(index))});
  }
}

void readObject(const Node& top, Harvest& harvest) {
  const auto tilings = top.find("tilings");
  const auto requests = top.find("requests");
  if (tilings && requests) return readLists(*tilings, *requests, harvest);
  readCase(top, harvest);
  if (const auto ranked = top.find("ranked")) {
    for (std::size_t index = 0; index < ranked->length(); ++index) {
      readCase(ranked->element(index), harvest);
    }
  }
}

/// `rest` is the text from its line number `line` on.
void readObjects(std::string_view rest, Size line, Harvest& harvest) {
  // Every failure throws, which is too slow to do for each line of a large file.
  constexpr Size mostBadObjects = 1000;
  std::optional<Error> firstError;
  Size badObjects = 0;
  for (; !rest.empty(); harvest.reached(rest)) {
    line += std::ranges::count(takeWhile(rest, [](char letter) { return letter != '{'; }), '\n');
    if (rest.empty()) break;
    const std::string_view object = takeObject(rest);
    try {
      readObject(Document(object).root(), harvest);
    } catch (const Error& error) {
      if (!firstError) firstError = error;
      if (++badObjects > mostBadObjects) throw Error(*firstError);
      harvest.skip(line, error.message());
    }
    line += std::ranges::count(object, '\n');
  }
  if (harvest.empty() && firstError) throw Error(*firstError);
  harvest.suspect(Message("import.json-without-case"));
}

}  // namespace

void readJson(Harvest& harvest) {
  if (startsAsJson(harvest.text())) readObjects(harvest.text(), 1, harvest);
}

void readJsonBelowTitle(Harvest& harvest) {
  constexpr Size mostTitleLines = 10;
  std::string_view rest = harvest.text();
  if (startsAsJson(rest)) return;
  for (Size line = 2; line <= mostTitleLines + 1; ++line) {
    takeUntil(rest, harvest.lineEnd());
    if (startsAsJson(rest)) return readObjects(rest, line, harvest);
  }
}

}  // namespace cubetile::importing
