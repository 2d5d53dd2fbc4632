// The embind module: runs a verb on a case given as JSON, and returns the result as an object.
#include <list>
#include <string>

#include <emscripten/bind.h>

#include "io/read.hpp"
#include "io/write.hpp"
#include "value_writer.hpp"
#include "verbs/list.hpp"

namespace cubetile {
namespace {

using emscripten::val;

/// Copies of the caller's typed arrays, and the attachments that refer to them.
class Attached {
public:
  Attached(const val& blobs, const val& progress) {
    for (const val& blob : blobs) {
      auto& copy = copies_.emplace_back(blob["length"].as<std::size_t>());
      val(emscripten::typed_memory_view(copy.size(), copy.data())).call<void>("set", blob);
      attachments_.blobs.push_back(std::as_bytes(std::span(copy)));
    }
    if (!progress.isUndefined())
      attachments_.progress = [progress](double done) { progress(done); };
  }

  const Attachments& attachments() const { return attachments_; }

private:
  std::list<std::vector<std::uint8_t>> copies_;
  Attachments attachments_;
};

template <class T>
val toValue(const T& result, Language language) {
  ValueWriter out(language);
  writeObject(out, result);
  return out.result();
}

val answer(const std::string& verbName, const std::string& json, const val& blobs,
           const val& progress) {
  Language language = Language::en;
  try {
    const Attached attached(blobs, progress);
    const Document input(json, attached.attachments());
    language = input.language();
    val result;
    forEachVerb([&](std::string_view name, auto verb) {
      if (name == verbName) result = toValue(callVerb(verb, input), language);
    });
    return result;
  } catch (const Error& error) {
    return toValue(error, language);
  } catch (const std::bad_alloc&) {
    return toValue(outOfMemory(), language);
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(cubetile) { emscripten::function("answer", &answer); }

}  // namespace cubetile
