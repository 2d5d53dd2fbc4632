// What passes into and out of a verb beside JSON.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace cubetile {

/// A caller's bytes: a file for the CLI, a typed array in JavaScript.
using ByteView = std::span<const std::byte>;

/// Told from time to time what share of a long job is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// A long run of uint8_t, int32_t, float or double, which JavaScript receives as a typed array.
template <class Number>
struct Dense : std::vector<Number> {
  using std::vector<Number>::vector;
};

}  // namespace cubetile
