// Three ways to use the library: as CANN's host tiling, through the verbs, and at compile time.
#include <cstdio>

#include <cubetile/ascendc.hpp>
#include <cubetile/cubetile.hpp>

namespace {

/// Host code as it is written for CANN.
bool tileAsCannDoes() {
  using namespace matmul_tiling;
  const auto* platform = platform_ascendc::PlatformAscendCManager::GetInstance("Ascend910B2");
  MultiCoreMatmulTiling tiler(*platform);
  tiler.SetDim(static_cast<int32_t>(platform->GetCoreNumAic()));
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_BF16);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_BF16, true);
  tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_BF16);
  tiler.SetOrgShape(4096, 11008, 4096);
  tiler.SetShape(4096, 11008, 4096);
  optiling::TCubeTiling tiling;
  if (tiler.GetTiling(tiling) == -1) {
    std::puts(tiler.FailureCause().c_str());
    return false;
  }
  std::printf("base tile %d x %d x %d\n", tiling.get_baseM(), tiling.get_baseN(),
              tiling.get_baseK());
  return true;
}

constexpr cubetile::Request request{.chip = *cubetile::findChip("910b2"),
                                    .m = 256,
                                    .n = 512,
                                    .k = 1024,
                                    .a = {cubetile::Dtype::fp16},
                                    .b = {cubetile::Dtype::fp16},
                                    .c = {cubetile::Dtype::fp16},
                                    .tiler = cubetile::Tiler::static_,
                                    .options = {.baseM = 128, .baseN = 256, .baseK = 64}};

// The build stops here, and names the broken rule, if the tile above does not fit.
constexpr auto block = *cubetile::oneBlock(request, cubetile::staticTiling(request).value());
static_assert(cubetile::requireValid(block.request, block.tiling));

}  // namespace

int main() try {
  if (!tileAsCannDoes()) return 1;
  const cubetile::Case input{.request = request};
  std::printf("the static tiling %s\n",
              cubetile::run(input).matches ? "computes A * B" : "is wrong");
  std::printf("it takes about %.0f us\n", cubetile::simulate(input).us);
  return 0;
} catch (const cubetile::Error& error) {
  std::puts(error.what());
  return 1;
}
