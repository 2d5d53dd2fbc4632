#include "io/phrases.hpp"

namespace cubetile {

Phrases schedulePhrases() { return {}; }

}  // namespace cubetile
