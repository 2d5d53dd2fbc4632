// The `convert` verb: the raw bytes of a matrix, from one format to another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/dtype.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
inline constexpr Size longestConversionBytes = gibibyte;
}  // namespace limits

struct ConvertSettings {
  ByteView content{};
  Dtype dtype = Dtype::fp16;
  Size rows = 0;  ///< of the matrix itself, without padding
  Size columns = 0;
  Size batch = 1;  ///< matrices that follow one another

  /// A format of a request, such as "NZ", or a layout expression, such as "L0C(64,64)".
  std::string to{};
  std::optional<std::string> from{};  ///< if absent: NZ on the way to ND, and otherwise ND
};
constexpr auto requiredOf(const ConvertSettings& /*tag*/) {
  return nameList("content", "dtype", "rows", "columns", "to");
}

struct ConvertResult {
  Dense<std::uint8_t> content;  ///< padding is zero
  std::string from;             ///< the two layouts
  std::string to;
};

/// Refuses content of any size but the one that its shape, type and format give.
ConvertResult convert(const ConvertSettings& settings);

}  // namespace cubetile
