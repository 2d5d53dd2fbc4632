#include "io/phrases.hpp"

namespace cubetile {

Phrases searchPhrases() { return {}; }

}  // namespace cubetile
