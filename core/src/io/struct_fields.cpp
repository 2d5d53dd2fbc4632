#include "io/struct_fields.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "model/fields.hpp"

namespace cubetile {

std::optional<StructField> StructField::named(std::string_view name) {
  static constexpr auto aliases = std::to_array<Alias<std::string_view>>({
      {"usedL1Size", "shareL1Size"},
      {"usedL0CSize", "shareL0CSize"},
      {"usedUBSize", "shareUbSize"},
      {"basicM", "baseM"},
      {"basicN", "baseN"},
      {"basicK", "baseK"},
  });
  const auto matches = [&](std::string_view known) {
    return std::ranges::equal(known, name, {}, lowerCase, lowerCase);
  };
  const auto alias = std::ranges::find_if(aliases, matches, &Alias<std::string_view>::name);
  if (alias != aliases.end()) name = alias->value;
  const auto& names = fieldNames<CubeTiling>;
  const auto found = std::ranges::find_if(names, matches);
  if (found == names.end()) return std::nullopt;
  return StructField(static_cast<std::size_t>(found - names.begin()));
}

std::string_view StructField::name() const { return fieldNames<CubeTiling>[index_]; }

const Size& StructField::in(const CubeTiling& tiling) const {
  const auto addresses = std::apply([](const auto&... field) { return std::array{&field...}; },
                                    boost::pfr::structure_tie(tiling));
  return *addresses[index_];
}

}  // namespace cubetile
