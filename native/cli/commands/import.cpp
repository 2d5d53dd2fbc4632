#include "commands.hpp"

namespace cubetile::cli {

Command importCommand() {
  return {
      "import", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
