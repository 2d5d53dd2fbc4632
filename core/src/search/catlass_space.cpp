// CATLASS tile shapes: a tile of C, then its slabs along K, then the order and the kernel.
#include <algorithm>
#include <array>

#include <cubetile/rules/footprint.hpp>

#include "search/space.hpp"

namespace cubetile::searching {
namespace {

constexpr Size longestTile = 1024;
constexpr Size deepestSlab = 4096;
constexpr Size usualSwizzleOffset = 3;
constexpr std::array<Size, 6> swizzleOffsets{1, 2, 3, 4, 6, 8};

class CatlassSpace final : public Space {
public:
  explicit CatlassSpace(const Brief& brief)
      : brief_(brief),
        request_(brief.budgeted),
        pins_(std::get<Partial<TileShapes>>(brief.pins)),
        depthUnit_(request_.isMx() ? mxPairElements
                                   : std::max(fractalColumns(request_.a.dtype), fractalRows)) {
    blank_.swizzle = {usualSwizzleOffset, request_.m > request_.n ? 0 : 1};
    const auto* vendor = brief.vendor ? std::get_if<TileShapes>(&brief.vendor->tiling) : nullptr;
    // That kernel computes something else, so no other will do.
    if (vendor != nullptr && vendor->kernel == CatlassKernel::perTokenDequant)
      blank_.kernel = vendor->kernel;
    pads_ = request_.chip.family == Family::ascend910b && request_.a.dtype == Dtype::fp16 &&
            request_.a.format != Format::nz && request_.b.format != Format::nz;
  }

  void seed(const Offer& offer, const IsPromising& isPromising) const override {
    const Lengths widths = lengthsAlong(Side::b);
    for (const Size height : lengthsAlong(Side::a)) {
      for (const Size width : widths) {
        if (height * width * accumulatorBytes > request_.chip.buffers.l0cBytes) continue;
        const TileShapes shapes = withTile(blank_, height, width);
        if (isPromising({height, width, request_.k})) offerPinned(shapes, offer);
        const Size slices = brief_.cores / tilesOf(shapes);
        if (brief_.splitsK && slices > 1) offerPinned(sliced(shapes, slices), offer);
      }
    }
  }

  void seedModestly(const Offer& offer) const override {
    for (const Size buffers : {1, 2}) {
      TileShapes shapes = blank_;
      shapes.l1Buffers = shapes.l0Buffers = buffers;
      offerPinned(withSlab(withTile(shapes, unitOf(Side::a), unitOf(Side::b)), depthUnit_), offer);
    }
  }

  void vary(const Tiling& from, Aspect aspect, const Offer& offer) const override {
    const auto* given = std::get_if<TileShapes>(&from);
    if (given == nullptr || given->kernel == CatlassKernel::aiv) return;
    const TileShapes shapes = general(*given);
    switch (aspect) {
      case Aspect::grid: return varyKernel(shapes, offer);
      case Aspect::blocks: return varyOrder(shapes, offer);
      case Aspect::tiles: return varyTile(shapes, offer);
      case Aspect::staging: return varySlabs(shapes, offer);
      case Aspect::details: return nudgeTile(shapes, offer);
    }
  }

private:
  /// Rows of a tile are whole 32-byte blocks.
  Size unitOf(Side side) const {
    return std::max(fractalColumns(request_.input(side).dtype), fractalRows);
  }

  Size tilesOf(const TileShapes& shapes) const {
    return ceilDiv(request_.m, shapes.l1.m) * ceilDiv(request_.n, shapes.l1.n);
  }

  /// Powers of two, and the shortest length for each number of tiles, from the longest down.
  Lengths lengthsAlong(Side side) const {
    const Size extent = request_.shape()[outerAxis(side)];
    const Size unit = unitOf(side);
    Lengths lengths;
    for (Size length = std::min(longestTile, roundUp(extent, unit)); length >= unit;
         length = roundDown(length - 1 - length / 12, unit)) {
      lengths.add(evenLength(extent, length, unit));
      lengths.add(powerOfTwoWithin(length));
    }
    return lengths;
  }

  /// Without what suits only the vendor's own tile.
  TileShapes general(TileShapes shapes) const {
    shapes.blockDim = shapes.m1Factor = shapes.n1Factor = std::nullopt;
    if (shapes.kernel == CatlassKernel::small) shapes.l1Buffers = shapes.l0Buffers = 2;
    return shapes.kernel == CatlassKernel::streamK && brief_.splitsK
               ? shapes
               : sliced(shapes, shapes.splitkFactor);
  }

  TileShapes sliced(TileShapes shapes, Size slices) const {
    const bool splits = brief_.splitsK && blank_.kernel == CatlassKernel::common;
    shapes.splitkFactor =
        splits ? std::clamp<Size>(slices, 1, ceilDiv(request_.k, shapes.l1.k)) : 1;
    const bool pads =
        std::max({shapes.paddingA, shapes.paddingB, shapes.paddingC}) != Padding::none;
    shapes.kernel = pads ? CatlassKernel::paddingCommon : blank_.kernel;
    if (shapes.splitkFactor > 1) {
      shapes.kernel = CatlassKernel::multiCoreSplitK;
      shapes.paddingC = Padding::none;
    }
    return shapes;
  }

  Size deepestL0(const TileShapes& shapes) const {
    const Size fits = footprint::deepestL0(request_, shapes.l0, shapes.l0Buffers);
    return std::clamp(roundDown(fits, depthUnit_), depthUnit_, std::max(shapes.l1.k, depthUnit_));
  }

  TileShapes withSlab(TileShapes shapes, Size depth) const {
    shapes.l1.k =
        std::clamp(roundUp(depth, depthUnit_), depthUnit_, roundUp(request_.k, depthUnit_));
    shapes = patched(shapes, pins_);
    if (pins_.has(&TileShapes::l0)) return shapes;
    shapes.l0.k = evenLength(shapes.l1.k, deepestL0(shapes), depthUnit_);
    return shapes;
  }

  bool fitsL1(const TileShapes& shapes) const {
    return footprintOf(request_, shapes).l1Bytes() <= request_.chip.buffers.l1Bytes;
  }

  /// With the deepest slab that fits and is a power of two, if K has two of them.
  TileShapes withTile(TileShapes shapes, Size height, Size width, Size most = deepestSlab) const {
    shapes.l1 = shapes.l0 = {height, width, depthUnit_};
    if (pins_.has(&TileShapes::l1)) shapes.l0 = pins_->l1;
    if (pins_.has(&TileShapes::l0)) shapes.l1 = pins_->l0;
    for (Size depth = powerOfTwoWithin(std::min(most, ceilDiv(request_.k, 2)));; depth /= 2) {
      shapes = withSlab(shapes, depth);
      if (depth <= depthUnit_ || fitsL1(shapes)) return shapes;
    }
  }

  void offerPinned(const TileShapes& shapes, const Offer& offer) const {
    offer(patched(shapes, pins_));
  }

  void varyOrder(TileShapes shapes, const Offer& offer) const {
    for (const Size direction : {0, 1}) {
      for (const Size offset : swizzleOffsets) {
        shapes.swizzle = {offset, direction};
        offerPinned(shapes, offer);
      }
    }
  }

  /// The widest tile of each height, and the widest that is a power of two.
  void varyTile(const TileShapes& from, const Offer& offer) const {
    const Size unit = unitOf(Side::b);
    for (const Size height : lengthsAlong(Side::a)) {
      const Size widest =
          std::min(request_.chip.buffers.l0cBytes / accumulatorBytes / height, longestTile);
      for (const Size most : {roundDown(widest, unit), powerOfTwoWithin(widest)}) {
        if (most < unit) continue;
        offerPinned(withTile(from, height, std::min(most, roundUp(request_.n, unit))), offer);
      }
    }
  }

  void nudgeTile(const TileShapes& from, const Offer& offer) const {
    for (const Size down : {-1, 0, 1}) {
      for (const Size across : {-1, 0, 1}) {
        const Size height = from.l1.m + down * unitOf(Side::a);
        const Size width = from.l1.n + across * unitOf(Side::b);
        if (height < 1 || height >= request_.m + unitOf(Side::a)) continue;
        if (width < 1 || width >= request_.n + unitOf(Side::b)) continue;
        offerPinned(withTile(from, height, width, from.l1.k), offer);
      }
    }
  }

  void varySlabs(const TileShapes& from, const Offer& offer) const {
    Lengths depths;
    for (Size depth = depthUnit_; depth <= deepestSlab; depth *= 2) {
      depths.add(depth);
      depths.add(evenLength(request_.k, depth + depth / 2, depthUnit_));
    }
    for (const Size depth : depths) {
      TileShapes shapes = withSlab(from, depth);
      if (!fitsL1(shapes)) continue;
      offerPinned(shapes, offer);
      for (Size span = 2; request_.isMx() && span * depth < 2 * request_.k; span *= 2) {
        TileShapes longerScales = shapes;
        longerScales.scaleL1K = span * shapes.l1.k;
        offerPinned(longerScales, offer);
      }
      shapes.l0.k = std::max(powerOfTwoWithin(shapes.l0.k - 1), depthUnit_);
      offerPinned(shapes, offer);
    }
  }

  void varyKernel(const TileShapes& from, const Offer& offer) const {
    for (Padding TileShapes::* const padding :
         {&TileShapes::paddingA, &TileShapes::paddingB, &TileShapes::paddingC}) {
      if (!pads_) break;
      TileShapes shapes = from;
      const Padding format = padding == &TileShapes::paddingC ? Padding::nd : Padding::nz;
      shapes.*padding = from.*padding == Padding::none ? format : Padding::none;
      offerPinned(sliced(shapes, from.splitkFactor), offer);
    }
    if (!brief_.splitsK || blank_.kernel != CatlassKernel::common) return;
    for (const Size by : {-1, 1}) offerPinned(sliced(from, from.splitkFactor + by), offer);
    TileShapes streaming = sliced(from, 1);
    streaming.kernel = CatlassKernel::streamK;
    streaming.paddingC = Padding::none;
    if (tilesOf(from) > brief_.cores) offerPinned(streaming, offer);
  }

  const Brief& brief_;
  const Request& request_;
  Partial<TileShapes> pins_;
  Size depthUnit_;
  TileShapes blank_;
  bool pads_ = false;  // the kernels that repack are built for fp16 on the 910B
};

}  // namespace

std::unique_ptr<Space> catlassSpace(const Brief& brief) {
  return std::make_unique<CatlassSpace>(brief);
}

}  // namespace cubetile::searching
