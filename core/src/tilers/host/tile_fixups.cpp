// What MX data, sparse data and the N-buffer schedule do to a tile that was chosen without them.
#include "tilers/host/sizes.hpp"
#include "tilers/host/stages.hpp"

namespace cubetile::host {
namespace {

/// An ND input that is transposed on its way to L0 needs pairs of units if its scales are in L1.
Size outerMultiple(const Input& input) {
  return input.format == Format::nd && !input.alongK && input.scale.position == Position::tscm ? 2
                                                                                               : 1;
}

bool isTransposedNz(const Input& input) { return input.format == Format::nz && !input.alongK; }

Size depthInMultiples(const Job& job, Size units, Size elements) {
  return std::max(elements, roundDown(units * job.kUnit, elements)) / job.kUnit;
}

Tile singleBufferedIfLarge(const Job& job, Tile tile) {
  for (const Side side : bothSides) {
    const Input& input = job.inputs[side];
    Size outer = fractalRows * roundUp(tile.units[outerAxis(side)], outerMultiple(input));
    if (side == Side::b && isFp4(input.dtype)) outer = paddedOuter(input, outer);
    if (plainBytes(input, outer, tile.units.k * job.kUnit) > input.l0Bytes / 2)
      tile.l0Buffers[side] = 1;
  }
  return tile;
}

Tile alignedForMx(const Job& job, Tile tile) {
  const PerSide<Input>& inputs = job.inputs;
  for (const Side side : bothSides) {
    Size& outer = tile.units[outerAxis(side)];
    if (isTransposedNz(inputs[side])) outer = outer > 4 ? roundDown(outer, 4) : roundUp(outer, 2);
  }
  if (isFp8(inputs.a.dtype) && isFp8(inputs.b.dtype))
    tile.units.k = depthInMultiples(job, tile.units.k, mxPairElements);
  if (inputs.a.format == Format::vector || inputs.a.scale.format == Format::vector) {
    constexpr Size vectorDepth = 1024;
    tile.units.k = depthInMultiples(job, tile.units.k, vectorDepth);
    const Size columnBytes = plainBytes(inputs.b, 1, tile.units.k * job.kUnit) * tile.l0Buffers.b;
    tile.units.n = std::min(tile.units.n, inputs.b.l0Bytes / columnBytes / fractalRows);
  }
  for (const Side side : bothSides) {
    tile.units[outerAxis(side)] = roundUp(tile.units[outerAxis(side)], outerMultiple(inputs[side]));
  }
  return singleBufferedIfLarge(job, tile);
}

/// The vendor's estimate of the L1 that one MX tile needs.
Size mxTileL1Bytes(const Job& job, const Tile& tile, bool afterPreset) {
  const Size depth = roundUp(tile.units.k * job.kUnit, mxPairElements);
  const auto byPosition = [](Position position, Size fromGm, Size fromUb) -> Size {
    if (position == Position::gm) return fromGm;
    return position == Position::vecOut ? fromUb : 0;
  };
  Size bytes = 0;
  for (const Side side : bothSides) {
    const Input& input = job.inputs[side];
    const Size whole = job.problem[outerAxis(side)];
    const Size outer =
        fractalRows * tile.units[outerAxis(side)] * (input.alongK ? 1 : job.kUnit / fractalRows);
    // Quirk: an absent scale gets its operand's position only once a route has run.
    const Scale scale = afterPreset ? input.scale : job.request.givenScale(side).value_or(Scale{});
    bytes += byPosition(input.position, plainBytes(input, outer, depth), 0);
    bytes += byPosition(scale.position, outer * depth / mxGroupElements,
                        2 * whole * ceilDiv(job.problem.k, mxPairElements));
    if (side == Side::b && job.request.bias)
      bytes += byPosition(job.request.bias->position, outer, whole) * job.biasBytes;
  }
  return bytes;
}

/// With one MX input in L1 and no room for a tile of the other, that tile becomes the smallest.
Tile shrunkBesideResidentMx(const Job& job, Tile tile, bool afterPreset, Reasons reasons) {
  const Side streamed = job.inputs.a.inL1 ? Side::b : Side::a;
  if (!job.inputs[other(streamed)].inL1 || job.inputs[streamed].position != Position::gm)
    return tile;
  const Size bytes = mxTileL1Bytes(job, tile, afterPreset);
  if (bytes < job.l1Bytes) return tile;
  tile.units.k = mxPairElements / job.kUnit;
  tile.units[outerAxis(streamed)] = isTransposedNz(job.inputs[streamed]) ? 2 : 1;
  reasons.add("baseM baseN baseK", "host.tile-shrunk", streamed, Bytes{bytes}, Bytes{job.l1Bytes});
  return tile;
}

/// Finds a tile of which 3 x 3 cover one core's A.
class NBufferTile {
public:
  NBufferTile(const Job& job, const Tile& start)
      : job_(job), start_(start), base_(start.elements(job)) {
    for (const Side side : bothSides) {
      const Input& input = job.inputs[side];
      Size& outer = base_[outerAxis(side)];
      outer = outerMultiple(input) == 1 && input.pin > 0
                  ? input.pin
                  : roundUp(outer, fractalRows * outerMultiple(input));
    }
  }

  Result<Tile> find() {
    const Input& a = job_.inputs.a;
    const Input& b = job_.inputs.b;
    if (a.pin > 0 && ceilDiv(job_.work.m, a.pin) > nBufferTiles)
      return Message("host.nbuffer-pin", job_.work.m, a.pin);
    for (const Axis axis : {Axis::m, Axis::k}) {
      if (ceilDiv(job_.work[axis], base_[axis]) > nBufferTiles) cut(axis, nBufferTiles);
    }

    const auto fitsL0a = [&] { return l0Bytes(Side::a) <= a.l0Bytes; };
    if (a.pin == 0) refine(Axis::m, fitsL0a);
    refine(Axis::k, fitsL0a);
    if (!fitsL0a()) return overflow("L0A", l0Bytes(Side::a), a.l0Bytes);

    const auto fitsL0b = [&] { return l0Bytes(Side::b) <= b.l0Bytes; };
    refine(Axis::k, fitsL0b);
    if (!fitsL0b() && b.pin == 0 && b.bits >= 8)
      base_.n = roundDown(b.l0Bytes / plainBytes(b, 1, base_.k), fractalRows);
    if (!fitsL0b()) return overflow("L0B", l0Bytes(Side::b), b.l0Bytes);

    const auto fitsL0c = [&] { return l0cBytes() <= job_.l0cBytes; };
    if (a.pin == 0) refine(Axis::m, fitsL0c);
    if (!fitsL0c() && b.pin == 0)
      base_.n = roundDown(job_.l0cBytes / (accumulatorBytes * base_.m), fractalRows);
    if (!fitsL0c()) return overflow("L0C", l0cBytes(), job_.l0cBytes);
    return tile();
  }

private:
  void cut(Axis axis, Size pieces) {
    base_[axis] = roundUp(ceilDiv(job_.work[axis], pieces), job_.unitAlong(axis));
  }

  template <class Fits>
  void refine(Axis axis, Fits fits) {
    for (Size pieces = ceilDiv(job_.work[axis], base_[axis]) + 1; pieces <= nBufferTiles && !fits();
         ++pieces) {
      cut(axis, pieces);
    }
  }

  Size l0Bytes(Side side) const {
    return plainBytes(job_.inputs[side], base_[outerAxis(side)], base_.k);
  }
  Size l0cBytes() const { return saturatingProduct(base_.m, base_.n, accumulatorBytes); }

  Message overflow(std::string_view buffer, Size bytes, Size capacity) const {
    return Message("host.nbuffer-l0", job_.work.m, job_.work.k, buffer, Bytes{bytes},
                   Bytes{capacity});
  }

  Tile tile() const {
    const auto buffers = [](Size bytes, Size capacity) -> Size {
      return bytes <= capacity / 2 ? 2 : 1;
    };
    const auto units = [&](Side side) {
      return job_.inputs[side].pin > 0 ? start_.units[outerAxis(side)]
                                       : base_[outerAxis(side)] / fractalRows;
    };
    return {{units(Side::a), units(Side::b), base_.k / job_.kUnit},
            perSide([&](Side side) { return buffers(l0Bytes(side), job_.inputs[side].l0Bytes); }),
            buffers(l0cBytes(), job_.l0cBytes)};
  }

  const Job& job_;
  Tile start_;
  Extents base_;
};

void explainChange(const Job& job, const Tile& before, const Tile& after, std::string_view id,
                   Reasons reasons) {
  if (before.units == after.units) return;
  const Extents base = after.elements(job);
  reasons.add("baseM baseN baseK", id, base.m, base.n, base.k);
}

}  // namespace

Tile alignedForFormats(const Job& job, Tile tile, Reasons reasons) {
  const Tile before = tile;
  if (job.options.sparse) {
    constexpr Size sparseDepth = 64;
    tile.units.k = depthInMultiples(job, tile.units.k, sparseDepth);
    tile = singleBufferedIfLarge(job, tile);
  }
  if (job.mx) tile = alignedForMx(job, tile);
  explainChange(job, before, tile, "host.tile-aligned", reasons);
  return tile;
}

Result<Tile> fixedUp(const Job& job, Tile tile, bool afterPreset, Reasons reasons) {
  if (job.mx) tile = shrunkBesideResidentMx(job, tile, afterPreset, reasons);
  tile = alignedForFormats(job, tile, reasons);
  if (job.is(ScheduleType::nbuffer33)) {
    const auto covering = NBufferTile(job, tile).find();
    if (!covering) return covering.refusal();
    explainChange(job, tile, *covering, "host.tile-nbuffer", reasons);
    tile = *covering;
  }
  if (tile.units.n == 0)
    return Message("host.no-columns", tile.elements(job).m, tile.elements(job).k);
  return tile;
}

}  // namespace cubetile::host
