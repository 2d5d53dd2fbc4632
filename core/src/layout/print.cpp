#include <cubetile/layout/expression.hpp>
#include <cubetile/layout/table.hpp>

namespace cubetile::algebra {
namespace {

std::string spelled(const IntTuple& tuple) { return printed(tuple); }
std::string spelled(const Layout& layout) { return printed(layout); }
std::string spelled(Dtype dtype) { return std::string(nameOf(dtype)); }

std::string spelled(const PlacedLayout& placed) {
  const std::string start = std::to_string(placed.start);
  if (!placed.swizzle) return start + '+' + printed(placed.layout);
  const auto [bits, base, shift] = *placed.swizzle;
  return "Sw<" + std::to_string(bits) + ',' + std::to_string(base) + ',' + std::to_string(shift) +
         ">o" + start + 'o' + printed(placed.layout);
}

std::string spelled(const LayoutTiler& tiler) {
  if (tiler.isLeaf()) {
    switch (tiler.kinds().leaves()[0]) {
      case LayoutTiler::Kind::untouched: return "_";
      case LayoutTiler::Kind::extent: return printed(shape(tiler.parts()));
      default: return printed(tiler.parts());
    }
  }
  std::string text;
  for (Size mode = 0; mode < tiler.rank(); ++mode) {
    text.append(mode == 0 ? "<" : ",").append(spelled(tiler.mode(mode)));
  }
  return text + '>';
}

std::string spelled(const OffsetTable& table) {
  std::vector<Size> offsets(static_cast<std::size_t>(size(table.of.layout)));
  fillOffsets<Size>(table.of, offsets);
  std::string text;
  for (const Size offset : offsets)
    text.append(text.empty() ? "(" : ",").append(std::to_string(offset));
  return text + ')';
}

}  // namespace

std::string printed(const IntTuple& tuple) {
  std::string text;
  for (std::size_t at = 0; const Size leaf : tuple.leaves()) {
    if (at > 0) text += ',';
    const auto [opening, closing] = tuple.brackets()[at++];
    text.append(opening, '(')
        .append(leaf == wildcard ? "_" : std::to_string(leaf))
        .append(closing, ')');
  }
  return text;
}

std::string printed(const Layout& layout) {
  return printed(shape(layout)) + ':' + printed(stride(layout));
}

std::string printed(const Value& value) {
  return std::visit([](const auto& alternative) { return spelled(alternative); }, value);
}

}  // namespace cubetile::algebra
