#include "search/space.hpp"

#include <algorithm>
#include <bit>

namespace cubetile::searching {

std::unique_ptr<Space> spaceOf(const Brief& brief) {
  return brief.form() == TilingForm::cube ? cubeSpace(brief) : catlassSpace(brief);
}

void Lengths::add(Size length) {
  if (length > 0 && std::ranges::find(lengths_, length) == lengths_.end())
    lengths_.push_back(length);
}

Size powerOfTwoWithin(Size value) {
  return static_cast<Size>(std::bit_floor(static_cast<std::uint64_t>(std::max<Size>(value, 1))));
}

}  // namespace cubetile::searching
