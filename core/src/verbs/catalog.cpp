#include <cubetile/rules/table.hpp>
#include <cubetile/verbs/catalog.hpp>

namespace cubetile {
namespace {

template <NamedEnum Enum>
std::vector<Enum> listOf() {
  return {allOf<Enum>.begin(), allOf<Enum>.end()};
}

}  // namespace

Catalog catalog() {
  Catalog known{{}, {}, listOf<Format>(), listOf<Position>(), listOf<Feature>(), knownModels(), {}};
  for (const Chip& chip : knownChips) {
    known.chips.push_back({chip.name, chip.family, archNumber(chip.family), chip.cores,
                           chip.vectorCores, chip.clockMHz, chip.l2Bytes, chip.memoryGBps,
                           chip.buffers});
  }
  for (const Dtype dtype : allOf<Dtype>) {
    known.dtypes.push_back({dtype, bitsOf(dtype), usualOutput(dtype)});
  }
  for (const rules::Rule& rule : rules::table) {
    std::vector<TilingForm> forms;
    if (rule.ofCube != rules::exempt<CubeTiling>) forms.push_back(TilingForm::cube);
    if (rule.ofShapes != rules::exempt<TileShapes>) forms.push_back(TilingForm::catlass);
    known.rules.push_back({rule.name(), rule.severity, forms, Message(rule.wording)});
  }
  return known;
}

}  // namespace cubetile
