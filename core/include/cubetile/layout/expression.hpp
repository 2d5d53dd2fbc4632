// The expression language, such as `zipped_divide(zN(fp16,64,128),<32,32>)`. docs/layouts.md has
// its grammar and its functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <cubetile/layout/swizzle.hpp>
#include <cubetile/layout/tiling.hpp>
#include <cubetile/model/dtype.hpp>

namespace cubetile::algebra {

/// The offsets of a layout in order. They are worked out only when printed.
struct OffsetTable {
  PlacedLayout of;
};

using Value = std::variant<IntTuple, Layout, PlacedLayout, LayoutTiler, OffsetTable, Dtype>;

/// The matrix that a format holds. The rest of its layout is padding.
struct StoredMatrix {
  Layout layout;
  Size rows = 0;
  Size columns = 0;
};

/// How the cells of a function's result correspond to those of its operands.
enum class Relation : std::uint8_t {
  none,
  view,      ///< the result has offsets of the first operand
  composed,  ///< a view, with the indices of the second operand
  divided,   ///< a view, cut into tiles that are the second operand
  repeated,  ///< the result holds copies of the first operand, placed by the second
  inverted,  ///< the result's offsets are the operand's indices
  swizzled,  ///< the result has the indices of its operand
};

constexpr bool isView(Relation relation) {
  return relation == Relation::view || relation == Relation::composed ||
         relation == Relation::divided;
}

/// An evaluated expression, with the arguments of its outermost call.
struct Expression {  // NOLINT(bugprone-exception-escape): moving a `Value` cannot throw
  Value value;
  std::string text{};
  Size column = 1;
  std::optional<Dtype> dtype{};          ///< of the elements, if a format says so
  std::optional<StoredMatrix> matrix{};  ///< into which the offsets point, if a format says so
  Relation relation = Relation::none;
  std::vector<Expression> arguments{};
  std::vector<Message> warnings{};
};

/// Throws an `Error` whose place is the field "expr" and the column at fault.
Expression evaluate(std::string_view text);

/// The value as something with offsets, if it is a layout of any kind.
std::optional<PlacedLayout> placedLayoutOf(const Value& value);

// As the language spells them, with no spaces.
std::string printed(const IntTuple& tuple);
std::string printed(const Layout& layout);
std::string printed(const Value& value);

}  // namespace cubetile::algebra
