// The fields of an aggregate with their names, through Boost.PFR.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>

namespace cubetile {

/// A member named after a keyword, like `template_`, loses its underscore.
template <class T>
inline constexpr auto fieldNames = [] {
  auto names = boost::pfr::names_as_array<T>();
  for (std::string_view& name : names) {
    if (name.ends_with('_')) name.remove_suffix(1);
  }
  return names;
}();

/// Calls `visit(name, field...)` for each field in order, in one or more aggregates of one type.
template <class Visit, class First, class... Others>
void forEachField(Visit visit, First& first, Others&... others) {
  constexpr auto& names = fieldNames<std::remove_const_t<First>>;
  const auto visitField = [&]<std::size_t index>() {
    visit(names[index], boost::pfr::get<index>(first), boost::pfr::get<index>(others)...);
  };
  [&]<std::size_t... indices>(std::index_sequence<indices...>) {
    (visitField.template operator()<indices>(), ...);
  }(std::make_index_sequence<names.size()>{});
}

}  // namespace cubetile
