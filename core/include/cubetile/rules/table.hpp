// Every rule, with its test for a `TCubeTiling` and its test for CATLASS tile shapes.
//
// The rules come from the documentation of the vendor's Matmul library, from its assertions and
// from what its kernels do (asc-devkit, commit 82b89a15f). Where these disagree the kernel wins,
// because it is what runs.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <cubetile/rules/table/capacity.hpp>
#include <cubetile/rules/table/cube.hpp>
#include <cubetile/rules/table/operands.hpp>
#include <cubetile/rules/table/shapes.hpp>
#include <cubetile/rules/table/variants.hpp>
#include <cubetile/rules/table/warnings.hpp>

namespace cubetile::rules {

/// True if the rule holds.
template <class Form>
using Test = bool (*)(const Request&, const Form&, Witness);

/// The test of a rule that does not apply to a form.
constexpr bool exempt(const Request& /*request*/, const auto& /*tiling*/, Witness /*witness*/) {
  return true;
}

struct Rule {
  std::string_view wording;  ///< the id of the phrase that says what must hold
  Severity severity;
  Test<CubeTiling> ofCube;
  Test<TileShapes> ofShapes;

  constexpr std::string_view name() const { return wording.substr(wording.find('.') + 1); }

  template <class Form>
  constexpr Test<Form> testOf() const {
    if constexpr (std::same_as<Form, CubeTiling>) {
      return ofCube;
    } else {
      return ofShapes;
    }
  }

  template <class Form>
  constexpr bool holds(const Request& request, const Form& tiling, Witness witness = {}) const {
    return testOf<Form>()(request, tiling, witness);
  }
};

/// The table opens with the rules that make a tiling well formed. The others divide by its fields,
/// and are not asked unless these hold.
inline constexpr std::size_t formRuleCount = 2;

inline constexpr auto table = [] {
  using enum Severity;
  return std::to_array<Rule>({
      {"rule.positive-fields", error, fieldsWithin<sizeRanges>, shapesPositive},
      {"rule.field-range", error, fieldsWithin<switchRanges>, shapesInRange},
      {"rule.shape-mismatch", error, shapeMismatch, exempt},
      {"rule.dtype-support", error, dtypeSupport, dtypeSupport},
      {"rule.bias-flag", error, biasFlag, exempt},
      {"rule.core-count", error, coreCount, coreCount},
      {"rule.k-coverage", error, kCoverage, exempt},
      {"rule.splitk-output", error, splitKOutput, exempt},
      {"rule.splitk-groups", error, splitKGroups, exempt},
      {"rule.base-mn-align", error, baseMnAlign, baseMnAlign},
      {"rule.base-k-align", error, baseKAlign, baseKAlign},
      {"rule.base-limit", error, baseLimit, exempt},
      {"rule.l0-matches-l1", error, exempt, l0MatchesL1},
      {"rule.stage-count", error, exempt, stageCount},
      {"rule.l0a-capacity", error, l0InputCapacity<Side::a>, l0InputCapacity<Side::a>},
      {"rule.l0b-capacity", error, l0InputCapacity<Side::b>, l0InputCapacity<Side::b>},
      {"rule.l0c-capacity", error, l0cCapacity, l0cCapacity},
      {"rule.bias-table-capacity", error, biasTableCapacity, biasTableCapacity},
      {"rule.l1-capacity", error, l1Capacity, l1Capacity},
      {"rule.depth-a", error, depthMatchesSteps<Side::a>, exempt},
      {"rule.depth-b", error, depthMatchesSteps<Side::b>, exempt},
      {"rule.step-m-needs-full-k", error, stepNeedsFullK<Side::a>, exempt},
      {"rule.step-n-needs-full-k", error, stepNeedsFullK<Side::b>, exempt},
      {"rule.step-k-nesting", error, stepKNesting, exempt},
      {"rule.nz-block-align", error, nzBlockAlign, exempt},
      {"rule.nd-stride-limit", error, ndStrideLimit, exempt},
      {"rule.packed-inner-even", error, packedInnerEven, packedInnerEven},
      {"rule.c-row-align", error, cRowAlign, exempt},
      {"rule.c-format", error, exempt, cFormat},
      {"rule.trans-length", error, transLength, exempt},
      {"rule.gemv-shape", error, gemvShape, exempt},
      {"rule.outer-product", error, outerProduct, exempt},
      {"rule.nbuffer33", error, nBuffer, exempt},
      {"rule.sparse-config", error, sparseConfig, exempt},
      {"rule.mx-factor-range", error, mxFactorRange, exempt},
      {"rule.mx-factor-needs-full-k", error, mxFactorNeedsFullK, exempt},
      {"rule.mx-k-even", error, mxKEven, exempt},
      {"rule.mx-scale-span", error, exempt, mxScaleSpan},
      {"rule.share-mode-half", error, shareModeHalf, exempt},
      {"rule.preload-needs-full-k", error, preloadNeedsFullK, exempt},
      {"rule.batch-config", error, batchConfig, exempt},
      {"rule.hf32-needs-fp32", error, exempt, hf32NeedsFp32},
      {"rule.small-kernel", error, exempt, smallKernel},
      {"rule.aiv-kernel", error, exempt, aivKernel},

      {"rule.blocks-exceed-cores", warning, blocksExceedCores, exempt},
      {"rule.cores-exceed-blocks", warning, coresExceedBlocks, exempt},
      {"rule.cores-need-mix", warning, coresNeedMix, exempt},
      {"rule.splitk-bias", warning, splitKBias, exempt},
      {"rule.bias-unused", warning, biasUnused, exempt},
      {"rule.db-unset", warning, dbUnset, exempt},
      {"rule.k-chunk-count", warning, kChunkCount, exempt},
      {"rule.norm-depth", warning, normDepth, exempt},
      {"rule.base-k-fp32", warning, baseKFp32, exempt},
      {"rule.nz-row-align", warning, nzRowAlign, exempt},
      {"rule.c-row-unaligned", warning, cRowUnaligned, exempt},
      {"rule.l1-reserve", warning, l1Reserve, l1Reserve},
      {"rule.l0-single-buffer", warning, l0SingleBuffer, l0SingleBuffer},
      {"rule.l1-single-buffer", warning, l1SingleBuffer, l1SingleBuffer},
      {"rule.block-exceeds-problem", warning, blockExceedsProblem, exempt},
      {"rule.base-exceeds-block", warning, baseExceedsBlock, exempt},
      {"rule.idle-cores", warning, idleCores, idleCores},
      {"rule.small-tile", warning, smallTile, exempt},
      {"rule.gm-row-alignment", warning, gmRowAlignment, exempt},
  });
}();

/// The errors come first.
inline constexpr auto errorCount =
    static_cast<std::size_t>(std::ranges::count(table, Severity::error, &Rule::severity));

}  // namespace cubetile::rules
