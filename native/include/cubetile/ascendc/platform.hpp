// CANN's view of a chip.
#pragma once

#include <cstdint>

#include <cubetile/model/chip.hpp>

namespace platform_ascendc {

enum class SocVersion : std::uint8_t { ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950 };
enum class CoreMemType : std::uint8_t { L0_A, L0_B, L0_C, L1, L2, UB };

class PlatformAscendC {
public:
  constexpr explicit PlatformAscendC(const cubetile::Chip& chip) : chip_(chip) {}

  std::uint32_t GetCoreNumAic() const { return static_cast<std::uint32_t>(chip_.cores); }
  std::uint32_t GetCoreNumAiv() const { return static_cast<std::uint32_t>(chip_.vectorCores); }
  SocVersion GetSocVersion() const { return static_cast<SocVersion>(chip_.family); }
  void GetCoreMemSize(CoreMemType memory, std::uint64_t& bytes) const;

  const cubetile::Chip& chip() const { return chip_; }

private:
  cubetile::Chip chip_;
};

class PlatformAscendCManager {
public:
  /// The chip called `socName`, such as "Ascend910B1", or null if there is none. Without a name it
  /// is the chip that was last named, and at first a 910B1. The object lives as long as the
  /// program.
  static PlatformAscendC* GetInstance(const char* socName = nullptr);
};

}  // namespace platform_ascendc
