// CANN's enumerators and structs, in cubetile's terms and back.
#pragma once

#include <algorithm>
#include <optional>
#include <tuple>

#include <cubetile/ascendc/arguments.hpp>
#include <cubetile/ascendc/tiling_data.hpp>
#include <cubetile/model/limits.hpp>
#include <cubetile/model/operand.hpp>

#include "model/fields.hpp"

namespace cubetile::ascendc {

using matmul_tiling::CubeFormat;
using matmul_tiling::DataType;
using matmul_tiling::PlatformInfo;
using matmul_tiling::TPosition;
using PlainTiling = AscendC::tiling::TCubeTiling;

static_assert(fieldNames<PlainTiling> == fieldNames<CubeTiling>);

constexpr std::optional<Dtype> dtypeOf(DataType type) {
  switch (type) {
    case DataType::DT_FLOAT: return Dtype::fp32;
    case DataType::DT_FLOAT16: return Dtype::fp16;
    case DataType::DT_BF16:
    case DataType::DT_BFLOAT16: return Dtype::bf16;
    case DataType::DT_INT32: return Dtype::int32;
    case DataType::DT_INT8: return Dtype::int8;
    case DataType::DT_UINT8: return Dtype::uint8;
    case DataType::DT_INT4: return Dtype::int4;
    case DataType::DT_HIFLOAT8: return Dtype::hifp8;
    case DataType::DT_FLOAT8_E4M3FN: return Dtype::fp8e4m3;
    case DataType::DT_FLOAT8_E5M2: return Dtype::fp8e5m2;
    case DataType::DT_FLOAT8_E8M0: return Dtype::fp8e8m0;
    case DataType::DT_FLOAT4_E2M1: return Dtype::fp4e2m1;
    case DataType::DT_FLOAT4_E1M2: return Dtype::fp4e1m2;
  }
  return std::nullopt;
}

constexpr Position positionOf(TPosition position) {
  switch (position) {
    case TPosition::GM: return Position::gm;
    case TPosition::TSCM: return Position::tscm;
    case TPosition::A1:
    case TPosition::C1: return Position::a1;
    case TPosition::B1: return Position::b1;
    case TPosition::CO1: return Position::co1;
    case TPosition::VECIN: return Position::vecIn;
    case TPosition::VECOUT: return Position::vecOut;
    case TPosition::VECCALC: return Position::vecCalc;
    default: return Position::shm;  // of the others, a tiler knows only that they are not GM
  }
}

constexpr Format formatOf(CubeFormat format) {
  switch (format) {
    case CubeFormat::NZ: return Format::nz;
    case CubeFormat::ZN: return Format::zn;
    case CubeFormat::ZZ: return Format::zz;
    case CubeFormat::NN: return Format::nn;
    case CubeFormat::ND_ALIGN: return Format::ndAlign;
    case CubeFormat::SCALAR: return Format::scalar;
    case CubeFormat::VECTOR: return Format::vector;
    case CubeFormat::COLUMN_MAJOR: return Format::columnMajor;
    case CubeFormat::ND: break;
  }
  return Format::nd;
}

inline Chip chipOf(const PlatformInfo& platform) {
  const auto size = [](std::uint64_t bytes) {
    return static_cast<Size>(std::min<std::uint64_t>(bytes, limits::largestField + 1));
  };
  const auto known =
      std::ranges::find(knownChips, static_cast<Family>(platform.socVersion), &Chip::family);
  Chip chip = known == knownChips.end() ? Chip{} : *known;
  chip.buffers = {size(platform.l1Size),  size(platform.l0ASize), size(platform.l0BSize),
                  size(platform.l0CSize), size(platform.ubSize),  chip.buffers.biasTableBytes};
  return chip;
}

/// A valid tiling's fields all fit 32 bits.
inline PlainTiling narrowed(const CubeTiling& tiling) {
  const auto narrow = [](const auto&... field) {
    return PlainTiling{static_cast<std::int32_t>(field)...};
  };
  return std::apply(narrow, boost::pfr::structure_tie(tiling));
}

}  // namespace cubetile::ascendc
