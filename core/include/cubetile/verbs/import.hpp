// Reads tilings and requests out of whatever an engineer has: a log, a dump, C++, a profile, JSON.
// None of these is complete, so what was found is kept apart from what is then assumed.
#pragma once

#include <cubetile/io/imported.hpp>

namespace cubetile {

/// Recognises the form from the content. Throws `nothingToImport`, with the likely cause, if it
/// holds no tiling and no request.
ImportResult importFrom(const ImportSettings& settings);

}  // namespace cubetile
