#include "values/kernels.hpp"

#include <array>

namespace cubetile::values {

std::span<const Kernels* const> usableKernels() {
#ifdef CUBETILE_HAS_X86_KERNELS
  static constexpr std::array all{&baselineKernels, &avx2Kernels, &avx512Kernels};
  const bool hasAvx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                       __builtin_cpu_supports("bmi2");
  const bool hasAvx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                         __builtin_cpu_supports("avx512dq");
  if (!hasAvx512) return std::span(all).first(hasAvx2 ? 2 : 1);
#else
  static constexpr std::array all{&baselineKernels};
#endif
  return all;
}

const Kernels& bestKernels() { return *usableKernels().back(); }

}  // namespace cubetile::values
