#include <unordered_map>

#include <fmt/args.h>
#include <fmt/format.h>

#include <cubetile/io/wording.hpp>
#include <cubetile/model/error.hpp>

#include "io/phrases.hpp"

namespace cubetile {
namespace {

std::string_view patternOf(std::string_view id, Language language) {
  static const auto phrasesById = [] {
    std::unordered_map<std::string_view, const Phrase*> index;
    for (const Phrases table :
         {inputPhrases(), layoutPhrases(), rulePhrases(), hostTilerPhrases(), staticTilerPhrases(),
          catlassTilerPhrases(), schedulePhrases(), timingPhrases(), valuePhrases(),
          searchPhrases(), interchangePhrases()}) {
      for (const Phrase& phrase : table) index.emplace(phrase.id, &phrase);
    }
    return index;
  }();
  const auto found = phrasesById.find(id);
  if (found == phrasesById.end()) return id;
  return language == Language::zh ? found->second->chinese : found->second->english;
}

struct ArgumentList {
  Language language;
  fmt::dynamic_format_arg_store<fmt::format_context> store{};

  void operator()(Size value) { store.push_back(value); }
  void operator()(double value) { store.push_back(value); }
  void operator()(Bytes bytes) { store.push_back(worded(bytes)); }
  void operator()(Term term) { store.push_back(patternOf(term.id, language)); }
  void operator()(const Snippet& text) { store.push_back(text.view()); }
};

std::string withPlace(const Place& place, const std::string& words) {
  return place.field.empty() ? words : fmt::format("{}: {}", place.field, words);
}

}  // namespace

std::string worded(const Message& message, Language language) {
  ArgumentList arguments{language};
  arguments.store.reserve(message.arguments().size(), 0);
  for (const Message::Argument& argument : message.arguments()) std::visit(arguments, argument);
  return fmt::vformat(patternOf(message.id(), language), arguments.store);
}

std::string worded(const Error& error, Language language) {
  return withPlace(error.place(), worded(error.message(), language));
}

std::string worded(Bytes bytes) {
  for (const auto& [unit, name] :
       {std::pair<Size, std::string_view>{gibibyte, "GiB"}, {mebibyte, "MiB"}, {kibibyte, "KiB"}}) {
    if (bytes.count >= unit && bytes.count % (unit / 4) == 0) {
      return fmt::format("{} {}", static_cast<double>(bytes.count) / static_cast<double>(unit),
                         name);
    }
  }
  return fmt::format("{} B", bytes.count);
}

// Defined here, not in the model, because `what()` needs words.
Error::Error(ErrorCode code, const Message& message, Place place)
    : std::runtime_error(withPlace(place, worded(message))),
      code_(code),
      message_(message),
      place_(std::move(place)) {}

}  // namespace cubetile
