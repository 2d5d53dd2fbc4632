#include "case_input.hpp"

#include <algorithm>
#include <filesystem>

#include <cubetile/model/limits.hpp>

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

Document shapeCase(std::string_view shape) {
  const auto extents = split(shape, "xX*,");
  if (extents.size() != allAxes.size())
    throw Error(ErrorCode::badInput, Message("input.shape", shape));
  Document document(R"({"request":{}})");
  document.setTyped("request.m", extents[0]);
  document.setTyped("request.n", extents[1]);
  document.setTyped("request.k", extents[2]);
  return document;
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

Document CaseInput::single() const {
  const auto isSource = [](const GivenFlag& given) {
    return given.flag.kind == Flag::Kind::caseSource;
  };
  if (std::ranges::none_of(invocation_.flags, isSource)) return amended(Document());
  const std::string given = source();
  if (given.empty()) throw Error(ErrorCode::badInput, Message("input.no-case"));
  if (!looksLikeShape(given)) return amended(Document(readFile(given, limits::longestCaseBytes)));
  Document document = amended(shapeCase(given));
  supplyDefaults(document);
  return document;
}

Document CaseInput::amended(Document document) const {
  auto file = files_.begin();
  for (const auto& [flag, values] : invocation_.flags) {
    if (values.empty()) continue;
    for (const std::string_view path : split(flag.paths, " ")) {
      switch (flag.kind) {
        case Flag::Kind::toggle:
        case Flag::Kind::value: document.setTyped(path, values.back()); break;
        case Flag::Kind::text: document.setText(path, values.back()); break;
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
