// A tiling's footprint, itemised for people.
#pragma once

#include <cstdint>
#include <vector>

#include <cubetile/model/case.hpp>

namespace cubetile {

enum class CoreBuffer : std::uint8_t { l1, l0a, l0b, l0c, biasTable };
constexpr auto namesOf(CoreBuffer /*tag*/) { return nameList("L1", "L0A", "L0B", "L0C", "BT"); }

enum class BufferContent : std::uint8_t { a, b, c, scaleA, scaleB, bias, dequant };
constexpr auto namesOf(BufferContent /*tag*/) {
  return nameList("A", "B", "C", "scaleA", "scaleB", "bias", "dequant");
}

struct BufferItem {
  BufferContent content = BufferContent::a;
  Size copies = 0;
  Size bytesEach = 0;
  Size paddingBytesEach = 0;  ///< the part of `bytesEach` that only fills up fractals
  Size bytes = 0;             ///< of all the copies
};

struct BufferUse {
  CoreBuffer buffer = CoreBuffer::l1;
  Size usedBytes = 0;
  Size capacityBytes = 0;
  std::vector<BufferItem> items{};
};

/// One entry for each `CoreBuffer`, in order. A tiling that breaks `positive-fields` or
/// `field-range` has no footprint, so its entries have no items.
std::vector<BufferUse> bufferUseOf(const Request& request, const Tiling& tiling);

}  // namespace cubetile
