#include "commands.hpp"

namespace cubetile::cli {

Command tileCommand() {
  return {
      "tile", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
