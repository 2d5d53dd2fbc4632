#include "io/phrases.hpp"

namespace cubetile {

Phrases interchangePhrases() { return {}; }

}  // namespace cubetile
