// One instruction set's table of kernels. core/Kernels.cmake names all but the baseline.
#include "values/vector/convert.hpp"
#include "values/vector/multiply.hpp"
#include "values/vector/widen.hpp"

#ifdef CUBETILE_KERNELS
static_assert(HWY_TARGET <= HWY_AVX2, "Highway has fallen back to an older instruction set");
#else
#define CUBETILE_KERNELS baselineKernels
#endif

namespace cubetile::values {

namespace target = HWY_NAMESPACE;

constinit const Kernels CUBETILE_KERNELS{
    target::widen,  target::scaleLines, target::multiply,       target::scale,
    target::narrow, target::add,        target::multiplyPlainly};

}  // namespace cubetile::values
