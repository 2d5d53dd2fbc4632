#include "io/phrases.hpp"

namespace cubetile {

Phrases staticTilerPhrases() { return {}; }

}  // namespace cubetile
