#include "io/phrases.hpp"

namespace cubetile {

Phrases valuePhrases() { return {}; }

}  // namespace cubetile
