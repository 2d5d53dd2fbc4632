// The stages of the host tiler. There are two routes to its choices, and one way on from there:
//
//   preset:  presetChoices ------------------------------------------> assembled
//   search:  splitOverCores -> searchedTile -> fixedUp -> l1Chunks --> assembled -> finalRefusal
#pragma once

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/reasons.hpp>

#include "tilers/host/job.hpp"

namespace cubetile::host {

/// A fixed tile, the grid that scores best with it, and half of L1 for each input.
Result<Choices> presetChoices(const Job& job, Reasons reasons);

struct Split {
  Extents grid;
  /// What the later stages plan for: one core's share, often enlarged to have useful divisors.
  Extents coreUnits;
  Size reservedL1Bytes = 0;  ///< for a B that the caller keeps in L1
};

/// `favourite`, if given, is the first grid to be considered.
Result<Split> splitOverCores(const Job& job, std::optional<Extents> favourite, Reasons reasons);

Result<Tile> searchedTile(const Job& job, const Extents& coreUnits, Reasons reasons);

/// Instructions that load a tile into L0A and L0B.
Size loadInstructions(const Extents& tileUnits);

/// The tile in the multiples that sparse and MX data need. Both routes end with this.
Tile alignedForFormats(const Job& job, Tile tile, Reasons reasons);

/// All that the search route does to its tile. `afterPreset` if that route was tried first.
Result<Tile> fixedUp(const Job& job, Tile tile, bool afterPreset, Reasons reasons);

Result<PerSide<Chunk>> l1Chunks(const Job& job, const Split& split, const Tile& tile,
                                Reasons reasons);

/// One core's block, in elements.
Extents blockOf(const Job& job, const Extents& grid);

/// Whether the outer product cannot run with these choices.
bool breaksOuterProduct(const Job& job, const Choices& choices);

Result<CubeTiling> assembled(const Job& job, const Choices& choices, Reasons reasons);

}  // namespace cubetile::host
