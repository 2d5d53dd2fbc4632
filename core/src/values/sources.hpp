// Where the cube cores read their inputs: GM, or a workspace that the vector cores have filled.
#pragma once

#include "values/arrays.hpp"

namespace cubetile::values {

struct SourceArray {
  ByteView bytes;
  Addressing addressing;
  Size itemBytes = 0;

  ByteView item(Size index) const { return slice(bytes, index * itemBytes, itemBytes); }
};

class Sources {
public:
  /// Runs the passes that come before the cube's work.
  Sources(const Plan& plan, const Inputs& inputs);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  /// The most that those passes allocate.
  static Size workspaceBytes(const Plan& plan, const ArrayShapes& shapes);

  const SourceArray& operator[](Array array) const { return *arrays_[array]; }

private:
  void repack(const Plan& plan, Side side, const ArrayShape& shape);

  Per<Array, std::optional<SourceArray>> arrays_;
  PerSide<Dense<std::uint8_t>> workspaces_;
};

}  // namespace cubetile::values
