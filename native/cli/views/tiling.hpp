// A tiling's fields, for people.
#pragma once

#include <string>

#include <cubetile/model/case.hpp>

namespace cubetile::cli {

/// Related fields share a row. Those that kernels seldom read appear only when they are set.
std::string tilingTable(const Tiling& tiling);

/// The known fields on one line, as `--set` takes them: "baseK=32 stepKa=8".
std::string assignments(const PartialTiling& fields);

/// The same for options: "options.splitK=true".
std::string assignments(const Partial<Options>& options);

}  // namespace cubetile::cli
