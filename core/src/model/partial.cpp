#include <cubetile/model/case.hpp>

#include "model/fields.hpp"

namespace cubetile {

template <class T>
T patched(T base, const Partial<T>& changes) {
  const auto patch = [&](std::string_view, auto& field, const auto& change) {
    if (changes.knows(change)) field = change;
  };
  forEachField(patch, base, changes.value());
  return base;
}

template <class T>
Partial<T> changesBetween(const T& before, const T& after) {
  Partial<T> changes;
  const auto compare = [&](std::string_view, const auto& was, const auto& is, const auto& change) {
    if (was != is) changes.learn(change) = is;
  };
  forEachField(compare, before, after, changes.value());
  return changes;
}

template CubeTiling patched(CubeTiling, const Partial<CubeTiling>&);
template TileShapes patched(TileShapes, const Partial<TileShapes>&);
template Options patched(Options, const Partial<Options>&);
template Partial<CubeTiling> changesBetween(const CubeTiling&, const CubeTiling&);
template Partial<TileShapes> changesBetween(const TileShapes&, const TileShapes&);
template Partial<Options> changesBetween(const Options&, const Options&);

std::string_view nameOf(CubeField field) {
  static constexpr CubeTiling sample;
  std::string_view found;
  const auto match = [&](std::string_view name, const Size& candidate) {
    if (&candidate == &(sample.*field)) found = name;
  };
  forEachField(match, sample);
  return found;
}

}  // namespace cubetile
