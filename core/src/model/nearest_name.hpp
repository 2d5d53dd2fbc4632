#pragma once

#include <span>
#include <string_view>

namespace cubetile {

/// The name that the fewest edits make of `typed`, ignoring case. `names` must not be empty.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names);

}  // namespace cubetile
