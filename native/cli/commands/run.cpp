#include "commands.hpp"

namespace cubetile::cli {

Command runCommand() {
  return {"run", "Not written yet", "", {}, [](const Invocation&) { return ExitStatus::badInput; }};
}

}  // namespace cubetile::cli
