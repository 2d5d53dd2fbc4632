// The inner loops of a repack. A plane is two loops around a contiguous run of elements.
#pragma once

#include <cstddef>

#include <cubetile/model/arithmetic.hpp>

namespace cubetile::repacking {

/// An offset, or a step, in the source and in the target. It counts elements.
struct Offsets {
  Size from = 0;
  Size to = 0;

  constexpr Offsets operator+(Offsets other) const { return {from + other.from, to + other.to}; }
  constexpr Offsets operator*(Size count) const { return {from * count, to * count}; }
  constexpr Offsets operator/(Size count) const { return {from / count, to / count}; }
  constexpr bool isEven() const { return from % 2 == 0 && to % 2 == 0; }
  constexpr bool operator==(const Offsets&) const = default;
};

struct Loop {
  Size count = 1;
  Offsets step{};
};

struct Plane {
  Size run = 1;
  Loop writing{};  ///< the loop with the shortest step in the target
  Loop reading{};  ///< of the others, the one with the shortest step in the source
};

struct Arrays {
  const std::byte* source;
  std::byte* target;
};

using PlaneKernel = void (*)(const Plane&, Arrays, Offsets start);

PlaneKernel kernelFor(const Plane& plane, Size elementBits);

}  // namespace cubetile::repacking
