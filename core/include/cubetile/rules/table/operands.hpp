// Rules on the request alone. No tiling can mend them.
#pragma once

#include <cubetile/rules/table/terms.hpp>

namespace cubetile::rules {

constexpr bool multiplies(const Request& request, Dtype a, Dtype b) {
  using enum Dtype;
  const bool is950 = isOn(request, Family::ascend950);
  if (request.isMx()) return is950 && ((isFp8(a) && isFp8(b)) || (isFp4(a) && isFp4(b)));
  if (a == fp16) return b == fp16 || (b == int8 && isOn(request, Family::ascend310p));
  if (isFp8(a)) return is950 && isFp8(b);
  if (a != b) return false;
  if (a == bf16 || a == fp32) return !isOn(request, Family::ascend310p);
  return a == int8 || (a == int4 && isOn(request, Family::ascend910b)) || (a == hifp8 && is950);
}

constexpr bool takesBias(const Request& request, Dtype bias) {
  using enum Dtype;
  if (isInteger(request.a.dtype)) return bias == int32;
  return bias == fp32 || (bias == fp16 && !isOn(request, Family::ascend310p)) ||
         (bias == bf16 && isOn(request, Family::ascend950));
}

constexpr bool gives(const Request& request, Dtype c) {
  using enum Dtype;
  const bool is950 = isOn(request, Family::ascend950);
  if (c == fp16 || c == int8 || c == uint8) return true;
  if (isInteger(request.a.dtype)) return c == int32 || (c == bf16 && is950);
  return c == fp32 || c == bf16 || ((isFp8(c) || c == hifp8) && is950);
}

constexpr bool dtypeSupport(const Request& request, const auto& /*tiling*/, Witness witness) {
  const Family family = request.chip.family;
  const Dtype a = request.a.dtype;
  if (!multiplies(request, a, request.b.dtype)) {
    return witness.blames("request.a.dtype", "request.b.dtype")
        .says(request.isMx() ? "breach.mx-dtypes" : "breach.input-dtypes", family, a,
              request.b.dtype);
  }
  if (request.bias && !takesBias(request, request.bias->dtype)) {
    return witness.blames("request.bias.dtype")
        .says("breach.bias-dtype", family, a, request.bias->dtype);
  }
  return gives(request, request.c.dtype) ||
         witness.blames("request.c.dtype").says("breach.output-dtype", family, a, request.c.dtype);
}

constexpr bool packedInnerEven(const Request& request, const auto& /*tiling*/, Witness witness) {
  return onBothSides([&](Side side) {
    const Operand& input = request.input(side);
    if (bitsOf(input.dtype) != 4 || !isNd(input)) return true;
    const Axis axis = columnAxis(request, side);
    const auto paths = nameList("request.m", "request.n", "request.k");
    return request.shape()[axis] % 2 == 0 ||
           witness.blames(paths[static_cast<std::size_t>(axis)])
               .says("breach.packed-inner-even", side, axis, request.shape()[axis]);
  });
}

constexpr bool hasAlignedCRows(const Request& request) {
  return request.n % fractalColumns(request.c.dtype) == 0;
}

constexpr bool cRowAlign(const Request& request, const CubeTiling& /*tiling*/, Witness witness) {
  const Output& c = request.c;
  return isInGm(c) || c.format != Format::nd || isOn(request, Family::ascend910b) ||
         hasAlignedCRows(request) ||
         witness.blames("request.n", "request.c.position")
             .says("breach.c-row-align", c.position, request.n, c.dtype,
                   bytesOf(c.dtype, request.n), fractalRowBytes);
}

constexpr bool cRowUnaligned(const Request& request, const CubeTiling& /*tiling*/,
                             Witness witness) {
  const Output& c = request.c;
  return !isOn(request, Family::ascend310p) || !isInGm(c) || c.format != Format::nd ||
         hasAlignedCRows(request) ||
         witness.blames("request.n")
             .says("breach.c-row-unaligned", request.n, c.dtype, bytesOf(c.dtype, request.n),
                   fractalRowBytes);
}

constexpr bool gemvShape(const Request& request, const CubeTiling& /*tiling*/, Witness witness) {
  if (request.a.format != Format::vector) return true;
  if (request.m != 1) {
    return witness.blames("request.m", "request.a.format").says("breach.gemv-rows", request.m);
  }
  return !request.a.transpose ||
         witness.blames("request.a.transpose").says("breach.gemv-transposed");
}

constexpr bool sparseConfig(const Request& request, const CubeTiling& /*tiling*/, Witness witness) {
  if (!request.options.sparse) return true;
  const auto needs = [&](std::string_view field, std::string_view term) {
    return witness.blames("request.options.sparse", field).says("breach.sparse", Term{term});
  };
  if (!isOn(request, Family::ascend910b)) return needs("request.chip", "breach.term.910b");
  if (!isMdl(request)) return needs("request.options.template", "breach.term.mdl");
  if (request.a.dtype != Dtype::int8 || request.b.dtype != Dtype::int8) {
    return needs("request.b.dtype", "breach.term.int8");
  }
  if (!request.b.storedTransposed())
    return needs("request.b.transpose", "breach.term.b-transposed");
  return isInGm(request.b) || needs("request.b.position", "breach.term.b-in-gm");
}

constexpr bool cFormat(const Request& request, const TileShapes& /*shapes*/, Witness witness) {
  const Output& c = request.c;
  const bool isWideFloat = !isInteger(c.dtype) && !isNarrow(c.dtype);
  return c.format == Format::nd || (c.format == Format::nz && isWideFloat) ||
         witness.blames("request.c.format").says("breach.c-format", c.dtype, c.format);
}

constexpr bool hf32NeedsFp32(const Request& request, const TileShapes& /*shapes*/,
                             Witness witness) {
  return !request.options.hf32 || request.a.dtype == Dtype::fp32 ||
         witness.blames("request.options.hf32").says("breach.hf32", request.a.dtype);
}

}  // namespace cubetile::rules
