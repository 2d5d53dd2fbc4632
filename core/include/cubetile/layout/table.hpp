// All the offsets of a layout at once.
#pragma once

#include <span>

#include <cubetile/layout/swizzle.hpp>

namespace cubetile::algebra {

/// Sets `table[i]` to the offset of index i. `Number` is `int32_t`, `Size` or `double`. Throws an
/// `Error` unless the table has `size(layout)` entries that can each hold an offset exactly.
template <class Number>
void fillOffsets(const PlacedLayout& placed, std::span<Number> table);

}  // namespace cubetile::algebra
