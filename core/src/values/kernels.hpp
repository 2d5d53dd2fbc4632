// The seam between the simulator and vector code.
//
// Both inputs of the cube are fractals of 16 *lines*, rows of A or columns of B, with 32 bytes of K
// in each. Widening turns a row of fractals into a *panel*: fp32 values, the 16 lines of one K
// index side by side. One kernel multiplies panels of any origin, adding in increasing order of K.
// Sums are in panels too, as L0C holds them: 16 columns side by side, row after row.
//
// This header is also compiled for AVX2 and AVX-512, so it must define no function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <cubetile/model/dtype.hpp>

namespace cubetile::values {

inline constexpr Size panelLines = 16;
inline constexpr Size sumsRowBytes = panelLines * accumulatorBytes;

struct Fractals {
  const std::byte* first;
  Size panels;
  Size panelStrideBytes;
  Size perPanel;
  Size strideBytes;  ///< from one to the next along K
  Dtype dtype;
  int droppedBits;      ///< of an fp32 mantissa, for HF32
  const float* values;  ///< of every code, for a format that no arithmetic decodes
};

struct PanelProduct {
  const float* a;
  const float* b;
  Size aPanelFloats;
  Size bPanelFloats;
  Size rows;
  Size columnPanels;
  Size depth;
  bool integers;  ///< the sums are int32 and saturate; the sum over `depth` must stay below 2^24
  std::byte* sums;
  Size sumsPanelBytes;
  const std::byte* startRow;  ///< what every row starts from; null to add to `sums`
};

/// What the fixpipe does to a panel of sums before it narrows them, in the order of the members.
/// An array has an entry for each column.
struct Scaling {
  bool integers;
  const std::int32_t* shifts;  ///< one above 0 also narrows to int16
  const float* factors;
  const std::byte* rowFactors;  ///< an fp32 for each row, or null
  float least;
  float most;
  const float* offsets;  ///< added after rounding to a whole number; null to do neither
};

/// The reference's own loop, in double precision, for one panel of columns. Beside each sum it
/// keeps the lowest and the highest value with which a call has left it.
struct PlainProduct {
  static constexpr Size rowUnit = 4;

  const double* a;  ///< row after row
  const double* b;
  Size rows;  ///< a multiple of `rowUnit`
  Size depth;
  double* sums;
  double* lowest;
  double* highest;
};

/// Every `count` is a multiple of `panelLines`. A function that returns false does not know the
/// type, and has done nothing.
struct Kernels {
  void (*widen)(const Fractals& fractals, float* panels);
  void (*scaleLines)(float* panel, Size depth, const float* scales);
  void (*multiply)(const PanelProduct& product);
  void (*scale)(const Scaling& scaling, const std::byte* sums, Size rows, std::byte* floats);
  /// As `encode` does.
  bool (*narrow)(const std::byte* floats, Size count, Dtype dtype, std::byte* to);
  /// Each sum is rounded to `dtype`, or saturates.
  bool (*add)(const std::byte* terms, Size count, Dtype dtype, std::byte* totals);
  void (*multiplyPlainly)(const PlainProduct& product);
};

extern const Kernels baselineKernels;
extern const Kernels avx2Kernels;
extern const Kernels avx512Kernels;

/// Those that this processor runs, the fastest last.
std::span<const Kernels* const> usableKernels();

const Kernels& bestKernels();

}  // namespace cubetile::values
