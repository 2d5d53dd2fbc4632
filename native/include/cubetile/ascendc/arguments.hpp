// The arguments of CANN's tiling setters.
#pragma once

#include <cstdint>

#include <cubetile/ascendc/platform.hpp>

namespace matmul_tiling {

/// Numbered as the graph engine numbers its types, since host code casts from one to the other.
enum class DataType : std::uint8_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_BF16 = 27,
  DT_INT4 = 29,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8 = 34,
  DT_FLOAT8_E5M2 = 35,
  DT_FLOAT8_E4M3FN = 36,
  DT_FLOAT8_E8M0 = 37,
  DT_FLOAT4_E2M1 = 40,
  DT_FLOAT4_E1M2 = 41,
};

enum class TPosition : std::uint8_t {
  GM = 0,
  A1 = 1,
  A2 = 2,
  B1 = 3,
  B2 = 4,
  C1 = 5,
  C2 = 6,
  CO1 = 7,
  CO2 = 8,
  VECIN = 9,
  VECOUT = 10,
  VECCALC = 11,
  TSCM = 12,
  LCM = VECCALC
};

enum class CubeFormat : std::uint8_t {
  ND = 0,
  NZ = 1,
  ZN = 2,
  ZZ = 3,
  NN = 4,
  ND_ALIGN = 5,
  SCALAR = 6,
  VECTOR = 7,
  COLUMN_MAJOR = 8,
  ROW_MAJOR = ND
};

enum class MatrixTraverse : std::uint8_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : std::uint8_t { NORMAL, HF32, MXMODE };
enum class DequantType : std::uint8_t { SCALAR, TENSOR };
enum class ScheduleType : std::uint8_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

/// A chip of the given family with buffers of these sizes, in bytes.
struct PlatformInfo {
  platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
  std::uint64_t l1Size = 0;
  std::uint64_t l0CSize = 0;
  std::uint64_t ubSize = 0;
  std::uint64_t l0ASize = 0;
  std::uint64_t l0BSize = 0;
};

struct MatmulConfigParams {
  constexpr MatmulConfigParams(std::int32_t type = 1, bool l1CacheUB = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET, bool vecND2NZ = false)
      : mmConfigType(type),
        enableL1CacheUB(l1CacheUB),
        scheduleType(schedule),
        traverse(order),
        enVecND2NZ(vecND2NZ) {}

  std::int32_t mmConfigType;  ///< 0 is NORM, 1 is MDL
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

}  // namespace matmul_tiling
