#pragma once

#include <vector>

#include "command.hpp"

namespace cubetile::cli {

Command tileCommand();
Command checkCommand();
Command blocksCommand();
Command simulateCommand();
Command timelineCommand();
Command compareCommand();
Command searchCommand();
Command landscapeCommand();
Command sweepCommand();
Command runCommand();
Command layoutCommand();
Command followCommand();
Command convertCommand();
Command importCommand();
Command exportCommand();
Command chipsCommand();

/// In the order of `--help`.
inline std::vector<Command> allCommands() {
  return {
      tileCommand(),     checkCommand(),   blocksCommand(), simulateCommand(),
      timelineCommand(), compareCommand(), searchCommand(), landscapeCommand(),
      sweepCommand(),    runCommand(),     layoutCommand(), followCommand(),
      convertCommand(),  importCommand(),  exportCommand(), chipsCommand(),
  };
}

}  // namespace cubetile::cli
