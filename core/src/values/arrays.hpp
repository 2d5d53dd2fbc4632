// The arrays that a kernel finds in GM, and how each is laid out.
//
// Whatever its storage, an input is addressed by *line* and K: the lines of A are its rows, and
// those of B its columns. So A and B, and what travels with them, share all their code. The bias
// and the other vectors are one row.
#pragma once

#include <optional>
#include <vector>

#include <cubetile/layout/formats.hpp>
#include <cubetile/values/run_data.hpp>

#include "schedule/operation.hpp"
#include "values/addressing.hpp"
#include "values/numbers.hpp"

namespace cubetile::values {

using schedule::Per;

enum class Array : std::uint8_t {
  a,
  b,
  scaleA,
  scaleB,
  bias,
  dequant,
  c,
  index,
  columnScale,
  tokenScale
};
constexpr auto namesOf(Array /*tag*/) {
  return nameList("a", "b", "scaleA", "scaleB", "bias", "dequant", "c", "index", "columnScale",
                  "tokenScale");
}

/// The two enums begin alike.
constexpr Array arrayOf(schedule::Cargo cargo) { return static_cast<Array>(cargo); }
constexpr Array inputArray(Side side) { return arrayOf(schedule::inputCargo(side)); }
constexpr Array scaleArray(Side side) { return arrayOf(schedule::scaleCargo(side)); }

/// Whether a format is rows or columns, and not fractals.
constexpr bool isPlain(Format format) {
  return format != Format::nz && format != Format::zn && format != Format::zz &&
         format != Format::nn;
}

/// The lines and the K of the array that holds an input, as the tiling states them.
Point wholeSize(const Plan& plan, Side side);

/// How many stored elements of an array stand for `depth` elements along K.
Size storedDepth(const Request& request, Array array, Size depth);

struct ArrayShape {
  Dtype dtype = Dtype::fp32;  ///< int4 for sparse indices, and meaningless for 64-bit words
  Format format = Format::nd;
  Point size;                    ///< the part that the problem uses
  std::vector<Size> dimensions;  ///< of one item as it is stored, padding to fractals aside
  Addressing addressing;
  Size items = 1;
  Size itemBytes = 0;

  Size bytes() const { return saturatingProduct(items, itemBytes); }

  template <class Byte>
  std::span<Byte> item(std::span<Byte> array, Size index) const {
    return slice(array, index * itemBytes, itemBytes);
  }
  Code code(ByteView array, Size index, Point at) const {
    return loadCode(item(array, index).data(), addressing.elementBits(), addressing.offset(at));
  }
  double value(ByteView array, Size index, Point at) const {
    return decode(dtype, code(array, index, at));
  }
};

/// Those that the kernel lacks are absent.
using ArrayShapes = Per<Array, std::optional<ArrayShape>>;

/// Throws if a type cannot be simulated in its role.
ArrayShapes shapesOf(const Plan& plan);

/// How the kernel addresses A, B or C. With a wrong leading dimension it is not how they lie.
Addressing kernelAddressing(const Plan& plan, const ArrayShape& shape, Array array);

/// A format's layout, which is rows by columns, as lines by K.
inline Layout byLine(Side side, const Layout& layout) {
  return side == Side::a ? layout : algebra::transposed(layout);
}

/// `formats::fractal` for so many lines and so deep a K.
Layout fractalsByLine(Side side, formats::BlockOrder order, Dtype dtype, Point size);

/// Sparse indices, four bits to a group, in fractals of 16 x 8 bytes.
Layout indexFractals(Point size);

/// The item of an input that a batch item of C takes: the shorter side is broadcast.
constexpr Size itemOf(const Plan& plan, Side side, Size item) {
  return plan.batch[side] == 1 ? 0 : item * plan.batch[side] / plan.batchItems();
}

/// Whether vector cores scale C by column and by row.
constexpr bool scalesTokens(const Plan& plan) {
  return plan.kernel == CatlassKernel::perTokenDequant || plan.features.has(Feature::perTokenScale);
}

/// All that a run reads from GM.
struct Inputs {
  ArrayShapes shapes;
  Per<Array, ByteView> bytes{};
  Per<Array, ArraySource> sources{};
  Per<Array, Dense<std::uint8_t>> storage{};  ///< of those that are not the caller's own bytes

  Inputs(const Plan& plan, const RunInputs& given);
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;

  bool has(Array array) const { return shapes[array].has_value(); }
  Code code(Array array, Size item, Point at) const {
    return shapes[array]->code(bytes[array], item, at);
  }
  double value(Array array, Size item, Point at) const {
    return shapes[array]->value(bytes[array], item, at);
  }
  /// The dequantisation word of a column; without any, one that changes nothing.
  std::uint64_t dequantWord(Size column) const;
};

/// Zeroed.
inline MutableBytes allocate(Dense<std::uint8_t>& storage, Size bytes) {
  storage.assign(static_cast<std::size_t>(bytes), 0);
  return std::as_writable_bytes(std::span(storage));
}

inline ByteView bytesIn(const Dense<std::uint8_t>& storage) {
  return std::as_bytes(std::span(storage));
}

inline void append(Dense<std::uint8_t>& storage, ByteView bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  storage.insert(storage.end(), first, first + bytes.size());
}

}  // namespace cubetile::values
