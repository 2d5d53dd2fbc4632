// Where reflected values go: JSON text, or JavaScript objects.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include <cubetile/io/wording.hpp>

namespace cubetile {

class Writer {
public:
  using Numbers = std::variant<std::span<const std::uint8_t>, std::span<const std::int32_t>,
                               std::span<const float>, std::span<const double>>;

  explicit Writer(Language language) : language_(language) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  Language language() const { return language_; }

  virtual void null() = 0;
  virtual void boolean(bool value) = 0;
  virtual void integer(Size value) = 0;
  virtual void number(double value) = 0;
  virtual void text(std::string_view value) = 0;
  virtual void numbers(Numbers values) = 0;
  virtual void beginArray() = 0;
  virtual void endArray() = 0;
  virtual void beginObject() = 0;
  virtual void endObject() = 0;

  /// Names the next value of an object. `name` is an identifier with static storage.
  virtual void key(std::string_view name) = 0;

private:
  Language language_;
};

}  // namespace cubetile
