# The vector kernels, compiled once for each instruction set.
