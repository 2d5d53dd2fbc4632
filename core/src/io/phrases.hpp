// The wording of every message, one table for each file in wording/.
#pragma once

#include <span>
#include <string_view>

namespace cubetile {

/// {0}, {1:.1f}, ... are the message's arguments, in {fmt} syntax.
struct Phrase {
  std::string_view id;
  std::string_view english;
  std::string_view chinese;
};

using Phrases = std::span<const Phrase>;

Phrases inputPhrases();
Phrases layoutPhrases();
Phrases rulePhrases();
Phrases hostTilerPhrases();
Phrases staticTilerPhrases();
Phrases catlassTilerPhrases();
Phrases schedulePhrases();
Phrases timingPhrases();
Phrases valuePhrases();
Phrases searchPhrases();
Phrases interchangePhrases();

}  // namespace cubetile
