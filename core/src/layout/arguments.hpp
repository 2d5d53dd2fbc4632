// What the expression language does with values: checks their kinds and calls its functions.
#pragma once

#include <span>

#include <cubetile/layout/expression.hpp>
#include <cubetile/model/operand.hpp>

namespace cubetile::algebra {

[[noreturn]] void failAt(Size column, const Message& message, ErrorCode code = ErrorCode::badInput);

// Each gives the argument's value as one kind, or fails at its column.
Size integerOf(const Expression& argument, Size least);
const IntTuple& coordinateOf(const Expression& argument);  ///< it may hold wildcards
const IntTuple& integersOf(const Expression& argument);
const Layout& layoutOf(const Expression& argument);
PlacedLayout placedOf(const Expression& argument);
LayoutTiler tilerOf(const Expression& argument);
Dtype dtypeOf(const Expression& argument);

/// The swizzle of the first three arguments.
Swizzle swizzleOf(std::span<const Expression> arguments);

struct Function {
  std::string_view name;
  std::string_view parameters;  ///< for messages, and for their number: "[" starts an optional one
  Value (*apply)(
      Expression& call);  ///< from `call.arguments`; it may add to the call's other facts
  Relation relation = Relation::none;
};

std::span<const Function> algebraFunctions();
std::span<const Function> formatFunctions();

/// The function that makes `formats::stored(format, ...)`.
std::string_view functionFor(Format format);

}  // namespace cubetile::algebra
