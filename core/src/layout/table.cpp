#include <cstdint>
#include <limits>

#include <cubetile/layout/simplify.hpp>
#include <cubetile/layout/table.hpp>

namespace cubetile::algebra {
namespace {

/// Entries to copy at a time: enough to hide the loop's cost, and few enough to stay in L1.
constexpr Size chunkEntries = 2048;

template <class Number>
void copyShifted(const Number* __restrict from, Number* __restrict to, Size count, Number shift) {
  constexpr Size lanes = 16;  // a loop of fixed length is vectorised at -O2
  Size done = 0;
  for (; done + lanes <= count; done += lanes) {
#pragma GCC unroll 16
    for (Size lane = 0; lane < lanes; ++lane) to[done + lane] = from[done + lane] + shift;
  }
  for (; done < count; ++done) to[done] = from[done] + shift;
}

}  // namespace

template <class Number>
void fillOffsets(const PlacedLayout& placed, std::span<Number> table) {
  constexpr int exactBits = std::numeric_limits<Number>::digits;
  if (std::ssize(table) != size(placed.layout) || (placed.bound() - 1) >> exactBits != 0) {
    throw Error(ErrorCode::tooLarge, Message("layout.table-room", size(placed.layout), exactBits));
  }
  // Each further digit of a leaf repeats the entries before that leaf, shifted by its stride.
  table[0] = static_cast<Number>(placed.start);
  Size length = 1;
  for (const auto [extent, stride] : fused(placed.layout.leaves())) {
    for (Size done = 1; done < extent;) {
      const Size digits = std::min({done, extent - done, ceilDiv(chunkEntries, length)});
      copyShifted(table.data(), table.data() + done * length, digits * length,
                  static_cast<Number>(done * stride));
      done += digits;
    }
    length *= extent;
  }
  if (!placed.swizzle) return;
  const Swizzle swizzle = *placed.swizzle;
  for (Number& entry : table) entry = static_cast<Number>(swizzle(static_cast<Size>(entry)));
}

template void fillOffsets(const PlacedLayout&, std::span<std::int32_t>);
template void fillOffsets(const PlacedLayout&, std::span<Size>);
template void fillOffsets(const PlacedLayout&, std::span<double>);

}  // namespace cubetile::algebra
