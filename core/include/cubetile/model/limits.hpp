// Limits on input that hold for every verb. A room with limits of its own states them itself.
#pragma once

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::limits {

/// Extents, options and tiling fields are 32-bit in the vendor's interfaces.
inline constexpr Size largestField = (Size{1} << 31) - 1;
inline constexpr Size mostCores = 4096;
inline constexpr Size longestCaseBytes = mebibyte;
inline constexpr Size deepestJson = 64;

}  // namespace cubetile::limits
