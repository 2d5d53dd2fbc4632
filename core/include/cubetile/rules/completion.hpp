// Logs, snippets and papers give only some fields of a tiling. Completion assumes the others: one
// core for each block, two buffers where they fit, and the deepest K steps that L1 holds.
#pragma once

#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/message.hpp>

namespace cubetile {

struct CompletedTiling {
  Tiling tiling;
  PartialTiling filled;          ///< the fields that were assumed
  std::vector<Message> assumed;  ///< the same in words, with the reasons
};

/// Given fields never change, even wrong ones, and an assumption does not cause an error that
/// another value would avoid. Needs a request within cubetile's limits.
CompletedTiling completed(const Request& request, const PartialTiling& given);

/// The tiling as its kernel would read it. An absent `TCubeTiling` field is 0. Tile shapes take
/// their kernel's buffer counts, and derive `l0` as the device does.
CompletedTiling asWritten(const Request& request, const PartialTiling& given);

}  // namespace cubetile
