#include <limits>

#include <cubetile/layout/expression.hpp>
#include <cubetile/layout/table.hpp>
#include <cubetile/verbs/layout.hpp>

#include "layout/arguments.hpp"

namespace cubetile {
namespace {

template <class Number>
Dense<Number> offsetsOf(const algebra::PlacedLayout& placed) {
  Dense<Number> offsets(static_cast<std::size_t>(size(placed.layout)));
  algebra::fillOffsets<Number>(placed, offsets);
  return offsets;
}

}  // namespace

LayoutResult layout(const LayoutSettings& settings) {
  const algebra::Expression expression = algebra::evaluate(settings.expr);
  LayoutResult result{printed(expression.value), expression.warnings};
  if (!settings.table) return result;

  const algebra::PlacedLayout placed = placedOf(expression);
  if (size(placed.layout) > limits::longestOffsetTable) {
    throw Error(ErrorCode::tooLarge,
                Message("layout.long-table", size(placed.layout), limits::longestOffsetTable),
                {"table"});
  }
  if (placed.bound() <= std::numeric_limits<std::int32_t>::max()) {
    result.offsets = offsetsOf<std::int32_t>(placed);
  } else {
    result.offsets = offsetsOf<double>(placed);
  }
  return result;
}

}  // namespace cubetile
