// From what was found to a case. A tiling does not record its chip, types or transposes, so they
// are inferred from what it does record, and each inference is reported.
#include <algorithm>
#include <array>

#include <cubetile/io/imported.hpp>
#include <cubetile/rules/completion.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/host.hpp>

#include "model/fields.hpp"

namespace cubetile {
namespace {

const Partial<Request>* firstRequest(const ImportResult& found) {
  const auto index = found.entries.front().request;
  return index ? &found.requests[static_cast<std::size_t>(*index)] : nullptr;
}

const PartialTiling* firstTiling(const ImportResult& found) {
  const auto index = found.entries.front().tiling;
  return index ? &found.tilings[static_cast<std::size_t>(*index)] : nullptr;
}

const Partial<CubeTiling>* firstFields(const ImportResult& found) {
  return std::get_if<Partial<CubeTiling>>(firstTiling(found));
}

void setInputType(Request& request, Dtype dtype) {
  request.a.dtype = request.b.dtype = dtype;
  request.c.dtype = usualOutput(dtype);
  if (request.bias) request.bias->dtype = isInteger(dtype) ? Dtype::int32 : Dtype::fp32;
}

/// The width of the inputs, if `shareL1Size` is a little more than the tiles at some width.
std::optional<Size> inputBitsOf(const CubeTiling& tiling) {
  if (std::min({tiling.baseM, tiling.baseN, tiling.baseK, tiling.depthA1, tiling.depthB1}) < 1) {
    return std::nullopt;
  }
  const Size elements = saturatingProduct(tiling.depthA1, tiling.baseM, tiling.baseK) +
                        saturatingProduct(tiling.depthB1, tiling.baseN, tiling.baseK);
  const Size mostExtraBytes = tiling.baseN * (accumulatorBytes + dequantWordBytes);
  for (const Size bits : {32, 16, 8, 4}) {
    const Size tileBytes = elements * bits / 8;
    const Size extraBytes = tiling.shareL1Size - tileBytes;
    if (extraBytes >= 0 &&
        extraBytes <= mostExtraBytes + (tiling.mxTypePara > 0 ? tileBytes / 2 : 0))
      return bits;
  }
  return std::nullopt;
}

Dtype usualInput(Size bits, bool isMx) {
  if (isMx) return bits == 4 ? Dtype::fp4e2m1 : Dtype::fp8e4m3;
  if (bits <= 8) return bits == 4 ? Dtype::int4 : Dtype::int8;
  return bits == 32 ? Dtype::fp32 : Dtype::fp16;
}

/// Only the sizes that a tiler recorded count as evidence: a tile that was edited until it
/// overflows must not move to a larger chip.
bool couldHaveTiled(const Chip& chip, const CubeTiling& tiling) {
  return tiling.shareL1Size <= chip.buffers.l1Bytes &&
         tiling.shareL0CSize <= chip.buffers.l0cBytes &&
         (tiling.mxTypePara <= 0 || chip.family == Family::ascend950);
}

void inferChip(Request& request, const CubeTiling& tiling, bool isUsers, Reasons assumed) {
  if (!couldHaveTiled(request.chip, tiling)) {
    for (const Family family : {Family::ascend910b, Family::ascend950, Family::ascend310p}) {
      const Chip chip = *findChip(nameOf(family));
      if (!couldHaveTiled(chip, tiling)) continue;
      request.chip = chip;
      return assumed.add("chip", "import.chip-inferred", chip.name);
    }
  }
  assumed.add("chip", isUsers ? "import.chip-kept" : "import.chip-default", request.chip.name);
}

/// A log or dump is of a tiling that was in use, so a type for which it is valid is the likely one.
void inferTypes(Request& request, const Partial<CubeTiling>& fields, bool isUsers,
                Reasons assumed) {
  const bool isMx = fields->mxTypePara > 0;
  if (isMx && !request.isMx()) {
    request.options.mx = true;
    setInputType(request, usualInput(8, isMx));
    assumed.add("mx", "import.mx");
  }
  if (const auto bits = inputBitsOf(fields.value())) {
    if (*bits != bitsOf(request.a.dtype)) setInputType(request, usualInput(*bits, isMx));
    return assumed.add("dtype", "import.dtype-from-l1", request.a.dtype, *bits);
  }
  if (!isUsers && std::min({request.m, request.n, request.k}) > 0 && fields.has(&CubeTiling::M)) {
    const auto isValidFor = [&](const Request& trial) {
      return isValid(trial, completed(trial, fields).tiling);
    };
    Request narrower = request;
    setInputType(narrower, usualInput(bitsOf(request.a.dtype) / 2, isMx));
    if (!isValidFor(request) && isValidFor(narrower)) {
      assumed.add("dtype", "import.dtype-that-fits", narrower.a.dtype, request.a.dtype);
      request = narrower;
      return;
    }
  }
  assumed.add("dtype", isUsers ? "import.dtype-kept" : "import.dtype-default", request.a.dtype);
}

void inferProblem(Request& request, const Partial<Request>& given,
                  const Partial<CubeTiling>& fields, Reasons assumed) {
  const Size k = fields->Kb > 0 ? std::min(fields->Ka, fields->Kb) : fields->Ka;
  if (!given.has(&Request::m) && std::min({fields->M, fields->N, k}) > 0) {
    request.m = fields->M;
    request.n = fields->N;
    request.k = k;
    assumed.add("m n k", "import.shape-from-tiling", request.m, request.n, request.k);
    if (fields->singleCoreK > 0 && fields->singleCoreK < k && !request.options.splitK) {
      request.options.splitK = true;
      assumed.add("splitK", "import.split-k");
    }
  }
  if (given.has(&Request::a) || !fields.has(&CubeTiling::isBias)) return;
  if (fields->isBias == 0) {
    request.bias.reset();
  } else if (!request.bias) {
    request.bias = Bias{isInteger(request.a.dtype) ? Dtype::int32 : Dtype::fp32};
    assumed.add("bias", "import.bias");
  }
}

/// A request that names its own inputs keeps nothing of the current one but the chip and, for
/// want of its own, the shape.
Request overlaid(const Partial<Request>& given, const std::optional<Request>& current) {
  Request request{.chip = knownChips.front()};
  setInputType(request, given.has(&Request::a) ? given->a.dtype : Dtype::fp16);
  if (current && !given.has(&Request::a)) request = *current;
  if (current) {
    request.chip = current->chip;
    for (const auto extent : {&Request::m, &Request::n, &Request::k})
      request.*extent = (*current).*extent;
  }
  const auto overlay = [&](std::string_view, auto& field, const auto& found) {
    if (given.knows(found)) field = found;
  };
  forEachField(overlay, request, given.value());
  return request;
}

PartialTiling completedAloud(const Request& request, const PartialTiling& given,
                             std::vector<Reason>& assumed) {
  const CompletedTiling full = completed(request, given);
  for (const Message& message : full.assumed) assumed.push_back({"tiling", message});
  return whole(full.tiling);
}

/// Fields that edit another tiling. Unless the snippet shows that it edits the tiler's answer, that
/// is only a guess, and is dropped if it alone makes the tiling invalid.
PartialTiling patchedTiling(const Partial<CubeTiling>& patch, bool followsTiler, const Case& base,
                            std::vector<Reason>& assumed) {
  const Request& request = base.request;
  if (base.tiling && !followsTiler && std::holds_alternative<Partial<CubeTiling>>(*base.tiling)) {
    Reasons(assumed).add("tiling", "import.on-current");
    return Partial(patched(std::get<CubeTiling>(completed(request, *base.tiling).tiling), patch));
  }
  if (const auto vendor = hostTiling(request)) {
    const CubeTiling edited = patched(*vendor, patch);
    if (followsTiler || isValid(request, edited) ||
        !isValid(request, completed(request, patch).tiling)) {
      Reasons(assumed).add("tiling", "import.on-vendor");
      return Partial(edited);
    }
  }
  return completedAloud(request, patch, assumed);
}

}  // namespace

Request importedRequest(const ImportResult& found, const std::optional<Request>& current,
                        std::vector<Reason>& assumptions) {
  const Reasons assumed(assumptions);
  const Partial<Request> given =
      firstRequest(found) != nullptr ? *firstRequest(found) : Partial<Request>();
  const Partial<CubeTiling> fields =
      firstFields(found) != nullptr ? *firstFields(found) : Partial<CubeTiling>();
  Request request = overlaid(given, current);
  inferProblem(request, given, fields, assumed);
  if (!given.has(&Request::chip)) inferChip(request, fields.value(), current.has_value(), assumed);
  if (given.has(&Request::a)) return request;

  if (const auto transposed = found.entries.front().transposed) {
    request.a.transpose = transposed->a;
    request.b.transpose = transposed->b;
    assumed.add("transpose", "import.transposes-from-dump", Size{transposed->a},
                Size{transposed->b});
  } else {
    assumed.add("transpose format template",
                current ? "import.layout-kept" : "import.layout-default");
  }
  inferTypes(request, fields, current.has_value(), assumed);
  return request;
}

std::optional<PartialTiling> importedTiling(const ImportResult& found, const Case& base,
                                            std::vector<Reason>& assumed) {
  const ImportEntry& entry = found.entries.front();
  if (entry.shapes) return whole(*entry.shapes);
  if (!entry.tiling) return std::nullopt;
  const auto* const fields = firstFields(found);
  const bool isOwnCase = found.form == PastedForm::json && entry.request;
  if (fields != nullptr && !fields->has(&CubeTiling::M) && !isOwnCase) {
    return patchedTiling(*fields, entry.request.has_value(), base, assumed);
  }
  return completedAloud(base.request, *firstTiling(found), assumed);
}

}  // namespace cubetile
