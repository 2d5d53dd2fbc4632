#include "layout/arguments.hpp"

namespace cubetile::algebra {
namespace {

[[noreturn]] void failForKind(const Expression& argument, Term wanted) {
  failAt(argument.column, Message("layout.kind", wanted, argument.text));
}

template <class Kind>
const Kind& valueAs(const Expression& argument, Term wanted) {
  const Kind* value = std::get_if<Kind>(&argument.value);
  if (value == nullptr) failForKind(argument, wanted);
  return *value;
}

bool holdsWildcard(const IntTuple& tuple) {
  return std::ranges::count(tuple.leaves(), wildcard) > 0;
}

}  // namespace

void failAt(Size column, const Message& message, ErrorCode code) {
  throw Error(code, message, Place{"expr", column});
}

Size integerOf(const Expression& argument, Size least) {
  const Term wanted{"layout.kind.integer"};
  const auto& tuple = valueAs<IntTuple>(argument, wanted);
  if (!tuple.isLeaf() || holdsWildcard(tuple)) failForKind(argument, wanted);
  const Size value = tuple.leaves()[0];
  if (value < least) failAt(argument.column, Message("layout.too-small", least, value));
  return value;
}

const IntTuple& coordinateOf(const Expression& argument) {
  return valueAs<IntTuple>(argument, Term{"layout.kind.coordinate"});
}

const IntTuple& integersOf(const Expression& argument) {
  const Term wanted{"layout.kind.integers"};
  const auto& tuple = valueAs<IntTuple>(argument, wanted);
  if (holdsWildcard(tuple)) failForKind(argument, wanted);
  return tuple;
}

const Layout& layoutOf(const Expression& argument) {
  return valueAs<Layout>(argument, Term{"layout.kind.layout"});
}

std::optional<PlacedLayout> placedLayoutOf(const Value& value) {
  if (const auto* placed = std::get_if<PlacedLayout>(&value)) return *placed;
  if (const auto* layout = std::get_if<Layout>(&value)) return PlacedLayout{*layout};
  return std::nullopt;
}

PlacedLayout placedOf(const Expression& argument) {
  const std::optional<PlacedLayout> placed = placedLayoutOf(argument.value);
  if (!placed) failForKind(argument, Term{"layout.kind.layout"});
  return *placed;
}

LayoutTiler tilerOf(const Expression& argument) {
  if (const auto* layout = std::get_if<Layout>(&argument.value)) return *layout;
  if (const auto* extents = std::get_if<IntTuple>(&argument.value)) return *extents;
  return valueAs<LayoutTiler>(argument, Term{"layout.kind.tiler"});
}

Dtype dtypeOf(const Expression& argument) {
  return valueAs<Dtype>(argument, Term{"layout.kind.dtype"});
}

Swizzle swizzleOf(std::span<const Expression> arguments) {
  return makeSwizzle(integerOf(arguments[0], 0), integerOf(arguments[1], 0),
                     integerOf(arguments[2], wildcard))
      .value();
}

}  // namespace cubetile::algebra
