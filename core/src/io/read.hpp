// Reads any aggregate of known kinds. A type with a spelling of its own has a `read` overload.
#pragma once

#include <limits>
#include <new>
#include <tuple>

#include <cubetile/model/limits.hpp>

#include "io/document.hpp"
#include "io/kinds.hpp"
#include "model/nearest_name.hpp"

namespace cubetile {

void read(const Node& node, Chip& chip);
void read(const Node& node, Features& features);
void read(const Node& node, CacheState& cache);
void read(const Node& node, DoubleBufferFlags& doubleBuffer);
void read(const Node& node, Request& request);
void read(const Node& node, Partial<CubeTiling>& tiling);
void read(const Node& node, Partial<TileShapes>& tiling);
void read(const Node& node, PartialTiling& tiling);

template <class T>
void read(const Node& node, T& value);

template <class T>
T readAs(const Node& node) {
  T value{};
  read(node, value);
  return value;
}

[[noreturn]] void failForName(const Node& node, std::span<const std::string_view> names);
void requireLength(const Node& node, std::size_t length);

/// The position of `key` among `names`; fails at `member` with the nearest name if it has none.
std::size_t indexOfKey(const Node& member, std::string_view key,
                       std::span<const std::string_view> names);

template <class T>
void requireFields(const Node& node, const T& value) {
  if constexpr (HasDefaults<T>) {
    for (const std::string_view name : requiredOf(value)) {
      if (!node.find(name)) node.failForMissing(name);
    }
  }
}

template <class T, std::size_t index>
void readField(const Node& member, T& value) {
  if constexpr (isInstance<T, Partial>) {
    read(member, value.learn(boost::pfr::get<index>(value.value())));
  } else {
    read(member, boost::pfr::get<index>(value));
  }
}

/// Reads one member into the field of its name. `Fields` is `T`, or what `T` is a `Partial` of.
template <class Fields, class T>
void readMember(std::string_view key, const Node& member, T& value) {
  static constexpr auto readers = []<std::size_t... indices>(std::index_sequence<indices...>) {
    return std::array{&readField<T, indices>...};
  }(std::make_index_sequence<fieldNames<Fields>.size()>{});
  readers[indexOfKey(member, key, fieldNames<Fields>)](member, value);
}

template <class Fields, class T>
void readObject(const Node& node, T& value) {
  node.forEachMember(
      [&](std::string_view key, const Node& member) { readMember<Fields>(key, member, value); });
  requireFields(node, value);
}

template <class T>
void read(const Node& node, T& value) {
  if constexpr (std::same_as<T, bool>) {
    value = node.boolean();
  } else if constexpr (std::signed_integral<T>) {
    value = static_cast<T>(node.integer(-limits::largestField - 1, limits::largestField));
  } else if constexpr (std::unsigned_integral<T>) {
    constexpr std::uint64_t most = std::numeric_limits<T>::max();
    value = static_cast<T>(node.integer(0, std::min<std::uint64_t>(most, saturatedSize - 1)));
  } else if constexpr (std::floating_point<T>) {
    value = static_cast<T>(node.number());
  } else if constexpr (NamedEnum<T>) {
    const auto named = parseName<T>(node.text());
    if (!named) failForName(node, enumNames<T>);
    value = *named;
  } else if constexpr (Text<T>) {
    value = node.text();
  } else if constexpr (std::same_as<T, ByteView>) {
    value = node.bytes();
  } else if constexpr (std::same_as<T, Progress>) {
    value = node.progress();
  } else if constexpr (isInstance<T, std::optional>) {
    value = readAs<typename T::value_type>(node);
  } else if constexpr (isInstance<T, std::vector>) {
    value.resize(node.length());
    for (std::size_t index = 0; auto& element : value) read(node.element(index++), element);
  } else if constexpr (isArray<T> || Positional<T>) {
    std::size_t index = 0;
    const auto readNext = [&](auto& element) { read(node.element(index++), element); };
    if constexpr (isArray<T>) {
      requireLength(node, value.size());
      std::ranges::for_each(value, readNext);
    } else {
      requireLength(node, fieldNames<T>.size());
      boost::pfr::for_each_field(value, readNext);
    }
  } else if constexpr (isInstance<T, Partial>) {
    readObject<std::remove_cvref_t<decltype(value.value())>>(node, value);
  } else {
    readObject<T>(node, value);
  }
}

/// A verb's argument from the top level of a case, where other keys are ignored.
template <class T>
T readArgument(const Node& top) {
  T value{};
  const auto readGiven = [&](std::string_view name, auto& field) {
    if (const auto member = top.find(name)) read(*member, field);
  };
  forEachField(readGiven, value);
  requireFields(top, value);
  return value;
}

template <>
Request readArgument<Request>(const Node& top);

Error outOfMemory();

/// Calls a verb with each of its arguments read from the same case.
template <class Answer, class... Arguments>
Answer callVerb(Answer (*verb)(const Arguments&...), const Document& input) {
  try {
    return std::apply(verb, std::tuple{readArgument<Arguments>(input.root())...});
  } catch (const std::bad_alloc&) {
    throw outOfMemory();
  }
}

}  // namespace cubetile
