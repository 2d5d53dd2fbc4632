// A caller's array: raw little-endian bytes, or a NumPy file.
#pragma once

#include <string_view>

#include "values/arrays.hpp"

namespace cubetile::values {

/// The array's bytes within `file`, or in `storage` if a NumPy file in Fortran order had to be
/// turned. Throws an `Error` at `field` if the size, the type or the shape is not `shape`'s.
ByteView arrayIn(ByteView file, const ArrayShape& shape, std::string_view field,
                 Dense<std::uint8_t>& storage);

/// The dimensions as they are shown, the batch first.
std::vector<Size> dimensionsOf(const ArrayShape& shape);

std::string_view typeNameOf(const ArrayShape& shape);

}  // namespace cubetile::values
