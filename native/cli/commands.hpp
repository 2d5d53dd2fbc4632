#pragma once

#include <vector>

#include "command.hpp"

namespace cubetile::cli {

Command tileCommand();
Command checkCommand();
Command simulateCommand();
Command compareCommand();
Command searchCommand();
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
      tileCommand(),   checkCommand(),  simulateCommand(), compareCommand(), searchCommand(),
      sweepCommand(),  runCommand(),    layoutCommand(),   followCommand(),  convertCommand(),
      importCommand(), exportCommand(), chipsCommand(),
  };
}

}  // namespace cubetile::cli
