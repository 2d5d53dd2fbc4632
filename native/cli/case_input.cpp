#include "case_input.hpp"

#include <algorithm>
#include <filesystem>

#include "files.hpp"
#include "io/json_writer.hpp"
#include "io/read.hpp"

namespace cubetile::cli {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
  }
  return parts;
}

bool looksLikeShape(const std::string& source) {
  std::error_code ignored;
  return source != "-" && source.find_first_not_of("0123456789xX*,.-e") == std::string::npos &&
         !std::filesystem::exists(source, ignored);
}

std::string_view extentOf(std::string_view shape, std::size_t index) {
  const auto extents = split(shape, "xX*,");
  if (extents.size() != allAxes.size())
    throw Error(ErrorCode::badInput, Message("input.shape", shape));
  return extents[index];
}

Document shapeCase(std::string_view shape) {
  Document document(R"({"request":{}})");
  for (std::size_t index = 0; const auto path : nameList("request.m", "request.n", "request.k")) {
    document.setTyped(path, extentOf(shape, index++));
  }
  return document;
}

/// Our own JSON is read strictly, so that a slip in it is an error and not an assumption.
std::optional<Document> asOwnCase(std::string_view content) {
  const std::size_t start = content.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (start != std::string_view::npos && content[start] != '{') return std::nullopt;
  Document document(content);
  const auto has = [&](std::string_view key) { return document.has(key); };
  const bool isTilingAlone =
      !has("request") &&
      std::ranges::any_of(nameList("tiling", "l1", "baseM", "baseN", "baseK", "M"), has);
  return isTilingAlone ? std::nullopt : std::optional(std::move(document));
}

void assign(Document& document, std::string_view parent, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw Error(ErrorCode::badInput, Message("input.assignment", assignment));
  }
  document.setTyped(std::string(parent).append(".").append(assignment.substr(0, equals)),
                    assignment.substr(equals + 1));
}

/// On the command line a request needs only a shape.
void supplyDefaults(Document& document) {
  const auto supply = [&](std::string_view path, std::string_view name) {
    if (!document.has(path)) document.setText(path, name);
  };
  supply("request.chip", knownChips.front().name);
  supply("request.a.dtype", nameOf(Dtype::fp16));
  const Node top = document.root();
  const Node request = top.find("request").value_or(top);
  const Dtype input = readAs<Operand>(request.find("a").value_or(top)).dtype;
  supply("request.b.dtype", nameOf(input));
  supply("request.c.dtype", nameOf(usualOutput(input)));
}

}  // namespace

CaseInput::CaseInput(const Invocation& invocation) : invocation_(invocation) {
  for (const auto& [flag, values] : invocation.flags) {
    if (flag.kind == Flag::Kind::file && !values.empty()) files_.push_back(readFile(values.back()));
  }
}

std::string CaseInput::source() const {
  for (const auto& [flag, values] : invocation_.flags) {
    if (flag.kind == Flag::Kind::caseSource && !values.empty()) return values.back();
  }
  return {};
}

SourcedCase CaseInput::single() const {
  const auto isSource = [](const GivenFlag& given) {
    return given.flag.kind == Flag::Kind::caseSource;
  };
  if (std::ranges::none_of(invocation_.flags, isSource)) return {amended(Document())};
  const std::string given = source();
  if (given.empty()) throw Error(ErrorCode::badInput, Message("input.no-case"));
  if (looksLikeShape(given)) {
    Document document = amended(shapeCase(given));
    supplyDefaults(document);
    // A shape brings no tiling, so `--set` can only be meant as an edit to the vendor's.
    if (!document.has("complete")) document.setTyped("onVendor", "true");
    return {std::move(document)};
  }
  const std::string content = readFile(given);
  if (auto own = asOwnCase(content)) return {amended(std::move(*own))};
  return importedCase(content, {[&](Document document) { return amended(std::move(document)); },
                                [&](std::string_view key) { return sets(key); }});
}

bool CaseInput::sets(std::string_view key) const {
  return std::ranges::any_of(invocation_.flags, [&](const GivenFlag& given) {
    return !given.values.empty() && given.flag.kind != Flag::Kind::assignments &&
           std::ranges::count(split(given.flag.paths, ". "), key) > 0;
  });
}

Document CaseInput::amended(Document document) const {
  auto file = files_.begin();
  for (const auto& [flag, values] : invocation_.flags) {
    if (values.empty()) continue;
    for (std::size_t index = 0; const std::string_view path : split(flag.paths, " ")) {
      switch (flag.kind) {
        case Flag::Kind::toggle:
        case Flag::Kind::value: document.setTyped(path, values.back()); break;
        case Flag::Kind::text: document.setText(path, values.back()); break;
        case Flag::Kind::shape: document.setTyped(path, extentOf(values.back(), index++)); break;
        case Flag::Kind::list: document.setTyped(path, toJson(split(values.back(), ","))); break;
        case Flag::Kind::file: document.attach(path, std::as_bytes(std::span(*file++))); break;
        case Flag::Kind::assignments:
          for (const std::string& assignment : values) assign(document, path, assignment);
          break;
        case Flag::Kind::caseSource: break;
      }
    }
  }
  return document;
}

}  // namespace cubetile::cli
