#include <cubetile/rules/footprint.hpp>
#include <cubetile/tilers/host.hpp>

#include "tilers/host/sizes.hpp"

namespace cubetile {

bool canSeparateL1Banks(const Request& request, const CubeTiling& tiling) {
  const auto inGm = [](const auto& matrix) { return !matrix || matrix->position == Position::gm; };
  if (request.options.template_ != Template::mdl || request.a.position != Position::gm ||
      request.b.position != Position::gm || !inGm(request.bias) || !inGm(request.scaleA) ||
      !inGm(request.scaleB)) {
    return false;
  }
  const host::Job job = host::jobOf(request);
  // Quirk: a bias is counted at four bytes, whatever its type.
  Size firstBankBytes = request.bias ? accumulatorBytes * tiling.baseN : 0;
  Size secondBankBytes = job.dequantBytes * tiling.baseN;
  for (const Side side : bothSides) {
    const auto place = [&](Size tileBytes, Size tiles) {
      const Size bytes = saturatingProduct(tileBytes, tiles);
      firstBankBytes += bytes;
      if (tiles != 0 && tiling.*depthField[side] / tiles % 2 == 0) secondBankBytes += bytes;
    };
    const Size tiles = footprint::chunkTiles(tiling, side);
    place(host::paddedTileBytes(job, side, tiling.base()), tiles);
    if (request.givenScale(side)) {
      place(host::paddedScaleBytes(job, side, tiling.base()),
            tiles * MxFactors::unpack(tiling.mxTypePara).alongK[side]);
    }
  }
  return std::max(firstBankBytes, secondBankBytes) <= request.chip.buffers.l1Bytes / 2;
}

}  // namespace cubetile
