// The parts of a cube core that take time.
#pragma once

#include <cstdint>

#include <cubetile/model/names.hpp>

namespace cubetile {

/// The five units that work at the same time, each through its own queue.
enum class CoreUnit : std::uint8_t {
  mte2,     ///< copies from GM to L1
  mte1,     ///< loads from L1 to L0
  cube,     ///< multiplies
  fixpipe,  ///< stores from L0C to GM
  scalar,   ///< issues the instructions of the others
};
constexpr auto namesOf(CoreUnit /*tag*/) {
  return nameList("MTE2", "MTE1", "cube", "fixpipe", "scalar");
}

/// What takes the most time: a unit of the slowest core, getting started, or the vector cores.
enum class TimeBound : std::uint8_t { mte2, mte1, cube, fixpipe, scalar, launch, vector };
constexpr auto namesOf(TimeBound /*tag*/) {
  return nameList("mte2", "mte1", "cube", "fixpipe", "scalar", "launch", "vector");
}

}  // namespace cubetile
