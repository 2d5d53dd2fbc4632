#include "io/write.hpp"

#include <string>

namespace cubetile {

void write(Writer& out, const Message& message) { out.text(worded(message, out.language())); }

void write(Writer& out, const Chip& chip) {
  const Chip stock = findChip(chip.name).value_or(chip);
  if (chip == stock) {
    out.text(chip.name);
    return;
  }
  ChipOverrides overrides{.base = chip.name};
  const auto keepChanged = [](std::optional<Size>& replacement, Size figure, Size usual) {
    if (figure != usual) replacement = figure;
  };
  overrides.pairWith(keepChanged, chip, stock);
  write(out, overrides);
}

void write(Writer& out, const Features& features) {
  out.beginArray();
  for (const Feature feature : allOf<Feature>) {
    if (features.has(feature)) write(out, feature);
  }
  out.endArray();
}

void write(Writer& out, const CacheState& cache) {
  if (cache.kind == CacheState::Kind::rotating) {
    out.text("rotate" + std::to_string(cache.rotatedInputs));
  } else {
    out.text(cache.kind == CacheState::Kind::warm ? "warm" : "cold");
  }
}

void write(Writer& out, const DoubleBufferFlags& doubleBuffer) { write(out, doubleBuffer.flags); }
void write(Writer& out, CubeField field) { out.text(nameOf(field)); }
void write(Writer& out, const Request& request) { writeObject(out, request); }
void write(Writer& out, const CubeTiling& tiling) { writeObject(out, tiling); }
void write(Writer& out, const Partial<CubeTiling>& tiling) { writeObject(out, tiling); }
void write(Writer& out, const Partial<Options>& options) { writeObject(out, options); }

void writeMembers(Writer& out, const Error& error) {
  out.key("error");
  out.beginObject();
  writeMember(out, "code", error.code());
  writeMember(out, "message", worded(error, out.language()));
  writeMember(out, "cause", error.message().id());
  if (!error.place().field.empty()) writeMember(out, "field", error.place().field);
  if (error.place().column > 0) writeMember(out, "column", error.place().column);
  out.endObject();
}

}  // namespace cubetile
