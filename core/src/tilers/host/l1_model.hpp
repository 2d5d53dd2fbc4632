// What chunks cost in L1, as the vendor reckons it.
//
// Quirk: there are two models, and they disagree. `bytes` shares out the room, and `fitsL1` then
// tests the result with padding counted in.
#pragma once

#include <limits>

#include "tilers/host/sizes.hpp"
#include "tilers/host/stages.hpp"

namespace cubetile::host {

using Chunks = PerSide<Chunk>;

/// Chunks, and what a core then reads from GM in units of M and N.
struct Residency {
  /// The vendor's mark for chunks that cannot work. It still competes, and can win.
  static constexpr Size hopeless = std::numeric_limits<std::int32_t>::max();

  Chunks chunks;
  Size traffic = hopeless;
};

struct L1Model {
  const Job& job;
  Extents core;  ///< in units, like `tile`
  Extents tile;
  Extents tiles = ceilDiv(core, tile);
  /// The 310P may convert ND chunks in UB, which must then hold them as well.
  bool stagesInUb =
      job.is(Family::ascend310p) && job.options.template_ == Template::mdl && job.options.vecND2NZ;
  PerSide<Size> paddedFractalBytes{paddedFractalBytesOf(Side::a), paddedFractalBytesOf(Side::b)};

  Chunk whole(Side side) const { return {tiles.k * tile.k, tiles[outerAxis(side)], 1}; }
  Chunk single() const { return {tile.k, 1, 1}; }

  /// The bytes that each unit along K adds to an input's buffers.
  Size bytesPerKUnit(Side side, const Chunk& chunk) const {
    return fractalBytes * chunk.buffers * tile[outerAxis(side)];
  }

  Size fractals(Side side, const Chunk& chunk) const {
    return chunk.buffers * chunk.tiles * tile[outerAxis(side)] *
           roundUp(chunk.kUnits, job.inputs[side].kPairing);
  }
  Size bytes(Side side, const Chunk& chunk) const {
    return saturatingProduct(fractals(side, chunk), fractalBytes);
  }

  /// The bias and the dequantisation words that go with B's chunk.
  Size columnBytes(const Chunk& b, bool withBias = true) const {
    return fractalRows * b.tiles * tile.n *
           ((withBias ? job.biasBytes * b.buffers : 0) + job.dequantBytes);
  }

  /// Quirk: with MX and a 32-bit A, a fractal can come out as costing nothing.
  bool isUnpriced() const { return paddedFractalBytes.a == 0 || paddedFractalBytes.b == 0; }

  bool fitsL1(const Chunks& chunks) const {
    const auto padded = [&](Side side) {
      return job.inputs[side].inL1
                 ? 0
                 : saturatingProduct(fractals(side, chunks[side]), paddedFractalBytes[side]);
    };
    return !isUnpriced() &&
           padded(Side::a) + padded(Side::b) + columnBytes(chunks.b, !job.biasInL1) <= job.l1Bytes;
  }

  Size ubBytes(Side side, const Chunk& chunk) const {
    if (!stagesInUb || job.inputs[side].format != Format::nd) return 0;
    return conversionBytes(job, side, Tile{tile}.elements(job), chunk.tiles,
                           ceilDiv(chunk.kUnits, tile.k));
  }
  bool fitsUb(const Chunks& chunks) const {
    return ubBytes(Side::a, chunks.a) + ubBytes(Side::b, chunks.b) <= job.ubBytes;
  }

  /// `l1Bytes`, or less if that is more than UB has left beside one input's chunk.
  Size roomBeside(Side side, const Chunk& chunk, Size l1Bytes) const {
    return stagesInUb ? std::min(l1Bytes, job.ubBytes - ubBytes(side, chunk)) : l1Bytes;
  }

  /// A streamed chunk gains nothing past some 32 loads into L0, or 32 fractals.
  Size enoughKTiles(Side side) const {
    constexpr Size enough = 32;
    return std::max(enough / loadInstructions(tile),
                    ceilDiv(enough, tile[outerAxis(side)] * tile.k));
  }

  /// The longest K within `roomUnits` and `mostTiles` that divides the core's. It is not positive
  /// if there is no room, unless `leastTiles` says otherwise.
  Size kUnitsWithin(Size roomUnits, Size mostTiles,
                    Size leastTiles = std::numeric_limits<Size>::min()) const {
    return tile.k *
           evenPart(tiles.k, std::max(leastTiles,
                                      std::min(std::min(roomUnits, core.k) / tile.k, mostTiles)));
  }

  Size paddedFractalBytesOf(Side side) const {
    const Input& input = job.inputs[side];
    if (job.mx) return fractalRows * job.kUnit * (input.alongK ? 1 : job.kUnit / fractalRows);
    const Size plain = side == Side::b && job.options.sparse ? fractalBytes * 5 / 8 : fractalBytes;
    return input.dtype == Dtype::fp32 || (input.dtype == Dtype::int8 && !input.alongK) ? 2 * plain
                                                                                       : plain;
  }
};

/// The chunks when neither input stays in L1 whole.
Result<Residency> bothStreamed(const L1Model& model);

}  // namespace cubetile::host
