#include "io/phrases.hpp"

namespace cubetile {

Phrases catlassTilerPhrases() { return {}; }

}  // namespace cubetile
