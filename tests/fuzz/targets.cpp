#include "fuzz/targets.hpp"

#include <stdexcept>

#include <cubetile/cubetile.hpp>

#include "io/json_writer.hpp"
#include "io/read.hpp"

namespace cubetile::fuzz {
namespace {

template <class Action>
void allowingErrors(Action action) {
  try {
    action();
  } catch (const Error& error) {
    worded(error, Language::zh);
  }
}

void requireUsable(Case input, const std::optional<Tiling>& tiling) {
  if (!tiling) return;
  input.tiling = whole(*tiling);
  if (!check(input).valid)
    throw std::logic_error("an invalid tiling was handed out: " + toJson(input));
}

void driveVerbs(const Case& given) {
  allowingErrors([&] {
    const TileResult tiled = tile(given.request);
    toJson(tiled, Language::zh);
    requireUsable({given.request}, tiled.tiling);
  });
  allowingErrors([&] {
    const CheckResult checked = check(given);
    toJson(checked);
    requireUsable(given, checked.repaired);
  });
  allowingErrors([&] { toJson(simulate(given)); });
}

/// Spends the input's bytes on choices; zeros follow when they run out.
class Choices {
public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  std::size_t below(std::size_t count) {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte % count;
  }

  /// Small, a multiple of 16, or beside a power of two.
  Size size() {
    const std::size_t kind = below(3);
    const auto byte = static_cast<Size>(below(256));
    if (kind == 0) return byte - 1;
    if (kind == 1) return 16 * byte;
    return std::min((Size{1} << (byte % 32)) + byte / 32 % 3 - 1, limits::largestField);
  }

  /// Changes one value somewhere in `value`.
  template <class T>
  void edit(T& value) {
    if constexpr (std::same_as<T, bool>) {
      value = !value;
    } else if constexpr (std::same_as<T, Size>) {
      value = size();
    } else if constexpr (NamedEnum<T>) {
      value = allOf<T>[below(allOf<T>.size())];
    } else if constexpr (std::same_as<T, Chip>) {
      value = knownChips[below(knownChips.size())];
      if (below(4) == 1) edit(value.buffers);
      if (below(4) == 1) edit(value.cores);
    } else if constexpr (isInstance<T, std::optional>) {
      edit(value ? *value : value.emplace());
    } else if constexpr (isArray<T>) {
      edit(value[below(value.size())]);
    } else {
      std::size_t countdown = below(fieldNames<T>.size());
      forEachField(
          [&](std::string_view, auto& field) {
            if (countdown-- == 0) edit(field);
          },
          value);
    }
  }

  template <class T>
  void editSome(T& value) {
    for (std::size_t edits = below(12); edits > 0; --edits) edit(value);
  }

private:
  std::string_view bytes_;
};

}  // namespace

void json(std::string_view input) {
  allowingErrors([&] {
    const Document document(input);
    driveVerbs(readArgument<Case>(document.root()));
  });
}

void fields(std::string_view input) {
  Choices choices(input);
  const Operand half{.dtype = Dtype::fp16};
  Case given{.request = {knownChips.front(), 1000, 1000, 1000, half, half, {.dtype = Dtype::fp16}}};
  choices.editSome(given.request);
  choices.editSome(given.request.options);
  for (std::size_t count = choices.below(4); count > 0; --count) {
    given.features.add(allOf<Feature>[choices.below(allOf<Feature>.size())]);
  }
  allowingErrors([&] {
    Tiling tiling =
        tile(given.request).tiling.value_or(TileShapes{{128, 256, 256}, {128, 256, 64}});
    std::visit([&](auto& form) { choices.editSome(form); }, tiling);
    given.tiling = whole(tiling);
  });
  driveVerbs(given);
}

void expression(std::string_view input) {
  allowingErrors([&] {
    Document document;
    document.setText("expr", input);
    toJson(callVerb(&layout, document));
  });
}

void pasted(std::string_view input) {
  allowingErrors([&] {
    Document document;
    document.attach("content", std::as_bytes(std::span(input)));
    toJson(callVerb(&importFrom, document));
  });
}

}  // namespace cubetile::fuzz
