// A request, spelled as host code for CANN would spell it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <cubetile/ascendc.hpp>

namespace cubetile::test {

inline matmul_tiling::DataType cann(Dtype dtype) {
  using enum matmul_tiling::DataType;
  return std::array{DT_FLOAT, DT_INT32,         DT_FLOAT16,     DT_BF16,     DT_INT8,
                    DT_UINT8, DT_FLOAT8_E4M3FN, DT_FLOAT8_E5M2, DT_HIFLOAT8, DT_FLOAT8_E8M0,
                    DT_INT4,  DT_FLOAT4_E2M1,   DT_FLOAT4_E1M2}[static_cast<std::size_t>(dtype)];
}

inline matmul_tiling::CubeFormat cann(Format format) {
  using enum matmul_tiling::CubeFormat;
  return std::array{
      ND, COLUMN_MAJOR, ND_ALIGN, NZ, ZN, ZZ, NN, VECTOR, SCALAR}[static_cast<std::size_t>(format)];
}

inline matmul_tiling::TPosition cann(Position position) {
  using enum matmul_tiling::TPosition;
  return std::array{
      GM, TSCM, A1, B1, VECIN, VECOUT, VECCALC, CO1, CO2}[static_cast<std::size_t>(position)];
}

inline int cann(std::optional<Size> size) { return static_cast<int>(size.value_or(-1)); }

/// The calls that nearly every operator makes.
inline void setTypesAndShape(matmul_tiling::MatmulApiTilingBase& tiler, const Request& request) {
  const auto& [chip, m, n, k, a, b, c, bias, scaleA, scaleB, which, options] = request;
  tiler.SetAType(cann(a.position), cann(a.format), cann(a.dtype), a.transpose);
  tiler.SetBType(cann(b.position), cann(b.format), cann(b.dtype), b.transpose);
  tiler.SetCType(cann(c.position), cann(c.format), cann(c.dtype));
  if (bias) tiler.SetBiasType(cann(bias->position), cann(Format::nd), cann(bias->dtype));
  tiler.EnableBias(bias.has_value());
  if (scaleA) tiler.SetScaleAType(cann(scaleA->position), cann(scaleA->format), scaleA->transpose);
  if (scaleB) tiler.SetScaleBType(cann(scaleB->position), cann(scaleB->format), scaleB->transpose);
  if (request.isMx()) tiler.SetMadType(matmul_tiling::MatrixMadType::MXMODE);
  if (options.dequant)
    tiler.SetDequantType(static_cast<matmul_tiling::DequantType>(*options.dequant));
  tiler.SetOrgShape(cann(options.orgM.value_or(m)), cann(options.orgN.value_or(n)),
                    cann(options.orgKa.value_or(k)), cann(options.orgKb.value_or(k)));
  if (options.setShape) tiler.SetShape(cann(m), cann(n), cann(k));
  tiler.SetKernelSettings({options.intrinsicsCheck, options.preload});
}

}  // namespace cubetile::test
