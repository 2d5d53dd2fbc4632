#include "io/export/code.hpp"

#include <fmt/format.h>

#include "io/struct_fields.hpp"

namespace cubetile::exporting {

std::string hostCode(const Partial<CubeTiling>& fields, bool asSetters) {
  std::string code;
  for (std::size_t index = 0; index < structWords; ++index) {
    const StructField field(index);
    if (!field.isKnownIn(fields)) continue;
    code += fmt::format(fmt::runtime(asSetters ? "tiling.set_{}({});\n" : "tiling.{} = {};\n"),
                        field.name(), field.in(fields.value()));
  }
  return code;
}

std::string staticTilingCode(const Request& request, const CubeTiling& tiling, Features features) {
  using T = CubeTiling;
  std::string code = fmt::format(
      "constexpr MatmulShapeParams kShape = {{{}, {}, {}, {}, {}, {}}};\n"
      "__aicore__ inline constexpr MatmulApiStaticTiling MakeTiling() {{\n"
      "    auto config = GetMMConfig<MatmulConfigMode::CONFIG_{}>(kShape);\n",
      tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK, tiling.baseM, tiling.baseN,
      tiling.baseK, nameOf(request.options.template_));
  if (request.options.intrinsicsCheck) code += "    config.intrinsicsCheck = true;\n";
  if (features.has(Feature::unitFlag)) code += "    config.enUnitFlag = true;\n";
  // The stock config has both on, and would reserve L1 that the tiling may have spent.
  if (tiling.isBias == 0) code += "    config.enableSetBias = false;\n";
  if (request.options.dequant != Dequant::vector) code += "    config.enableQuantVector = false;\n";
  code += "    auto t = AscendC::GetMatmulApiTiling<AType, BType, CType, BiasType>(config);\n";
  const auto overwrite = [&](CubeField field) {
    code += fmt::format("    t.{} = {};\n", nameOf(field), tiling.*field);
  };
  for (const CubeField field : {&T::stepM, &T::stepN, &T::stepKa, &T::stepKb, &T::depthA1,
                                &T::depthB1, &T::dbL0A, &T::dbL0B, &T::dbL0C, &T::iterateOrder}) {
    overwrite(field);
  }
  if (request.isMx()) overwrite(&T::mxTypePara);
  return code +
         "    return t;\n}\nconstexpr MatmulApiStaticTiling kTiling = MakeTiling();  // Matmul's "
         "fifth argument\n";
}

std::string catlassAliases(const TileShapes& shapes) {
  const auto alias = [](std::string_view level, const Extents& shape) {
    return fmt::format("using {}TileShape = GemmShape<{}, {}, {}>;\n", level, shape.m, shape.n,
                       shape.k);
  };
  std::string code = alias("L1", shapes.l1) + alias("L0", shapes.l0);
  if (shapes.swizzle != BlockSwizzle{}) {
    code += fmt::format("using BlockScheduler = Gemm::Block::GemmIdentityBlockSwizzle<{}, {}>;\n",
                        shapes.swizzle.offset, shapes.swizzle.direction);
  }
  return code;
}

std::string wordDump(const CubeTiling& tiling) {
  std::string words;
  for (std::size_t index = 0; index < structWords; ++index) {
    words += std::to_string(StructField(index).in(tiling)) + (index + 1 < structWords ? ' ' : '\n');
  }
  return words;
}

Dense<std::uint8_t> structBytes(const CubeTiling& tiling) {
  Dense<std::uint8_t> bytes;
  for (std::size_t at = 0; at < structWords * wordBytes; ++at) {
    bytes.push_back(
        static_cast<std::uint8_t>(StructField(at / wordBytes).in(tiling) >> (at % wordBytes * 8)));
  }
  return bytes;
}

}  // namespace cubetile::exporting
