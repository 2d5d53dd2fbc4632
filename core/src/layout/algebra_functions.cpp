// The algebra under CuTe's names.
#include <array>

#include "layout/arguments.hpp"

namespace cubetile::algebra {
namespace {

const Layout& operand(const Expression& call) { return layoutOf(call.arguments[0]); }

/// The second argument, which a lone wildcard cannot be.
LayoutTiler tiler(const Expression& call) {
  const Expression& argument = call.arguments[1];
  const LayoutTiler tiler = tilerOf(argument);
  if (tiler.kinds() == LayoutTiler::Kind::untouched) {
    failAt(argument.column, Message("layout.kind", Term{"layout.kind.tiler"}, argument.text));
  }
  return tiler;
}

Value modeOf(Expression& call) {
  const Layout& layout = operand(call);
  const Size index = integerOf(call.arguments[1], 0);
  if (index >= layout.rank()) {
    failAt(call.arguments[1].column, Message("layout.range", index, layout.rank() - 1),
           ErrorCode::refused);
  }
  return layout.mode(index);
}

Value makeLayout(Expression& call) {
  if (call.arguments.size() == 1 && std::holds_alternative<IntTuple>(call.arguments[0].value)) {
    return compact(integersOf(call.arguments[0]));
  }
  Layout joined;
  for (const Expression& mode : call.arguments) joined.append(layoutOf(mode));
  return joined;
}

Value offsetAt(Expression& call) {
  const PlacedLayout placed = placedOf(call.arguments[0]);
  return IntTuple(placed.placed(offset(placed.layout, coordinateOf(call.arguments[1])).value()));
}

Value coordinateAt(Expression& call) {
  const PlacedLayout placed = placedOf(call.arguments[0]);
  const Size wanted = integerOf(call.arguments[1], 0);
  const Result<IntTuple> found = coordinateOfOffset(placed.layout, placed.unplaced(wanted));
  if (!found) throw Error(ErrorCode::refused, Message("layout.hole", wanted));
  return *found;
}

Value tableOf(Expression& call) {
  const PlacedLayout placed = placedOf(call.arguments[0]);
  if (size(placed.layout) > limits::longestPrintedTable) {
    throw Error(ErrorCode::tooLarge,
                Message("layout.long-table", size(placed.layout), limits::longestPrintedTable));
  }
  return OffsetTable{placed};
}

Slice sliceOf(const Expression& call) {
  return slice(operand(call), coordinateOf(call.arguments[1])).value();
}

Value swizzled(Expression& call) {
  const Swizzle swizzle = swizzleOf(call.arguments);
  const Expression& target = call.arguments[3];
  if (std::holds_alternative<IntTuple>(target.value))
    return IntTuple(swizzle(integerOf(target, 0)));
  return PlacedLayout{layoutOf(target), 0, swizzle};
}

Value coalesced(Expression& call) {
  if (call.arguments.size() == 1) return coalesce(operand(call));
  return coalesce(operand(call), coordinateOf(call.arguments[1])).value();
}

Value complemented(Expression& call) {
  const Layout& layout = operand(call);
  const Size extent = call.arguments.size() > 1 ? integerOf(call.arguments[1], 1) : cosize(layout);
  const Gaps gaps = gapsOf(layout).value();
  if (gaps.firstHole) call.warnings.emplace_back("layout.gappy", *gaps.firstHole);
  return gaps.filling(extent);
}

template <Grouping grouping>
Value divided(Expression& call) {
  const Layout& layout = operand(call);
  Layout result = divide(layout, tiler(call), grouping).value();
  if (size(result) > size(layout))
    call.warnings.emplace_back("layout.ragged", size(result), size(layout));
  return result;
}

template <Grouping grouping>
Value repeated(Expression& call) {
  const Layout& block = operand(call);
  return product(block, tiler(call), grouping).value();
}

template <Interleaving order>
Value interleaved(Expression& call) {
  const Layout& block = operand(call);
  return product(block, layoutOf(call.arguments[1]), order).value();
}

using enum Grouping;

constexpr auto functions = std::to_array<Function>({
    {"size", "L", [](Expression& call) -> Value { return IntTuple(size(operand(call))); }},
    {"cosize", "L", [](Expression& call) -> Value { return IntTuple(cosize(operand(call))); }},
    {"rank", "L", [](Expression& call) -> Value { return IntTuple(operand(call).rank()); }},
    {"depth", "L", [](Expression& call) -> Value { return IntTuple(operand(call).depth()); }},
    {"shape", "L", [](Expression& call) -> Value { return shape(operand(call)); }},
    {"stride", "L", [](Expression& call) -> Value { return stride(operand(call)); }},
    {"mode", "L, i", modeOf, Relation::view},
    {"make_layout", "shape or L[, L...]", makeLayout},
    {"offset", "L, coordinate", offsetAt},
    {"coord", "L, offset", coordinateAt},
    {"table", "L", tableOf},
    {"idx2crd", "index, shape",
     [](Expression& call) -> Value {
       const Size index = integerOf(call.arguments[0], 0);
       return coordinateOfIndex(index, integersOf(call.arguments[1])).value();
     }},
    {"slice", "L, coordinate", [](Expression& call) -> Value { return sliceOf(call).layout; }},
    {"slice_and_offset", "L, coordinate",
     [](Expression& call) -> Value {
       const Slice part = sliceOf(call);
       return PlacedLayout{part.layout, part.start};
     },
     Relation::view},
    {"swizzle", "bits, base, shift, offset or L", swizzled, Relation::swizzled},
    {"flatten", "L", [](Expression& call) -> Value { return flatten(operand(call)); },
     Relation::view},
    {"coalesce", "L[, profile]", coalesced, Relation::view},
    {"filter", "L", [](Expression& call) -> Value { return filter(operand(call)); },
     Relation::view},
    {"composition", "A, tiler",
     [](Expression& call) -> Value {
       const Layout& outer = operand(call);
       return composition(outer, tiler(call)).value();
     },
     Relation::composed},
    {"complement", "A[, extent]", complemented},
    {"right_inverse", "A", [](Expression& call) -> Value { return rightInverse(operand(call)); },
     Relation::inverted},
    {"left_inverse", "A",
     [](Expression& call) -> Value { return leftInverse(operand(call)).value(); },
     Relation::inverted},
    {"logical_divide", "A, tiler", divided<logical>, Relation::divided},
    {"zipped_divide", "A, tiler", divided<zipped>, Relation::divided},
    {"tiled_divide", "A, tiler", divided<tiled>, Relation::divided},
    {"flat_divide", "A, tiler", divided<flat>, Relation::divided},
    {"logical_product", "A, tiler", repeated<logical>, Relation::repeated},
    {"zipped_product", "A, tiler", repeated<zipped>, Relation::repeated},
    {"tiled_product", "A, tiler", repeated<tiled>, Relation::repeated},
    {"flat_product", "A, tiler", repeated<flat>, Relation::repeated},
    {"blocked_product", "A, B", interleaved<Interleaving::blocked>, Relation::repeated},
    {"raked_product", "A, B", interleaved<Interleaving::raked>, Relation::repeated},
});

}  // namespace

std::span<const Function> algebraFunctions() { return functions; }

}  // namespace cubetile::algebra
