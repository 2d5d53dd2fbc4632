#include "commands.hpp"

namespace cubetile::cli {

Command checkCommand() {
  return {
      "check", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
