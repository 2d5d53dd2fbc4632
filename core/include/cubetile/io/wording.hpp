// Messages in words.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <cubetile/model/error.hpp>
#include <cubetile/model/message.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

/// English, or Simplified Chinese.
enum class Language : std::uint8_t { en, zh };
constexpr auto namesOf(Language /*tag*/) { return nameList("en", "zh"); }
constexpr auto aliasesOf(Language /*tag*/) {
  return std::to_array<Alias<Language>>({{"en-US", Language::en}, {"zh-CN", Language::zh}});
}

std::string worded(const Message& message, Language language = Language::en);

/// The field at fault, then the cause.
std::string worded(const Error& error, Language language = Language::en);

/// "64 KiB" or "1.25 MiB" where that is exact, else the count of bytes.
std::string worded(Bytes bytes);

}  // namespace cubetile
