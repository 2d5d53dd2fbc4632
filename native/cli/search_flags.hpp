#pragma once

#include "command.hpp"

namespace cubetile::cli {

/// The flags of a case and those that choose a search's space, followed by `own`.
inline std::vector<Flag> withSearchFlags(std::vector<Flag> own) {
  own.insert(own.begin(),
             {{"--block-loop", Flag::Kind::toggle, "request.options.blockLoop",
               "Allow a core to take several blocks"},
              {"--form", Flag::Kind::text, "request.options.form", "cube (default) or catlass"}});
  return withCaseFlags(std::move(own));
}

}  // namespace cubetile::cli
