// Parsed JSON input, and a cursor into it that knows its path, so that every error names its field.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <cubetile/io/wording.hpp>
#include <cubetile/model/bulk.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

/// What JSON cannot hold. A number in place of bytes is an index into `blobs`.
struct Attachments {
  std::vector<ByteView> blobs{};
  Progress progress{};
};

/// A node refers to its parent, and must not outlive it.
class Node {
public:
  Node(const nlohmann::json& value, const Attachments& attachments)
      : value_(&value), attachments_(&attachments) {}

  bool isText() const;
  bool isObject() const;
  bool isArray() const;

  // Each throws an `Error` if the value is of another type.
  bool boolean() const;
  Size integer(Size least, Size most) const;
  double number() const;
  std::string_view text() const;
  ByteView bytes() const;
  Progress progress() const;
  std::size_t length() const;
  Node element(std::size_t index) const;

  /// A member that is null counts as absent.
  std::optional<Node> find(std::string_view key) const;
  void forEachMember(const std::function<void(std::string_view, const Node&)>& visit) const;

  std::string path() const;
  [[noreturn]] void fail(const Message& message) const;
  [[noreturn]] void failForMissing(std::string_view key) const;

private:
  Node child(const nlohmann::json& value, std::string_view key, std::size_t index = 0) const;
  void require(bool holds, std::string_view expectedTypeId) const;
  std::string shown() const;

  const nlohmann::json* value_;
  const Attachments* attachments_;
  const Node* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = 0;
};

/// One case. A bare request is put under "request" as it is parsed.
class Document {
public:
  explicit Document(std::string_view json = "{}", Attachments attachments = {});
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  Node root() const { return {*json_, attachments_}; }

  /// The case's id as JSON; empty if it has none.
  std::string id() const;

  /// The language that the case's "lang" asks for.
  Language language() const;

  // A path is keys joined by dots, as in "request.a.dtype".
  bool has(std::string_view path) const;
  void setText(std::string_view path, std::string_view text);
  /// Sets what a person typed: JSON if it parses as such, else a string.
  void setTyped(std::string_view path, std::string_view typed);
  void attach(std::string_view path, ByteView bytes);
  void attach(std::string_view path, Progress progress);

private:
  nlohmann::json& at(std::string_view path);

  std::unique_ptr<nlohmann::json> json_;
  Attachments attachments_;
};

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string quotedForJson(std::string_view text);

}  // namespace cubetile
