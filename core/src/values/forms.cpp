#include "values/forms.hpp"

#include <cubetile/rules/footprint.hpp>

namespace cubetile::values {

Form formOf(const Plan& plan, Cargo cargo, Memory memory, Point size, Size slotBytes) {
  const Request& request = plan.request;
  const Side side = schedule::sideOf(cargo);
  const bool isScale = schedule::isScale(cargo);
  const Dtype dtype = isScale ? Dtype::fp8e8m0 : footprint::onChipDtype(request, side);
  const Point values{size.row, storedDepth(request, arrayOf(cargo), size.column)};
  const Point indices{size.row, storedDepth(request, Array::index, size.column)};
  const formats::BlockOrder order = memory == Memory::l1
                                        ? formats::l1Order(request.input(side))
                                        : formats::l0Order(request.chip.family, side);
  Form fractals{{isScale ? formats::scaleZZ(values.row, values.column)
                         : fractalsByLine(side, order, dtype, values),
                 bitsOf(dtype)}};
  Form unpadded{Addressing::dense(values, bitsOf(dtype)), std::nullopt, false};
  if (cargo == Cargo::b && request.options.sparse) {
    fractals.indices.emplace(indexFractals(indices), 4);
    unpadded.indices = Addressing::dense(indices, 4);
  }
  if (side == Side::a && isVector(request)) return unpadded;
  const bool stepsByFractals =
      plan.block.k <= plan.tile.k || plan.tile.k % fractalColumns(request.a.dtype) == 0;
  const bool lacksOnlyPaddingOfK =
      fractals.bytes() > slotBytes && stepsByFractals &&
      saturatingProduct(unpadded.bytes(), roundUp(size.row, fractalRows)) / size.row <= slotBytes;
  return lacksOnlyPaddingOfK ? unpadded : fractals;
}

Addressing panelsForm(Point size, Size elementBits) {
  return {formats::blocked(formats::BlockOrder::zN, size.row, size.column, 1, fractalRows),
          elementBits};
}

Addressing accumulatorForm(const Plan& plan, Point size) {
  constexpr Size bits = 8 * accumulatorBytes;
  return isVector(plan.request) ? panelsForm(size, bits)
                                : Addressing(formats::l0c(size.row, size.column), bits);
}

}  // namespace cubetile::values
