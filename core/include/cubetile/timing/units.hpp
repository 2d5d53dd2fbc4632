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

}  // namespace cubetile
