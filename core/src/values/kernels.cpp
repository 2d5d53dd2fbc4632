#include "values/kernels.hpp"

namespace cubetile::values {

const Kernels& bestKernels() {
#ifdef CUBETILE_HAS_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    return avx2Kernels;
  }
#endif
  return baselineKernels;
}

}  // namespace cubetile::values
