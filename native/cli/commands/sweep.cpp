#include "commands.hpp"

namespace cubetile::cli {

Command sweepCommand() {
  return {
      "sweep", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
