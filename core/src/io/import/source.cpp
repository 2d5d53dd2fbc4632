// C++ that sets a tiling's fields, names CATLASS's tile shapes or calls the host tiler. It is read
// from top to bottom without regard to scopes or branches, so the last assignment wins.
#include <algorithm>
#include <array>
#include <vector>

#include "io/form_mapping.hpp"
#include "io/import/harvest.hpp"
#include "io/import/tiler_calls.hpp"
#include "io/import/tokens.hpp"
#include "io/struct_fields.hpp"

namespace cubetile::importing {
namespace {

constexpr std::size_t longestSourceBytes = 2 * mebibyte;

/// C++ tells `shape.m` from `tiling.M`.
std::optional<StructField> fieldNamed(std::string_view name) {
  const auto field = StructField::named(name);
  return field && field->hasCommonName() && field->name() != name ? std::nullopt : field;
}

bool isAssignment(std::string_view sign) {
  return sign == "=" || (sign.size() == 2 && sign[1] == '=' && sign.find_first_of("+-*/%|&") == 0);
}

class SourceReader {
public:
  explicit SourceReader(Harvest& harvest) : harvest_(harvest), calls_(harvest) {}

  void read(Tokens tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == ";") aliased_ = nullptr;
      if (isName(tokens[at]))
        readName(at > 0 ? tokens[at - 1] : "", tokens[at], tokens.subspan(at + 1));
    }
  }

  void finish() && {
    std::vector<Find> finds = shapeFinds();
    if (const Partial<CubeTiling> tiling = assignedFields(); !tiling.empty()) {
      finds.push_back({PastedForm::cpp, tiling});
    }
    // A snippet usually patches the tiling of the request that it has just made.
    for (std::size_t index = 0; const Partial<Request>& request : std::move(calls_).finish()) {
      if (index == finds.size()) finds.push_back({PastedForm::cpp});
      finds[index++].request = request;
    }
    for (const Find& find : finds) harvest_.add(find);
  }

private:
  void readName(std::string_view before, std::string_view name, Tokens after) {
    constexpr std::string_view setter = "set_";
    const std::string_view next = tokenAt(after, 0);
    calls_.mention(name);
    if (name == "MatmulShapeParams") {
      readShapeParams(after);
    } else if (next == "<") {
      readTemplate(name, after);
    } else if (isAssignment(next)) {
      assign(before == ".", name, next, firstExpression(after.subspan(1)));
    } else if (next == "(" && name.starts_with(setter)) {
      assign(true, name.substr(setter.size()), "=", firstExpression(after.subspan(1)));
    } else if (next == "(" && (before == "." || before == "::")) {
      calls_.call(name, valuesIn(after));
    } else if (next == "{" && isName(before)) {
      assign(false, name, "=", firstExpression(after.subspan(1)));
    }
  }

  std::vector<Value> valuesIn(Tokens brackets) const {
    if (tokenAt(brackets, 0) == "(" && tokenAt(brackets, 1) == "{") brackets = brackets.subspan(1);
    std::vector<Value> values;
    for (const Tokens argument : bracketedList(brackets))
      values.push_back(constants_.evaluate(argument));
    return values;
  }

  void assign(bool isMember, std::string_view name, std::string_view sign, Tokens expression) {
    Value value = constants_.evaluate(expression);
    if (sign != "=") {
      const Value earlier = isMember ? constants_.memberValue(name) : constants_.valueOf(name);
      value = {applyOperator(earlier.number, sign.substr(0, 1), value.number)};
    }
    if (isMember) return setMember(name, value);
    constants_.define(name, value);
    if (contains(name, "Shape") && contains(name, "L1")) aliased_ = &l1Shapes_;
    if (contains(name, "Shape") && contains(name, "L0")) aliased_ = &l0Shapes_;
  }

  void setMember(std::string_view name, const Value& value) {
    constants_.defineMember(name, value);
    if (const auto field = fieldNamed(name)) fields_[field->index()] = value;
  }

  /// `MatmulShapeParams s = {singleCoreM, singleCoreN, singleCoreK, baseM, baseN, baseK}`, where a
  /// block size of 0 is left to run time.
  void readShapeParams(Tokens after) {
    static constexpr auto names =
        nameList("singleCoreM", "singleCoreN", "singleCoreK", "baseM", "baseN", "baseK");
    if (isName(tokenAt(after, 0))) after = after.subspan(1);
    if (tokenAt(after, 0) == "=") after = after.subspan(1);
    if (tokenAt(after, 0) != "{" || tokenAt(after, 1) == ".") return;
    const std::vector<Value> values = valuesIn(after);
    for (std::size_t index = 0; index < std::min(values.size(), names.size()); ++index) {
      if (values[index].number != 0) setMember(names[index], values[index]);
    }
  }

  void readTemplate(std::string_view name, Tokens arguments) {
    const bool isShape = aliased_ != nullptr && name.ends_with("Shape");
    if (!isShape && !name.ends_with("BlockSwizzle")) return;
    std::vector<Size> numbers;
    for (const Value& value : valuesIn(arguments)) {
      numbers.push_back(value.number && fitsField(*value.number) ? *value.number : -1);
    }
    if (isShape && numbers.size() == allAxes.size()) {
      aliased_->push_back({numbers[0], numbers[1], numbers[2]});
    } else if (!isShape && !swizzle_ && numbers.size() == 2 && std::ranges::min(numbers) >= 0) {
      swizzle_ = {numbers[0], numbers[1]};
    }
  }

  /// The n-th L1 shape goes with the n-th L0 shape, or with the last if there are fewer.
  std::vector<Find> shapeFinds() {
    if (l1Shapes_.empty() != l0Shapes_.empty()) {
      harvest_.suspect(
          Message("import.one-tile-shape", l1Shapes_.empty() ? "L1TileShape" : "L0TileShape"));
    }
    if (l1Shapes_.empty() || l0Shapes_.empty()) return {};
    std::vector<Find> finds;
    for (std::size_t index = 0; index < std::max(l1Shapes_.size(), l0Shapes_.size()); ++index) {
      const TileShapes shapes{.l1 = l1Shapes_[std::min(index, l1Shapes_.size() - 1)],
                              .l0 = l0Shapes_[std::min(index, l0Shapes_.size() - 1)],
                              .swizzle = swizzle_.value_or(BlockSwizzle{})};
      const bool knowsL1 = isResolved(shapes.l1, "L1TileShape");
      if (isResolved(shapes.l0, "L0TileShape") && knowsL1) {
        finds.push_back({PastedForm::catlass, nearestCubeFields(shapes), {}, {.shapes = shapes}});
      }
    }
    return finds;
  }

  bool isResolved(const Extents& shape, std::string_view name) {
    if (std::min({shape.m, shape.n, shape.k}) > 0) return true;
    reportUnresolved(name);
    return false;
  }

  void reportUnresolved(std::string_view name) {
    harvest_.addUnresolved(name);
    harvest_.suspect(Message("import.only-unresolved", name));
  }

  Partial<CubeTiling> assignedFields() {
    Partial<CubeTiling> tiling;
    for (std::size_t index = 0; index < structWords; ++index) {
      if (!fields_[index]) continue;
      const StructField field(index);
      if (const auto number = fields_[index]->number; number && fitsField(*number)) {
        field.set(tiling, *number);
      } else {
        reportUnresolved(field.name());
      }
    }
    return tiling;
  }

  Harvest& harvest_;
  Constants constants_;
  TilerCalls calls_;
  std::array<std::optional<Value>, structWords> fields_{};
  std::vector<Extents> l1Shapes_, l0Shapes_;
  std::vector<Extents>* aliased_ = nullptr;  // which of the two the current statement defines
  std::optional<BlockSwizzle> swizzle_;
};

}  // namespace

void readSource(Harvest& harvest) {
  if (harvest.text().size() > longestSourceBytes) {
    return harvest.suspect(Message("import.nothing-in-large", Bytes{longestSourceBytes}));
  }
  SourceReader reader(harvest);
  reader.read(tokenize(harvest.text()));
  std::move(reader).finish();
}

}  // namespace cubetile::importing
