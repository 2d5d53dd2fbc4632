// Whether a tiling is valid, what it breaks, and how to mend it.
#pragma once

#include <optional>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/rules/buffers.hpp>
#include <cubetile/rules/finding.hpp>

namespace cubetile {

struct CheckSettings {
  bool complete = false;  ///< assume the absent fields, which otherwise read as 0
  bool onVendor = false;  ///< take the absent fields from the tiling that `tile` gives
};
constexpr auto requiredOf(const CheckSettings& /*tag*/) { return nameList(); }

struct CheckResult {
  bool valid = false;
  std::vector<Finding> findings{};
  std::optional<Tiling> repaired{};        ///< for an invalid tiling, the nearest valid one
  std::optional<PartialTiling> repairs{};  ///< the fields in which `repaired` differs
  std::vector<BufferUse> buffers{};
  std::optional<Tiling> tiling{};  ///< what was checked, if fields were filled in
  std::vector<Message> assumed{};
};

/// Throws if the case has no tiling, unless a setting says where to get one.
CheckResult check(const Case& input, const CheckSettings& settings = {});

}  // namespace cubetile
