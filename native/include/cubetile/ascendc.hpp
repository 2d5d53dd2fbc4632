// The class and setter names of CANN's host-side matmul tiling, over cubetile's core. Host code
// written for CANN needs only this include in place of its own.
//
// Two things differ on purpose. `GetTiling` hands back a valid tiling, where the vendor's own is
// sometimes not; and every failure is -1, with a cause that `FailureCause` puts into words.
#pragma once

#include <cubetile/ascendc/platform.hpp>
#include <cubetile/ascendc/tiler.hpp>
#include <cubetile/ascendc/tiling_data.hpp>
