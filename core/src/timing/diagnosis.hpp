// Why a schedule takes as long as it does, in words, and what would shorten it.
#pragma once

#include <vector>

#include "timing/simulation.hpp"

namespace cubetile::timing {

struct Diagnosis {
  TimeBound bound = TimeBound::cube;
  Message bottleneck;
  std::vector<Message> notes;
};

Diagnosis diagnose(const Costs& costs, const Timing& timing);

/// How many bytes of each row one copy of an input moves; nothing for a fractal format.
std::optional<Size> copiedRowBytes(const Costs& costs, Side side);

}  // namespace cubetile::timing
