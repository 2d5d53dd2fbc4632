// The seam between the simulator and vector code.
//
// Both inputs of the cube are fractals of 16 *lines*, rows of A or columns of B, with 32 bytes of K
// in each. Widening turns a row of fractals into a *panel*: fp32 values, the 16 lines of one K
// index side by side. One kernel multiplies panels of any origin, adding in increasing order of K.
//
// This header is also compiled for AVX2, so it must define no function.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cubetile::values {

inline constexpr std::int64_t panelLines = 16;

enum class Widening : std::uint8_t { fp32, fp16, bf16, int8, int4, lookUp8, lookUp4 };

struct Fractals {
  const std::byte* first;
  std::int64_t panels;
  std::int64_t panelStrideBytes;
  std::int64_t perPanel;
  std::int64_t strideBytes;  ///< from one to the next along K
  Widening widening;
  const float* values;  ///< of every code, to look up
};

/// Sums in columns of 16, with 64 bytes to a row.
struct PanelProduct {
  const float* a;
  const float* b;
  std::int64_t aPanelFloats;
  std::int64_t bPanelFloats;
  std::int64_t rows;
  std::int64_t columnPanels;
  std::int64_t depth;
  std::byte* sums;
  std::int64_t sumsPanelBytes;
  const std::byte* startRow;  ///< what every row starts from; null to add to `sums`
};

struct Kernels {
  const char* name;
  void (*widen)(const Fractals& fractals, float* panels);
  void (*multiplyFloats)(const PanelProduct& product);
  /// Into int32, saturating. Exact while the sum over `depth` stays below 2^24.
  void (*multiplyIntegers)(const PanelProduct& product);
  /// Round to nearest, ties to even. `count` is a multiple of `panelLines`.
  void (*narrowToFp16)(const float* from, std::int64_t count, std::byte* to);
  void (*narrowToBf16)(const float* from, std::int64_t count, std::byte* to);
};

extern const Kernels baselineKernels;
extern const Kernels avx2Kernels;

/// The fastest that this processor runs.
const Kernels& bestKernels();

}  // namespace cubetile::values
