#include <algorithm>
#include <array>

#include <cubetile/rules/completion.hpp>
#include <cubetile/tilers/host.hpp>
#include <cubetile/verbs/export.hpp>

#include "io/export/code.hpp"
#include "io/form_mapping.hpp"
#include "io/json_writer.hpp"
#include "model/nearest_name.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

using namespace exporting;

Tiling completedAloud(const Request& request, const PartialTiling& given, ExportResult& result) {
  const CompletedTiling full = completed(request, given);
  for (const Message& message : full.assumed) result.assumed.push_back({"tiling", message});
  return full.tiling;
}

/// What aliases and `TCubeTiling` alike leave unsaid of tile shapes.
void listKernelLosses(const TileShapes& shapes, std::vector<Message>& lost) {
  if (shapes.kernel != CatlassKernel::common)
    lost.emplace_back("export.lost-kernel", shapes.kernel);
  if (shapes.splitkFactor > 1) lost.emplace_back("export.lost-split-k", shapes.splitkFactor);
  if (shapes.scaleL1K) lost.emplace_back("export.lost-scale-span");
}

CubeTiling asCubeTiling(const Request& request, const Tiling& tiling, ExportResult& result) {
  const auto* const shapes = std::get_if<TileShapes>(&tiling);
  if (shapes == nullptr) return std::get<CubeTiling>(tiling);
  if (shapes->kernel == CatlassKernel::aiv || shapes->l0.k < 1) {
    throw Error(ErrorCode::refused, Message("export.no-cube-form"));
  }
  listKernelLosses(*shapes, result.lost);
  if (shapes->swizzle != BlockSwizzle{}) result.lost.emplace_back("export.lost-swizzle");
  result.notes.emplace_back("export.block-loop");
  return std::get<CubeTiling>(completedAloud(request, nearestCubeFields(*shapes), result));
}

TileShapes asTileShapes(const Request& request, const Tiling& tiling, std::vector<Message>& lost) {
  if (const auto* const shapes = std::get_if<TileShapes>(&tiling)) {
    listKernelLosses(*shapes, lost);
    if (shapes->l1Buffers != 2 || shapes->l0Buffers != 2) lost.emplace_back("export.lost-buffers");
    return {.l1 = shapes->l1, .l0 = shapes->l0, .swizzle = shapes->swizzle};
  }
  const auto& cube = std::get<CubeTiling>(tiling);
  if (cube.stepKa != cube.stepKb)
    lost.emplace_back("export.lost-k-steps", cube.stepKa, cube.stepKb);
  if (cube.stepM != 1 || cube.stepN != 1)
    lost.emplace_back("export.lost-outer-steps", cube.stepM, cube.stepN);
  if (cube.singleCoreM > cube.baseM || cube.singleCoreN > cube.baseN) {
    lost.emplace_back("export.lost-block", cube.singleCoreM, cube.singleCoreN);
  }
  if (cube.singleCoreK > 0 && cube.singleCoreK < request.k) {
    lost.emplace_back("export.lost-split-k", ceilDiv(request.k, cube.singleCoreK));
  }
  const auto isDoubled = [&](Side side) {
    return cube.*l0BuffersField[side] != 1 &&
           cube.*depthField[side] / 2 == cube.*kStepField[side] * cube.*outerStepField[side];
  };
  if (!isDoubled(Side::a) || !isDoubled(Side::b) || cube.dbL0C == 2)
    lost.emplace_back("export.lost-buffers");
  return nearestTileShapes(cube);
}

/// The fields that host code must set after `GetTiling`.
Partial<CubeTiling> fieldsToSet(const Request& request, const CubeTiling& tiling, bool changedOnly,
                                std::vector<Message>& notes) {
  const auto vendor = hostTiling(request);
  if (!vendor || vendor->usedCoreNum != tiling.usedCoreNum || vendor->block() != tiling.block()) {
    notes.emplace_back("export.launch", tiling.usedCoreNum);
  }
  if (!changedOnly) return Partial(tiling);
  if (!vendor) {
    notes.emplace_back("export.vendor-refuses");
    return Partial(tiling);
  }
  if (*vendor == tiling) notes.emplace_back("export.unchanged");
  return changesBetween(*vendor, tiling);
}

std::string commandFor(Case given, const Tiling& tiling, std::string_view verb) {
  static constexpr auto verbs = nameList("tile", "check", "simulate", "run", "search");
  if (std::ranges::find(verbs, verb) == verbs.end()) {
    throw Error(ErrorCode::badInput, Message("input.unknown-name", verb, nearestName(verb, verbs)),
                {"verb"});
  }
  if (verb == "tile") given = {given.request};
  const bool needsTiling = given.tiling || verb == "check";
  return commandLine(verb, given, needsTiling ? &tiling : nullptr);
}

/// Code is copied without the result around it, so it carries its own warning.
std::string warningComment(const std::vector<Finding>& errors) {
  std::string comment;
  for (const Finding& error : errors) {
    comment.append(comment.empty() ? "// INVALID TILING. It breaks: " : ", ").append(error.rule);
  }
  return comment.empty() ? comment : comment + '\n';
}

}  // namespace

ExportResult exportAs(const Case& given, const ExportSettings& settings) {
  using enum ExportForm;
  static constexpr auto fileNames =
      nameList("tiling.cpp", "tiling.cpp", "static_tiling.hpp", "tile_shapes.hpp", "tiling.txt",
               "tiling.bin", "case.json", "command.sh");
  const ResolvedCase resolved = resolve(given);
  const Request& request = resolved.request;
  ExportResult result{.form = settings.as,
                      .fileName = fileNames[static_cast<std::size_t>(settings.as)]};
  Tiling tiling = given.tiling ? completedAloud(request, *given.tiling, result) : resolved.tiling;
  if (settings.as == catlass) {
    tiling = asTileShapes(request, tiling, result.lost);
  } else if (settings.as != json && settings.as != command) {
    tiling = asCubeTiling(request, tiling, result);
  }
  result.findings = findingsOf(request, tiling);
  std::erase_if(result.findings,
                [](const Finding& finding) { return finding.severity != Severity::error; });
  result.valid = result.findings.empty();

  const std::string warning = warningComment(result.findings);
  const auto* const cube = std::get_if<CubeTiling>(&tiling);
  switch (settings.as) {
    case setters:
    case members:
      result.code =
          warning + hostCode(fieldsToSet(request, *cube, settings.changedOnly, result.notes),
                             settings.as == setters);
      break;
    case static_:
      result.code = warning + staticTilingCode(request, *cube, given.features);
      result.lost.emplace_back("export.lost-run-time", cube->usedCoreNum);
      result.notes.emplace_back("export.not-compiled");
      break;
    case catlass: result.code = warning + catlassAliases(std::get<TileShapes>(tiling)); break;
    case words: result.code = wordDump(*cube); break;
    case binary: result.bytes = structBytes(*cube); break;
    case json:
      result.code = toJson(Case{given.request, whole(tiling), given.features, given.cache}) + '\n';
      break;
    case command: result.code = commandFor(given, tiling, settings.verb); break;
  }
  return result;
}

}  // namespace cubetile
