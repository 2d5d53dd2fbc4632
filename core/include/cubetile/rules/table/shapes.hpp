// Errors of CATLASS tile shapes: what its ping-pong block asserts at compile time (catlass, commit
// 0dfcf9df), and what the dynamic tiler's special kernels take for granted.
#pragma once

#include <cubetile/rules/table/terms.hpp>

namespace cubetile::rules {

constexpr std::string_view l1Name(Axis axis) {
  return nameList("m1", "n1", "k1")[static_cast<std::size_t>(axis)];
}
constexpr std::string_view l0Name(Axis axis) {
  return nameList("m0", "n0", "k0")[static_cast<std::size_t>(axis)];
}

constexpr bool shapesPositive(const Request& /*request*/, const TileShapes& shapes,
                              Witness witness) {
  const auto named = [&](std::string_view field, std::string_view name, Size value) {
    return isPositiveField(value) ||
           witness.blames(field).says("breach.range", name, value, 1, limits::largestField);
  };
  const auto whole = [&](std::string_view field, std::optional<Size> value) {
    return named(field, field, value.value_or(1));
  };
  // The vector cores' kernel has no K to cut, and no L0.
  const bool cube = usesCube(shapes);
  const auto inL1 = [&](Axis axis) {
    return (!cube && axis == Axis::k) || named("l1", l1Name(axis), shapes.l1[axis]);
  };
  const auto inL0 = [&](Axis axis) { return !cube || named("l0", l0Name(axis), shapes.l0[axis]); };
  return onAllAxes(inL1) && onAllAxes(inL0) && whole("l1Buffers", shapes.l1Buffers) &&
         whole("l0Buffers", shapes.l0Buffers) &&
         named("swizzle", "swizzleOffset", shapes.swizzle.offset) &&
         whole("scaleL1K", shapes.scaleL1K) && whole("splitkFactor", shapes.splitkFactor) &&
         whole("blockDim", shapes.blockDim) && whole("m1Factor", shapes.m1Factor) &&
         whole("n1Factor", shapes.n1Factor);
}

constexpr bool shapesInRange(const Request& /*request*/, const TileShapes& shapes,
                             Witness witness) {
  const Size direction = shapes.swizzle.direction;
  return direction == 0 || direction == 1 ||
         witness.blames("swizzle").says("breach.range", "swizzleDirection", direction, 0, 1);
}

/// The cores that the kernel can be launched on: `aiv` has two vector cores for each cube core.
constexpr Size coresFor(const Request& request, const TileShapes& shapes) {
  return usesCube(shapes) ? request.chip.cores : 2 * request.chip.cores;
}

constexpr bool coreCount(const Request& request, const TileShapes& shapes, Witness witness) {
  const Size most = coresFor(request, shapes);
  return shapes.blockDim.value_or(1) <= most ||
         witness.blames("blockDim").says("breach.core-count", "blockDim", *shapes.blockDim, most);
}

/// What `m1` or `n1` is a multiple of. CATLASS asserts 32 bytes, and on the 950 nothing. But its
/// buffers have no room for padding, so a tile that is not whole fractals overflows them.
constexpr Size shapeUnit(const Request& request, Side side) {
  const bool inBytes = !isOn(request, Family::ascend950) || columnAxis(request, side) != Axis::k;
  return inBytes ? std::max(fractalRows, c0Of(request, side)) : fractalRows;
}

constexpr bool baseMnAlign(const Request& request, const TileShapes& shapes, Witness witness) {
  return !usesCube(shapes) || onBothSides([&](Side side) {
    const Axis axis = outerAxis(side);
    const Size unit = shapeUnit(request, side);
    return shapes.l1[axis] % unit == 0 ||
           witness.blames("l1").says("breach.tile-align", l1Name(axis), shapes.l1[axis], unit);
  });
}

/// What `k1` and `k0` are multiples of.
constexpr Size shapeKUnit(const Request& request) {
  return request.isMx() ? mxPairElements : std::max(c0Of(request, Side::a), c0Of(request, Side::b));
}

constexpr bool baseKAlign(const Request& request, const TileShapes& shapes, Witness witness) {
  if (!usesCube(shapes)) return true;
  const Size unit = shapeKUnit(request);
  const auto aligned = [&](std::string_view field, std::string_view name, Size extent) {
    return extent % unit == 0 ||
           witness.blames(field).says(request.isMx() ? "breach.mx-align" : "breach.tile-align",
                                      name, extent, unit);
  };
  return aligned("l1", "k1", shapes.l1.k) && aligned("l0", "k0", shapes.l0.k);
}

constexpr bool l0MatchesL1(const Request& /*request*/, const TileShapes& shapes, Witness witness) {
  return !usesCube(shapes) || onAllAxes([&](Axis axis) {
    const Size inL0 = shapes.l0[axis];
    const Size inL1 = shapes.l1[axis];
    return (axis == Axis::k ? inL0 <= inL1 : inL0 == inL1) ||
           witness.blames("l0", "l1")
               .says(axis == Axis::k ? "breach.l0-deeper" : "breach.l0-differs", l0Name(axis), inL0,
                     l1Name(axis), inL1);
  });
}

/// Each buffer takes one of a pipe's eight event ids, and so does the bias.
constexpr Size mostStages(const Request& request) { return request.bias ? 7 : 8; }

constexpr bool stageCount(const Request& request, const TileShapes& shapes, Witness witness) {
  const auto fits = [&](std::string_view field, Size buffers) {
    return 2 * buffers <= mostStages(request) ||
           witness.blames(field).says("breach.stage-count", field, buffers, 2 * buffers,
                                      mostStages(request));
  };
  return fits("l1Buffers", shapes.l1Buffers) && fits("l0Buffers", shapes.l0Buffers);
}

constexpr bool mxScaleSpan(const Request& request, const TileShapes& shapes, Witness witness) {
  return !request.isMx() || !usesCube(shapes) || shapes.scaleL1K.value_or(0) % shapes.l1.k == 0 ||
         witness.blames("scaleL1K", "l1")
             .says("breach.mx-scale-span", *shapes.scaleL1K, shapes.l1.k);
}

constexpr bool smallKernel(const Request& request, const TileShapes& shapes, Witness witness) {
  if (shapes.kernel != CatlassKernel::small) return true;
  if (request.k > shapes.l1.k) {
    return witness.blames("kernel", "l1").says("breach.small-kernel-k", request.k, shapes.l1.k);
  }
  const Size cores = shapes.blockDim.value_or(request.chip.cores);
  return blockCount(request, shapes) <= cores ||
         witness.blames("kernel", "l1", "blockDim")
             .says("breach.small-kernel-tiles", blockCount(request, shapes), cores);
}

constexpr bool aivKernel(const Request& request, const TileShapes& shapes, Witness witness) {
  if (usesCube(shapes)) return true;
  if (request.k != 1) {
    return witness.blames("kernel", "request.k").says("breach.aiv-kernel-k", request.k);
  }
  // The least that any mode keeps in UB: both vectors, and one row of products.
  const Size bytes = bytesOf(request.a.dtype, shapes.l1.m + 2 * shapes.l1.n);
  return bytes <= request.chip.buffers.ubBytes ||
         witness.blames("l1").says("breach.aiv-kernel-ub", shapes.l1.m, shapes.l1.n, Bytes{bytes},
                                   Bytes{request.chip.buffers.ubBytes});
}

}  // namespace cubetile::rules
