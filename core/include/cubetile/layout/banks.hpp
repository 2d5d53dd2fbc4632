// Bank conflicts in the Unified Buffer. Memory is dealt out to the bank groups in blocks of 32
// bytes, and a vector instruction moves 8 blocks of one operand; blocks that meet take turns.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <cubetile/model/chip.hpp>
#include <cubetile/model/dtype.hpp>

namespace cubetile {

enum class Access : std::uint8_t { read, write };

inline constexpr Size blocksInVectorAccess = 8;

class UbBanks {
public:
  /// Absent for the 310P and the 310B, whose geometry is not documented.
  static constexpr std::optional<UbBanks> of(Family family) {
    if (family != Family::ascend910b && family != Family::ascend950) return std::nullopt;
    return UbBanks(family == Family::ascend950);
  }

  constexpr Size groups() const { return interleaved_ ? 8 : 16; }
  constexpr Size banksInGroup() const { return interleaved_ ? 2 : 3; }
  constexpr Size groupOf(Size byteAddress) const { return blockOf(byteAddress) % groups(); }

  /// The 950 alternates between a group's banks. That the 910B changes bank every 64 KiB is
  /// inferred from the vendor's examples.
  constexpr Size bankOf(Size byteAddress) const {
    const Size turnBytes = interleaved_ ? groups() * fractalRowBytes : 64 * kibibyte;
    return groupOf(byteAddress) + groups() * (byteAddress / turnBytes % banksInGroup());
  }

  /// The cycles that one access to the blocks at these addresses takes: the most that meet in one
  /// group. Reads on the 950 meet only in one bank, and those of one block merge.
  constexpr Size cycles(Access access, std::span<const Size> byteAddresses) const {
    const bool byBank = interleaved_ && access == Access::read;
    std::array<Size, 16> waiting{};
    for (auto at = byteAddresses.begin(); at != byteAddresses.end(); ++at) {
      if (byBank && std::ranges::count(byteAddresses.begin(), at, blockOf(*at), blockOf) > 0)
        continue;
      ++waiting[static_cast<std::size_t>(byBank ? bankOf(*at) : groupOf(*at))];
    }
    return std::ranges::max(waiting);
  }

  /// The same for a vector access whose blocks lie `blockStride` blocks apart.
  constexpr Size cycles(Access access, Size blockStride) const {
    std::array<Size, blocksInVectorAccess> addresses{};
    for (Size block = 0; Size& address : addresses)
      address = block++ * blockStride * fractalRowBytes;
    return cycles(access, addresses);
  }

  /// Whether a read and a write in the same cycle wait for each other.
  constexpr bool conflict(Size readAddress, Size writeAddress) const {
    return bankOf(readAddress) == bankOf(writeAddress);
  }

private:
  constexpr explicit UbBanks(bool interleaved) : interleaved_(interleaved) {}
  static constexpr Size blockOf(Size byteAddress) { return byteAddress / fractalRowBytes; }

  bool interleaved_;
};

}  // namespace cubetile
