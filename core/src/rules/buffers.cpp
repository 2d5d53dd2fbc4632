#include <initializer_list>
#include <utility>

#include <cubetile/rules/buffers.hpp>
#include <cubetile/rules/validity.hpp>

namespace cubetile {
namespace {

using Part = std::pair<BufferContent, Reservation>;

BufferUse itemised(CoreBuffer buffer, Size capacityBytes, std::initializer_list<Part> parts) {
  BufferUse use{buffer, 0, capacityBytes};
  for (const auto& [content, room] : parts) {
    if (room.bytes() == 0) continue;
    use.items.push_back(
        {content, room.copies, room.bytesEach, room.paddingBytesEach, room.bytes()});
    use.usedBytes = std::min(use.usedBytes + room.bytes(), saturatedSize);
  }
  return use;
}

}  // namespace

std::vector<BufferUse> bufferUseOf(const Request& request, const Tiling& tiling) {
  const auto measure = [&](const auto& form) {
    return isWellFormed(request, form) ? footprintOf(request, form) : Footprint{};
  };
  const Footprint used = std::visit(measure, tiling);
  const CoreBuffers& chip = request.chip.buffers;
  using enum BufferContent;
  return {itemised(CoreBuffer::l1, chip.l1Bytes,
                   {{a, used.l1Inputs.a},
                    {b, used.l1Inputs.b},
                    {scaleA, used.l1Scales.a},
                    {scaleB, used.l1Scales.b},
                    {bias, used.l1Bias},
                    {dequant, used.l1Dequant}}),
          itemised(CoreBuffer::l0a, chip.l0aBytes, {{a, used.l0Inputs.a}}),
          itemised(CoreBuffer::l0b, chip.l0bBytes, {{b, used.l0Inputs.b}}),
          itemised(CoreBuffer::l0c, chip.l0cBytes, {{c, used.l0c}}),
          itemised(CoreBuffer::biasTable, chip.biasTableBytes, {{bias, used.biasTable}})};
}

}  // namespace cubetile
