#include "commands.hpp"

namespace cubetile::cli {

Command simulateCommand() {
  return {"simulate", "Not written yet", "", {}, [](const Invocation&) {
            return ExitStatus::badInput;
          }};
}

}  // namespace cubetile::cli
