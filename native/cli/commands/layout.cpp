#include "commands.hpp"

namespace cubetile::cli {

Command layoutCommand() {
  return {
      "layout", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
