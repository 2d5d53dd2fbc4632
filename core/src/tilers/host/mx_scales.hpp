// MX scales share L1 with the data, whose chunks were chosen without them.
#pragma once

#include <cubetile/model/cube_tiling.hpp>

#include "tilers/host/job.hpp"

namespace cubetile::host {

/// What the steps of a tiling take in L1.
struct MxUse {
  Size dataBytes = 0;             ///< all buffers of both inputs, and the bias
  PerSide<Size> scaleChunkBytes;  ///< the scales of one chunk
  Size totalBytes = 0;
};

MxUse mxUseOf(const Job& job, const CubeTiling& tiling, const PerSide<Size>& buffers,
              Size biasColumns);

/// Spends spare L1 on copying the scales of several chunks at once.
Result<MxFactors> mxFactorsOf(const Job& job, const CubeTiling& tiling, const MxUse& use);

}  // namespace cubetile::host
