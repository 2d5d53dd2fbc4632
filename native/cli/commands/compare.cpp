#include "commands.hpp"

namespace cubetile::cli {

Command compareCommand() {
  return {
      "compare", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
