// What a worker hands back for its share of a run: the log of its cores' tiles, and its patches of
// the reference. A part is a list of sections, so parts can be joined in any order.
#pragma once

#include <vector>

#include "values/reference.hpp"

namespace cubetile::values {

void appendTile(Dense<std::uint8_t>& part, ByteView entry);
void appendPatch(Dense<std::uint8_t>& part, Size index, std::span<const Expected> expected);

class Parts {
public:
  /// Throws unless every patch of the reference is there, once.
  Parts(ByteView joined, const Reference& reference);

  const std::vector<ByteView>& tiles() const { return tiles_; }
  std::vector<Expected> patch(Size index) const;

private:
  std::vector<ByteView> tiles_;
  std::vector<ByteView> patches_;
};

/// Throws unless the caller's parts are what this run made.
void requireOwnParts(bool areOwn);

}  // namespace cubetile::values
