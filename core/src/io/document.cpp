#include "io/document.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include <cubetile/model/limits.hpp>

#include "io/read.hpp"

namespace cubetile {
namespace {

using nlohmann::json;

std::string dumped(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

Message syntaxError(std::string_view text, std::size_t byteFromOne) {
  if (byteFromOne > text.size()) return Message("input.truncated", text.size());
  const std::string_view before = text.substr(0, byteFromOne - 1);
  const std::size_t lineStart = before.rfind('\n') + 1;
  return Message("input.syntax", std::ranges::count(before, '\n') + 1, byteFromOne - lineStart);
}

bool nestsWithin(const json& value, Size levels) {
  if (!value.is_structured()) return true;
  const auto isShallow = [&](const json& inner) { return nestsWithin(inner, levels - 1); };
  return levels > 0 && std::ranges::all_of(value, isShallow);
}

json withinDepthLimit(json value) {
  if (nestsWithin(value, limits::deepestJson)) return value;
  throw Error(ErrorCode::tooLarge, Message("input.too-deep", limits::deepestJson));
}

json parsed(std::string_view text) {
  if (std::ssize(text) > limits::longestCaseBytes) {
    throw Error(ErrorCode::tooLarge, Message("input.too-long", Bytes{limits::longestCaseBytes}));
  }
  try {
    return withinDepthLimit(json::parse(text.begin(), text.end()));
  } catch (const json::parse_error& error) {
    throw Error(ErrorCode::badInput, syntaxError(text, error.byte));
  } catch (const json::out_of_range&) {
    throw Error(ErrorCode::badInput, Message("input.huge-number"));
  }
}

bool isBareRequest(const json& value) {
  return value.is_object() && !value.contains("request") &&
         std::ranges::any_of(nameList("chip", "m", "n", "k"),
                             [&](std::string_view key) { return value.contains(key); });
}

json asCase(json value) {
  if (!isBareRequest(value)) return value;
  json wrapped = json::object();
  if (const auto id = value.find("id"); id != value.end()) {
    wrapped["id"] = std::move(*id);
    value.erase(id);
  }
  wrapped["request"] = std::move(value);
  return wrapped;
}

std::string_view takeKey(std::string_view& path) {
  const std::string_view key = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(key.size() + 1, path.size()));
  return key;
}

}  // namespace

bool Node::isText() const { return value_->is_string(); }
bool Node::isObject() const { return value_->is_object(); }
bool Node::isArray() const { return value_->is_array(); }

bool Node::boolean() const {
  require(value_->is_boolean(), "type.boolean");
  return value_->get<bool>();
}

Size Node::integer(Size least, Size most) const {
  if (value_->is_number()) {
    const auto value = value_->get<double>();
    if (value == std::trunc(value) && value >= static_cast<double>(least) &&
        value <= static_cast<double>(most)) {
      return static_cast<Size>(value);
    }
  }
  fail(Message("input.range", least, most, shown()));
}

double Node::number() const {
  require(value_->is_number(), "type.number");
  return value_->get<double>();
}

std::string_view Node::text() const {
  require(isText(), "type.text");
  return value_->get_ref<const std::string&>();
}

ByteView Node::bytes() const {
  if (isText()) return std::as_bytes(std::span(text()));
  require(value_->is_number_unsigned() && *value_ < attachments_->blobs.size(), "type.bytes");
  return attachments_->blobs[value_->get<std::size_t>()];
}

Progress Node::progress() const {
  require(static_cast<bool>(attachments_->progress), "type.function");
  return attachments_->progress;
}

std::size_t Node::length() const {
  require(isArray(), "type.array");
  return value_->size();
}

Node Node::element(std::size_t index) const { return child(value_->at(index), {}, index); }

std::optional<Node> Node::find(std::string_view key) const {
  require(isObject(), "type.object");
  const auto found = value_->find(key);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return child(*found, found.key());
}

void Node::forEachMember(const std::function<void(std::string_view, const Node&)>& visit) const {
  require(isObject(), "type.object");
  for (const auto& [key, value] : value_->get_ref<const json::object_t&>()) {
    if (!value.is_null()) visit(key, child(value, key));
  }
}

std::string Node::path() const {
  if (parent_ == nullptr) return {};
  std::string path = parent_->path();
  if (parent_->isArray()) return path + '[' + std::to_string(index_) + ']';
  return path.append(path.empty() ? "" : ".").append(Snippet(key_).view());
}

void Node::fail(const Message& message) const {
  throw Error(ErrorCode::badInput, message, {parent_ == nullptr ? "case" : path()});
}

void Node::failForMissing(std::string_view key) const {
  child(*value_, key).fail(Message("input.missing"));
}

Node Node::child(const json& value, std::string_view key, std::size_t index) const {
  Node node(value, *attachments_);
  node.parent_ = this;
  node.key_ = key;
  node.index_ = index;
  return node;
}

void Node::require(bool holds, std::string_view expectedTypeId) const {
  if (!holds) fail(Message("input.type", Term{expectedTypeId}, shown()));
}

std::string Node::shown() const { return dumped(*value_); }

Document::Document(std::string_view json, Attachments attachments)
    : json_(std::make_unique<nlohmann::json>(asCase(parsed(json)))),
      attachments_(std::move(attachments)) {}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

std::string Document::id() const {
  const auto id = json_->find("id");
  return id == json_->end() ? std::string() : dumped(*id);
}

Language Document::language() const {
  const Node top = root();
  const auto lang = top.find("lang");
  return lang ? readAs<Language>(*lang) : Language::en;
}

bool Document::has(std::string_view path) const {
  const json* value = json_.get();
  while (!path.empty()) {
    const auto found = value->find(takeKey(path));
    if (found == value->end()) return false;
    value = &*found;
  }
  return true;
}

void Document::setText(std::string_view path, std::string_view text) { at(path) = text; }

void Document::setTyped(std::string_view path, std::string_view typed) {
  json value = json::parse(typed.begin(), typed.end(), nullptr, false);
  at(path) = value.is_discarded() ? json(typed) : withinDepthLimit(std::move(value));
}

void Document::attach(std::string_view path, ByteView bytes) {
  at(path) = attachments_.blobs.size();
  attachments_.blobs.push_back(bytes);
}

void Document::attach(std::string_view path, Progress progress) {
  at(path) = true;
  attachments_.progress = std::move(progress);
}

json& Document::at(std::string_view path) {
  if (std::ranges::count(path, '.') >= limits::deepestJson) {
    throw Error(ErrorCode::tooLarge, Message("input.too-deep", limits::deepestJson));
  }
  json* value = json_.get();
  for (std::string_view rest = path; !rest.empty();) {
    if (!value->is_object() && !value->is_null()) {
      throw Error(ErrorCode::badInput, Message("input.type", Term{"type.object"}, dumped(*value)),
                  {std::string(path.substr(0, path.size() - rest.size() - 1))});
    }
    value = &(*value)[takeKey(rest)];
  }
  return *value;
}

std::string quotedForJson(std::string_view text) { return dumped(json(text)); }

}  // namespace cubetile
