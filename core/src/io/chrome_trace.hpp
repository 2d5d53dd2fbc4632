#pragma once

#include <span>
#include <string>

#include <cubetile/timing/events.hpp>

namespace cubetile {

/// JSON in the Trace Event format, with a process for each core and a thread for each unit.
std::string chromeTraceOf(std::span<const CoreTimeline> cores);

}  // namespace cubetile
