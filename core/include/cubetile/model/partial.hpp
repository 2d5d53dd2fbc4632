// An aggregate of which only some fields are known: a log's tiling, or the changes of a fix.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cubetile {

template <class T>
class Partial {
public:
  Partial() = default;

  /// Every field is known.
  explicit Partial(const T& whole) : value_(whole) { known_.set(); }

  /// Unknown fields have their defaults.
  const T& value() const { return value_; }
  const T* operator->() const { return &value_; }
  bool empty() const { return known_.none(); }

  template <class Field>
  bool has(Field T::* field) const {
    return knows(value_.*field);
  }

  template <class Field>
  Partial& set(Field T::* field, const std::type_identity_t<Field>& to) {
    learn(value_.*field) = to;
    return *this;
  }

  /// `has` and `set` for reflection, which meets a field as a reference into `value()`.
  template <class Field>
  bool knows(const Field& field) const {
    return known_[offsetOf(&field)];
  }
  template <class Field>
  Field& learn(const Field& field) {
    known_.set(offsetOf(&field));
    return const_cast<Field&>(field);
  }

private:
  std::size_t offsetOf(const void* field) const {
    return reinterpret_cast<std::uintptr_t>(field) - reinterpret_cast<std::uintptr_t>(&value_);
  }

  T value_{};
  std::bitset<sizeof(T)> known_;  // by byte offset, so that no field count is needed
};

/// `base` with the known fields of `changes`. For `CubeTiling`, `TileShapes` and `Options`.
template <class T>
T patched(T base, const Partial<T>& changes);

/// The fields of `after` that differ from `before`. For the same three types.
template <class T>
Partial<T> changesBetween(const T& before, const T& after);

}  // namespace cubetile
