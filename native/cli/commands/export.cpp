#include "commands.hpp"

namespace cubetile::cli {

Command exportCommand() {
  return {
      "export", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
