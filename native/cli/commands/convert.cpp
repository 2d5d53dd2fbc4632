#include "commands.hpp"

namespace cubetile::cli {

Command convertCommand() {
  return {
      "convert", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
