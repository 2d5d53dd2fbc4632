#include "io/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "io/document.hpp"

namespace cubetile {

void JsonWriter::integer(Size value) {
  const fmt::format_int digits(value);
  verbatim({digits.data(), digits.size()});
}

void JsonWriter::number(double value) {
  verbatim(std::isfinite(value) ? fmt::format("{}", value) : "null");
}

void JsonWriter::text(std::string_view value) {
  const auto isPlain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (!std::ranges::all_of(value, isPlain)) {
    verbatim(quotedForJson(value));
    return;
  }
  verbatim("\"");
  out_.append(value).push_back('"');
}

void JsonWriter::numbers(Numbers values) {
  beginArray();
  std::visit(
      [&](auto run) {
        for (const auto value : run) write(*this, value);
      },
      values);
  endArray();
}

void JsonWriter::key(std::string_view name) {
  open('"');
  out_.append(name).append("\":");
}

void JsonWriter::verbatim(std::string_view json) {
  separate();
  out_.append(json);
  afterValue_ = true;
}

void JsonWriter::separate() {
  if (afterValue_) out_.push_back(',');
}

void JsonWriter::open(char bracket) {
  separate();
  out_.push_back(bracket);
  afterValue_ = false;
}

void JsonWriter::close(char bracket) {
  out_.push_back(bracket);
  afterValue_ = true;
}

}  // namespace cubetile
