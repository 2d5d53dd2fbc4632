// One core's operations during a window of time. What comes before and after is folded as ever.
#pragma once

#include <cubetile/timing/events.hpp>

#include "timing/player.hpp"

namespace cubetile::timing {

struct Window {
  double fromUs = 0;
  double toUs = 0;
  bool openEnded = false;  ///< events after `toUs` are wanted too
  Size mostEvents = 0;
  Size bins = 0;
};

/// Plays the core's blocks in their true order.
Result<CoreTimeline> watch(const schedule::Schedule& schedule, Stage& stage, Size core,
                           const Window& window);

}  // namespace cubetile::timing
