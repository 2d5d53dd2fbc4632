#include "io/phrases.hpp"

namespace cubetile {

Phrases timingPhrases() { return {}; }

}  // namespace cubetile
