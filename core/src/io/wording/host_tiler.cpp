#include "io/phrases.hpp"

namespace cubetile {

Phrases hostTilerPhrases() { return {}; }

}  // namespace cubetile
