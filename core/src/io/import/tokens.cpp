#include "io/import/tokens.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <cubetile/model/dtype.hpp>

#include "io/import/text.hpp"

namespace cubetile::importing {
namespace {

/// This also bounds how deep the evaluator recurses.
constexpr std::size_t mostTokensInExpression = 200;

void skipPast(std::string_view& source, std::string_view end, std::size_t from) {
  const std::size_t found = source.find(end, from);
  source.remove_prefix(found == std::string_view::npos ? source.size() : found + end.size());
}

bool endsLine(char letter) { return letter == '\n' || letter == '\r'; }

/// One that is not closed ends with its line: prose around a snippet has apostrophes.
void skipLiteral(std::string_view& source) {
  std::size_t end = 1;
  while (end < source.size() && source[end] != source[0] && !endsLine(source[end])) {
    end += source[end] == '\\' ? 2U : 1U;
  }
  const bool closed = end < source.size() && source[end] == source[0];
  source.remove_prefix(std::min(end + (closed ? 1 : 0), source.size()));
}

std::string_view takeToken(std::string_view& source) {
  static constexpr auto pairs =
      nameList("::", "->", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "<<",
               "&&", "||");
  if (isDigit(source.front())) {
    return takeWhile(source, [](char letter) {
      return isWordLetter(letter) || letter == '\'' || letter == '.';
    });
  }
  if (isWordLetter(source.front())) return takeWhile(source, isWordLetter);
  const bool isPair = std::ranges::find(pairs, source.substr(0, 2)) != pairs.end();
  const std::string_view token = source.substr(0, isPair ? 2 : 1);
  source.remove_prefix(token.size());
  return token == "->" ? "." : token;
}

std::optional<Size> literalValue(std::string_view token) {
  takeLastWhile(token,
                [](char letter) { return lowerCase(letter) == 'u' || lowerCase(letter) == 'l'; });
  std::string digits(token);
  std::erase(digits, '\'');
  if (startsWith(digits, "0b")) return parseInteger(std::string_view(digits).substr(2), 2);
  if (digits.starts_with('0') && !startsWith(digits, "0x")) return parseInteger(digits, 8);
  return parseInteger(digits);
}

bool isIntegerType(std::string_view name) {
  return name.ends_with("_t") || name == "int" || name == "unsigned" || name == "long" ||
         name == "bool";
}

/// The helpers that tiling code defines for itself, by their usual names.
std::optional<Size> callValue(std::string_view function, Size left, Size right) {
  const auto isAmong = [&](auto... names) { return (sameName(function, names) || ...); };
  if (isAmong("min")) return std::min(left, right);
  if (isAmong("max")) return std::max(left, right);
  if (left < 0 || right <= 0) return std::nullopt;
  if (isAmong("CeilDiv", "DivCeil", "CeilDivision")) return ceilDiv(left, right);
  if (isAmong("RoundUp", "AlignUp", "CeilAlign")) return roundUp(left, right);
  return std::nullopt;
}

/// Precedence climbing. Whatever it does not know makes the value unknown.
class Evaluator {
public:
  Evaluator(const Constants& constants, Tokens tokens) : constants_(constants), rest_(tokens) {}

  Value whole() {
    const Value value = expression(0);
    return rest_.empty() && !failed_ ? value : Value{};
  }

private:
  std::string_view peek(std::size_t ahead = 0) const { return tokenAt(rest_, ahead); }

  std::string_view take() {
    const std::string_view token = peek();
    rest_ = rest_.subspan(rest_.empty() ? 0 : 1);
    return token;
  }

  bool accept(std::string_view token) { return peek() == token && !take().empty(); }
  void expect(std::string_view token) { failed_ = !accept(token) || failed_; }

  static int precedenceOf(std::string_view sign) {
    if (sign == "*" || sign == "/" || sign == "%") return 5;
    if (sign == "+" || sign == "-") return 4;
    if (sign == "<<" || sign == ">>") return 3;
    if (sign == "&") return 2;
    return sign == "|" ? 1 : 0;
  }

  Value expression(int looserThan) {
    Value left = operand();
    while (true) {
      const bool isShift = peek() == ">" && peek(1) == ">" && rest_.size() > 2;
      const std::string_view sign = isShift ? ">>" : peek();
      if (precedenceOf(sign) <= looserThan) return left;
      rest_ = rest_.subspan(isShift ? 2 : 1);
      left = {applyOperator(left.number, sign, expression(precedenceOf(sign)).number)};
    }
  }

  Value closedBy(std::string_view bracket) {
    const Value value = expression(0);
    expect(bracket);
    return value;
  }

  Value operand() {
    const std::string_view token = take();
    if (token == "-" || token == "+") return {applyOperator(0, token, operand().number)};
    if (token == "{") return closedBy("}");
    if (token == "(" && isIntegerType(peek()) && peek(1) == ")") {
      rest_ = rest_.subspan(2);
      return operand();
    }
    if (token == "(") return closedBy(")");
    if (isName(token)) return named(token);
    if (token.starts_with('"')) return {.name = bare(token)};
    return {token.empty() ? std::nullopt : literalValue(token)};
  }

  Value named(std::string_view name) {
    bool isMember = false;
    while (peek() == "::" || peek() == ".") {
      isMember = take() == ".";
      name = take();
    }
    if (name == "Int" && accept("<")) return closedBy(">");
    if (accept("<")) skipTypeArgument();
    if (accept("(")) return called(name);
    return isMember ? constants_.memberValue(name) : constants_.valueOf(name);
  }

  void skipTypeArgument() {
    while (isName(peek()) || peek() == "::") take();
    expect(">");
  }

  Value called(std::string_view function) {
    constexpr std::string_view getter = "get_";
    if (function == "static_cast" || isIntegerType(function)) return closedBy(")");
    if (function.starts_with(getter) && accept(")")) {
      return constants_.memberValue(function.substr(getter.size()));
    }
    if (function == "sizeof") {
      const auto dtype = parseName<Dtype>(closedBy(")").name);
      return dtype ? Value{bytesOf(*dtype, 1)} : Value{};
    }
    const auto left = closedBy(",").number;
    const auto right = closedBy(")").number;
    if (!left || !right || !fitsField(*left) || !fitsField(*right)) return {};
    return {callValue(function, *left, *right)};
  }

  const Constants& constants_;
  Tokens rest_;
  bool failed_ = false;
};

/// `angled` lets `<` and `>` be brackets, as they are in a template's arguments.
Tokens expressionIn(Tokens tokens, bool angled) {
  Size depth = 0;
  for (std::size_t end = 0; end < std::min(tokens.size(), mostTokensInExpression); ++end) {
    if (tokens[end].size() != 1) continue;
    const char sign = tokens[end].front();
    if (sign == '(' || sign == '{' || sign == '[' || (angled && sign == '<')) ++depth;
    if (sign == ')' || sign == '}' || sign == ']' || (angled && sign == '>')) --depth;
    if (depth < 0 || sign == ';' || (depth == 0 && sign == ',')) return tokens.first(end);
  }
  return tokens.size() <= mostTokensInExpression ? tokens : Tokens();
}

}  // namespace

std::vector<std::string_view> tokenize(std::string_view source) {
  constexpr std::string_view define = "#define";
  std::vector<std::string_view> tokens;
  bool inDefine = false;
  while (!source.empty()) {
    if (isBlank(source.front())) {
      const bool lineEnds = std::ranges::any_of(takeWhile(source, isBlank), endsLine);
      if (lineEnds && std::exchange(inDefine, false)) tokens.emplace_back(";");
    } else if (source.starts_with("//")) {
      takeWhile(source, [](char letter) { return !endsLine(letter); });
    } else if (source.starts_with("/*")) {
      skipPast(source, "*/", 2);
    } else if (source.front() == '"' || source.front() == '\'') {
      const std::string_view start = source;
      skipLiteral(source);
      tokens.push_back(start.substr(0, start.size() - source.size()));
    } else if (source.starts_with(define)) {
      source.remove_prefix(define.size());
      takeWhile(source, isBlank);
      tokens.insert(tokens.end(), {takeWhile(source, isWordLetter), "="});
      inDefine = true;
    } else {
      tokens.push_back(takeToken(source));
    }
  }
  return tokens;
}

bool isName(std::string_view token) {
  return !token.empty() && isWordLetter(token.front()) && !isDigit(token.front());
}

Tokens firstExpression(Tokens tokens) { return expressionIn(tokens, false); }

std::vector<Tokens> bracketedList(Tokens tokens) {
  constexpr std::size_t mostArguments = 8;
  const bool angled = tokenAt(tokens, 0) == "<";
  std::vector<Tokens> list;
  while (!tokens.empty() && list.size() < mostArguments && (list.empty() || tokens[0] == ",")) {
    const Tokens expression = expressionIn(tokens.subspan(1), angled);
    tokens = tokens.subspan(1 + expression.size());
    if (expression.empty() && (tokenAt(tokens, 0) == ")" || tokenAt(tokens, 0) == "}")) break;
    list.push_back(expression);
  }
  return list;
}

Constants::Constants()
    : values_{{"true", {1}}, {"false", {0}}, {"ORDER_M", {0}}, {"ORDER_N", {1}}} {}

Value Constants::valueOf(std::string_view name) const {
  if (const auto found = values_.find(name); found != values_.end()) return found->second;
  // CATLASS spells the constant 128 as `_128`.
  return {name.starts_with('_') ? parseInteger(name.substr(1), 10) : std::nullopt, name};
}

Value Constants::memberValue(std::string_view name) const {
  const auto found = members_.find(name);
  return found == members_.end() ? Value{} : found->second;
}

Value Constants::evaluate(Tokens expression) const { return Evaluator(*this, expression).whole(); }

std::optional<Size> applyOperator(std::optional<Size> left, std::string_view sign,
                                  std::optional<Size> right) {
  const auto isModest = [](std::optional<Size> value) {
    return value > -saturatedSize && value < saturatedSize;
  };
  if (!isModest(left) || !isModest(right)) return std::nullopt;
  const bool isShift = sign == "<<" || sign == ">>";
  if (isShift && (*right < 0 || *right > 52)) return std::nullopt;
  if (sign == "+") return *left + *right;
  if (sign == "-") return *left - *right;
  if (sign == "|") return *left | *right;
  if (sign == "&") return *left & *right;
  if (sign == ">>") return *left >> *right;
  if (sign == "*" || sign == "<<") {
    Size product = 0;
    if (__builtin_mul_overflow(*left, isShift ? Size{1} << *right : *right, &product))
      return std::nullopt;
    return product;
  }
  if (*right == 0 || (sign != "/" && sign != "%")) return std::nullopt;
  return sign == "/" ? *left / *right : *left % *right;
}

}  // namespace cubetile::importing
