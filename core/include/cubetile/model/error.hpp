// The two ways to fail. Inside the core a refusal is a value, `Result`, so that it works at compile
// time and costs a search nothing. A verb that cannot answer throws an `Error`.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include <cubetile/model/message.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

enum class ErrorCode : std::uint8_t {
  badInput,         ///< the input cannot be understood
  tooLarge,         ///< it is beyond a stated limit
  nothingToImport,  ///< a file holds no tiling and no request
  refused,          ///< it is understood, and has no answer
  invalidTiling,    ///< the verb needs a valid tiling
};
constexpr auto namesOf(ErrorCode /*tag*/) {
  return nameList("bad-input", "too-large", "nothing-to-import", "refused", "invalid-tiling");
}

/// Where in the input an error lies.
struct Place {
  std::string field{};  ///< a path such as "request.options.baseM"
  Size column = 0;      ///< within that field's text, from 1; 0 if it does not apply
};

/// `what()` is the message in English.
class Error : public std::runtime_error {
public:
  Error(ErrorCode code, const Message& message, Place place = {});

  ErrorCode code() const { return code_; }
  const Message& message() const { return message_; }
  const Place& place() const { return place_; }

private:
  ErrorCode code_;
  Message message_;
  Place place_;
};

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
public:
  constexpr Result(T value) : state_(std::move(value)) {}
  constexpr Result(const Message& refusal) : state_(refusal) {}

  constexpr explicit operator bool() const { return state_.index() == 0; }
  constexpr const T& operator*() const { return std::get<T>(state_); }
  constexpr T& operator*() { return std::get<T>(state_); }
  constexpr const T* operator->() const { return &std::get<T>(state_); }
  constexpr T* operator->() { return &std::get<T>(state_); }
  constexpr const Message& refusal() const { return std::get<Message>(state_); }

  /// The value; throws the refusal if there is none.
  constexpr T value() const {
    if (!*this) throw Error(ErrorCode::refused, refusal());
    return **this;
  }

private:
  std::variant<T, Message> state_;
};

}  // namespace cubetile
