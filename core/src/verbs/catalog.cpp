#include <cubetile/verbs/catalog.hpp>

namespace cubetile {
namespace {

template <NamedEnum Enum>
std::vector<Enum> listOf() {
  return {allOf<Enum>.begin(), allOf<Enum>.end()};
}

}  // namespace

Catalog catalog() {
  Catalog known{{}, {}, listOf<Format>(), listOf<Position>(), listOf<Feature>(), knownModels()};
  for (const Chip& chip : knownChips) {
    known.chips.push_back({chip.name, chip.family, archNumber(chip.family), chip.cores,
                           chip.vectorCores, chip.clockMHz, chip.l2Bytes, chip.memoryGBps,
                           chip.buffers});
  }
  for (const Dtype dtype : allOf<Dtype>) {
    known.dtypes.push_back({dtype, bitsOf(dtype), usualOutput(dtype)});
  }
  return known;
}

}  // namespace cubetile
