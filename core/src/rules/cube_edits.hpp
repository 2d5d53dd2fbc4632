// The moves that the remedies for a `TCubeTiling` are made of.
#pragma once

#include "rules/guess.hpp"
#include "rules/remedies.hpp"

namespace cubetile::rules::cube_edits {

using CubeRemedies = Remedies<CubeTiling>;

// Edits that keep related fields in step.

CubeTiling with(CubeTiling tiling, CubeField field, Size value);
CubeTiling withHalves(const CubeTiling& tiling, Size halves);

/// The input's depth becomes that many chunks.
CubeTiling withBuffers(const CubeTiling& tiling, Side side, Size buffers);

/// The input keeps its number of buffers.
CubeTiling withStep(const CubeTiling& tiling, Side side, CubeField step, Size value);

/// One core for each block stays so, as far as there are cores.
CubeTiling withBlock(const CubeRemedies& out, Axis axis, Size extent);

// Each of these adds its proposals to `out`.

void set(CubeRemedies& out, CubeField field, Size value);
void guessAgain(CubeRemedies& out, const CubeFields& open);
void lowerBase(CubeRemedies& out, Axis axis);
void alignBase(CubeRemedies& out, Axis axis, Size unit);
void alignBlock(CubeRemedies& out, Axis axis, Size unit);
void setKStep(CubeRemedies& out, Side side, Size step);

/// One chunk covers the block's K, in one buffer or in two.
void holdFullK(CubeRemedies& out, Side side);

}  // namespace cubetile::rules::cube_edits
