#include "io/phrases.hpp"

namespace cubetile {

Phrases layoutPhrases() { return {}; }

}  // namespace cubetile
