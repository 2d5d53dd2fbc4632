#include <bit>
#include <tuple>

#include <gtest/gtest.h>

#include <cubetile/tilers/vendor.hpp>

#include "io/struct_fields.hpp"
#include "support/cann_calls.hpp"
#include "support/data.hpp"

namespace matmul_tiling {
namespace {

using cubetile::Request;
using cubetile::test::cann;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::PlatformAscendCManager;
using Words = std::array<int32_t, cubetile::structWords>;

void setBatches(MatmulApiTilingBase& tiler, const Request& request) {
  const cubetile::Options& options = request.options;
  const auto setLayout = [&](auto setter, const cubetile::BatchLayout& axes) {
    std::apply([&](auto... axis) { (tiler.*setter)(cann(axis)...); }, axes);
  };
  setLayout(&MatmulApiTilingBase::SetALayout, options.aLayout);
  setLayout(&MatmulApiTilingBase::SetBLayout, options.bLayout);
  setLayout(&MatmulApiTilingBase::SetCLayout, options.cLayout);
  if (options.batchA || options.batchB) {
    tiler.SetBatchInfoForNormal(cann(options.batchA.value_or(1)), cann(options.batchB.value_or(1)),
                                cann(request.m), cann(request.n), cann(request.k));
  }
  tiler.SetBatchNum(cann(options.batchNum));
}

template <class Tiler>
std::optional<Words> answerOf(const Request& request) {
  const cubetile::Options& options = request.options;
  Tiler tiler{PlatformAscendC(request.chip)};
  cubetile::test::setTypesAndShape(tiler, request);
  setBatches(tiler, request);
  tiler.SetSparse(options.sparse);
  if (options.hf32 && !request.isMx()) tiler.SetMadType(MatrixMadType::HF32);
  const int traverse = options.traverse ? 1 + static_cast<int>(*options.traverse) : 0;
  tiler.SetMatmulConfigParams(options.template_ == cubetile::Template::mdl ? 1 : 0,
                              options.l1CacheUB, static_cast<ScheduleType>(options.schedule),
                              static_cast<MatrixTraverse>(traverse), options.vecND2NZ);
  if constexpr (std::same_as<Tiler, MultiCoreMatmulTiling>) {
    if (options.cores) tiler.SetDim(cann(options.cores));
    tiler.SetSingleShape(cann(options.singleCoreM), cann(options.singleCoreN),
                         cann(options.singleCoreK));
    tiler.SetAlignSplit(cann(options.alignM), cann(options.alignN), cann(options.alignK));
    tiler.SetSplitK(options.splitK);
  }
  optiling::TCubeTiling tiling;
  if (tiler.SetBufferSpace(cann(options.l1Size), cann(options.l0cSize), cann(options.ubSize),
                           cann(options.btSize)) == -1 ||
      tiler.SetFixSplit(cann(options.baseM), cann(options.baseN), cann(options.baseK)) == -1 ||
      tiler.GetTiling(tiling) == -1) {
    EXPECT_NE(tiler.FailureCause(), "");
    return std::nullopt;
  }
  Words words{};
  tiling.SaveToBuffer(words.data(), tiling.GetDataSize());
  return words;
}

TEST(AscendC, SettersGiveWhatTheTileVerbGives) {
  for (const cubetile::Document& line : cubetile::test::documents("host-tiler.jsonl")) {
    if (line.root().find("expect")->find("error")) continue;
    const Request request = cubetile::test::caseOf(line).request;
    const auto words = std::array{
        answerOf<MultiCoreMatmulTiling>, answerOf<MatmulApiTiling>,
        answerOf<BatchMatmulTiling>}[static_cast<std::size_t>(request.options.api)](request);
    const auto expected = cubetile::validTiling(request);
    ASSERT_EQ(words.has_value(), static_cast<bool>(expected)) << line.id();
    if (!words) continue;
    using Fields = std::array<cubetile::Size, cubetile::structWords>;
    const auto fields = std::bit_cast<Fields>(std::get<cubetile::CubeTiling>(*expected));
    EXPECT_TRUE(std::ranges::equal(*words, fields)) << line.id();
  }
}

TEST(AscendC, FailsWithACauseUntilTheKernelIsDeclared) {
  MultiCoreMatmulTiling tiler;
  AscendC::tiling::TCubeTiling tiling;
  EXPECT_EQ(tiler.GetTiling(tiling), -1);
  EXPECT_NE(tiler.FailureCause().find("request.m"), std::string::npos);
  tiler.SetShape(64, 70000, 64);
  EXPECT_EQ(tiler.GetTiling(tiling), -1);
  EXPECT_NE(tiler.FailureCause().find("65535"), std::string::npos);
  EXPECT_EQ(tiling.baseM, 0);
  EXPECT_EQ(tiler.GetBaseM(), -1);
  tiler.SetKernelSettings({.intrinsicsCheck = true});
  ASSERT_EQ(tiler.GetTiling(tiling), 0);
  EXPECT_EQ(tiler.FailureCause(), "");
  EXPECT_EQ(tiler.GetBaseN(), tiling.baseN);
}

TEST(AscendC, ARefusedSetterKeepsWhatWasSet) {
  MatmulApiTiling tiler(
      PlatformInfo{platform_ascendc::SocVersion::ASCEND910B, 524288, 131072, 196608, 65536, 65536});
  tiler.SetShape(512, 512, 512);
  EXPECT_EQ(tiler.SetFixSplit(64, 32), 0);
  EXPECT_EQ(tiler.SetFixSplit(100, 32), -1);
  EXPECT_EQ(tiler.SetFixSplit(512, 512), -1);
  EXPECT_EQ(tiler.SetBufferSpace(524289), -1);
  optiling::TCubeTiling tiling;
  ASSERT_EQ(tiler.GetTiling(tiling), 0);
  EXPECT_EQ(std::pair(tiling.get_baseM(), tiling.get_baseN()), std::pair(64, 32));
  EXPECT_EQ(tiler.SetCType(TPosition::GM, CubeFormat::ND, static_cast<DataType>(9)), -1);
  EXPECT_EQ(tiler.GetTiling(tiling), -1);
}

TEST(AscendC, CountsCoresWithOnlyTheOriginalShape) {
  MultiCoreMatmulTiling tiler(*PlatformAscendCManager::GetInstance("Ascend910B3"));
  int32_t cores = 0;
  int32_t partsOfM = 0;
  int32_t partsOfN = 0;
  tiler.SetOrgShape(4096, 5120, 4096);
  EXPECT_EQ(tiler.GetCoreNum(cores, partsOfM, partsOfN), -1);
  optiling::TCubeTiling tiling;
  ASSERT_EQ(tiler.GetTiling(tiling), 0);
  EXPECT_EQ(tiler.GetCoreNum(cores, partsOfM, partsOfN), 0);
  EXPECT_EQ(cores, 20);
  EXPECT_EQ(partsOfM * partsOfN, 20);
}

TEST(AscendC, KnowsPlatformsByName) {
  EXPECT_EQ(PlatformAscendCManager::GetInstance("Ascend999"), nullptr);
  const PlatformAscendC* platform = PlatformAscendCManager::GetInstance("Ascend310P3");
  EXPECT_EQ(PlatformAscendCManager::GetInstance(), platform);
  EXPECT_EQ(platform->GetCoreNumAic(), 8U);
  EXPECT_EQ(platform->GetSocVersion(), platform_ascendc::SocVersion::ASCEND310P);
  std::uint64_t bytes = 0;
  platform->GetCoreMemSize(platform_ascendc::CoreMemType::L0_C, bytes);
  EXPECT_EQ(bytes, 262144U);
}

}  // namespace
}  // namespace matmul_tiling
