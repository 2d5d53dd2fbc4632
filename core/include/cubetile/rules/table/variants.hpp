// Errors of the Matmul library's variants: outer product, N-buffer, MX, preload and batch.
#pragma once

#include <cubetile/rules/table/terms.hpp>

namespace cubetile::rules {

/// Says that the request's schedule needs what `term` names.
constexpr bool scheduleNeeds(const Request& request, Witness witness, std::string_view field,
                             std::string_view term) {
  return witness.blames("request.options.schedule", field)
      .says("breach.schedule", request.options.schedule, Term{term});
}

constexpr bool outerProduct(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!isScheduled(request, ScheduleType::outer)) return true;
  if (!hasPairedVectorCores(request.chip.family)) {
    return scheduleNeeds(request, witness, "request.chip", "breach.term.910b-or-950");
  }
  if (!isInGm(request.c)) {
    return scheduleNeeds(request, witness, "request.c.position", "breach.term.c-in-gm");
  }
  if (!isMdl(request)) {
    return !request.isMx() ||
           scheduleNeeds(request, witness, "request.options.template", "breach.term.mdl-for-mx");
  }
  if (tiling.singleCoreK > tiling.baseK) {
    return witness.blames(&CubeTiling::singleCoreK, &CubeTiling::baseK)
        .says("breach.outer-product-k", tiling.singleCoreK, tiling.baseK);
  }
  const CubeField step = outerStepField[pairedSide(tiling)];
  return request.isMx() || tiling.*step >= 2 ||
         witness.blames(step, &CubeTiling::iterateOrder)
             .says("breach.outer-product-step", tiling.iterateOrder, step);
}

/// The N-buffer kernel keeps at most this many tiles of A along M, and along K.
inline constexpr Size nBufferTiles = 3;

constexpr bool nBuffer(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!isScheduled(request, ScheduleType::nbuffer33)) return true;
  if (!hasPairedVectorCores(request.chip.family)) {
    return scheduleNeeds(request, witness, "request.chip", "breach.term.910b-or-950");
  }
  if (!isMdl(request)) {
    return scheduleNeeds(request, witness, "request.options.template", "breach.term.mdl");
  }
  if (!isInGm(request.a) || !isInGm(request.b)) {
    const auto* const field = isInGm(request.a) ? "request.b.position" : "request.a.position";
    return scheduleNeeds(request, witness, field, "breach.term.inputs-in-gm");
  }
  const Extents tiles = ceilDiv(tiling.block(), tiling.base());
  for (const Axis axis : {Axis::m, Axis::k}) {
    if (tiles[axis] <= nBufferTiles) continue;
    return witness.blames(blockField(axis), baseField(axis))
        .says("breach.nbuffer-tiles", axis, tiling.block()[axis], tiling.base()[axis], tiles[axis],
              nBufferTiles);
  }
  if (tiling.stepM > nBufferTiles) {
    return witness.blames(&CubeTiling::stepM)
        .says("breach.nbuffer-step-m", tiling.stepM, nBufferTiles);
  }
  return (tiling.stepKa == tiles.k && tiling.stepKb == tiles.k) ||
         witness.blames(kStepField.a, kStepField.b)
             .says("breach.nbuffer-step-k", tiling.stepKa, tiling.stepKb, tiles.k);
}

constexpr bool mxFactorRange(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!request.isMx() || !isMdl(request)) return true;
  const auto [alongK, alongOuter] = MxFactors::unpack(tiling.mxTypePara);
  return std::min({alongK.a, alongK.b, alongOuter.a, alongOuter.b}) >= 1 ||
         witness.blames(&CubeTiling::mxTypePara)
             .says("breach.mx-factor-range", alongK.a, alongK.b, alongOuter.a, alongOuter.b);
}

constexpr bool mxFactorNeedsFullK(const Request& request, const CubeTiling& tiling,
                                  Witness witness) {
  if (!request.isMx() || !isMdl(request) || !mxFactorRange(request, tiling, {})) return true;
  const MxFactors factors = MxFactors::unpack(tiling.mxTypePara);
  const Size kTiles = tileCount(request, tiling, Axis::k);
  return onBothSides([&](Side side) {
    const Size step = tiling.*kStepField[side];
    return factors.alongOuter[side] == 1 || step * factors.alongK[side] >= kTiles ||
           witness.blames(&CubeTiling::mxTypePara, kStepField[side])
               .says("breach.mx-factor-needs-full-k", outerAxis(side), factors.alongOuter[side],
                     side, step, factors.alongK[side], step * factors.alongK[side], kTiles);
  });
}

constexpr bool mxKEven(const Request& request, const CubeTiling& tiling, Witness witness) {
  if (!request.isMx() || (isInGm(request.a) && isInGm(request.b))) return true;
  const Size groups = ceilDiv(tiling.singleCoreK, mxGroupElements);
  return groups % 2 == 0 ||
         witness.blames(&CubeTiling::singleCoreK)
             .says("breach.mx-k-even", tiling.singleCoreK, mxGroupElements, groups);
}

constexpr Side preloadedSide(Direction preload) {
  return preload == Direction::m ? Side::a : Side::b;
}

constexpr bool preloadNeedsFullK(const Request& request, const CubeTiling& tiling,
                                 Witness witness) {
  if (!request.options.preload || !isMdl(request)) return true;
  const Side side = preloadedSide(*request.options.preload);
  return holdsFullK(request, tiling, side) ||
         witness.blames(kStepField[side], "request.options.preload")
             .says("breach.preload-needs-full-k", outerAxis(side), kStepField[side],
                   tiling.*kStepField[side], tileCount(request, tiling, Axis::k));
}

constexpr bool batchConfig(const Request& request, const CubeTiling& tiling, Witness witness) {
  const Size ofA = batchCount(tiling, Side::a);
  const Size ofB = batchCount(tiling, Side::b);
  if (ofA == 0 || ofB == 0) return true;
  if (bitsOf(request.a.dtype) == 4 || bitsOf(request.b.dtype) == 4) {
    return witness.blames("request.a.dtype", "request.b.dtype").says("breach.batch-dtype");
  }
  return eitherDivides(ofA, ofB) ||
         witness.blames(&CubeTiling::ALayoutInfoB, &CubeTiling::BLayoutInfoB)
             .says("breach.batch-counts", ofA, ofB);
}

}  // namespace cubetile::rules
