#pragma once

#include <string>
#include <string_view>

#include <cubetile/model/error.hpp>

namespace cubetile {

/// Throws an `Error` that names `field` unless `value` is from `least` to `most`.
inline void requireRange(std::string_view field, Size value, Size least, Size most) {
  if (value >= least && value <= most) return;
  throw Error(ErrorCode::badInput, Message("input.range", least, most, value),
              {std::string(field)});
}

}  // namespace cubetile
