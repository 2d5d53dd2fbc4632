#include "io/phrases.hpp"

namespace cubetile {

Phrases rulePhrases() { return {}; }

}  // namespace cubetile
