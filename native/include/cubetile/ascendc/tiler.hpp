// CANN's three tiling classes. The setters fill in a `cubetile::Request`; each returns 0, or -1 if
// it refuses its arguments and keeps the earlier ones. A size of -1 means "not set". An object
// belongs to one thread at a time, and objects share nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include <cubetile/ascendc/arguments.hpp>
#include <cubetile/ascendc/platform.hpp>
#include <cubetile/ascendc/tiling_data.hpp>
#include <cubetile/io/wording.hpp>
#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

/// What the kernel's `MatmulConfig` says, which no setter can, and on which validity depends.
struct KernelSettings {
  bool intrinsicsCheck = false;        ///< rows of 65536 elements or more are copied in pieces
  std::optional<Direction> preload{};  ///< `doMTE2Preload`
};

}  // namespace cubetile

namespace matmul_tiling {

using std::int32_t;

class MatmulApiTilingBase {
public:
  int32_t SetAType(TPosition position, CubeFormat format, DataType type, bool transpose = false);
  int32_t SetBType(TPosition position, CubeFormat format, DataType type, bool transpose = false);
  int32_t SetCType(TPosition position, CubeFormat format, DataType type);
  int32_t SetBiasType(TPosition position, CubeFormat format, DataType type);
  int32_t SetScaleAType(TPosition position, CubeFormat format, bool transpose = false);
  int32_t SetScaleBType(TPosition position, CubeFormat format, bool transpose = true);

  int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);

  int32_t EnableBias(bool enabled = false);
  int32_t SetBias(bool enabled = false) { return EnableBias(enabled); }
  int32_t SetSparse(bool sparse = false);
  int32_t SetDequantType(DequantType type);
  int32_t SetTraverse(MatrixTraverse traverse);
  int32_t SetMadType(MatrixMadType type);
  int32_t SetMatmulConfigParams(const MatmulConfigParams& config);
  int32_t SetMatmulConfigParams(int32_t type = 1, bool l1CacheUB = false,
                                ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                                MatrixTraverse traverse = MatrixTraverse::NOSET,
                                bool vecND2NZ = false) {
    return SetMatmulConfigParams(MatmulConfigParams{type, l1CacheUB, schedule, traverse, vecND2NZ});
  }

  /// Judged against the types, bias and budgets that are set so far.
  int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
  int32_t SetBufferSpace(int32_t l1Bytes = -1, int32_t l0cBytes = -1, int32_t ubBytes = -1,
                         int32_t biasTableBytes = -1);

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batches);

  /// These two have no effect on the tiling, here or in CANN.
  int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1,
                        int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1);
  int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool nd2nz = true, bool nz2nd = true);

  /// The `tiling` of the `tile` verb, which is always valid. On failure it returns -1 and leaves
  /// its argument alone.
  std::int64_t GetTiling(optiling::TCubeTiling& tiling);
  std::int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling);

  /// Of the last tiling, or -1 if there is none.
  int32_t GetBaseM() const { return field(&cubetile::CubeTiling::baseM); }
  int32_t GetBaseN() const { return field(&cubetile::CubeTiling::baseN); }
  int32_t GetBaseK() const { return field(&cubetile::CubeTiling::baseK); }

  /// Whether the last tiling lets the two copies of each buffer lie in different halves of L1.
  bool EnableL1BankConflictOptimise() const;

  // The rest is cubetile's own.

  void SetKernelSettings(const cubetile::KernelSettings& kernel);

  /// Why the last call that returned -1 did so. It is empty after `GetTiling` succeeds.
  std::string FailureCause(cubetile::Language language = cubetile::Language::en) const;

  /// What the setters have said, for the verbs of <cubetile/cubetile.hpp>.
  cubetile::Request GetRequest() const;

protected:
  MatmulApiTilingBase(cubetile::HostApi api, const cubetile::Chip& chip);
  MatmulApiTilingBase(cubetile::HostApi api, const PlatformInfo& platform);

  cubetile::Options& options() { return request_.options; }
  const std::optional<cubetile::CubeTiling>& lastTiling() const { return tiling_; }
  int32_t field(cubetile::CubeField name) const {
    return tiling_ ? static_cast<int32_t>((*tiling_).*name) : -1;
  }

private:
  int32_t setInput(cubetile::Operand& input, TPosition position, CubeFormat format, DataType type,
                   bool transpose);
  int32_t adopt(const cubetile::Request& trial, const std::optional<cubetile::Message>& refusal);

  cubetile::Request request_;
  cubetile::Bias bias_;
  bool hasBias_ = false;
  std::optional<cubetile::Extents> batchItemShape_;
  std::optional<cubetile::Size> unknownType_;
  std::optional<cubetile::CubeTiling> tiling_;
  std::optional<std::variant<cubetile::Message, cubetile::Error>> failure_;
};

/// The constructors that the three classes share. Without an argument the chip is a 910B1.
template <cubetile::HostApi api>
class TilerFor : public MatmulApiTilingBase {
public:
  TilerFor() : MatmulApiTilingBase(api, cubetile::knownChips.front()) {}
  explicit TilerFor(const platform_ascendc::PlatformAscendC& platform)
      : MatmulApiTilingBase(api, platform.chip()) {}
  explicit TilerFor(const PlatformInfo& platform) : MatmulApiTilingBase(api, platform) {}
};

class MatmulApiTiling : public TilerFor<cubetile::HostApi::single> {
public:
  using TilerFor::TilerFor;
};

class BatchMatmulTiling : public TilerFor<cubetile::HostApi::batch> {
public:
  using TilerFor::TilerFor;
};

class MultiCoreMatmulTiling : public TilerFor<cubetile::HostApi::multi> {
public:
  using TilerFor::TilerFor;

  int32_t SetDim(int32_t cores);
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1);
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k);
  int32_t EnableMultiCoreSplitK(bool enabled);
  int32_t SetSplitK(bool enabled) { return EnableMultiCoreSplitK(enabled); }

  /// This has no effect on the tiling, here or in CANN.
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                         int32_t minN = -1, int32_t minK = -1);

  /// Of the last tiling; they return -1 if there is none.
  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const;
  int32_t GetCoreNum(int32_t& cores, int32_t& partsOfM, int32_t& partsOfN) const;
};

}  // namespace matmul_tiling
