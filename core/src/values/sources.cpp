#include "values/sources.hpp"

#include <cubetile/rules/footprint.hpp>

namespace cubetile::values {
namespace {

/// The kernel repacks it to NZ, or the 310P widens it from int8.
std::optional<Addressing> workspaceOf(const Plan& plan, Side side, const ArrayShape& shape) {
  const Dtype dtype = footprint::onChipDtype(plan.request, side);
  if (!plan.repacked[side] && dtype == shape.dtype) return std::nullopt;
  return Addressing(
      fractalsByLine(side, formats::l1Order(plan.request.input(side)), dtype, shape.size),
      bitsOf(dtype));
}

void widen(const Addressing& from, ByteView source, const Addressing& to, MutableBytes target,
           Point size) {
  for (Size k = 0; k < size.column; ++k) {
    for (Size line = 0; line < size.row; ++line) {
      storeValue(target.data(), Dtype::fp16, to.offset({line, k}),
                 loadValue(source.data(), Dtype::int8, from.offset({line, k})));
    }
  }
}

}  // namespace

Sources::Sources(const Plan& plan, const Inputs& inputs) {
  for (const Array array : allOf<Array>) {
    if (const std::optional<ArrayShape>& shape = inputs.shapes[array]) {
      arrays_[array] = {
          inputs.bytes[array],
          array <= Array::b ? kernelAddressing(plan, *shape, array) : shape->addressing,
          shape->itemBytes};
    }
  }
  for (const Side side : bothSides) repack(plan, side, *inputs.shapes[inputArray(side)]);
}

void Sources::repack(const Plan& plan, Side side, const ArrayShape& shape) {
  const std::optional<Addressing> form = workspaceOf(plan, side, shape);
  if (!form) return;
  SourceArray& source = *arrays_[inputArray(side)];
  const MutableBytes workspace = allocate(workspaces_[side], shape.items * form->bytes());
  Mover mover(source.addressing, *form);
  for (Size item = 0; item < shape.items; ++item) {
    const MutableBytes target = slice(workspace, item * form->bytes(), form->bytes());
    if (form->elementBits() == bitsOf(shape.dtype)) {
      mover.copy(source.item(item), {}, target, {}, shape.size);
    } else {
      widen(source.addressing, source.item(item), *form, target, shape.size);
    }
  }
  source = {workspace, *form, form->bytes()};
}

Size Sources::workspaceBytes(const Plan& plan, const ArrayShapes& shapes) {
  Size bytes = 0;
  for (const Side side : bothSides) {
    const ArrayShape& shape = *shapes[inputArray(side)];
    if (const auto form = workspaceOf(plan, side, shape))
      bytes += saturatingProduct(shape.items, form->bytes());
  }
  return bytes;
}

}  // namespace cubetile::values
