#pragma once

#include <string>
#include <string_view>

#include <cubetile/model/error.hpp>

namespace cubetile {

[[noreturn, gnu::cold]] inline void refuseRange(std::string_view parent, std::string_view field,
                                                Size value, Size least, Size most) {
  throw Error(ErrorCode::badInput, Message("input.range", least, most, value),
              {std::string(parent).append(field)});
}

/// Throws an `Error` that names `field`, after the path `parent`, unless `value` is from `least` to
/// `most`. Inlined, because every request pays for some sixty of these.
[[gnu::always_inline]] inline void requireRange(std::string_view field, Size value, Size least,
                                                Size most, std::string_view parent = {}) {
  if (value < least || value > most) refuseRange(parent, field, value, least, most);
}

}  // namespace cubetile
