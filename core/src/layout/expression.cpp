// A recursive-descent parser that evaluates as it goes.
//
//   expr = term [":" term] | "Sw" "<" list ">" "o" int "o" expr
//   term = int | "_" | "(" list ")" | "<" list ">" | name | name "(" list ")"
//   list = expr {"," expr}
#include <charconv>

#include <cubetile/layout/expression.hpp>

#include "layout/arguments.hpp"
#include "model/nearest_name.hpp"

namespace cubetile::algebra {
namespace {

constexpr std::string_view spaces = " \t\r\n";

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isLetter(char letter) { return lowerCase(letter) >= 'a' && lowerCase(letter) <= 'z'; }
bool isAscii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

const Function& functionCalled(std::string_view name, Size column) {
  std::vector<std::string_view> names;
  for (const auto table : {algebraFunctions(), formatFunctions()}) {
    for (const Function& function : table) {
      if (function.name == name) return function;
      names.push_back(function.name);
    }
  }
  // The nearest spelling of ZN is zN, which is another layout.
  if (const auto format = parseName<Format>(name)) {
    failAt(column, Message("layout.vendor-name", name, *format, functionFor(*format)));
  }
  failAt(column, Message("input.unknown-name", name, nearestName(name, names)));
}

Dtype dtypeCalled(std::string_view name, Size column) {
  const std::optional<Dtype> dtype = parseName<Dtype>(name);
  if (dtype && nameOf(*dtype) == name) return *dtype;
  failAt(column, Message("input.unknown-name", name,
                         dtype ? nameOf(*dtype) : nearestName(name, enumNames<Dtype>)));
}

void requireArity(const Function& function, const Expression& call) {
  const std::string_view all = function.parameters;
  const auto countIn = [](std::string_view list) { return std::ranges::count(list, ',') + 1; };
  const auto given = std::ssize(call.arguments);
  if (given < countIn(all.substr(0, all.find('['))) ||
      (given > countIn(all) && !all.ends_with("...]"))) {
    failAt(call.column, Message("layout.arity", function.name, all, given));
  }
}

/// Hands on to a result what is known about the elements of its operand.
void inherit(Expression& call) {
  for (const Expression& argument : call.arguments) {
    if (!call.dtype && call.relation != Relation::inverted) call.dtype = argument.dtype;
  }
  if (isView(call.relation)) call.matrix = call.arguments.front().matrix;
  if (call.relation == Relation::swizzled) call.matrix = call.arguments.back().matrix;
}

Layout paired(const Expression& extents, const Expression& strides) {
  const IntTuple& shape = integersOf(extents);
  const IntTuple& stride = integersOf(strides);
  if (shape.brackets() != stride.brackets()) {
    failAt(strides.column, Message("layout.nesting", extents.text, strides.text));
  }
  std::size_t next = 0;
  return shape.mapped<Leaf>([&](Size extent) { return Leaf{extent, stride.leaves()[next++]}; });
}

Value tilerOfModes(const std::vector<Expression>& modes) {
  LayoutTiler tiler;
  for (const Expression& mode : modes) tiler.append(tilerOf(mode));
  return tiler;
}

/// Round brackets hold integers, or else are another way to write a by-mode tiler.
Value tupleOfModes(const std::vector<Expression>& modes) {
  IntTuple tuple;
  for (const Expression& mode : modes) {
    const auto* integers = std::get_if<IntTuple>(&mode.value);
    if (integers == nullptr) return tilerOfModes(modes);
    tuple.append(*integers);
  }
  return tuple;
}

/// Counting a layout's indices and offsets throws if they do not fit in 64 bits.
void requireCountable(const Value& value) {
  if (const auto placed = placedLayoutOf(value)) {
    size(placed->layout);
    placed->bound();
  }
}

class Parser {
public:
  explicit Parser(std::string_view text) : text_(text) {}

  Expression whole() {
    Expression result = expression();
    if (skipSpaces() < text_.size()) failForSyntax(Term{"layout.expected.end"});
    result.warnings = std::move(warnings_);
    return result;
  }

private:
  /// Runs `parse` on a new expression, and gives an error that has no place yet that one's column.
  template <class Parse>
  Expression spanning(Parse parse) {
    const std::size_t start = skipSpaces();
    Expression result{.value = IntTuple(0), .column = column()};
    try {
      parse(result);
      requireCountable(result.value);
    } catch (const Error& error) {
      if (error.place().column > 0) throw;
      failAt(result.column, error.message(), error.code());
    }
    const std::string_view text = text_.substr(start, at_ - start);
    result.text = text.substr(0, text.find_last_not_of(spaces) + 1);
    return result;
  }

  Expression expression() {
    if (++depth_ > limits::deepestNesting + 1) {
      failAt(column(), Message("layout.too-deep", limits::deepestNesting), ErrorCode::tooLarge);
    }
    Expression parsed = spanning([&](Expression& result) {
      result = term();
      if (accept(':')) result = {.value = paired(result, term()), .column = result.column};
    });
    --depth_;
    return parsed;
  }

  Expression term() {
    return spanning([&](Expression& result) {
      if (accept('(')) {
        result.value = tupleOfModes(list(')'));
      } else if (accept('<')) {
        result.value = tilerOfModes(list('>'));
      } else if (isLetter(peek())) {
        named(result);
      } else {
        result.value = IntTuple(number());
      }
    });
  }

  std::vector<Expression> list(char closing) {
    std::vector<Expression> items;
    do {
      items.push_back(expression());
    } while (accept(','));
    if (!accept(closing)) {
      failForSyntax(Term{closing == ')' ? "layout.expected.round" : "layout.expected.angle"});
    }
    return items;
  }

  void named(Expression& call) {
    const std::size_t start = at_;
    while (isLetter(peek()) || isDigit(peek()) || peek() == '_') ++at_;
    const std::string_view name = text_.substr(start, at_ - start);
    if (name == "Sw" && accept('<')) {
      swizzled(call);
    } else if (accept('(')) {
      const Function& function = functionCalled(name, call.column);
      if (!accept(')')) call.arguments = list(')');
      requireArity(function, call);
      call.relation = function.relation;
      inherit(call);
      call.value = function.apply(call);
      warnings_.insert(warnings_.end(), call.warnings.begin(), call.warnings.end());
    } else {
      call.value = dtypeCalled(name, call.column);
    }
  }

  /// What follows `Sw<`.
  void swizzled(Expression& call) {
    call.arguments = list('>');
    requireArity({"Sw", "bits, base, shift", nullptr}, call);
    const Swizzle swizzle = swizzleOf(call.arguments);
    if (!accept('o')) failForSyntax(Term{"layout.expected.o"});
    const Size start =
        integerOf(spanning([&](Expression& middle) { middle.value = IntTuple(number()); }), 0);
    if (!accept('o')) failForSyntax(Term{"layout.expected.o"});
    call.value = PlacedLayout{layoutOf(call.arguments.emplace_back(expression())), start, swizzle};
    call.relation = Relation::swizzled;
    inherit(call);
  }

  /// An integer, perhaps with CuTe's mark for a compile-time one; or that mark alone, the wildcard.
  Size number() {
    const bool marked = accept('_');
    if (marked && peek() != '-' && !isDigit(peek())) return wildcard;
    Size value = 0;
    const auto [end, fault] =
        std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (fault == std::errc::invalid_argument) failForSyntax(Term{"layout.expected.term"});
    if (fault != std::errc{} || value == wildcard) failForOverflow();
    at_ = static_cast<std::size_t>(end - text_.data());
    return value;
  }

  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  Size column() const { return static_cast<Size>(at_) + 1; }

  std::size_t skipSpaces() {
    at_ = std::min(text_.find_first_not_of(spaces, at_), text_.size());
    return at_;
  }

  bool accept(char token) {
    skipSpaces();
    if (peek() != token) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void failForSyntax(Term expected) const {
    if (at_ == text_.size()) failAt(column(), Message("layout.unfinished", expected));
    const std::string_view rest = text_.substr(at_);
    const auto length = isAscii(rest[0]) ? 1 : std::ranges::find_if(rest, isAscii) - rest.begin();
    failAt(column(),
           Message("layout.syntax", expected, rest.substr(0, static_cast<std::size_t>(length))));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  Size depth_ = 0;
  std::vector<Message> warnings_;
};

}  // namespace

Expression evaluate(std::string_view text) {
  if (std::ssize(text) > limits::longestExpression) {
    failAt(limits::longestExpression + 1, Message("layout.too-long", limits::longestExpression),
           ErrorCode::tooLarge);
  }
  Expression result = Parser(text).whole();
  if (std::holds_alternative<Dtype>(result.value)) {
    failAt(result.column, Message("layout.kind", Term{"layout.kind.layout"}, result.text));
  }
  return result;
}

}  // namespace cubetile::algebra
