#include "values/reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace cubetile::values {
namespace {

constexpr Size patchLength = 256;

/// The sums are looked at after each stretch of so many terms.
constexpr Size stretch = 128;

constexpr double unitRoundoff = std::numeric_limits<float>::epsilon() / 2;

std::vector<double> zeros(Size count) {
  return std::vector<double>(static_cast<std::size_t>(count));
}

/// The norms of a row of A or a column of B.
struct Norms {
  double whole = 0;
  double ofAnyStretch = 0;

  bool operator==(const Norms&) const = default;
};

/// The sums of a patch over a range of K.
class PatchSums {
public:
  PatchSums(const Reference& reference, const Patch& patch, Size firstK, Size endK)
      : rows_(roundUp(patch.size.row, PlainProduct::rowUnit)),
        sums_(zeros(rows_ * roundUp(patch.size.column, panelLines))),
        lowest_(sums_),
        highest_(sums_) {
    norms_.a.resize(static_cast<std::size_t>(patch.size.row));
    norms_.b.resize(static_cast<std::size_t>(patch.size.column));
    std::vector<double> a = zeros(rows_ * std::min(stretch, endK - firstK));
    std::vector<double> b = zeros(panelLines * std::min(stretch, endK - firstK));
    for (Size k = firstK; k < endK; k += stretch) {
      const Size depth = std::min(stretch, endK - k);
      const auto read = [&](Side side, Size first, Size lines, double* to, Point strides) {
        const Size origin = side == Side::a ? patch.origin.row : patch.origin.column;
        reference.factors(side).read(patch.item, {origin + first, k}, {lines, depth}, to, strides);
        addNorms(norms_[side].data() + first, {lines, depth}, to, strides);
      };
      read(Side::a, 0, patch.size.row, a.data(), {depth, 1});
      for (Size left = 0; left < patch.size.column; left += panelLines) {
        read(Side::b, left, std::min(panelLines, patch.size.column - left), b.data(),
             {1, panelLines});
        const std::size_t at = indexOf({0, left});
        bestKernels().multiplyPlainly(
            {a.data(), b.data(), rows_, depth, &sums_[at], &lowest_[at], &highest_[at]});
      }
    }
    for (const Side side : bothSides) {
      for (Norms& norms : norms_[side])
        norms = {std::sqrt(norms.whole), std::sqrt(norms.ofAnyStretch)};
    }
  }

  double sum(Point at) const { return sums_[indexOf(at)]; }

  /// The most by which an fp32 sum of these `terms` products and a bias can be off.
  double error(Point at, Size terms, double bias) const {
    using Float = std::numeric_limits<float>;
    const Norms& a = norms_.a[static_cast<std::size_t>(at.row)];
    const Norms& b = norms_.b[static_cast<std::size_t>(at.column)];
    const double sizes = a.whole * b.whole + std::abs(bias);
    if (sizes > Float::max()) return std::numeric_limits<double>::infinity();
    // A run of K may begin and end inside a stretch, and after a K shuffle a sum is of two runs.
    const double ofRun =
        highest_[indexOf(at)] - lowest_[indexOf(at)] + 2 * a.ofAnyStretch * b.ofAnyStretch;
    const double share = static_cast<double>(terms + 2) * unitRoundoff;
    // The products are rounded too, and earlier errors are part of what is rounded later.
    const double inRuns = (share * (2 * ofRun + std::abs(bias)) + unitRoundoff * sizes) /
                          std::max(1 - share, unitRoundoff);
    return std::min(share * sizes, inRuns) + static_cast<double>(terms) * Float::denorm_min();
  }

private:
  /// They are squares until the end.
  static void addNorms(Norms* norms, Point size, const double* factors, Point strides) {
    for (Size top = 0; top < size.row; top += panelLines) {
      std::array<double, panelLines> squares{};
      const Size lines = std::min(panelLines, size.row - top);
      for (Size k = 0; k < size.column; ++k) {
        for (Size line = 0; line < lines; ++line) {
          const double factor = factors[(top + line) * strides.row + k * strides.column];
          squares[static_cast<std::size_t>(line)] += factor * factor;
        }
      }
      for (const double square : std::span(squares).first(static_cast<std::size_t>(lines))) {
        *norms = {norms->whole + square, std::max(norms->ofAnyStretch, square)};
        ++norms;
      }
    }
  }

  std::size_t indexOf(Point at) const {
    return static_cast<std::size_t>((at.column / panelLines * rows_ + at.row) * panelLines +
                                    at.column % panelLines);
  }

  Size rows_;
  std::vector<double> sums_;
  std::vector<double> lowest_;
  std::vector<double> highest_;
  PerSide<std::vector<Norms>> norms_;
};

/// Only an atomic add converts its slices one by one.
KSlices convertedSlices(const Plan& plan) {
  return plan.landing == Landing::atomic ? plan.slices : KSlices{1, plan.request.k};
}

/// Never downwards by more than a rounding.
float asTolerance(double distance) { return static_cast<float>(distance * (1 + 2 * unitRoundoff)); }

Expected expectedOf(const Reference& reference, Point at, double sum, double error) {
  const Dtype dtype = reference.plan().request.c.dtype;
  Expected expected{reference.epilogue().result(sum, at)};
  if (error == 0 || !std::isfinite(sum)) return expected;
  for (const double end : {sum - error, sum + error}) {
    const Code other = reference.epilogue().result(end, at);
    if (other == expected.code) continue;
    const double distance = std::abs(decode(dtype, other) - decode(dtype, expected.code));
    expected.tolerance = std::max(expected.tolerance, asTolerance(distance));
  }
  return expected;
}

Point patchGrid(const Request& request) {
  return {ceilDiv(request.m, patchLength), ceilDiv(request.n, patchLength)};
}

}  // namespace

Factors::Factors(const Plan& plan, const Inputs& inputs, Side side)
    : plan_(plan), inputs_(inputs), side_(side) {
  const Dtype dtype = plan.request.input(side).dtype;
  if (dtype != Dtype::fp32) values_ = valuesOfCodes(dtype);
}

double Factors::sparseAt(Size item, Point at) const {
  const Size group = at.column / sparseGroup;
  const Code indices = inputs_.code(Array::index, item, {at.row, group});
  double value = 0;
  for (Size kept = 0; kept < sparseKept; ++kept) {
    if (sparsePosition(indices, kept) == at.column % sparseGroup)
      value += values_[inputs_.code(Array::b, item, {at.row, group * sparseKept + kept})];
  }
  return value;
}

void Factors::read(Size item, Point first, Point size, double* to, Point strides) const {
  const auto forEach = [&](auto valueAt) {
    for (Size line = 0; line < size.row; ++line) {
      for (Size k = 0; k < size.column; ++k)
        to[line * strides.row + k * strides.column] =
            valueAt(Point{first.row + line, first.column + k});
    }
  };
  item = itemOf(plan_, side_, item);
  const ArrayShape& shape = *inputs_.shapes[inputArray(side_)];
  const Addressing& addressing = shape.addressing;
  const std::byte* bytes = shape.item(inputs_.bytes[inputArray(side_)], item).data();
  const Size bits = addressing.elementBits();
  const int dropped = droppedBitsOf(plan_.request, shape.dtype);
  if (side_ == Side::b && plan_.request.options.sparse) {
    forEach([&](Point at) { return sparseAt(item, at); });
  } else if (bits < 32) {
    forEach([&](Point at) { return values_[loadCode(bytes, bits, addressing.offset(at))]; });
  } else {
    forEach([&](Point at) {
      const auto value = loadAs<float>(bytes, addressing.offset(at));
      return dropped > 0 ? roundedToHf32(value, dropped) : value;
    });
  }
  for (Size line = 0; inputs_.has(scaleArray(side_)) && line < size.row; ++line) {
    double scale = 1;
    for (Size k = first.column; k < first.column + size.column; ++k) {
      if (k == first.column || k % mxGroupElements == 0)
        scale = inputs_.value(scaleArray(side_), item, {first.row + line, k / mxGroupElements});
      to[line * strides.row + (k - first.column) * strides.column] *= scale;
    }
  }
}

Reference::Reference(const Plan& plan, const Inputs& inputs)
    : plan_(plan),
      inputs_(inputs),
      epilogue_(plan, inputs),
      factors_{{plan, inputs, Side::a}, {plan, inputs, Side::b}} {}

double Reference::biasOf(Size column) const {
  return plan_.request.bias ? inputs_.value(Array::bias, 0, {0, column}) : 0;
}

Size Reference::patchCount() const {
  const Point grid = patchGrid(plan_.request);
  return plan_.batchItems() * grid.row * grid.column;
}

Patch Reference::patch(Size index) const {
  const Point grid = patchGrid(plan_.request);
  const Point origin{index / grid.column % grid.row * patchLength,
                     index % grid.column * patchLength};
  return {index / grid.column / grid.row,
          origin,
          {std::min(patchLength, plan_.request.m - origin.row),
           std::min(patchLength, plan_.request.n - origin.column)}};
}

std::vector<Expected> Reference::expect(const Patch& patch) const {
  const Request& request = plan_.request;
  const Dtype dtype = request.c.dtype;
  const KSlices slices = convertedSlices(plan_);
  std::vector<Expected> totals(static_cast<std::size_t>(patch.size.row * patch.size.column));
  std::vector<double> sizes = zeros(slices.count > 1 ? std::ssize(totals) : 0);
  for (Size slice = 0; slice < slices.count; ++slice) {
    const Size firstK = slices.start(slice);
    const Size endK = std::min(slices.start(slice + 1), request.k);
    const PatchSums sums(*this, patch, firstK, endK);
    for (Point at; at.column < patch.size.column; ++at.column) {
      const Size column = patch.origin.column + at.column;
      const double bias = slice == 0 ? biasOf(column) : 0;
      for (at.row = 0; at.row < patch.size.row; ++at.row) {
        const double error = isInteger(request.a.dtype) ? 0 : sums.error(at, endK - firstK, bias);
        const Expected one =
            expectedOf(*this, {patch.origin.row + at.row, column}, sums.sum(at) + bias, error);
        const auto index = static_cast<std::size_t>(at.row * patch.size.column + at.column);
        Expected& total = totals[index];
        if (slices.count > 1) sizes[index] += std::abs(decode(dtype, one.code)) + one.tolerance;
        total = slice == 0
                    ? one
                    : Expected{encode(dtype, decode(dtype, total.code) + decode(dtype, one.code)),
                               asTolerance(total.tolerance + one.tolerance)};
      }
    }
  }
  // The golden order of the atomic adds, and another, may each be off by so much.
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    if (!std::isfinite(decode(dtype, totals[index].code))) continue;
    totals[index].tolerance +=
        asTolerance(2 * static_cast<double>(slices.count - 1) * roundingError(dtype, sizes[index]));
  }
  return totals;
}

Expected Reference::expect(const ElementOfC& at) const {
  return expect(Patch{at.item, {at.row, at.column}, {1, 1}}).front();
}

Message toleranceOf(const Plan& plan) {
  const Request& request = plan.request;
  const Size slices = convertedSlices(plan).count;
  if (slices > 1 && !isInteger(request.c.dtype))
    return Message("run.tolerance-atomic", accumulatorOf(request.a.dtype), slices, request.c.dtype);
  if (isInteger(request.a.dtype)) return Message("run.tolerance-exact");
  const Term order = plan.shufflesK ? Term{"run.order-shuffled"} : Term{"run.order-increasing"};
  return Message("run.tolerance-float", order, static_cast<double>(request.k + 2) * unitRoundoff,
                 request.c.dtype);
}

}  // namespace cubetile::values
