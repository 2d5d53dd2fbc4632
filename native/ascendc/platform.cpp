#include <array>
#include <atomic>
#include <tuple>

#include <cubetile/ascendc/platform.hpp>

namespace platform_ascendc {

static_assert(static_cast<cubetile::Family>(SocVersion::ASCEND310P) ==
                  cubetile::Family::ascend310p &&
              static_cast<cubetile::Family>(SocVersion::ASCEND950) == cubetile::Family::ascend950);

void PlatformAscendC::GetCoreMemSize(CoreMemType memory, std::uint64_t& bytes) const {
  const cubetile::CoreBuffers& buffers = chip_.buffers;
  const std::array sizes{buffers.l0aBytes, buffers.l0bBytes, buffers.l0cBytes,
                         buffers.l1Bytes,  chip_.l2Bytes,    buffers.ubBytes};
  const auto index = static_cast<std::size_t>(memory);
  bytes = index < sizes.size() ? static_cast<std::uint64_t>(sizes[index]) : 0;
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* socName) {
  static constinit auto platforms =
      std::apply([](const auto&... chip) { return std::array{PlatformAscendC(chip)...}; },
                 cubetile::knownChips);
  // Host code names its chip once, and asks for "the platform" from then on.
  static constinit std::atomic<PlatformAscendC*> lastNamed{platforms.data()};
  if (socName == nullptr) return lastNamed;
  const auto chip = cubetile::findChip(socName);
  for (PlatformAscendC& platform : platforms) {
    if (platform.chip() == chip) return lastNamed = &platform;
  }
  return nullptr;
}

}  // namespace platform_ascendc
