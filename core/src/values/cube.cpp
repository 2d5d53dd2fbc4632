#include "values/cube.hpp"

#include <algorithm>
#include <array>

#include <cubetile/rules/footprint.hpp>

namespace cubetile::values {
namespace {

/// The depth that is widened at once. It keeps the panels in the cache, and sums of 8-bit products
/// exact in fp32.
constexpr Size passDepth = 128;

/// Puts the zeros back into a 2:4 sparse int8 tile, one row of a fractal at a time.
void expandSparse(const CubeInput& input, Point size, const Addressing& form, MutableBytes to) {
  constexpr Size groupsInRow = fractalRowBytes / sparseGroup;
  const Addressing& values = input.form->values;
  const Addressing& indices = *input.form->indices;
  const std::byte* indexBytes = input.bytes.data() + values.bytes();
  const Size groups = ceilDiv(size.column, sparseGroup);
  for (Size first = 0; first < groups; first += groupsInRow) {
    for (Size line = 0; line < size.row; ++line) {
      const std::byte* kept = input.bytes.data() + values.offset({line, first * sparseKept});
      const Size index = indices.offset({line, first});
      std::byte* row = to.data() + form.offset({line, first * sparseGroup});
      for (Size group = 0; group < std::min(groupsInRow, groups - first); ++group) {
        const Code positions = loadCode(indexBytes, 4, index + group);
        const auto placed = [&](Size which) {
          return loadCode(kept, 8, group * sparseKept + which)
                 << 8 * sparsePosition(positions, which);
        };
        storeAs(row, group, placed(0) | placed(1));
      }
    }
  }
}

}  // namespace

Cube::Cube(const Request& request) {
  for (const Side side : bothSides) {
    Lane& lane = lanes_[side];
    lane.dtype = footprint::onChipDtype(request, side);
    lane.fractalDepth = fractalColumns(lane.dtype);
    lane.droppedBits = droppedBitsOf(request, lane.dtype);
    if (isNarrow(lane.dtype)) lane.values = valuesOfCodes(lane.dtype);
  }
}

Fractals Cube::fractalsOf(Lane& lane, const CubeInput& input, Point size) {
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
          .strideBytes = form->byteOffset({0, lane.fractalDepth}),
          .dtype = lane.dtype,
          .droppedBits = lane.droppedBits,
          .values = lane.values.data()};
}

Cube::Panels Cube::widen(Lane& lane, Fractals fractals, Size first, Size depth) const {
  fractals.first += first / lane.fractalDepth * fractals.strideBytes;
  fractals.perPanel = ceilDiv(depth, lane.fractalDepth);
  const Size each = fractals.perPanel * lane.fractalDepth * panelLines;
  const Panels panels{lane.panels.floats(fractals.panels * each), each};
  kernels_.widen(fractals, panels.first);
  return panels;
}

void Cube::applyScales(const CubeInput& input, const Panels& panels, Size lines, Size first,
                       Size depth) const {
  float* panel = panels.first;
  for (Size top = 0; top < lines; top += panelLines, panel += panels.floatsEach) {
    for (Size k = 0; k < depth; k += mxGroupElements) {
      std::array<float, panelLines> scales{};
      for (Size line = 0; line < std::min(panelLines, lines - top); ++line) {
        const Size at = input.scaleForm->values.offset({top + line, (first + k) / mxGroupElements});
        scales[static_cast<std::size_t>(line)] = scaleValues_[loadCode(input.scales.data(), 8, at)];
      }
      kernels_.scaleLines(panel + k * panelLines, std::min(mxGroupElements, depth - k),
                          scales.data());
    }
  }
}

void Cube::multiply(const Extents& extent, const PerSide<CubeInput>& inputs, const Sums& sums,
                    bool opens, ByteView bias) {
  const Size columnPanels = ceilDiv(extent.n, panelLines);
  const MutableBytes startRow = startRow_.first(columnPanels * sumsRowBytes);
  if (opens) std::fill(std::ranges::copy(bias, startRow.begin()).out, startRow.end(), std::byte{});

  const PerSide<Size> lines{extent.m, extent.n};
  const PerSide<Fractals> fractals = perSide(
      [&](Side side) { return fractalsOf(lanes_[side], inputs[side], {lines[side], extent.k}); });
  for (Size first = 0; first < extent.k; first += passDepth) {
    const Size depth = std::min(passDepth, extent.k - first);
    const PerSide<Panels> panels = perSide([&](Side side) {
      const Panels widened = widen(lanes_[side], fractals[side], first, depth);
      if (inputs[side].scaleForm != nullptr)
        applyScales(inputs[side], widened, lines[side], first, depth);
      return widened;
    });
    kernels_.multiply({.a = panels.a.first,
                       .b = panels.b.first,
                       .aPanelFloats = panels.a.floatsEach,
                       .bPanelFloats = panels.b.floatsEach,
                       .rows = extent.m,
                       .columnPanels = columnPanels,
                       .depth = depth,
                       .integers = isInteger(lanes_.a.dtype),
                       .sums = sums.bytes.data(),
                       .sumsPanelBytes = sums.panelBytes,
                       .startRow = opens && first == 0 ? startRow.data() : nullptr});
  }
}

void widenBias(const Request& request, ByteView bias, MutableBytes to) {
  for (Size column = 0; column < std::ssize(to) / accumulatorBytes; ++column) {
    storeValue(to.data(), accumulatorOf(request.a.dtype), column,
               loadValue(bias.data(), request.bias->dtype, column));
  }
}

}  // namespace cubetile::values
