#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <emscripten/val.h>

#include "io/writer.hpp"

namespace cubetile {

/// Builds plain JavaScript objects, which need no freeing.
class ValueWriter final : public Writer {
  using val = emscripten::val;

public:
  using Writer::Writer;

  val result() const { return result_; }

  void null() override { put(val::null()); }
  void boolean(bool value) override { put(val(value)); }
  void integer(Size value) override { put(val(static_cast<double>(value))); }
  void number(double value) override { put(val(value)); }
  void text(std::string_view value) override { put(val(std::string(value))); }
  void beginArray() override { open(val::array()); }
  void endArray() override { open_.pop_back(); }
  void beginObject() override { open(val::object()); }
  void endObject() override { open_.pop_back(); }

  void numbers(Numbers values) override {
    const auto view = [](auto run) {
      return val(emscripten::typed_memory_view(run.size(), run.data()));
    };
    put(std::visit(view, values).call<val>("slice"));
  }

  // Decoding a string costs more than all else that a member needs, so each key is decoded once.
  void key(std::string_view name) override {
    static std::unordered_map<std::string_view, val> keys;
    val& key = keys[name];
    if (key.isUndefined()) key = val(std::string(name));
    open_.back().key = &key;
  }

private:
  struct Container {
    val value;
    const val* key = nullptr;  // of the next member; an array has none
    unsigned length = 0;
  };

  void put(const val& value) {
    if (open_.empty()) {
      result_ = value;
    } else if (Container& parent = open_.back(); parent.key != nullptr) {
      parent.value.set(*parent.key, value);
    } else {
      parent.value.set(parent.length++, value);
    }
  }

  void open(val container) {
    put(container);
    open_.push_back({std::move(container)});
  }

  std::vector<Container> open_;
  val result_;
};

}  // namespace cubetile
