#include "values/reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "values/parallel.hpp"

namespace cubetile::values {
namespace {

/// C is done in patches and K in stretches, only so that the factors stay in the cache.
constexpr Point patchSize{256, 512};
constexpr Size stretch = 128;
constexpr std::size_t strip = 16;

double sparseFactor(const Inputs& inputs, Size item, Point at) {
  const Size group = at.column / sparseGroup;
  const ArrayShape& shape = *inputs.shapes[Array::index];
  const Code indices = loadCode(shape.item(inputs.bytes[Array::index], item).data(), 4,
                                shape.addressing.offset({at.row, group}));
  double value = 0;
  for (Size kept = 0; kept < sparseKept; ++kept) {
    if (sparsePosition(indices, kept) == at.column % sparseGroup)
      value += inputs.value(Array::b, item, {at.row, group * sparseKept + kept});
  }
  return value;
}

class Table {
public:
  explicit Table(Point size)
      : columns_(size.column), cells_(static_cast<std::size_t>(size.row * size.column)) {}
  double& operator()(Size row, Size column) {
    return cells_[static_cast<std::size_t>(row * columns_ + column)];
  }

private:
  Size columns_;
  std::vector<double> cells_;
};

void addStrip(const double* a, const double* b, Size depth, double* sums) {
  std::array<double, strip> held;
  std::copy_n(sums, strip, held.begin());
  for (Size k = 0; k < depth; ++k, b += strip) {
#pragma GCC unroll 16
    for (std::size_t column = 0; column < strip; ++column) held[column] += a[k] * b[column];
  }
  std::ranges::copy(held, sums);
}

/// The sums of a patch of C over a range of K, and the squared norms of its lines there.
struct Sums {
  Table values;
  PerSide<Table> squares;
};

struct Patch {
  const Plan& plan;
  const Inputs& inputs;
  Size item;
  Point origin;
  Point size;

  Sums sumsOver(Size firstK, Size endK) const {
    constexpr Size width = strip;
    Sums sums{Table({size.row, roundUp(size.column, width)}),
              {Table({size.row, 1}), Table({size.column, 1})}};
    const auto factor = [&](Side side, Size line, Size k) {
      const double value = factorAt(plan, inputs, side, item,
                                    {(side == Side::a ? origin.row : origin.column) + line, k});
      sums.squares[side](line, 0) += value * value;
      return value;
    };
    Table a({size.row, stretch});
    Table b({stretch, width});
    for (Size start = firstK; start < endK; start += stretch) {
      const Size depth = std::min(stretch, endK - start);
      for (Size row = 0; row < size.row; ++row) {
        for (Size k = 0; k < depth; ++k) a(row, k) = factor(Side::a, row, start + k);
      }
      for (Size left = 0; left < size.column; left += width) {
        for (Size k = 0; k < depth; ++k) {
          for (Size column = 0; column < std::min(width, size.column - left); ++column)
            b(k, column) = factor(Side::b, left + column, start + k);
        }
        for (Size row = 0; row < size.row; ++row)
          addStrip(&a(row, 0), &b(0, 0), depth, &sums.values(row, left));
      }
    }
    return sums;
  }
};

/// Only an atomic add converts its slices one by one.
KSlices convertedSlices(const Plan& plan) {
  return plan.landing == Landing::atomic ? plan.slices : KSlices{1, plan.request.k};
}

/// The most by which an fp32 sum of `terms` products can be off, if their sizes add up to `size`.
double summationError(Size terms, double size) {
  using Float = std::numeric_limits<float>;
  if (size > Float::max()) return std::numeric_limits<double>::infinity();
  return static_cast<double>(terms + 2) * (size * Float::epsilon() / 2 + Float::denorm_min());
}

struct Expectation {
  double value = 0;
  double tolerance = 0;
  double sizes = 0;  ///< of the slices added so far
};

Expectation expect(const Epilogue& epilogue, Point at, double sum, double error) {
  Expectation one{epilogue.result(sum, at)};
  if (error > 0 && std::isfinite(sum)) {
    for (const double end : {sum - error, sum + error}) {
      const double other = epilogue.result(end, at);
      if (other != one.value) one.tolerance = std::fmax(one.tolerance, std::abs(other - one.value));
    }
  }
  one.sizes = std::abs(one.value) + one.tolerance;
  return one;
}

void fillPatch(const Patch& patch, const Epilogue& epilogue, Golden& golden) {
  const Request& request = patch.plan.request;
  const ArrayShape& shape = *patch.inputs.shapes[Array::c];
  const KSlices slices = convertedSlices(patch.plan);
  std::vector<Expectation> totals(static_cast<std::size_t>(patch.size.row * patch.size.column));
  const auto forEachElement = [&](auto visit) {
    auto total = totals.begin();
    for (Size row = 0; row < patch.size.row; ++row) {
      for (Size column = 0; column < patch.size.column; ++column)
        visit(row, column, Point{patch.origin.row + row, patch.origin.column + column}, *total++);
    }
  };
  for (Size slice = 0; slice < slices.count; ++slice) {
    const Size endK = std::min(slices.start(slice + 1), request.k);
    Sums sums = patch.sumsOver(slices.start(slice), endK);
    forEachElement([&](Size row, Size column, Point at, Expectation& total) {
      const double bias =
          request.bias && slice == 0 ? patch.inputs.value(Array::bias, 0, {0, at.column}) : 0;
      const double size =
          std::sqrt(sums.squares.a(row, 0) * sums.squares.b(column, 0)) + std::abs(bias);
      const double error =
          isInteger(request.a.dtype) ? 0 : summationError(endK - slices.start(slice), size);
      const Expectation one = expect(epilogue, at, sums.values(row, column) + bias, error);
      total = {slice == 0 ? one.value : roundedTo(shape.dtype, total.value + one.value),
               total.tolerance + one.tolerance, total.sizes + one.sizes};
    });
  }
  std::byte* c = shape.item(std::as_writable_bytes(std::span(golden.c)), patch.item).data();
  forEachElement([&](Size /*row*/, Size /*column*/, Point at, Expectation& total) {
    // The golden order of the atomic adds and another may each be off by so much.
    if (slices.count > 1 && std::isfinite(total.value))
      total.tolerance +=
          2 * static_cast<double>(slices.count - 1) * roundingError(shape.dtype, total.sizes);
    storeValue(c, shape.dtype, shape.addressing.offset(at), total.value);
    golden.tolerances[static_cast<std::size_t>((patch.item * request.m + at.row) * request.n +
                                               at.column)] =
        static_cast<float>(roundedTo(Dtype::fp32, total.tolerance));
  });
}

}  // namespace

double factorAt(const Plan& plan, const Inputs& inputs, Side side, Size item, Point at) {
  const Request& request = plan.request;
  item = itemOf(plan, side, item);
  double value = side == Side::b && request.options.sparse
                     ? sparseFactor(inputs, item, at)
                     : inputs.value(inputArray(side), item, at);
  if (request.options.hf32 && request.input(side).dtype == Dtype::fp32)
    value = roundedToHf32(static_cast<float>(value), request.chip.family);
  if (!inputs.has(scaleArray(side))) return value;
  return value * inputs.value(scaleArray(side), item, {at.row, at.column / mxGroupElements});
}

Golden goldenOf(const Plan& plan, const Inputs& inputs, Size threads, const Progress& progress) {
  const Request& request = plan.request;
  const Epilogue epilogue(plan, inputs);
  Golden golden;
  allocate(golden.c, inputs.shapes[Array::c]->bytes());
  golden.tolerances.resize(static_cast<std::size_t>(plan.batchItems() * request.m * request.n));
  const Point grid{ceilDiv(request.m, patchSize.row), ceilDiv(request.n, patchSize.column)};
  const Size patches = plan.batchItems() * grid.row * grid.column;
  Meter meter(progress, patches);
  forEachJob(patches, threads, [&](Size thread, Size index) {
    const Point origin{index / grid.column % grid.row * patchSize.row,
                       index % grid.column * patchSize.column};
    const Point size{std::min(patchSize.row, request.m - origin.row),
                     std::min(patchSize.column, request.n - origin.column)};
    fillPatch({plan, inputs, index / grid.column / grid.row, origin, size}, epilogue, golden);
    meter.add(thread, 1);
  });
  return golden;
}

Message toleranceOf(const Plan& plan) {
  const Request& request = plan.request;
  const Size slices = convertedSlices(plan).count;
  if (slices > 1 && !isInteger(request.c.dtype))
    return Message("run.tolerance-atomic", accumulatorOf(request.a.dtype), slices, request.c.dtype);
  if (isInteger(request.a.dtype)) return Message("run.tolerance-exact");
  const Term order = plan.shufflesK ? Term{"run.order-shuffled"} : Term{"run.order-increasing"};
  return Message("run.tolerance-float", order, summationError(request.k, 1), request.c.dtype);
}

}  // namespace cubetile::values
