// What the vendor's tiler answers and why, and a valid tiling to use.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include <cubetile/rules/finding.hpp>
#include <cubetile/tilers/vendor.hpp>

namespace cubetile {

struct TileResult {
  /// Exactly the vendor's answer, without the fields that the static tiler leaves to run time.
  std::variant<Partial<CubeTiling>, CatlassTiling> vendor{};
  std::vector<Finding> findings{};  ///< on that answer; for the static tiler, on its one block

  /// The tiling to use: always valid, and the vendor's if that will do. Absent if the request
  /// itself must change.
  std::optional<Tiling> tiling{};
  /// Only if the vendor's answer will not do: that answer as a tiling of the whole request, and the
  /// fields in which `tiling` differs from it.
  std::optional<Tiling> unrepaired{};
  std::optional<PartialTiling> repairs{};

  std::vector<Message> reasons{};  ///< a line for each decision; a later one overrides an earlier
  std::vector<std::string_view> reasonFields{};  ///< what each line explains, separated by spaces
  std::vector<Message> notes{};                  ///< on `tiling`: repairs, and the kernel's duties
  std::optional<bool> separateL1Banks{};         ///< see `canSeparateL1Banks`; host tiler only
};

/// Throws `refused` if the vendor's tiler does.
TileResult tile(const Request& request);

}  // namespace cubetile
