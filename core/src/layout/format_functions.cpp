// The Ascend formats under CATLASS's names.
#include <array>

#include <cubetile/layout/formats.hpp>

#include "layout/arguments.hpp"

namespace cubetile::algebra {
namespace {

using namespace formats;

/// Calls `make(rows, columns)` with the two arguments from `first` on, and notes the true shape.
template <class Make>
Value matrixOf(Expression& call, std::size_t first, Make make) {
  const Size rows = integerOf(call.arguments[first], 1);
  const Size columns = integerOf(call.arguments[first + 1], 1);
  call.matrix = StoredMatrix{make(rows, columns), rows, columns};
  return call.matrix->layout;
}

/// A format that is only ever used for one type.
template <Layout (*make)(Size, Size), Dtype dtype>
Value ofFixedType(Expression& call) {
  call.dtype = dtype;
  return matrixOf(call, 0, make);
}

template <Format format>
Value storedAs(Expression& call) {
  const Dtype dtype = call.dtype.emplace(dtypeOf(call.arguments[0]));
  return matrixOf(call, 1, [&](Size rows, Size columns) {
    if (call.arguments.size() == 3) return stored(format, dtype, rows, columns);
    const Expression& pitch = call.arguments[3];
    return format == Format::nd ? rowMajor(rows, columns, integerOf(pitch, columns))
                                : columnMajor(rows, columns, integerOf(pitch, rows));
  });
}

template <BlockOrder order>
Value blockedAs(Expression& call) {
  return matrixOf(call, 0, [&](Size rows, Size columns) {
    const Size height = integerOf(call.arguments[2], 1);
    return blocked(order, rows, columns, height, integerOf(call.arguments[3], 1));
  });
}

Value widenedWeights(Expression& call) {
  call.dtype = Dtype::int8;
  return matrixOf(call, 0, [&](Size k, Size n) {
    const Size inner = integerOf(call.arguments[2], vectorBytes);
    if (inner % fractalRowBytes != 0) {
      failAt(call.arguments[2].column, Message("layout.unaligned", fractalRowBytes, inner));
    }
    return weight8Ub(k, n, inner);
  });
}

constexpr Dtype scale = Dtype::fp8e8m0;

constexpr auto functions = std::to_array<Function>({
    {"rowMajor", "dtype, rows, columns[, pitch]", storedAs<Format::nd>},
    {"columnMajor", "dtype, rows, columns[, pitch]", storedAs<Format::columnMajor>},
    {"rowMajorUB", "dtype, rows, columns", storedAs<Format::ndAlign>},
    {"zN", "dtype, rows, columns", storedAs<Format::nz>},
    {"nZ", "dtype, rows, columns", storedAs<Format::zn>},
    {"zZ", "dtype, rows, columns", storedAs<Format::zz>},
    {"nN", "dtype, rows, columns", storedAs<Format::nn>},
    {"L0C", "rows, columns", ofFixedType<l0c, Dtype::fp32>},
    {"paddingRowMajor", "rows, columns, height, width", blockedAs<BlockOrder::zZ>},
    {"paddingColumnMajor", "rows, columns, height, width", blockedAs<BlockOrder::nN>},
    {"scaleZZ", "m, groups", ofFixedType<scaleZZ, scale>},
    {"scaleNN", "groups, n", ofFixedType<scaleNN, scale>},
    {"scaleARowMajor", "m, groups", ofFixedType<scaleARowMajor, scale>},
    {"scaleAColumnMajor", "m, groups", ofFixedType<scaleAColumnMajor, scale>},
    {"scaleBRowMajor", "groups, n", ofFixedType<scaleBRowMajor, scale>},
    {"scaleBColumnMajor", "groups, n", ofFixedType<scaleBColumnMajor, scale>},
    {"weight4nZ", "k, n", ofFixedType<weight4nZ, Dtype::int4>},
    {"weight8UB", "k, n, inner", widenedWeights},
    {"weight8ZnUB", "k, n, inner", widenedWeights},
    {"weight8DnUB", "k, n", ofFixedType<weight8DnUb, Dtype::int8>},
});

}  // namespace

std::span<const Function> formatFunctions() { return functions; }

std::string_view functionFor(Format format) {
  switch (format) {
    case Format::columnMajor: return "columnMajor";
    case Format::ndAlign: return "rowMajorUB";
    case Format::nz: return nameOf(BlockOrder::zN);
    case Format::zn: return nameOf(BlockOrder::nZ);
    case Format::zz: return nameOf(BlockOrder::zZ);
    case Format::nn: return nameOf(BlockOrder::nN);
    default: return "rowMajor";
  }
}

}  // namespace cubetile::algebra
