#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/verbs/run.hpp>

#include "model/range.hpp"
#include "values/array_file.hpp"
#include "values/comparison.hpp"
#include "values/device.hpp"
#include "values/parts.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

using namespace values;

/// The share of a run's progress that the tiled product stands for. The rest is the reference's.
constexpr double simulationShare = 0.25;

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

/// The inputs as if they were seeded, then C and the golden output.
std::vector<RunArray> describe(const ArrayShapes& shapes) {
  std::vector<RunArray> arrays;
  for (const Array array : allOf<Array>) {
    if (array != Array::c && shapes[array])
      arrays.push_back(describe(nameOf(array), *shapes[array], ArraySource::seeded));
  }
  for (const char* name : {"c", "golden"})
    arrays.push_back(describe(name, *shapes[Array::c], ArraySource::computed));
  return arrays;
}

template <class Work>
double millisecondsFor(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

class Run {
public:
  Run(const schedule::Schedule& schedule, const RunInputs& inputs, const RunSettings& settings,
      Size threads, RunResult& result)
      : schedule_(schedule),
        settings_(settings),
        result_(result),
        threads_(threads),
        inputs_(schedule.plan, inputs),
        shape_(*inputs_.shapes[Array::c]),
        reference_(schedule.plan, inputs_) {
    if (settings.deviceC) deviceC_ = arrayIn(*settings.deviceC, shape_, "deviceC", turnedDeviceC_);
  }

  void doShare(const CoreShare& share) {
    Dense<std::uint8_t>& part = result_.part.emplace();
    Faults faults;
    result_.simulateMs = millisecondsFor([&] {
      for (const auto& entry : executeShare(schedule_, inputs_, share, simulation(), faults))
        appendTile(part, bytesIn(entry));
    });
    report(faults);
    forEachPatch(share, 1, [&](Size index) {
      appendPatch(part, index, reference_.expect(reference_.patch(index)));
    });
  }

  void doAll() {
    std::optional<Parts> parts;
    if (settings_.parts) parts.emplace(*settings_.parts, reference_);

    AlignedBytes storage;
    const MutableBytes c = storage.first(shape_.bytes());
    result_.simulateMs = millisecondsFor([&] {
      if (parts) return land(schedule_.plan, inputs_, parts->tiles(), c);
      report(execute(schedule_, inputs_, simulation(), c));
    });
    Dense<std::uint8_t> golden = compare(c, parts);
    result_.matches = result_.simulated.matches && result_.faultCount == 0;
    result_.maxError = result_.simulated.maxError;
    result_.checksum = checksumOf(c);

    listArrays(c, std::move(golden));
  }

private:
  void listArrays(ByteView c, Dense<std::uint8_t> golden) {
    result_.arrays = describe(inputs_.shapes);
    auto entry = result_.arrays.begin();
    for (const Array array : allOf<Array>) {
      if (array == Array::c || !inputs_.has(array)) continue;
      entry->source = inputs_.sources[array];
      if (settings_.keepInputs && entry->data.emplace(std::move(inputs_.storage[array])).empty())
        append(*entry->data, inputs_.bytes[array]);
      ++entry;
    }
    if (!settings_.keepOutputs) return;
    append(entry->data.emplace(), c);
    result_.arrays.back().data = std::move(golden);
  }

  /// The cores of an invalid tiling may write to the same place, so they take turns.
  Effort simulation() const {
    return {result_.valid ? threads_ : 1, stageOf(settings_.progress, 0, simulationShare)};
  }

  void report(const Faults& faults) {
    result_.faultCount = faults.count();
    result_.faults = faults.kept();
  }

  void forEachPatch(const CoreShare& share, Size threads, const std::function<void(Size)>& visit) {
    const Size patches = share.sizeOf(reference_.patchCount());
    const Progress progress = stageOf(settings_.progress, simulationShare, 1);
    Meter meter(progress, patches + 1);  // the end is reported by `run`
    forEachJob(patches, threads, [&](Size thread, Size job) {
      visit(share.member(job));
      meter.add(thread, 1);
    });
  }

  /// Returns the golden output.
  Dense<std::uint8_t> compare(ByteView c, const std::optional<Parts>& parts) {
    Dense<std::uint8_t> storage;
    const MutableBytes golden = allocate(storage, shape_.bytes());
    Differences simulated(reference_, golden, c);
    std::optional<Differences> device;
    if (settings_.deviceC) device.emplace(reference_, golden, deviceC_);
    forEachPatch({}, threads_, [&](Size index) {
      const Patch patch = reference_.patch(index);
      const std::vector<Expected> expected = parts ? parts->patch(index) : reference_.expect(patch);
      storeGolden(shape_, patch, expected, golden);
      simulated.judge(patch, expected);
      if (device) device->judge(patch, expected);
    });
    result_.simulated = comparisonOf(simulated, settings_.errorMap);
    if (result_.faultCount > 0 && result_.simulated.pattern == ErrorPattern::scattered)
      result_.simulated.diagnosis = Message("run.see-faults");
    if (device) result_.device = comparisonOf(*device, settings_.errorMap);
    return storage;
  }

  const schedule::Schedule& schedule_;
  const RunSettings& settings_;
  RunResult& result_;
  Size threads_;
  Inputs inputs_;
  const ArrayShape& shape_;
  Reference reference_;
  Dense<std::uint8_t> turnedDeviceC_;
  ByteView deviceC_;
};

}  // namespace

RunResult run(const Case& input, const RunInputs& inputs, const RunSettings& settings) {
  requireSensible(settings);
  const ResolvedCase resolved = resolve(input);
  RunResult result{.valid = checkTiling(resolved, settings.unchecked),
                   .tiling = whole(resolved.tiling),
                   .assumed = resolved.assumed};
  const schedule::Schedule schedule =
      schedule::scheduleOf(planOf(resolved, input.features)).value();
  result.tolerance = toleranceOf(schedule.plan);
  const Size threads = requireFeasible(schedule, threadsFor(settings.threads));
  if (settings.dryRun) {
    result.arrays = describe(shapesOf(schedule.plan));
    return result;
  }
  Run work(schedule, inputs, settings, threads, result);
  if (settings.share) {
    work.doShare(*settings.share);
  } else {
    work.doAll();
  }
  if (settings.progress) settings.progress(1);
  return result;
}

}  // namespace cubetile
