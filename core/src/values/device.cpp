#include "values/device.hpp"

#include <algorithm>
#include <deque>

#include "values/core.hpp"
#include "values/parallel.hpp"

namespace cubetile::values {
namespace {

using schedule::Schedule;

/// Below this, starting a thread takes longer than its share of the work.
constexpr Size multiplyAddsPerThread = Size{1} << 22;

/// The rows of a staging workspace start on this many elements.
constexpr Size stagedPitchUnit = 256;

Addressing stagingForm(const Request& request) {
  const Size pitch = roundUp(request.n, stagedPitchUnit);
  return {formats::rowMajor(request.m, pitch, pitch), bitsOf(request.c.dtype)};
}

/// The memories, and room for a chunk that overflows them, for widened tiles and for an output
/// tile.
Size threadBytes(const Schedule& schedule) {
  const Plan& plan = schedule.plan;
  Size bytes = 0;
  for (const Memory memory : allOf<Memory>) bytes += simulatedBytes(schedule, memory);
  const auto padded = [&](Size length, Axis axis) {
    return roundUp(std::min(length, plan.block[axis]), fractalColumns(Dtype::int4));
  };
  for (const Side side : bothSides) {
    const Staging& staging = plan.inputs[side];
    bytes += saturatingProduct(padded(staging.outer, outerAxis(side)), padded(staging.k, Axis::k),
                               3 * accumulatorBytes);
  }
  return bytes + saturatingProduct(padded(plan.tile.m, Axis::m), padded(plan.tile.n, Axis::n),
                                   4 * accumulatorBytes);
}

/// The inputs and their workspaces, C and the golden C, a tolerance and a verdict for each element.
Size sharedBytes(const Schedule& schedule, const schedule::Traffic& traffic) {
  const Plan& plan = schedule.plan;
  const ArrayShapes shapes = shapesOf(plan);
  Size bytes =
      Sources::workspaceBytes(plan, shapes) + shapes[Array::c]->bytes() +
      saturatingProduct(plan.batchItems(), plan.request.m, plan.request.n, Size{sizeof(float)} + 1);
  for (const std::optional<ArrayShape>& shape : shapes.values) bytes += shape ? shape->bytes() : 0;
  if (plan.landing == Landing::staged)
    bytes += saturatingProduct(plan.batchItems(), stagingForm(plan.request).bytes());
  // A log grows by doubling.
  if (waits(plan, plan.landing)) bytes += 2 * traffic.fixpipeBytes;
  return bytes;
}

/// One thread's core and its way out.
struct Worker {
  TileWriter writer;
  Core core;
  AlignedBytes sums;
  Faults faults;

  Worker(const Schedule& schedule, const Sources& sources, TileWriter tileWriter)
      : writer(std::move(tileWriter)), core(schedule, sources, writer) {}
};

/// The `aiv` kernel: a vector core multiplies a stretch of A by one of B.
void multiplyVectors(const Plan& plan, const Inputs& inputs, const Block& block, Worker& worker) {
  const Point size{block.job.extent.m, block.job.extent.n};
  const MutableBytes sums = roomFor(worker.sums, size);
  for (Size row = 0; row < size.row; ++row) {
    for (Size column = 0; column < size.column; ++column) {
      const Point at{block.origin.m + row, block.origin.n + column};
      double sum = block.job.addsBias ? inputs.value(Array::bias, 0, {0, at.column}) : 0;
      for (Size k = 0; k < plan.request.k; ++k)
        sum += inputs.value(Array::a, 0, {at.row, k}) * inputs.value(Array::b, 0, {at.column, k});
      storeValue(sums.data(), accumulatorOf(plan.request.a.dtype), row * size.column + column, sum);
    }
  }
  worker.writer.store({.origin = {block.origin.m, block.origin.n}, .size = size}, sums, {});
}

/// Runs the cores of `launch.share`, or all, and returns their logs.
std::vector<TileLog> runCores(const Schedule& schedule, const Inputs& inputs, const Launch& launch,
                              const TileWriter& writer, Faults& faults) {
  const Plan& plan = schedule.plan;
  const Sources sources(plan, inputs);
  const CoreShare share = launch.share.value_or(CoreShare{});
  const Size cores = ceilDiv(std::max<Size>(plan.cores - share.index, 0), share.count);
  std::deque<Worker> workers;
  for (Size thread = 0; thread < launch.threads; ++thread)
    workers.emplace_back(schedule, sources, writer);
  const Size steps = plan.usesCube() ? trafficOf(schedule).events : blockCount(plan);
  Meter meter(launch.progress, ceilDiv(steps, share.count));

  forEachJob(cores, launch.threads, [&](Size thread, Size job) {
    const Size core = share.index + job * share.count;
    if (roundsOf(plan, core) == 0) return;
    Worker& worker = workers[static_cast<std::size_t>(thread)];
    if (!plan.usesCube()) {
      forEachBlock(plan, core, [&](const Block& block) {
        multiplyVectors(plan, inputs, block, worker);
        meter.add(thread, 1);
      });
      return;
    }
    worker.core.reset();
    expand(schedule, core, [&](const Event& event) {
      worker.core.execute(event);
      meter.add(thread, 1);
      return true;
    });
    worker.faults.merge(worker.core.takeFaults());
  });

  std::vector<TileLog> logs;
  for (Worker& worker : workers) {
    logs.push_back(worker.writer.takeLog());
    faults.merge(worker.faults);
  }
  return logs;
}

}  // namespace

Size requireFeasible(const Schedule& schedule, Size threads) {
  const Plan& plan = schedule.plan;
  const Request& request = plan.request;
  const auto tooLarge = [](const Message& message) { return Error(ErrorCode::tooLarge, message); };
  const auto tooManyBytes = [&](Size bytes) {
    return tooLarge(Message("run.too-many-bytes", static_cast<double>(bytes) / gibibyte,
                            Bytes{limits::mostRunBytes}));
  };
  // The layouts of arrays far beyond the limit would overflow.
  const Extents whole{
      std::max(request.m, wholeSize(plan, Side::a).row),
      std::max({request.n, plan.cPitch, wholeSize(plan, Side::b).row}),
      std::max({request.k, wholeSize(plan, Side::a).column, wholeSize(plan, Side::b).column})};
  const Size largest =
      std::max({saturatingProduct(whole.m, whole.k), saturatingProduct(whole.k, whole.n),
                saturatingProduct(whole.m, whole.n)});
  if (largest == saturatedSize) throw tooManyBytes(largest);

  const schedule::Traffic traffic = trafficOf(schedule);
  const Size shared = sharedBytes(schedule, traffic);
  const Size each = threadBytes(schedule);
  if (shared + each > limits::mostRunBytes) throw tooManyBytes(shared + each);
  const Size multiplyAdds =
      std::max(saturatingProduct(traffic.fractalProducts, fractalRows, fractalRows,
                                 fractalColumns(request.a.dtype)),
               saturatingProduct(request.m, request.n, request.k));
  if (multiplyAdds > limits::mostMultiplyAdds)
    throw tooLarge(Message("run.too-much-work", static_cast<double>(multiplyAdds),
                           static_cast<double>(limits::mostMultiplyAdds)));
  const Size events = std::max(traffic.events, blockCount(plan));
  if (events > limits::mostRunEvents)
    throw tooLarge(Message("run.too-many-events", events, limits::mostRunEvents));
  return std::min({threads, (limits::mostRunBytes - shared) / each,
                   ceilDiv(multiplyAdds, multiplyAddsPerThread)});
}

Outcome execute(const Schedule& schedule, const Inputs& inputs, const Launch& launch) {
  const Plan& plan = schedule.plan;
  const ArrayShape& shape = *inputs.shapes[Array::c];
  const Epilogue epilogue(plan, inputs);
  const Addressing form = kernelAddressing(plan, shape, Array::c);
  Outcome outcome;
  if (launch.share) {
    for (const TileLog& log :
         runCores(schedule, inputs, launch, {plan, epilogue, form, {}}, outcome.faults))
      outcome.bytes.insert(outcome.bytes.end(), log.begin(), log.end());
    return outcome;
  }

  const MutableBytes c = allocate(outcome.bytes, shape.bytes());
  const bool stages = plan.landing == Landing::staged;
  const Addressing targetForm = stages ? stagingForm(plan.request) : form;
  Dense<std::uint8_t> workspace;
  const MutableBytes target = stages ? allocate(workspace, shape.items * targetForm.bytes()) : c;
  TileWriter writer(plan, epilogue, targetForm, target);
  std::vector<TileLog> logs;
  if (!launch.parts) logs = runCores(schedule, inputs, launch, writer, outcome.faults);
  std::vector<ByteView> views{launch.parts.value_or(ByteView{})};
  for (const TileLog& log : logs) views.push_back(std::as_bytes(std::span(log)));
  writer.drain(views);
  // Only tile shapes are staged, and they have no batch.
  if (stages) Mover(targetForm, form).copy(target, {}, c, {}, shape.size);
  return outcome;
}

}  // namespace cubetile::values
