#include "values/parts.hpp"

#include <algorithm>

namespace cubetile::values {
namespace {

struct Section {
  static constexpr Size tile = -1;

  Size patch = tile;
  Size bytes = 0;
};

void appendSection(Dense<std::uint8_t>& part, Size patch, ByteView bytes) {
  const Section section{patch, std::ssize(bytes)};
  append(part, std::as_bytes(std::span(&section, 1)));
  append(part, bytes);
}

}  // namespace

void appendTile(Dense<std::uint8_t>& part, ByteView entry) {
  appendSection(part, Section::tile, entry);
}

void appendPatch(Dense<std::uint8_t>& part, Size index, std::span<const Expected> expected) {
  appendSection(part, index, std::as_bytes(expected));
}

void requireOwnParts(bool areOwn) {
  if (!areOwn) throw Error(ErrorCode::badInput, Message("run.bad-parts"), {"parts"});
}

Parts::Parts(ByteView joined, const Reference& reference)
    : patches_(static_cast<std::size_t>(reference.patchCount())) {
  while (!joined.empty()) {
    requireOwnParts(joined.size() >= sizeof(Section));
    const auto [patch, length] = loadAs<Section>(joined.data(), 0);
    joined = joined.subspan(sizeof(Section));
    requireOwnParts(length >= 0 && length <= std::ssize(joined));
    const ByteView bytes = slice(joined, 0, length);
    joined = joined.subspan(bytes.size());
    if (patch == Section::tile) {
      tiles_.push_back(bytes);
      continue;
    }
    requireOwnParts(patch >= 0 && patch < reference.patchCount());
    ByteView& known = patches_[static_cast<std::size_t>(patch)];
    const Point size = reference.patch(patch).size;
    requireOwnParts(known.empty() && length == size.row * size.column * Size{sizeof(Expected)});
    known = bytes;
  }
  requireOwnParts(std::ranges::none_of(patches_, &ByteView::empty));
}

std::vector<Expected> Parts::patch(Size index) const {
  const ByteView bytes = patches_[static_cast<std::size_t>(index)];
  std::vector<Expected> expected(bytes.size() / sizeof(Expected));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(expected)).begin());
  return expected;
}

}  // namespace cubetile::values
