// Element types, and the units in which the cube moves them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

enum class Dtype : std::uint8_t {
  fp32,
  int32,
  fp16,
  bf16,
  int8,
  uint8,
  fp8e4m3,
  fp8e5m2,
  hifp8,
  fp8e8m0,
  int4,
  fp4e2m1,
  fp4e1m2,
};

constexpr auto namesOf(Dtype /*tag*/) {
  return nameList("fp32", "int32", "fp16", "bf16", "int8", "uint8", "fp8e4m3", "fp8e5m2", "hifp8",
                  "fp8e8m0", "int4", "fp4e2m1", "fp4e1m2");
}

/// The spellings of CANN, PyTorch and NumPy.
constexpr auto aliasesOf(Dtype /*tag*/) {
  using enum Dtype;
  return std::to_array<Alias<Dtype>>({
      {"float", fp32},
      {"float32", fp32},
      {"f32", fp32},
      {"DT_FLOAT", fp32},
      {"DT_FLOAT32", fp32},
      {"half", fp16},
      {"float16", fp16},
      {"f16", fp16},
      {"DT_FLOAT16", fp16},
      {"bfloat16", bf16},
      {"bfloat16_t", bf16},
      {"DT_BF16", bf16},
      {"DT_BFLOAT16", bf16},
      {"int32_t", int32},
      {"i32", int32},
      {"DT_INT32", int32},
      {"int8_t", int8},
      {"i8", int8},
      {"DT_INT8", int8},
      {"uint8_t", uint8},
      {"u8", uint8},
      {"DT_UINT8", uint8},
      {"int4b_t", int4},
      {"i4", int4},
      {"DT_INT4", int4},
      {"e4m3", fp8e4m3},
      {"float8_e4m3", fp8e4m3},
      {"float8_e4m3fn", fp8e4m3},
      {"fp8_e4m3fn_t", fp8e4m3},
      {"DT_FLOAT8_E4M3FN", fp8e4m3},
      {"e5m2", fp8e5m2},
      {"float8_e5m2", fp8e5m2},
      {"fp8_e5m2_t", fp8e5m2},
      {"DT_FLOAT8_E5M2", fp8e5m2},
      {"hifloat8", hifp8},
      {"hifloat8_t", hifp8},
      {"DT_HIFLOAT8", hifp8},
      {"e8m0", fp8e8m0},
      {"float8_e8m0", fp8e8m0},
      {"DT_FLOAT8_E8M0", fp8e8m0},
      {"e2m1", fp4e2m1},
      {"float4_e2m1", fp4e2m1},
      {"DT_FLOAT4_E2M1", fp4e2m1},
      {"e1m2", fp4e1m2},
      {"float4_e1m2", fp4e1m2},
      {"DT_FLOAT4_E1M2", fp4e1m2},
  });
}

constexpr Size bitsOf(Dtype dtype) {
  if (dtype <= Dtype::int32) return 32;
  if (dtype <= Dtype::bf16) return 16;
  return dtype <= Dtype::fp8e8m0 ? 8 : 4;
}

constexpr bool isInteger(Dtype dtype) {
  return dtype == Dtype::int32 || dtype == Dtype::int8 || dtype == Dtype::uint8 ||
         dtype == Dtype::int4;
}
constexpr bool isFp8(Dtype dtype) { return dtype == Dtype::fp8e4m3 || dtype == Dtype::fp8e5m2; }
constexpr bool isFp4(Dtype dtype) { return dtype == Dtype::fp4e2m1 || dtype == Dtype::fp4e1m2; }
constexpr bool isNarrow(Dtype dtype) { return bitsOf(dtype) <= 8; }

/// The type of C when a user names only the inputs'.
constexpr Dtype usualOutput(Dtype input) {
  if (isInteger(input)) return Dtype::int32;
  return isNarrow(input) ? Dtype::bf16 : input;
}

/// Bytes that hold `elements` values, 4-bit ones two to a byte.
constexpr Size bytesOf(Dtype dtype, Size elements) { return ceilDiv(elements * bitsOf(dtype), 8); }

/// On-chip memory moves in rows of 32 bytes, and the cube multiplies fractals of 16 such rows.
inline constexpr Size fractalRowBytes = 32;
inline constexpr Size fractalRows = 16;
inline constexpr Size fractalBytes = fractalRows * fractalRowBytes;

/// Elements in one row of a fractal: the vendor's C0.
constexpr Size fractalColumns(Dtype dtype) { return fractalRowBytes * 8 / bitsOf(dtype); }

/// L0C and the bias table hold int32 or fp32, whatever the inputs are.
inline constexpr Size accumulatorBytes = 4;

/// A per-column dequantisation parameter is one 64-bit word.
inline constexpr Size dequantWordBytes = 8;

/// MX data has one scale byte for every 32 elements along K, and scales travel in pairs.
inline constexpr Size mxGroupElements = 32;
inline constexpr Size mxPairElements = 2 * mxGroupElements;

}  // namespace cubetile
