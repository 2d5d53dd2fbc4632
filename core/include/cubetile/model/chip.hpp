// Ascend chips as data. Sizes and clocks are those of CANN's platform files (hicann/runtime,
// commit 681ef7610); docs/chips.md gives the source of each memory bandwidth.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

/// A core design. Chips of one family differ only in core count, clock and memory.
enum class Family : std::uint8_t { ascend910b, ascend310p, ascend310b, ascend950 };
constexpr auto namesOf(Family /*tag*/) { return nameList("910B", "310P", "310B", "950"); }

/// What one cube core has.
struct CoreBuffers {
  Size l1Bytes = 0;
  Size l0aBytes = 0;
  Size l0bBytes = 0;
  Size l0cBytes = 0;
  Size ubBytes = 0;
  Size biasTableBytes = 0;

  constexpr bool operator==(const CoreBuffers&) const = default;
};

struct Chip {
  std::string_view name;  ///< of the catalogued chip that this one is, or is based on
  Family family = Family::ascend910b;
  Size cores = 0;  ///< cube cores
  Size vectorCores = 0;
  Size clockMHz = 0;
  Size l2Bytes = 0;
  Size memoryGBps = 0;
  CoreBuffers buffers;

  constexpr bool operator==(const Chip&) const = default;
};

/// The number by which kernel code knows a family (`__NPU_ARCH__`).
constexpr Size archNumber(Family family) {
  return std::array{2201, 2002, 3002, 3510}[static_cast<std::size_t>(family)];
}

/// Whether two vector cores sit beside each cube core, so that mixed kernels count double.
constexpr bool hasPairedVectorCores(Family family) {
  return family == Family::ascend910b || family == Family::ascend950;
}

constexpr CoreBuffers buffersOf(Family family) {
  const auto inKiB = [](auto... sizes) { return CoreBuffers{sizes * kibibyte...}; };
  return std::array{
      // L1, L0A, L0B, L0C, UB, bias table
      inKiB(512, 64, 64, 128, 192, 1),   // 910B
      inKiB(1024, 64, 64, 256, 256, 0),  // 310P
      inKiB(1024, 64, 64, 128, 248, 1),  // 310B
      inKiB(512, 64, 64, 256, 248, 4),   // 950
  }[static_cast<std::size_t>(family)];
}

inline constexpr auto knownChips = [] {
  const auto chip = [](std::string_view name, Family family, Size cores, Size vectorCores,
                       Size clockMHz, Size l2MiB, Size memoryGBps) {
    return Chip{name,     family,           cores,      vectorCores,
                clockMHz, l2MiB * mebibyte, memoryGBps, buffersOf(family)};
  };
  using enum Family;
  return std::array{
      chip("ascend910b1", ascend910b, 24, 48, 1850, 192, 1600),
      chip("ascend910b2", ascend910b, 24, 48, 1800, 192, 1600),
      chip("ascend910b2c", ascend910b, 24, 48, 1800, 192, 1600),
      chip("ascend910b3", ascend910b, 20, 40, 1800, 192, 1600),
      chip("ascend910b4", ascend910b, 20, 40, 1500, 96, 800),
      chip("ascend910b4-1", ascend910b, 20, 40, 1500, 168, 1600),
      chip("ascend910_9391", ascend910b, 24, 48, 1850, 192, 1600),
      chip("ascend910_9392", ascend910b, 24, 48, 1850, 192, 1600),
      chip("ascend910_9381", ascend910b, 24, 48, 1800, 192, 1600),
      chip("ascend910_9382", ascend910b, 24, 48, 1800, 192, 1600),
      chip("ascend910_9372", ascend910b, 20, 40, 1800, 192, 1600),
      chip("ascend910_9362", ascend910b, 20, 40, 1500, 168, 1600),
      chip("ascend310p3", ascend310p, 8, 7, 1060, 16, 204),
      chip("ascend310b1", ascend310b, 1, 1, 1224, 4, 21),
      chip("ascend950", ascend950, 32, 64, 1650, 128, 1600),
      chip("ascend950pr_9579", ascend950, 28, 56, 1650, 128, 1600),
      chip("ascend950pr_957b", ascend950, 28, 56, 1650, 112, 1400),
      chip("ascend950pr_9589", ascend950, 32, 64, 1650, 128, 1600),
      chip("ascend950pr_9599", ascend950, 36, 72, 1800, 128, 1600),
      chip("ascend950dt_9572", ascend950, 28, 56, 1650, 128, 4000),
      chip("ascend950dt_9582", ascend950, 32, 64, 1650, 128, 4000),
      chip("ascend950dt_9592", ascend950, 36, 72, 1800, 128, 4000),
  };
}();

inline constexpr std::string_view chipBrand = "ascend";

/// The chip called `name`, in any letter case, with or without "Ascend". A family's name stands
/// for its first chip.
constexpr std::optional<Chip> findChip(std::string_view name) {
  if (sameName(name.substr(0, chipBrand.size()), chipBrand)) name.remove_prefix(chipBrand.size());
  for (const Chip& chip : knownChips) {
    if (sameName(chip.name.substr(chipBrand.size()), name) || sameName(nameOf(chip.family), name)) {
      return chip;
    }
  }
  return std::nullopt;
}

}  // namespace cubetile
