#include "commands.hpp"

namespace cubetile::cli {

Command searchCommand() {
  return {
      "search", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
