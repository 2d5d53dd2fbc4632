#include <algorithm>
#include <tuple>

#include <cubetile/ascendc/tiler.hpp>
#include <cubetile/tilers/host.hpp>
#include <cubetile/tilers/vendor.hpp>

#include "tilers/host/job.hpp"
#include "translation.hpp"

namespace matmul_tiling {
namespace {

using namespace cubetile;
using namespace cubetile::ascendc;

constexpr int32_t accepted = 0;
constexpr int32_t refused = -1;

constexpr std::optional<Size> unlessUnset(int32_t size) {
  return size == -1 ? std::nullopt : std::optional<Size>(size);
}

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase(HostApi api, const Chip& chip)
    : request_{.chip = chip, .m = -1, .n = -1, .k = -1, .options = {.api = api}} {}

MatmulApiTilingBase::MatmulApiTilingBase(HostApi api, const PlatformInfo& platform)
    : MatmulApiTilingBase(api, chipOf(platform)) {}

int32_t MatmulApiTilingBase::setInput(Operand& input, TPosition position, CubeFormat format,
                                      DataType type, bool transpose) {
  if (const auto dtype = dtypeOf(type)) {
    input = {*dtype, formatOf(format), positionOf(position), transpose};
    return accepted;
  }
  // `GetTiling` fails too: a tiling for the wrong type would do harm.
  unknownType_ = static_cast<Size>(type);
  return adopt(request_, Message("host.unknown-type", *unknownType_));
}

int32_t MatmulApiTilingBase::adopt(const Request& trial, const std::optional<Message>& refusal) {
  if (refusal) {
    failure_ = *refusal;
    return refused;
  }
  request_.options = trial.options;
  return accepted;
}

int32_t MatmulApiTilingBase::SetAType(TPosition position, CubeFormat format, DataType type,
                                      bool transpose) {
  return setInput(request_.a, position, format, type, transpose);
}

int32_t MatmulApiTilingBase::SetBType(TPosition position, CubeFormat format, DataType type,
                                      bool transpose) {
  return setInput(request_.b, position, format, type, transpose);
}

int32_t MatmulApiTilingBase::SetCType(TPosition position, CubeFormat format, DataType type) {
  Operand c;
  const int32_t status = setInput(c, position, format, type, false);
  request_.c = {c.dtype, c.format, c.position};
  return status;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition position, CubeFormat format, DataType type) {
  Operand bias;
  const int32_t status = setInput(bias, position, format, type, false);
  bias_ = {bias.dtype, bias.position};
  return status;
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition position, CubeFormat format, bool transpose) {
  request_.scaleA = {formatOf(format), positionOf(position), transpose};
  return accepted;
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition position, CubeFormat format, bool transpose) {
  request_.scaleB = {formatOf(format), positionOf(position), transpose};
  return accepted;
}

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  std::tie(request_.m, request_.n, request_.k) = std::tuple{m, n, k};
  return accepted;
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  Options& to = options();
  std::tie(to.orgM, to.orgN, to.orgKa, to.orgKb) =
      std::tuple{unlessUnset(m), unlessUnset(n), unlessUnset(ka), unlessUnset(kb)};
  return accepted;
}

int32_t MatmulApiTilingBase::EnableBias(bool enabled) {
  hasBias_ = enabled;
  return accepted;
}

int32_t MatmulApiTilingBase::SetSparse(bool sparse) {
  options().sparse = sparse;
  return accepted;
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  options().dequant = type == DequantType::TENSOR ? Dequant::vector : Dequant::scalar;
  return accepted;
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  options().traverse = traverse == MatrixTraverse::FIRSTM ? Direction::m : Direction::n;
  if (traverse == MatrixTraverse::NOSET) options().traverse.reset();
  return accepted;
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  options().hf32 = type == MatrixMadType::HF32;
  options().mx = type == MatrixMadType::MXMODE ? std::optional(true) : std::nullopt;
  return accepted;
}

int32_t MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& config) {
  Options& to = options();
  to.template_ = config.mmConfigType == 0 ? Template::norm : Template::mdl;
  to.l1CacheUB = config.enableL1CacheUB;
  to.vecND2NZ = config.enVecND2NZ;
  to.schedule = cubetile::ScheduleType::inner;
  if (config.scheduleType == ScheduleType::OUTER_PRODUCT)
    to.schedule = cubetile::ScheduleType::outer;
  if (config.scheduleType == ScheduleType::N_BUFFER_33)
    to.schedule = cubetile::ScheduleType::nbuffer33;
  return SetTraverse(config.traverse);
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseM, int32_t baseN, int32_t baseK) {
  Request trial = request_;
  if (hasBias_) trial.bias = bias_;
  Options& to = trial.options;
  std::tie(to.baseM, to.baseN, to.baseK) =
      std::tuple{unlessUnset(baseM), unlessUnset(baseN), unlessUnset(baseK)};
  return adopt(trial, host::pinRefusal(host::jobOf(trial)));
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1Bytes, int32_t l0cBytes, int32_t ubBytes,
                                            int32_t biasTableBytes) {
  Request trial = request_;
  Options& to = trial.options;
  std::tie(to.l1Size, to.l0cSize, to.ubSize, to.btSize) =
      std::tuple{unlessUnset(l1Bytes), unlessUnset(l0cBytes), unlessUnset(ubBytes),
                 unlessUnset(biasTableBytes)};
  return adopt(trial, host::budgetRefusal(trial));
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  options().aLayout = {b, s, n, g, d};
  return accepted;
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  options().bLayout = {b, s, n, g, d};
  return accepted;
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  options().cLayout = {b, s, n, g, d};
  return accepted;
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m,
                                                   int32_t n, int32_t k) {
  options().batchA = batchA;
  options().batchB = batchB;
  batchItemShape_ = {m, n, k};
  SetALayout(batchA, m, 1, 1, k);
  SetBLayout(batchB, n, 1, 1, k);
  return SetCLayout(std::max(batchA, batchB), m, 1, 1, n);
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batches) {
  options().batchNum = batches;
  return accepted;
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t maxBaseM, int32_t maxBaseN, int32_t maxBaseK,
                                           int32_t minBaseM, int32_t minBaseN, int32_t minBaseK) {
  Options& to = options();
  std::tie(to.maxBaseM, to.maxBaseN, to.maxBaseK, to.minBaseM, to.minBaseN, to.minBaseK) =
      std::tuple{unlessUnset(maxBaseM), unlessUnset(maxBaseN), unlessUnset(maxBaseK),
                 unlessUnset(minBaseM), unlessUnset(minBaseN), unlessUnset(minBaseK)};
  return accepted;
}

int32_t MatmulApiTilingBase::SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool nd2nz,
                                             bool nz2nd) {
  options().doubleBuffer = {{a, b, c, bias, nd2nz, nz2nd}};
  return accepted;
}

void MatmulApiTilingBase::SetKernelSettings(const KernelSettings& kernel) {
  options().intrinsicsCheck = kernel.intrinsicsCheck;
  options().preload = kernel.preload;
}

Request MatmulApiTilingBase::GetRequest() const {
  Request request = request_;
  Options& to = request.options;
  to.setShape = request.shape() != Extents{-1, -1, -1};
  if (request.m == -1) request.m = to.orgM.value_or(-1);
  if (request.n == -1) request.n = to.orgN.value_or(-1);
  if (request.k == -1) request.k = to.orgKa.value_or(-1);
  if (hasBias_) request.bias = bias_;
  if (!to.mx) request.scaleA = request.scaleB = std::nullopt;
  // `batchA` and `batchB` speak of the request's own shape; for another, the layouts speak.
  if (batchItemShape_ != request.shape()) to.batchA = to.batchB = std::nullopt;
  return request;
}

std::int64_t MatmulApiTilingBase::GetTiling(PlainTiling& tiling) {
  tiling_.reset();
  if (unknownType_) return adopt(request_, Message("host.unknown-type", *unknownType_));
  try {
    const Request request = GetRequest();
    requireWithinLimits(request);
    const Result<Tiling> answer = validTiling(request);
    if (!answer) return adopt(request_, answer.refusal());
    tiling = narrowed(tiling_.emplace(std::get<CubeTiling>(*answer)));
    failure_.reset();
    return accepted;
  } catch (const Error& error) {
    failure_ = error;
    return refused;
  }
}

std::int64_t MatmulApiTilingBase::GetTiling(optiling::TCubeTiling& tiling) {
  PlainTiling fields;
  const std::int64_t status = GetTiling(fields);
  if (status == accepted) tiling = optiling::TCubeTiling(fields);
  return status;
}

bool MatmulApiTilingBase::EnableL1BankConflictOptimise() const {
  return tiling_ && canSeparateL1Banks(GetRequest(), *tiling_);
}

std::string MatmulApiTilingBase::FailureCause(Language language) const {
  return failure_
             ? std::visit([&](const auto& cause) { return worded(cause, language); }, *failure_)
             : "";
}

int32_t MultiCoreMatmulTiling::SetDim(int32_t cores) {
  options().cores = cores;
  return accepted;
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t m, int32_t n, int32_t k) {
  Options& to = options();
  std::tie(to.singleCoreM, to.singleCoreN, to.singleCoreK) =
      std::tuple{unlessUnset(m), unlessUnset(n), unlessUnset(k)};
  return accepted;
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t m, int32_t n, int32_t k) {
  std::tie(options().alignM, options().alignN, options().alignK) = std::tuple{m, n, k};
  return accepted;
}

int32_t MultiCoreMatmulTiling::EnableMultiCoreSplitK(bool enabled) {
  options().splitK = enabled;
  return accepted;
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t maxM, int32_t maxN, int32_t maxK,
                                              int32_t minM, int32_t minN, int32_t minK) {
  Options& to = options();
  std::tie(to.maxSingleM, to.maxSingleN, to.maxSingleK, to.minSingleM, to.minSingleN,
           to.minSingleK) = std::tuple{unlessUnset(maxM), unlessUnset(maxN), unlessUnset(maxK),
                                       unlessUnset(minM), unlessUnset(minN), unlessUnset(minK)};
  return accepted;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
  if (!lastTiling()) return refused;
  m = field(&CubeTiling::singleCoreM);
  n = field(&CubeTiling::singleCoreN);
  k = field(&CubeTiling::singleCoreK);
  return accepted;
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t& cores, int32_t& partsOfM,
                                          int32_t& partsOfN) const {
  if (!lastTiling()) return refused;
  const Extents parts = ceilDiv(GetRequest().shape(), lastTiling()->block());
  cores = field(&CubeTiling::usedCoreNum);
  partsOfM = static_cast<int32_t>(parts.m);
  partsOfN = static_cast<int32_t>(parts.n);
  return accepted;
}

}  // namespace matmul_tiling
