#include <algorithm>
#include <numeric>

#include "timing/diagnosis.hpp"
#include "verbs/timed_case.hpp"

namespace cubetile {
namespace {

using schedule::Cargo;
using timing::real;

PipeTimes pipesOf(const timing::CoreTiming& core) {
  using enum CoreUnit;
  return {core.busyUs[cube], core.busyUs[mte1], core.busyUs[mte2], core.busyUs[fixpipe],
          core.busyUs[scalar]};
}

ProfilerRatios ratiosOf(const PipeTimes& pipes, double coreUs) {
  if (coreUs == 0) return {};
  return {pipes.macUs / coreUs, pipes.mte1Us / coreUs, pipes.mte2Us / coreUs,
          pipes.fixpipeUs / coreUs, pipes.scalarUs / coreUs};
}

Size totalOf(const schedule::Per<Cargo, Size>& bytes) {
  return std::min(std::accumulate(bytes.values.begin(), bytes.values.end(), Size{0}),
                  saturatedSize);
}

MovedBytes bytesOf(const schedule::Traffic& traffic) {
  return {traffic.mte2Bytes[Cargo::a], traffic.mte2Bytes[Cargo::b], totalOf(traffic.mte2Bytes),
          totalOf(traffic.mte1Bytes), traffic.fixpipeBytes};
}

std::vector<PathTraffic> pathsOf(const MovedBytes& bytes, const timing::Costs& costs) {
  const Plan& plan = costs.plan();
  const timing::Sharing& sharing = costs.sharing();
  const auto whole = [](double count) {
    return static_cast<Size>(std::min(count + 0.5, real(saturatedSize)));
  };
  const PerSide<Size> once = perSide([&](Side side) {
    return saturatingProduct(schedule::copiedBytes(plan, schedule::inputCargo(side), plan.shape()),
                             plan.batch[side]);
  });
  Size otherOnce =
      whole(sharing.inputBytes.a + sharing.inputBytes.b) - std::min(once.a + once.b, saturatedSize);
  if (plan.addsBias) otherOnce += schedule::copiedBytes(plan, Cargo::bias, plan.shape());
  if (plan.scalesColumns) otherOnce += schedule::copiedBytes(plan, Cargo::dequant, plan.shape());
  const Size inputs = std::min(once.a + once.b + otherOnce, saturatedSize);
  const Size output = whole(sharing.outputBytes);
  using enum DataPath;
  return {{hbmToL2, whole(sharing.hbmReadBytes), whole(sharing.inputBytes.a + sharing.inputBytes.b),
           false},
          {aToL1, bytes.mte2A, once.a},
          {bToL1, bytes.mte2B, once.b},
          {otherToL1, std::max<Size>(bytes.mte2 - bytes.mte2A - bytes.mte2B, 0),
           std::max<Size>(otherOnce, 0)},
          {l1ToL0, bytes.mte1, inputs},
          {l0cToGm, bytes.fixpipe, output},
          {l2ToHbm, whole(sharing.hbmWrittenBytes), output, false}};
}

MemoryModel memoryOf(const timing::Costs& costs, CacheState cache) {
  const timing::Sharing& sharing = costs.sharing();
  const bool copies = costs.plan().usesCube() && sharing.copiedBytes > 0;
  const auto gigabytesASecond = [&](double bytesPerCycle) {
    return bytesPerCycle * costs.cycles(1) / 1000;
  };
  return {cache, gigabytesASecond(hbmBytesPerCycle(costs.plan().request.chip, costs.parameters())),
          gigabytesASecond(costs.parameters().l2ReadBytesPerCycle),
          copies ? std::max(1 - sharing.hbmReadBytes / sharing.copiedBytes, 0.0) : 0};
}

Roofline rooflineOf(const timing::Costs& costs, const MemoryModel& memory, double us) {
  const Plan& plan = costs.plan();
  const timing::Sharing& sharing = costs.sharing();
  double throughHbm = sharing.hbmWrittenBytes;
  double throughL2 = 0;
  for (const Side side : bothSides) {
    if (sharing.readsPerBlock[side] == 0) continue;
    throughHbm += sharing.inputBytes[side] * sharing.absentShare[side];
    throughL2 += sharing.inputBytes[side];
  }
  const bool hbmBinds = throughHbm / memory.hbmGBps >= throughL2 / memory.l2GBps;
  const double bytes = std::max(hbmBinds ? throughHbm : throughL2, 1.0);
  const double gigabytesASecond = hbmBinds ? memory.hbmGBps : memory.l2GBps;
  const double operations = 2 * real(plan.request.m) * real(plan.request.n) * real(plan.request.k) *
                            real(plan.batchItems());
  const double peakPerUs = costs.peakOpsPerUs() * real(plan.request.chip.cores);
  const double computeUs = operations / peakPerUs;
  const double memoryUs = bytes / gigabytesASecond / 1000;
  return {operations / us / 1e6,
          peakPerUs / 1e6,
          gigabytesASecond,
          operations / bytes,
          computeUs,
          memoryUs,
          std::max(computeUs, memoryUs) / us};
}

TimeAccuracy accuracyOf(const schedule::Schedule& schedule, double us) {
  const Family family = schedule.plan.request.chip.family;
  const std::optional<timing::FitError> usual = timing::fitErrorOf(family);
  if (!usual) return {false, std::nullopt, Message("timing.uncalibrated", family)};
  const bool isRough = timing::usesVectorCores(schedule);
  const timing::FitError error = isRough ? timing::errorWithVectorCores() : *usual;
  return {true, ErrorBand{us / (1 + error.ninetieth), us / (1 - error.ninetieth)},
          Message(isRough ? "timing.rough" : "timing.calibrated", error.measurements,
                  100 * error.median, 100 * error.ninetieth)};
}

}  // namespace

TimedCase::TimedCase(const Case& input)
    : resolved(resolve(input, IfNoneIsValid::takeTheVendors)),
      cache(input.cache),
      schedule(withinLimits(schedule::scheduleOf(planOf(resolved, input.features)))),
      costs(schedule.plan, cache, timing::parametersOf(input.request.chip.family)),
      stage{costs},
      timing(withinLimits(timing::simulate(schedule, stage))) {}

SimulateResult reportOn(const TimedCase& timed) {
  const timing::Timing& times = timed.timing;
  const Chip& chip = timed.resolved.request.chip;
  const timing::CoreTiming mean = times.meanCore();
  timing::Diagnosis diagnosis = diagnose(timed.costs, times);

  SimulateResult result;
  result.us = times.us;
  result.coreUs = mean.us;
  result.coreMaxUs = times.coreMaxUs;
  result.launchUs = times.launchUs;
  result.vectorUs = times.vectorUs;
  result.pipes = pipesOf(mean);
  result.ratios = ratiosOf(result.pipes, mean.us);
  result.bytes = bytesOf(trafficOf(timed.schedule));
  result.bound = diagnosis.bound;
  result.bottleneck = diagnosis.bottleneck;
  result.notes = std::move(diagnosis.notes);
  result.accuracy = accuracyOf(timed.schedule, times.us);
  result.memory = memoryOf(timed.costs, timed.cache);
  result.roofline = rooflineOf(timed.costs, result.memory, times.us);
  result.idleCores = chip.cores;
  for (const timing::CoreTiming& group : times.groups) {
    result.load.push_back({group.cores, group.blocks, group.us, pipesOf(group)});
    result.idleCores -= std::ssize(group.cores);
  }
  result.traffic = pathsOf(result.bytes, timed.costs);
  result.tiling = timed.resolved.tiling;
  result.assumed = timed.resolved.assumed;
  result.findings = findingsOf(timed.resolved.request, result.tiling);
  result.valid = std::ranges::count(result.findings, Severity::error, &Finding::severity) == 0;
  return result;
}

SimulateResult simulate(const Case& input) { return reportOn(TimedCase(input)); }

}  // namespace cubetile
