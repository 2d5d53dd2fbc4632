// The vendor's answer as the search and the sweep see it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "search/brief.hpp"

namespace cubetile {

struct VendorVerdict {
  std::optional<searching::Baseline> baseline{};  ///< what `tile` gives
  bool refused = false;
  std::vector<std::string_view> brokenRules{};
  std::optional<Message> problem{};  ///< the refusal, or the first error
};

/// From the tiler that makes the form of tiling that `brief` searches.
VendorVerdict vendorVerdictOn(const searching::Brief& brief);

}  // namespace cubetile
