// How L1, L0A, L0B and L0C lay out what they hold.
#pragma once

#include <optional>

#include "values/arrays.hpp"

namespace cubetile::values {

using schedule::Cargo;
using schedule::Memory;

/// A chunk or a tile of A, B or their scales on the chip.
struct Form {
  Addressing values;
  std::optional<Addressing> indices{};  ///< of a sparse B; they follow the values
  bool inFractals = true;

  Size bytes() const { return values.bytes() + (indices ? indices->bytes() : 0); }
};

/// Whether A's rows are stored singly, and not padded to 16.
constexpr bool isVector(const Request& request) {
  return request.a.format == Format::vector || request.a.format == Format::scalar;
}

/// Lines by K, for an operation of A, B or scales.
constexpr Point lineAndK(Cargo cargo, const Extents& extents) {
  return {extents[outerAxis(schedule::sideOf(cargo))], extents.k};
}

/// Whole fractals, in the chip's order. A vector is stored as it is, and so is data for whose
/// padding along K the vendor's rules reserve no room in `slotBytes`.
Form formOf(const Plan& plan, Cargo cargo, Memory memory, Point size, Size slotBytes);

/// An output tile on its way from L0C to GM: in panels, with no padding below the last row.
Addressing panelsForm(Point size, Size elementBits);

/// An output tile in L0C.
Addressing accumulatorForm(const Plan& plan, Point size);

/// The accumulators of a tile, in either of those forms.
struct Sums {
  MutableBytes bytes;
  Size panelBytes = 0;
};

inline Sums sumsIn(MutableBytes bytes, const Addressing& form) {
  return {bytes, form.byteOffset({0, fractalRows})};
}

}  // namespace cubetile::values
