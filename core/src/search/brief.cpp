#include "search/brief.hpp"

#include <algorithm>
#include <utility>

#include <cubetile/model/limits.hpp>
#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/vendor.hpp>

#include "model/range.hpp"
#include "rules/plan.hpp"

namespace cubetile::searching {
namespace {

/// The tiling's own fields win over the options.
Partial<CubeTiling> withOptionPins(Partial<CubeTiling> pins, const Options& options) {
  const auto pin = [&](CubeField field, const Options::OptionalSize& value) {
    if (value > 0 && !pins.has(field)) pins.set(field, *value);
  };
  pin(&CubeTiling::baseM, options.baseM);
  pin(&CubeTiling::baseN, options.baseN);
  pin(&CubeTiling::baseK, options.baseK);
  pin(&CubeTiling::singleCoreM, options.singleCoreM);
  pin(&CubeTiling::singleCoreN, options.singleCoreN);
  pin(&CubeTiling::singleCoreK, options.singleCoreK);
  if (options.traverse && !pins.has(&CubeTiling::iterateOrder)) {
    pins.set(&CubeTiling::iterateOrder, options.traverse == Direction::m ? 0 : 1);
  }
  return pins;
}

PartialTiling pinsOf(const Case& input) {
  const Request& request = input.request;
  const auto isEmpty = [](const auto& pins) { return pins.empty(); };
  if (!input.tiling || std::visit(isEmpty, *input.tiling)) {
    const bool catlass =
        request.options.form == TilingForm::catlass || request.tiler == Tiler::catlass;
    return catlass ? PartialTiling{Partial<TileShapes>{}} : withOptionPins({}, request.options);
  }
  const auto* cube = std::get_if<Partial<CubeTiling>>(&*input.tiling);
  if (cube == nullptr) return *input.tiling;
  if (request.options.form == TilingForm::catlass) {
    throw Error(ErrorCode::badInput, Message("search.pins-of-other-form"), {"tiling"});
  }
  return withOptionPins(*cube, request.options);
}

bool scalesOnVectorCores(Features features) {
  return features.has(Feature::vectorEpilogue) || features.has(Feature::perTokenScale);
}

/// Vector cores that finish C can give it a type that the cube cannot.
Request cubesPartOf(Request request, Features features) {
  if (scalesOnVectorCores(features) && !rules::gives(request, request.c.dtype))
    request.c.dtype = isInteger(request.a.dtype) ? Dtype::int32 : Dtype::fp32;
  return request;
}

/// The vendor's setters take a negative size to mean all of the buffer.
Request withinBudgets(Request request) {
  const auto cap = [](Size& bytes, const Options::OptionalSize& budget) {
    if (budget >= 0) bytes = std::min(bytes, std::max<Size>(*budget, 1));
  };
  CoreBuffers& buffers = request.chip.buffers;
  cap(buffers.l1Bytes, request.options.l1Size);
  cap(buffers.l0cBytes, request.options.l0cSize);
  cap(buffers.biasTableBytes, request.options.btSize);
  return request;
}

Size coresOf(const Request& request, Features features, const PartialTiling& pins) {
  const auto* cube = std::get_if<Partial<CubeTiling>>(&pins);
  if (cube != nullptr && cube->has(&CubeTiling::usedCoreNum)) {
    return std::min(cube->value().usedCoreNum, 2 * request.chip.cores);
  }
  const Options& options = request.options;
  requireRange("request.options.cores", options.cores.value_or(1), 1, limits::mostCores);
  // The host tiler's other classes tile for one core.
  if (cube != nullptr && options.api != HostApi::multi) return 1;
  const bool mixed = cube != nullptr && hasPairedVectorCores(request.chip.family) &&
                     (features.has(Feature::mixMode) || options.cores > request.chip.cores);
  const Size most = request.chip.cores * (mixed ? 2 : 1);
  return std::min(options.cores.value_or(most), most);
}

/// A block may start at any row of ND data, but not inside a fractal or a byte. Without a fixpipe,
/// C is written in whole 32-byte blocks.
Extents blockUnitOf(const Request& request) {
  const bool looseC = request.c.format == Format::nd && request.c.position == Position::gm &&
                      footprint::hasFixpipe(request);
  const Size wholeBlocks = std::max(fractalRows, fractalColumns(request.c.dtype));
  Extents unit{
      request.c.format == Format::nz ? fractalRows : 1, looseC ? 1 : wholeBlocks,
      request.isMx() ? mxPairElements : std::max(fractalRows, fractalColumns(request.a.dtype))};
  for (const Side side : bothSides) {
    const Operand& input = request.input(side);
    const Axis axis = outerAxis(side);
    const bool runsAlong = contiguousAxis(side, input) == axis;
    if (input.format == Format::nz || request.isMx()) {
      unit[axis] = std::max({unit[axis], fractalRows, runsAlong ? fractalColumns(input.dtype) : 1});
    } else if (runsAlong) {
      unit[axis] = std::max(unit[axis], ceilDiv(8, bitsOf(input.dtype)));
    }
  }
  return unit;
}

std::optional<Baseline> baselineOf(const Request& request) {
  const Result<VendorAnswer> answer = vendorAnswer(request);
  if (!answer) return std::nullopt;
  const Tiling original = tilingOf(request, *answer);
  const std::optional<Tiling> usable = madeUsable(request, original);
  if (!usable) return std::nullopt;
  return Baseline{*usable, *usable != original};
}

bool splitsAlongK(const TileShapes& shapes) {
  return shapes.splitkFactor > 1 || shapes.kernel == CatlassKernel::streamK;
}

Size coresUsedBy(const CubeTiling& tiling) { return tiling.usedCoreNum; }
Size coresUsedBy(const TileShapes& shapes) {
  return ceilDiv(shapes.blockDim.value_or(1), shapes.kernel == CatlassKernel::aiv ? 2 : 1);
}

}  // namespace

Brief::Brief(const Case& input)
    : request(withImpliedOptions(input.request, input.features)),
      budgeted(withinBudgets(cubesPartOf(request, input.features))),
      features(input.features),
      cache(input.cache),
      pins(pinsOf(input)),
      blockUnit(blockUnitOf(request)),
      // Slices that each round to 8 bits would add up to nonsense.
      splitsK(request.options.splitK && request.c.position == Position::gm &&
              !isNarrow(request.c.dtype) && !scalesOnVectorCores(features)) {
  if (!std::visit([](const auto& given) { return given.empty(); }, pins)) {
    const Tiling whole = completed(request, pins).tiling;
    std::visit(
        [&](const auto& form) {
          if (!isWellFormed(request, form)) requireValid(request, form);
        },
        whole);
  }
  cores = coresOf(request, features, pins);
  askVendor();
}

void Brief::askVendor() {
  asked = cubesPartOf(request, features);
  if (form() == TilingForm::catlass) asked.tiler = Tiler::catlass;
  vendor = baselineOf(asked);
  if (!vendor && std::exchange(asked.tiler, request.tiler) != request.tiler)
    vendor = baselineOf(asked);
}

std::optional<Brief> Brief::narrowed() const {
  const bool loops = request.options.blockLoop && form() == TilingForm::cube;
  if (!loops && !splitsK) return std::nullopt;
  Brief narrow = *this;
  narrow.splitsK = narrow.request.options.splitK = narrow.request.options.blockLoop = false;
  narrow.budgeted.options = narrow.request.options;
  narrow.askVendor();
  return narrow;
}

bool Brief::obeys(const Tiling& tiling) const {
  const auto keepsTo = [&]<class Form>(const Form& form) {
    const auto* given = std::get_if<Partial<Form>>(&pins);
    return given != nullptr && coresUsedBy(form) <= cores && isValid(budgeted, form) &&
           (given->empty() || patched(form, *given) == form);
  };
  return std::visit(keepsTo, tiling);
}

bool Brief::admits(const Tiling& tiling) const {
  if (!obeys(tiling)) return false;
  const auto* cube = std::get_if<CubeTiling>(&tiling);
  if (cube == nullptr) {
    const bool chosen = splitsAlongK(std::get<Partial<TileShapes>>(pins).value());
    return splitsK || chosen || !splitsAlongK(std::get<TileShapes>(tiling));
  }
  constexpr RuleId loops = ruleNamed("blocks-exceed-cores");
  return (request.options.blockLoop || !breaks(loops, request, *cube)) &&
         !stopsDebugBuild(request, tiling);
}

bool stopsDebugBuild(const Request& request, const Tiling& tiling) {
  constexpr RuleId chunkCounts = ruleNamed("k-chunk-count");
  const auto* cube = std::get_if<CubeTiling>(&tiling);
  return cube != nullptr && breaks(chunkCounts, request, *cube);
}

}  // namespace cubetile::searching
