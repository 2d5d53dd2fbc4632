#include "values/arrays.hpp"

#include <algorithm>

namespace cubetile::values {
namespace {

/// The 910B's copy from ND keeps its row stride in 16 bits.
constexpr Size strideModulus = 65536;

/// `used` and `whole` are rows by columns as stored. Column-major is row-major, `flipped`.
ArrayShape matrixShape(Dtype dtype, Format format, Point used, Point whole, bool flipped) {
  const Size rows = std::max(used.row, whole.row);
  Size columns = std::max(isPlain(format) ? formats::densePitch(dtype, used.column) : used.column,
                          whole.column);
  if (format == Format::ndAlign) columns = roundUp(columns, fractalColumns(dtype));
  const Layout layout = isPlain(format) ? formats::rowMajor(rows, columns, columns)
                                        : formats::stored(format, dtype, rows, columns);
  const Addressing addressing(flipped ? algebra::transposed(layout) : layout, bitsOf(dtype));
  return {dtype,
          format,
          flipped ? Point{used.column, used.row} : used,
          {rows, columns},
          addressing,
          1,
          addressing.bytes()};
}

bool runsAlongK(const Request& request, Side side) {
  return contiguousAxis(side, request.input(side)) == Axis::k;
}

ArrayShape inputShape(const Plan& plan, Side side) {
  const Request& request = plan.request;
  const bool flipped = !runsAlongK(request, side);
  const auto asStored = [&](Point size) {
    const Size depth = storedDepth(request, inputArray(side), size.column);
    return flipped ? Point{depth, size.row} : Point{size.row, depth};
  };
  const Operand& input = request.input(side);
  return matrixShape(input.dtype, input.format,
                     asStored({plan.shape()[outerAxis(side)], request.k}),
                     asStored(wholeSize(plan, side)), flipped);
}

ArrayShape outputShape(const Plan& plan) {
  const Request& request = plan.request;
  // A CATLASS stride is that of one matrix only.
  const Size rows = plan.kernel ? request.m : wholeSize(plan, Side::a).row;
  if (request.c.format == Format::columnMajor) {
    return matrixShape(request.c.dtype, request.c.format, {request.n, request.m},
                       plan.kernel ? Point{request.n, request.options.strideC.value_or(rows)}
                                   : Point{plan.cPitch, rows},
                       true);
  }
  return matrixShape(request.c.dtype, request.c.format, {request.m, request.n}, {rows, plan.cPitch},
                     false);
}

ArrayShape shapeWith(Dtype dtype, Format format, Point size, std::vector<Size> dimensions,
                     const Layout& layout, Size bits) {
  const Addressing addressing(layout, bits);
  return {dtype, format, size, std::move(dimensions), addressing, 1, addressing.bytes()};
}

ArrayShape scaleShape(const Plan& plan, Side side) {
  const Scale scale = plan.request.scale(side);
  const Size lines = plan.shape()[outerAxis(side)];
  const Size groups = storedDepth(plan.request, scaleArray(side), plan.request.k);
  const Size pairs = ceilDiv(groups, formats::scalesInPair);
  const auto with = [&](std::vector<Size> dimensions, const Layout& layout) {
    dimensions.push_back(formats::scalesInPair);
    return shapeWith(Dtype::fp8e8m0, scale.format, {lines, groups}, std::move(dimensions), layout,
                     8);
  };
  if (!isPlain(scale.format)) return with({lines, pairs}, formats::scaleZZ(lines, groups));
  const bool transposed = scale.transpose != (scale.format == Format::columnMajor);
  return (side == Side::a) != transposed
             ? with({lines, pairs}, formats::scaleARowMajor(lines, groups))
             : with({pairs, lines}, formats::scaleAColumnMajor(lines, groups));
}

ArrayShape vectorShape(Dtype dtype, Size length, Size bits) {
  return shapeWith(dtype, Format::nd, {1, length}, {length}, formats::rowMajor(1, length, length),
                   bits);
}

void requireSimulated(const Request& request) {
  const auto require = [](bool holds, Dtype dtype, const char* field) {
    if (!holds) throw Error(ErrorCode::refused, Message("run.dtype", dtype), {field});
  };
  const auto multiplies = [](Dtype dtype) {
    return dtype != Dtype::int32 && dtype != Dtype::fp8e8m0;
  };
  require(multiplies(request.a.dtype), request.a.dtype, "request.a.dtype");
  const Dtype b = request.b.dtype;
  require(multiplies(b) && (!request.options.sparse || b == Dtype::int8), b, "request.b.dtype");
  const Dtype c = request.c.dtype;
  require(bitsOf(c) >= 8 && c != Dtype::fp8e8m0, c, "request.c.dtype");
  if (request.bias)
    require(bitsOf(request.bias->dtype) >= 8, request.bias->dtype, "request.bias.dtype");
}

}  // namespace

Point wholeSize(const Plan& plan, Side side) {
  return runsAlongK(plan.request, side) ? Point{plan.storedRows[side], plan.pitch[side]}
                                        : Point{plan.pitch[side], plan.storedRows[side]};
}

Size storedDepth(const Request& request, Array array, Size depth) {
  if (array == Array::scaleA || array == Array::scaleB) return ceilDiv(depth, mxGroupElements);
  if (array == Array::index) return ceilDiv(depth, sparseGroup);
  const bool sparse = array == Array::b && request.options.sparse;
  return sparse ? ceilDiv(depth, sparseGroup) * sparseKept : depth;
}

Layout fractalsByLine(Side side, formats::BlockOrder order, Dtype dtype, Point size) {
  const Point stored = side == Side::a ? size : Point{size.column, size.row};
  return byLine(side, formats::fractal(order, dtype, stored.row, stored.column));
}

Layout indexFractals(Point size) {
  return formats::blocked(formats::BlockOrder::zN, size.row, size.column, fractalRows, fractalRows);
}

ArrayShapes shapesOf(const Plan& plan) {
  const Request& request = plan.request;
  requireSimulated(request);
  ArrayShapes shapes;
  for (const Side side : bothSides) {
    shapes[inputArray(side)].emplace(inputShape(plan, side)).items = plan.batch[side];
    if (plan.scales)
      shapes[scaleArray(side)].emplace(scaleShape(plan, side)).items = plan.batch[side];
  }
  shapes[Array::c].emplace(outputShape(plan)).items = plan.batchItems();
  if (request.bias)
    shapes[Array::bias] = vectorShape(request.bias->dtype, request.n, bitsOf(request.bias->dtype));
  if (request.options.sparse) {
    const Point size{request.n, storedDepth(request, Array::index, request.k)};
    shapes[Array::index] =
        shapeWith(Dtype::int4, Format::nz, size, {size.row, size.column}, indexFractals(size), 4);
    shapes[Array::index]->items = plan.batch.b;
  }
  if (scalesTokens(plan)) {
    shapes[Array::columnScale] = vectorShape(Dtype::fp32, request.n, 32);
    shapes[Array::tokenScale] = vectorShape(Dtype::fp32, request.m, 32);
  } else if (request.options.dequant) {
    shapes[Array::dequant] =
        vectorShape(Dtype::int32, plan.scalesColumns ? request.n : 1, 8 * dequantWordBytes);
  }
  return shapes;
}

Addressing kernelAddressing(const Plan& plan, const ArrayShape& shape, Array array) {
  const Request& request = plan.request;
  if (shape.format != Format::nd || (array == Array::b && request.options.sparse))
    return shape.addressing;
  const Side side = array == Array::a ? Side::a : Side::b;
  const bool isInput = array != Array::c;
  Size pitch = isInput ? plan.pitch[side] : plan.cPitch;
  if (isInput && !plan.kernel && request.chip.family == Family::ascend910b &&
      request.input(side).position == Position::gm && !request.options.intrinsicsCheck) {
    pitch %= strideModulus;
  }
  const Point size = shape.size;
  return {!isInput || runsAlongK(request, side)
              ? formats::rowMajor(size.row, size.column, pitch)
              : formats::columnMajor(size.row, size.column, pitch),
          bitsOf(shape.dtype)};
}

}  // namespace cubetile::values
