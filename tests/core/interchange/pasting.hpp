// Imports text, and shows the outcome in few words.
#pragma once

#include <string>
#include <string_view>

#include <cubetile/verbs/import.hpp>

#include "io/json_writer.hpp"

namespace cubetile::test {

inline ImportResult imported(std::string_view text, ImportSettings settings = {}) {
  settings.content = std::as_bytes(std::span(text));
  return importFrom(settings);
}

/// JSON without its quotes.
template <class T>
std::string brief(const T& value) {
  std::string json = toJson(value);
  std::erase(json, '"');
  return json;
}

inline std::string tilingsIn(std::string_view text) { return brief(imported(text).tilings); }
inline std::string requestsIn(std::string_view text) { return brief(imported(text).requests); }

inline std::string_view causeOfFailure(std::string_view text) {
  try {
    imported(text);
    return "none";
  } catch (const Error& error) {
    return error.message().id();
  }
}

}  // namespace cubetile::test
