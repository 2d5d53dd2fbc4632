#include "schedule/schedule.hpp"

#include <algorithm>
#include <utility>

namespace cubetile::schedule {
namespace {

void addTimes(Size& total, Size each, Size times) {
  total = std::min(total + saturatingProduct(each, times), saturatedSize);
}

/// Finds the nest for each job, making those that are new.
Result<std::vector<NestRun>> runsOf(Schedule& schedule, const std::vector<JobCount>& jobs,
                                    Size& steps) {
  std::vector<NestRun> runs;
  for (const JobCount& entry : jobs) {
    const auto index =
        std::ranges::find(schedule.nests, entry.job, &Nest::job) - schedule.nests.begin();
    if (index == std::ssize(schedule.nests)) {
      Result<Nest> nest = nestOf(schedule.plan, entry.job);
      if (!nest) return nest.refusal();
      steps += std::ssize(nest->steps);
      if (steps > limits::mostSteps) return Message("schedule.too-irregular", limits::mostSteps);
      schedule.nests.push_back(std::move(*nest));
    }
    runs.push_back({static_cast<std::size_t>(index), entry.count});
  }
  return runs;
}

Size partialSumBytes(const Plan& plan) {
  Size bytes = 0;
  for (const std::vector<JobCount>& jobs : jobsByCore(plan)) {
    for (const auto& [job, count] : jobs) {
      if (job.landing != Landing::partialSum) continue;
      addTimes(bytes, storedBytes(plan, job.landing, job.extent), count);
    }
  }
  return bytes;
}

Pass repackPass(const Plan& plan, Side side) {
  const Extents shape = plan.shape();
  const Extents padded{roundUp(shape.m, fractalRows), roundUp(shape.n, fractalRows),
                       roundUp(shape.k, fractalRows)};
  return {side == Side::a ? Pass::Kind::repackA : Pass::Kind::repackB, Pass::When::before,
          copiedBytes(plan, inputCargo(side), shape), copiedBytes(plan, inputCargo(side), padded)};
}

/// Each block loads its own stretch of both vectors.
Size outerProductBytes(const Plan& plan) {
  Size bytes = 0;
  addTimes(bytes, copiedBytes(plan, Cargo::a, plan.shape()), plan.grid.n);
  addTimes(bytes, copiedBytes(plan, Cargo::b, plan.shape()), plan.grid.m);
  return bytes;
}

}  // namespace

std::vector<Size> executionsOf(const Nest& nest) {
  std::vector<Size> executions(nest.operations.size());
  std::vector<Size> passes(nest.bodies.size());
  passes.back() = 1;
  for (std::size_t body = nest.bodies.size(); body-- > 0;) {
    for (const Step& step : nest.stepsOf(nest.bodies[body])) {
      addTimes((step.isLoop ? passes : executions)[step.index], step.count, passes[body]);
    }
  }
  return executions;
}

void Traffic::add(const Plan& plan, const Operation& operation, Size times) {
  addTimes(events, 1, times);
  switch (operation.pipe) {
    case Pipe::mte2: return addTimes(mte2Bytes[operation.cargo], operation.bytes, times);
    case Pipe::mte1: return addTimes(mte1Bytes[operation.cargo], operation.bytes, times);
    case Pipe::mte3: return addTimes(mte3Bytes, operation.bytes, times);
    case Pipe::fixpipe: return addTimes(fixpipeBytes, operation.bytes, times);
    case Pipe::cube:
      addTimes(multiplies, 1, times);
      return addTimes(fractalProducts, schedule::fractalProducts(plan, operation.extent), times);
  }
}

std::vector<Pass> passesOf(const Plan& plan) {
  using enum Pass::Kind;
  using enum Pass::When;
  const auto bytesOfC = [&](Landing landing) {
    return saturatingProduct(storedBytes(plan, landing, plan.shape()), plan.batchItems());
  };
  const Size cBytes = bytesOfC(Landing::direct);
  if (!plan.usesCube()) return {{outerProduct, alongside, outerProductBytes(plan), cBytes}};

  std::vector<Pass> passes;
  for (const Side side : bothSides) {
    if (plan.repacked[side]) passes.push_back(repackPass(plan, side));
  }
  if (const Size shared = blockCount(plan) % plan.cores;
      plan.lastRound == LastRound::sharedAlongK && shared > 0) {
    Size written = 0;
    for (Size number = blockCount(plan) - shared; number < blockCount(plan); ++number) {
      addTimes(written, storedBytes(plan, Landing::direct, wholeExtentOf(plan, number)), 1);
    }
    passes.push_back({reduce, alongside, partialSumBytes(plan), written});
  }
  const bool copiesAsItGoes = plan.kernel == CatlassKernel::localPaddingC;
  switch (plan.landing) {
    case Landing::direct: break;
    case Landing::atomic: passes.push_back({zeroC, before, 0, cBytes}); break;
    case Landing::partialSum:
      passes.push_back({reduce, after, partialSumBytes(plan), cBytes});
      break;
    case Landing::staged:
      passes.push_back({unstage, copiesAsItGoes ? alongside : after, cBytes, cBytes});
      break;
    case Landing::unscaled:
      passes.push_back({scale, alongside, bytesOfC(plan.landing), cBytes});
      break;
  }
  return passes;
}

Result<Schedule> scheduleOf(const Plan& plan) {
  Schedule schedule{plan, ringsOf(plan), {}, {}, passesOf(plan)};
  if (!plan.usesCube()) return schedule;

  const std::vector<std::vector<JobCount>> jobs = jobsByCore(plan);
  const auto jobsOf = [&](Size core) -> auto& { return jobs[static_cast<std::size_t>(core)]; };
  Size steps = 0;
  for (Size core = 0; core < plan.cores; ++core) {
    if (jobsOf(core).empty()) continue;
    const auto alike = std::ranges::find_if(schedule.groups, [&](const CoreGroup& group) {
      return jobsOf(group.cores.front()) == jobsOf(core);
    });
    if (alike != schedule.groups.end()) {
      alike->cores.push_back(core);
      continue;
    }
    Result<std::vector<NestRun>> runs = runsOf(schedule, jobsOf(core), steps);
    if (!runs) return runs.refusal();
    schedule.groups.push_back({{core}, std::move(*runs)});
  }
  return schedule;
}

Traffic trafficOf(const Schedule& schedule) {
  std::vector<Size> blocks(schedule.nests.size());
  for (const CoreGroup& group : schedule.groups) {
    for (const NestRun& run : group.runs) blocks[run.nest] += run.count * std::ssize(group.cores);
  }
  Traffic traffic;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Nest& nest = schedule.nests[index];
    const std::vector<Size> executions = executionsOf(nest);
    for (std::size_t operation = 0; operation < executions.size(); ++operation) {
      traffic.add(schedule.plan, nest.operations[operation],
                  saturatingProduct(executions[operation], blocks[index]));
    }
  }
  return traffic;
}

}  // namespace cubetile::schedule
