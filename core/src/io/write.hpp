// Writes any aggregate of known kinds. A type with a spelling of its own has a `write` overload.
#pragma once

#include <cubetile/model/error.hpp>

#include "io/kinds.hpp"
#include "io/writer.hpp"

namespace cubetile {

void write(Writer& out, const Message& message);
void write(Writer& out, const Chip& chip);
void write(Writer& out, const Features& features);
void write(Writer& out, const CacheState& cache);
void write(Writer& out, const DoubleBufferFlags& doubleBuffer);
void write(Writer& out, CubeField field);

// These only save compiling the widest aggregates more than once.
void write(Writer& out, const Request& request);
void write(Writer& out, const CubeTiling& tiling);
void write(Writer& out, const Partial<CubeTiling>& tiling);
void write(Writer& out, const Partial<Options>& options);

/// The members `{"error": {code, message, cause, field, column}}` of a result that is an error.
void writeMembers(Writer& out, const Error& error);

template <class T>
void write(Writer& out, const T& value);

/// An empty optional is left out.
template <class Field>
void writeMember(Writer& out, std::string_view name, const Field& field) {
  if constexpr (isInstance<Field, std::optional>) {
    if (!field) return;
  }
  out.key(name);
  write(out, field);
}

/// The members of an object, without its braces.
template <class T>
void writeMembers(Writer& out, const T& value) {
  if constexpr (isInstance<T, Partial>) {
    const auto writeKnown = [&](std::string_view name, const auto& field) {
      if (value.knows(field)) writeMember(out, name, field);
    };
    forEachField(writeKnown, value.value());
  } else if constexpr (HasDefaults<T> && std::equality_comparable<T>) {
    static const T defaults{};
    const auto writeChanged = [&](std::string_view name, const auto& field, const auto& usual) {
      if (field != usual || isRequired(value, name)) writeMember(out, name, field);
    };
    forEachField(writeChanged, value, defaults);
  } else {
    forEachField([&](std::string_view name, const auto& field) { writeMember(out, name, field); },
                 value);
  }
}

template <class T>
void writeObject(Writer& out, const T& value) {
  out.beginObject();
  writeMembers(out, value);
  out.endObject();
}

template <class T>
void write(Writer& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out.boolean(value);
  } else if constexpr (std::integral<T>) {
    out.integer(static_cast<Size>(value));
  } else if constexpr (std::floating_point<T>) {
    out.number(static_cast<double>(value));
  } else if constexpr (NamedEnum<T>) {
    out.text(nameOf(value));
  } else if constexpr (Text<T>) {
    out.text(value);
  } else if constexpr (isInstance<T, std::optional>) {
    value ? write(out, *value) : out.null();
  } else if constexpr (isInstance<T, std::variant>) {
    std::visit([&](const auto& alternative) { write(out, alternative); }, value);
  } else if constexpr (isInstance<T, Dense>) {
    out.numbers(std::span<const typename T::value_type>(value));
  } else if constexpr (isInstance<T, std::vector> || isArray<T>) {
    out.beginArray();
    for (const auto& element : value) write(out, element);
    out.endArray();
  } else if constexpr (Positional<T>) {
    out.beginArray();
    forEachField([&](std::string_view, const auto& field) { write(out, field); }, value);
    out.endArray();
  } else {
    writeObject(out, value);
  }
}

}  // namespace cubetile
