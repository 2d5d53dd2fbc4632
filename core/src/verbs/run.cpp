#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/verbs/run.hpp>

#include "model/range.hpp"
#include "values/array_file.hpp"
#include "values/comparison.hpp"
#include "values/device.hpp"
#include "values/parallel.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

using namespace values;

/// The share of a run's progress that the tiled product stands for. The rest is the reference's.
constexpr double simulationShare = 0.2;

void requireSensible(const RunSettings& settings) {
  requireRange("threads", settings.threads, 0, limits::mostThreads);
  if (!settings.share) return;
  requireRange("share.count", settings.share->count, 1, limits::mostCores);
  requireRange("share.index", settings.share->index, 0, settings.share->count - 1);
}

/// Throws at the first error, unless the caller wants to see what it does.
bool checkTiling(const ResolvedCase& resolved, bool unchecked) {
  const std::optional<std::string_view> rule = std::visit(
      [&](const auto& form) { return firstError(resolved.request, form); }, resolved.tiling);
  if (rule && !unchecked) throw Error(ErrorCode::invalidTiling, Message("run.invalid", *rule));
  return !rule;
}

std::string checksumOf(ByteView bytes) {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const std::byte byte : bytes)
    hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100'0000'01B3;
  return fmt::format("{:016x}", hash);
}

RunArray describe(std::string_view name, const ArrayShape& shape, ArraySource source) {
  return {name,  typeNameOf(shape), nameOf(shape.format), dimensionsOf(shape), shape.bytes(),
          source};
}

std::vector<RunArray> describeInputs(Inputs& inputs, bool keep) {
  std::vector<RunArray> arrays;
  for (const Array array : allOf<Array>) {
    if (array == Array::c || !inputs.has(array)) continue;
    arrays.push_back(describe(nameOf(array), *inputs.shapes[array], inputs.sources[array]));
    if (!keep) continue;
    Dense<std::uint8_t>& data = arrays.back().data.emplace(std::move(inputs.storage[array]));
    const ByteView bytes = inputs.bytes[array];
    if (data.empty()) std::ranges::copy(bytes, allocate(data, std::ssize(bytes)).begin());
  }
  return arrays;
}

}  // namespace

RunResult run(const Case& input, const RunInputs& inputs, const RunSettings& settings) {
  requireSensible(settings);
  const ResolvedCase resolved = resolve(input);
  RunResult result{.valid = checkTiling(resolved, settings.unchecked),
                   .tiling = whole(resolved.tiling),
                   .assumed = resolved.assumed};
  const schedule::Schedule schedule =
      schedule::scheduleOf(planOf(resolved, input.features)).value();
  const Plan& plan = schedule.plan;
  const Size threads = requireFeasible(schedule, threadsFor(settings.threads));
  Inputs arrays(plan, inputs);
  const ArrayShape& shape = *arrays.shapes[Array::c];
  Dense<std::uint8_t> turned;
  const ByteView deviceC =
      settings.deviceC ? arrayIn(*settings.deviceC, shape, "deviceC", turned) : ByteView{};

  // The cores of an invalid tiling may write to the same place, so they take turns.
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome = execute(schedule, arrays,
                            {result.valid ? threads : 1, settings.share, settings.parts,
                             stageOf(settings.progress, 0, settings.share ? 1 : simulationShare)});
  result.simulateMs =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  result.tolerance = toleranceOf(plan);
  result.faultCount = outcome.faults.count();
  result.faults = outcome.faults.kept();
  if (settings.share) {
    result.part = std::move(outcome.bytes);
    return result;
  }

  Golden golden = goldenOf(plan, arrays, threads, stageOf(settings.progress, simulationShare, 1));
  const ByteView c = std::as_bytes(std::span(outcome.bytes));
  result.simulated = comparisonOf({plan, arrays, golden, c}, settings.errorMap);
  if (settings.deviceC)
    result.device = comparisonOf({plan, arrays, golden, deviceC}, settings.errorMap);
  result.matches = result.simulated.matches;
  result.maxError = result.simulated.maxError;
  result.checksum = checksumOf(c);

  result.arrays = describeInputs(arrays, settings.keepInputs);
  for (const auto& [name, bytes] : {std::pair{"c", &outcome.bytes}, {"golden", &golden.c}}) {
    result.arrays.push_back(describe(name, shape, ArraySource::computed));
    if (settings.keepOutputs) result.arrays.back().data = std::move(*bytes);
  }
  if (settings.progress) settings.progress(1);
  return result;
}

}  // namespace cubetile
