// The memory formats of Ascend chips, each a layout of rank 2: rows, then columns.
//
// A blocked format cuts a matrix into pieces and pads its edges. In its name the small letter is
// the order inside a piece and the capital the order of the pieces; z is row by row and n column by
// column. These are CATLASS's names. Ascend C puts the outer order first, so zN is its NZ.
#pragma once

#include <cstdint>

#include <cubetile/layout/layout.hpp>
#include <cubetile/model/chip.hpp>
#include <cubetile/model/operand.hpp>

namespace cubetile::formats {

using algebra::Leaf;
using algebra::paddedTo;
using algebra::piecesOf;
using algebra::times;

enum class BlockOrder : std::uint8_t { zN, zZ, nZ, nN };
constexpr auto namesOf(BlockOrder /*tag*/) { return nameList("zN", "zZ", "nZ", "nN"); }

constexpr bool isRowMajorInside(BlockOrder order) {
  return order == BlockOrder::zN || order == BlockOrder::zZ;
}

/// `((height, pieces down), (width, pieces across))`, never simplified.
constexpr Layout blocked(BlockOrder order, Size rows, Size columns, Size height, Size width) {
  const Leaf row{height, isRowMajorInside(order) ? width : 1};
  const Leaf column{width, isRowMajorInside(order) ? 1 : height};
  const Size piece = times(height, width);
  const Size down = piecesOf(rows, height);
  const Size across = piecesOf(columns, width);
  const bool piecesByRow = order == BlockOrder::zZ || order == BlockOrder::nZ;
  return Layout::of(Layout::of(row, Leaf{down, piecesByRow ? times(piece, across) : piece}),
                    Layout::of(column, Leaf{across, piecesByRow ? piece : times(piece, down)}));
}

/// Blocked into the cube's fractals, whose 32-byte side is the contiguous one.
constexpr Layout fractal(BlockOrder order, Dtype dtype, Size rows, Size columns) {
  return isRowMajorInside(order)
             ? blocked(order, rows, columns, fractalRows, fractalColumns(dtype))
             : blocked(order, rows, columns, fractalColumns(dtype), fractalRows);
}

/// The accumulator is 16 elements wide though they have 32 bits, so it is not zN of fp32.
constexpr Layout l0c(Size rows, Size columns) {
  return blocked(BlockOrder::zN, rows, columns, fractalRows, fractalRows);
}

/// The least pitch for lines of `length` elements, each of which starts on a byte.
constexpr Size densePitch(Dtype dtype, Size length) {
  return paddedTo(length, bitsOf(dtype) == 4 ? 2 : 1);
}

constexpr Layout rowMajor(Size rows, Size columns, Size pitch) {
  return Layout::of(Leaf{rows, pitch}, Leaf{columns, 1});
}

constexpr Layout columnMajor(Size rows, Size columns, Size pitch) {
  return Layout::of(Leaf{rows, 1}, Leaf{columns, pitch});
}

/// Row-major with each row starting on 32 bytes, as the Unified Buffer needs.
constexpr Layout rowMajorUb(Dtype dtype, Size rows, Size columns) {
  return rowMajor(rows, columns, paddedTo(columns, fractalColumns(dtype)));
}

/// A whole array in one of a request's formats. A vector or a scalar is row-major.
constexpr Layout stored(Format format, Dtype dtype, Size rows, Size columns) {
  switch (format) {
    case Format::columnMajor: return columnMajor(rows, columns, densePitch(dtype, rows));
    case Format::ndAlign: return rowMajorUb(dtype, rows, columns);
    case Format::nz: return fractal(BlockOrder::zN, dtype, rows, columns);
    case Format::zn: return fractal(BlockOrder::nZ, dtype, rows, columns);
    case Format::zz: return fractal(BlockOrder::zZ, dtype, rows, columns);
    case Format::nn: return fractal(BlockOrder::nN, dtype, rows, columns);
    default: return rowMajor(rows, columns, densePitch(dtype, columns));
  }
}

/// How L1 holds A (m x k) or B (k x n): the copy in keeps the contiguous axis.
constexpr BlockOrder l1Order(const Operand& operand) {
  return operand.storedTransposed() ? BlockOrder::nZ : BlockOrder::zN;
}

/// How L0A holds A (m x k), or L0B holds B (k x n).
constexpr BlockOrder l0Order(Family family, Side side) {
  if (side == Side::b) return BlockOrder::nZ;
  return family == Family::ascend950 ? BlockOrder::zN : BlockOrder::zZ;
}

// MX scales. `groups` counts the scales along K; two neighbours along K always stay together.

inline constexpr Size scalesInPair = mxPairElements / mxGroupElements;

/// The scales of A in L1 and L0.
constexpr Layout scaleZZ(Size rows, Size groups) {
  return blocked(BlockOrder::zZ, rows, groups, fractalRows, scalesInPair);
}

/// The scales of B in L1 and L0.
constexpr Layout scaleNN(Size groups, Size columns) { return transposed(scaleZZ(columns, groups)); }

constexpr Layout scaleARowMajor(Size rows, Size groups) {
  const Size pairs = piecesOf(groups, scalesInPair);
  return Layout::of(Leaf{rows, times(pairs, scalesInPair)},
                    Layout::of(Leaf{scalesInPair, 1}, Leaf{pairs, scalesInPair}));
}

constexpr Layout scaleAColumnMajor(Size rows, Size groups) {
  const Leaf pairs{piecesOf(groups, scalesInPair), times(rows, scalesInPair)};
  return Layout::of(Leaf{rows, scalesInPair}, Layout::of(Leaf{scalesInPair, 1}, pairs));
}

constexpr Layout scaleBRowMajor(Size groups, Size columns) {
  return transposed(scaleAColumnMajor(columns, groups));
}

constexpr Layout scaleBColumnMajor(Size groups, Size columns) {
  return transposed(scaleARowMajor(columns, groups));
}

// Weights (k x n) that a vector core of the 950 widens from 4 bits to 8 in the Unified Buffer.

/// One vector store: 8 rows of a fractal.
inline constexpr Size vectorRows = 8;
inline constexpr Size vectorBytes = vectorRows * fractalRowBytes;

/// 4-bit weights in the geometry of 8-bit ones, so that widening keeps their order.
constexpr Layout weight4nZ(Size k, Size n) { return fractal(BlockOrder::nZ, Dtype::int8, k, n); }

/// Widened from fractal input. The stores lie `inner` bytes apart, and the other buffers of a
/// double or quadruple buffer lie between them.
constexpr Layout weight8Ub(Size k, Size n, Size inner) {
  const Size stores = piecesOf(n, vectorRows);
  const Leaf slabs{piecesOf(k, fractalRowBytes), times(stores, inner)};
  return Layout::of(Layout::of(Leaf{fractalRowBytes, 1}, slabs),
                    Layout::of(Leaf{vectorRows, fractalRowBytes}, Leaf{stores, inner}));
}

/// Widened from K-contiguous input: nZ with 32 spare bytes after each slab of 32 along K, which
/// spread a store over all bank groups.
constexpr Layout weight8DnUb(Size k, Size n) {
  const Leaf slabs{piecesOf(k, fractalRowBytes),
                   times(paddedTo(n, fractalRows) + 1, fractalRowBytes)};
  return Layout::of(Layout::of(Leaf{fractalRowBytes, 1}, slabs),
                    Layout::of(Leaf{1, fractalRowBytes}, Leaf{n, fractalRowBytes}));
}

}  // namespace cubetile::formats
