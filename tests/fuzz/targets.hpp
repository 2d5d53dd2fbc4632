// What libFuzzer drives. A target may throw nothing: bad input must end in an `Error`, which it
// catches, and a broken promise in a `std::logic_error`, which it does not.
#pragma once

#include <string_view>

namespace cubetile::fuzz {

/// A case as JSON, through the reader and the verbs.
void json(std::string_view input);

/// Edits to the fields of a working case, which reach the arithmetic far more often than text does.
void fields(std::string_view input);

void expression(std::string_view input);
void pasted(std::string_view input);

}  // namespace cubetile::fuzz
