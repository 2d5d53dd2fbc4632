#pragma once

#include <string>

#include "io/write.hpp"

namespace cubetile {

/// Appends compact JSON to a string, with no tree in between.
class JsonWriter final : public Writer {
public:
  JsonWriter(std::string& out, Language language) : Writer(language), out_(out) {}

  void null() override { verbatim("null"); }
  void boolean(bool value) override { verbatim(value ? "true" : "false"); }
  void integer(Size value) override;
  void number(double value) override;
  void text(std::string_view value) override;
  void numbers(Numbers values) override;
  void beginArray() override { open('['); }
  void endArray() override { close(']'); }
  void beginObject() override { open('{'); }
  void endObject() override { close('}'); }
  void key(std::string_view name) override;

  /// A value that is JSON already.
  void verbatim(std::string_view json);

private:
  void separate();
  void open(char bracket);
  void close(char bracket);

  std::string& out_;
  bool afterValue_ = false;
};

template <class T>
std::string toJson(const T& value, Language language = Language::en) {
  std::string json;
  JsonWriter writer(json, language);
  write(writer, value);
  return json;
}

}  // namespace cubetile
