// Prints the TypeScript types of every verb, from the same aggregates that the verbs use.
#include <cstdio>
#include <map>
#include <string>

#include <boost/core/type_name.hpp>

#include "io/kinds.hpp"
#include "verbs/list.hpp"

namespace cubetile {
namespace {

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

std::string literal(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string oneOf(std::span<const std::string_view> names) {
  std::vector<std::string> literals(names.size());
  std::ranges::transform(names, literals.begin(), literal);
  return joined(literals, " | ");
}

/// In an argument, a field with a default may be left out.
enum class Use : std::uint8_t { argument, result };

class Declarations {
public:
  template <class T>
  std::string typeOf(Use use) {
    return spell(static_cast<const T*>(nullptr), use);
  }

  void print() const {
    for (const auto& [name, type] : types_) {
      std::printf("export type %s = %s;\n", name.c_str(), type.definition.c_str());
    }
  }

private:
  struct Declared {
    std::string cppName;
    std::string definition;
  };

  template <class T, class Define>
  std::string named(Define define) {
    const std::string cppName = boost::core::type_name<T>();
    if (cppName.ends_with('>')) return define();
    std::string name = cppName.substr(cppName.rfind(':') + 1);
    while (types_.contains(name) && types_[name].cppName != cppName) name += '_';
    if (types_.try_emplace(name, Declared{cppName, {}}).second) types_[name].definition = define();
    return name;
  }

  template <class T>
  std::string membersOf(Use use) {
    std::string members;
    const T sample{};
    const auto declare = [&]<class Field>(std::string_view name, const Field&) {
      const bool hasDefault = HasDefaults<T> || use == Use::argument;
      members.append("\n  ").append(name);
      if constexpr (isInstance<Field, std::optional>) {
        members += "?: " + typeOf<typename Field::value_type>(use);
      } else {
        members += (hasDefault && !isRequired(sample, name) ? "?: " : ": ") + typeOf<Field>(use);
      }
      members += ';';
    };
    forEachField(declare, sample);
    return '{' + members + "\n}";
  }

  static std::string spell(const bool*, Use) { return "boolean"; }
  static std::string spell(const Message*, Use) { return "string"; }
  static std::string spell(const ByteView*, Use) { return "ArrayBufferView | string"; }
  static std::string spell(const Progress*, Use) { return "(done: number) => void"; }
  static std::string spell(const DoubleBufferFlags*, Use) { return "boolean[]"; }
  static std::string spell(const CubeField*, Use) { return "keyof CubeTiling"; }
  static std::string spell(const Dense<std::uint8_t>*, Use) { return "Uint8Array<ArrayBuffer>"; }
  static std::string spell(const Dense<std::int32_t>*, Use) { return "Int32Array"; }
  static std::string spell(const Dense<float>*, Use) { return "Float32Array"; }
  static std::string spell(const Dense<double>*, Use) { return "Float64Array"; }
  std::string spell(const Features*, Use use) { return typeOf<std::vector<Feature>>(use); }
  std::string spell(const Chip*, Use use) {
    return named<Chip>([&] { return "string | " + typeOf<ChipOverrides>(use); });
  }
  std::string spell(const CacheState*, Use) {
    return named<CacheState>([] { return R"("cold" | "warm" | `rotate${number}`)"; });
  }
  template <class T>
  std::string spell(const Partial<T>*, Use) {
    return "Partial<" + typeOf<T>(Use::result) + '>';
  }
  template <class... Alternatives>
  std::string spell(const std::variant<Alternatives...>*, Use use) {
    return joined({typeOf<Alternatives>(use)...}, " | ");
  }

  template <class T>
  std::string spell(const T*, Use use) {
    if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else if constexpr (NamedEnum<T>) {
      return named<T>([] { return oneOf(enumNames<T>); });
    } else if constexpr (Text<T>) {
      return "string";
    } else if constexpr (isInstance<T, std::optional>) {
      return typeOf<typename T::value_type>(use) + " | null";
    } else if constexpr (isInstance<T, std::vector> || isArray<T>) {
      return "Array<" + typeOf<typename T::value_type>(use) + '>';
    } else if constexpr (Positional<T>) {
      return named<T>([] {
        std::string entries;
        for (const auto name : fieldNames<T>) entries.append(name).append(": number, ");
        return '[' + entries + ']';
      });
    } else {
      return named<T>([&] { return membersOf<T>(use); });
    }
  }

  std::map<std::string, Declared> types_;
};

/// A verb that takes only a request reads it from a case.
template <class Argument>
using AsGiven = std::conditional_t<std::same_as<Argument, Request>, Case, Argument>;

template <class Answer, class... Arguments>
std::string signature(Declarations& declarations, Answer (*)(const Arguments&...)) {
  const std::string input =
      joined({"CaseExtras", declarations.typeOf<AsGiven<Arguments>>(Use::argument)...}, " & ");
  return "{ input: " + input + "; output: " + declarations.typeOf<Answer>(Use::result) + " }";
}

}  // namespace
}  // namespace cubetile

int main() {  // NOLINT(bugprone-exception-escape): a build tool may end by throwing
  using namespace cubetile;
  Declarations declarations;
  declarations.typeOf<ErrorCode>(Use::result);
  std::vector<std::string> names;
  std::string verbs;
  forEachVerb([&](std::string_view name, auto verb) {
    names.push_back(literal(name));
    verbs += "  " + names.back() + ": " + signature(declarations, verb) + ";\n";
  });
  std::printf("// Generated from the C++ aggregates by wasm/declarations.cpp.\n");
  std::printf("export type CaseExtras = { id?: string | number; lang?: %s };\n",
              declarations.typeOf<Language>(Use::argument).c_str());
  declarations.print();
  std::printf("export interface Verbs {\n%s}\n", verbs.c_str());
  std::printf("export const verbNames = [%s] as const;\n", joined(names, ", ").c_str());
}
