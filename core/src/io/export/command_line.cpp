#include <algorithm>

#include <cubetile/rules/completion.hpp>

#include "io/export/code.hpp"
#include "io/json_writer.hpp"

namespace cubetile::exporting {
namespace {

/// As the CLI reads a value: a name as it is, anything else as JSON.
template <class T>
std::string typed(const T& value) {
  const std::string json = toJson(value);
  return json.starts_with('"') ? json.substr(1, json.size() - 2) : json;
}

class Arguments {
public:
  /// No word holds a single quote: they are numbers, names and JSON of those.
  void add(std::string_view word) {
    const bool isPlain = word.find_first_of("\"[]{} ") == std::string_view::npos;
    text_.append(isPlain ? " " : " '").append(word).append(isPlain ? "" : "'");
  }

  void addIf(bool wanted, std::string_view flag) {
    if (wanted) add(flag);
  }

  template <class T>
  void addChanged(std::string_view flag, const T& value, const T& usual) {
    if (value == usual) return;
    add(flag);
    add(typed(value));
  }

  template <class T>
  void assignChanged(std::string_view flag, std::string_view name, const T& value,
                     const T& usual = {}) {
    if (value != usual) assign(flag, name, typed(value));
  }

  template <class T>
  void assignKnown(std::string_view flag, const Partial<T>& fields) {
    const auto assignField = [&](std::string_view name, const auto& field) {
      if (!fields.knows(field)) return;
      if (const std::string value = typed(field); value != "null") assign(flag, name, value);
    };
    forEachField(assignField, fields.value());
  }

  const std::string& text() const { return text_; }

private:
  void assign(std::string_view flag, std::string_view name, const std::string& value) {
    add(flag);
    add(std::string(name) + '=' + value);
  }

  std::string text_ = "cubetile";
};

void addRequest(Arguments& words, const Request& request) {
  words.add(std::to_string(request.m) + 'x' + std::to_string(request.n) + 'x' +
            std::to_string(request.k));
  if (request.chip == findChip(request.chip.name)) {
    words.add("--chip");
    words.add(request.chip.name);
  } else {
    words.assignChanged("--request", "chip", request.chip);
  }
  words.addChanged("--dtype", request.a.dtype, Dtype::fp16);
  words.addChanged("--dtype-b", request.b.dtype, request.a.dtype);
  words.addChanged("--dtype-c", request.c.dtype, usualOutput(request.a.dtype));
  words.addIf(request.a.transpose, "--trans-a");
  words.addIf(request.b.transpose, "--trans-b");
  words.addChanged("--format-a", request.a.format, Format::nd);
  words.addChanged("--format-b", request.b.format, Format::nd);
  words.assignChanged("--request", "c.format", request.c.format);
  words.assignChanged("--request", "a.position", request.a.position);
  words.assignChanged("--request", "b.position", request.b.position);
  words.assignChanged("--request", "c.position", request.c.position);
  if (request.bias) {
    words.add("--bias");
    words.add(nameOf(request.bias->dtype));
    words.assignChanged("--request", "bias.position", request.bias->position);
  }
  words.assignChanged("--request", "scaleA", request.scaleA);
  words.assignChanged("--request", "scaleB", request.scaleB);
  words.addChanged("--tiler", request.tiler, Tiler::host);
  words.assignKnown("--option", changesBetween(Options{}, request.options));
}

/// A field at its default may go unsaid, unless completion would then make it something else.
template <class Form>
Partial<Form> fieldsToSay(const Request& request, const Form& tiling) {
  Partial<Form> said = changesBetween(Form{}, tiling);
  const auto sayIfLost = [&](std::string_view, const auto& field, const auto& wanted,
                             const auto& got) {
    if (got != wanted) said.learn(field) = wanted;
  };
  const auto isEnough = [&] {
    const Form heard = std::get<Form>(completed(request, said).tiling);
    forEachField(sayIfLost, said.value(), tiling, heard);
    return heard == tiling;
  };
  if (isEnough()) return said;
  return isEnough() ? said : Partial(tiling);
}

}  // namespace

std::string commandLine(std::string_view verb, const Case& given, const Tiling* tiling) {
  Arguments words;
  words.add(verb);
  addRequest(words, given.request);
  if (tiling != nullptr) {
    std::visit(
        [&](const auto& form) { words.assignKnown("--set", fieldsToSay(given.request, form)); },
        *tiling);
  }
  std::string features;
  for (const Feature feature : allOf<Feature>) {
    if (given.features.has(feature))
      features.append(features.empty() ? "" : ",").append(nameOf(feature));
  }
  words.addChanged("--features", features, {});
  words.addChanged("--cache", given.cache, {});
  return words.text() + '\n';
}

}  // namespace cubetile::exporting
