#include "values/cube.hpp"

#include <algorithm>

#include <cubetile/rules/footprint.hpp>

namespace cubetile::values {
namespace {

/// The depth that is widened at once. It keeps the panels in the cache, and sums of 8-bit products
/// exact in fp32.
constexpr Size passDepth = 256;

constexpr Widening wideningOf(Dtype dtype) {
  switch (dtype) {
    case Dtype::fp32: return Widening::fp32;
    case Dtype::fp16: return Widening::fp16;
    case Dtype::bf16: return Widening::bf16;
    case Dtype::int8: return Widening::int8;
    case Dtype::int4: return Widening::int4;
    default: return bitsOf(dtype) == 8 ? Widening::lookUp8 : Widening::lookUp4;
  }
}

/// Puts the zeros back into a 2:4 sparse int8 tile.
void expandSparse(const CubeInput& input, Point size, const Addressing& form, MutableBytes to) {
  const Addressing& values = input.form->values;
  const Addressing& indices = *input.form->indices;
  const std::byte* indexBytes = input.bytes.data() + values.bytes();
  for (Size group = 0; group < ceilDiv(size.column, sparseGroup); ++group) {
    for (Size line = 0; line < size.row; ++line) {
      const Code positions = loadCode(indexBytes, 4, indices.offset({line, group}));
      const std::byte* kept = input.bytes.data() + values.offset({line, group * sparseKept});
      storeAs(to.data() + form.offset({line, group * sparseGroup}), 0,
              loadCode(kept, 8, 0) << 8 * sparsePosition(positions, 0) |
                  loadCode(kept, 8, 1) << 8 * sparsePosition(positions, 1));
    }
  }
}

/// Multiplies one MX group of a panel by the scales of its lines.
void applyScales(const CubeInput& input, Size lines, Point first, Size depth, float* panel) {
  std::array<float, panelLines> scales{};
  for (Size line = first.row; line < std::min(first.row + panelLines, lines); ++line) {
    const Size offset = input.scaleForm->values.offset({line, first.column / mxGroupElements});
    scales[static_cast<std::size_t>(line - first.row)] =
        static_cast<float>(loadValue(input.scales.data(), Dtype::fp8e8m0, offset));
  }
  for (Size k = 0; k < depth; ++k, panel += panelLines) {
    for (std::size_t line = 0; line < scales.size(); ++line) panel[line] *= scales[line];
  }
}

}  // namespace

Cube::Cube(const Plan& plan, const Kernels& kernels) : plan_(plan), kernels_(kernels) {
  for (const Side side : bothSides) {
    Lane& lane = lanes_[side];
    lane.dtype = footprint::onChipDtype(plan.request, side);
    for (Code code = 0; isNarrow(lane.dtype) && code < Code{1} << bitsOf(lane.dtype); ++code)
      lane.values[code] = static_cast<float>(decode(lane.dtype, code));
  }
}

Fractals Cube::fractalsOf(Side side, const CubeInput& input, Point size) {
  Lane& lane = lanes_[side];
  const Addressing* form = &input.form->values;
  const std::byte* first = input.bytes.data();
  if (!input.form->inFractals || input.form->indices) {
    Mover& unpacker = lane.unpackers.get(size, [&] {
      return Mover(*form,
                   {formats::fractal(formats::BlockOrder::zN, lane.dtype, size.row, size.column),
                    bitsOf(lane.dtype)});
    });
    form = &unpacker.to();
    const MutableBytes unpacked = lane.unpacked.first(form->bytes());
    if (input.form->indices) {
      expandSparse(input, size, *form, unpacked);
    } else {
      unpacker.copy(input.bytes, {}, unpacked, {}, size);
    }
    first = unpacked.data();
  }
  return {.first = first,
          .panels = ceilDiv(size.row, panelLines),
          .panelStrideBytes = form->byteOffset({panelLines, 0}),
          .perPanel = 0,
          .strideBytes = form->byteOffset({0, fractalColumns(lane.dtype)}),
          .widening = wideningOf(lane.dtype),
          .values = lane.values.data()};
}

Cube::Panels Cube::widen(Side side, const CubeInput& input, Fractals fractals, Size lines,
                         Size first, Size depth) {
  Lane& lane = lanes_[side];
  const Size columns = fractalColumns(lane.dtype);
  fractals.first += first / columns * fractals.strideBytes;
  fractals.perPanel = ceilDiv(depth, columns);
  const Size each = fractals.perPanel * columns * panelLines;
  float* panels = lane.panels.floats(fractals.panels * each);
  kernels_.widen(fractals, panels);
  if (plan_.request.options.hf32 && lane.dtype == Dtype::fp32) {
    const Family family = plan_.request.chip.family;
    for (float* row = panels; row < panels + fractals.panels * each; row += panelLines) {
      for (Size line = 0; line < panelLines; ++line) row[line] = roundedToHf32(row[line], family);
    }
  }
  for (Size panel = 0; input.scaleForm != nullptr && panel < fractals.panels; ++panel) {
    for (Size k = 0; k < depth; k += mxGroupElements)
      applyScales(input, lines, {panel * panelLines, first + k},
                  std::min(mxGroupElements, depth - k), panels + panel * each + k * panelLines);
  }
  return {panels, each};
}

void Cube::multiply(const Extents& extent, const PerSide<CubeInput>& inputs, MutableBytes sums,
                    const Addressing& sumsForm, bool opens, ByteView bias) {
  const Size columnPanels = ceilDiv(extent.n, panelLines);
  const MutableBytes startRow = startRow_.first(columnPanels * panelLines * accumulatorBytes);
  if (opens) std::fill(std::ranges::copy(bias, startRow.begin()).out, startRow.end(), std::byte{});

  const PerSide<Fractals> fractals = perSide([&](Side side) {
    return fractalsOf(side, inputs[side], {extent[outerAxis(side)], extent.k});
  });
  const auto kernel =
      isInteger(lanes_.a.dtype) ? kernels_.multiplyIntegers : kernels_.multiplyFloats;
  for (Size first = 0; first < extent.k; first += passDepth) {
    const Size depth = std::min(passDepth, extent.k - first);
    const PerSide<Panels> panels = perSide([&](Side side) {
      return widen(side, inputs[side], fractals[side], extent[outerAxis(side)], first, depth);
    });
    kernel({.a = panels.a.first,
            .b = panels.b.first,
            .aPanelFloats = panels.a.floatsEach,
            .bPanelFloats = panels.b.floatsEach,
            .rows = extent.m,
            .columnPanels = columnPanels,
            .depth = depth,
            .sums = sums.data(),
            .sumsPanelBytes = sumsForm.byteOffset({0, panelLines}),
            .startRow = opens && first == 0 ? startRow.data() : nullptr});
  }
}

}  // namespace cubetile::values
