#include "values/device.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

#include "values/core.hpp"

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

/// What waits in logs, whose tiles are whole panels wide. Keeping track of one
/// takes about two more headers.
Size logBytes(const Plan& plan) {
  if (!waits(plan, plan.landing)) return 0;
  const Extents tiles = ceilDiv(plan.block, plan.tile);
  const Extents tile{std::min(plan.tile.m, plan.block.m), std::min(plan.tile.n, plan.block.n), 1};
  const Size each =
      schedule::storedBytes(plan, plan.landing, {tile.m, roundUp(tile.n, panelLines), 1});
  return saturatingProduct(blockCount(plan), tiles.m, tiles.n, each + 3 * Size{sizeof(TileHeader)});
}

/// The inputs and their workspaces; C, the golden C and a copy of either; a bit for each element.
Size sharedBytes(const Plan& plan) {
  const ArrayShapes shapes = shapesOf(plan);
  Size bytes = Sources::workspaceBytes(plan, shapes) + 2 * shapes[Array::c]->bytes() +
               saturatingProduct(plan.batchItems(), plan.request.m, ceilDiv(plan.request.n, 8));
  for (const std::optional<ArrayShape>& shape : shapes.values) bytes += shape ? shape->bytes() : 0;
  if (plan.landing == Landing::staged) bytes += stagingForm(plan.request).bytes();
  return bytes + logBytes(plan);
}

/// One thread's core and its way out.
struct Worker {
  TileWriter writer;
  Core core;
  AlignedBytes vectors;
  Faults faults;

  Worker(const Schedule& schedule, const Sources& sources, TileWriter tileWriter)
      : writer(std::move(tileWriter)), core(schedule, sources, writer) {}
};

/// The `aiv` kernel: a vector core multiplies a stretch of A by one of B.
void multiplyVectors(const Plan& plan, const Inputs& inputs, const Block& block, Worker& worker) {
  const Request& request = plan.request;
  const Point size{block.job.extent.m, block.job.extent.n};
  const Point padded{roundUp(size.row, panelLines), roundUp(size.column, panelLines)};
  const MutableBytes room =
      worker.vectors.first(accumulatorBytes * (padded.row + (2 + size.row) * padded.column));
  const PerSide<float*> vectors{reinterpret_cast<float*>(room.data()),
                                reinterpret_cast<float*>(room.data()) + padded.row};
  const MutableBytes start =
      slice(room, accumulatorBytes * (padded.row + padded.column), accumulatorBytes * size.column);
  const Sums sums{room.last(static_cast<std::size_t>(accumulatorBytes * size.row * padded.column)),
                  size.row * sumsRowBytes};
  std::ranges::fill(start, std::byte{});
  if (block.job.addsBias) {
    const auto skipped = static_cast<std::size_t>(bytesOf(request.bias->dtype, block.origin.n));
    widenBias(request, inputs.bytes[Array::bias].subspan(skipped), start);
  }
  for (Size k = 0; k < request.k; ++k) {
    for (const Side side : bothSides) {
      for (Size line = 0; line < block.job.extent[outerAxis(side)]; ++line) {
        vectors[side][line] = static_cast<float>(
            inputs.value(inputArray(side), 0, {block.origin[outerAxis(side)] + line, k}));
      }
    }
    bestKernels().multiply({vectors.a, vectors.b, panelLines, panelLines, size.row,
                            padded.column / panelLines, 1, isInteger(request.a.dtype),
                            sums.bytes.data(), sums.panelBytes, k == 0 ? start.data() : nullptr});
  }
  worker.writer.store({.origin = {block.origin.m, block.origin.n}, .size = size}, sums, {});
}

/// Where the cores write: C, or a workspace that is copied to C at the end.
class Destination {
public:
  /// Without `c`, all tiles are logged.
  Destination(const Plan& plan, const Inputs& inputs, MutableBytes c)
      : plan_(plan),
        epilogue_(plan, inputs),
        form_(kernelAddressing(plan, *inputs.shapes[Array::c], Array::c)),
        c_(c) {}

  TileWriter writer() {
    if (!stages()) return {plan_, epilogue_, form_, c_};
    const Addressing form = stagingForm(plan_.request);
    return {plan_, epilogue_, form, workspace_.first(form.bytes())};
  }

  /// The passes that come after the cube's work.
  void finish(std::span<const ByteView> logs) {
    writer().drain(logs);
    if (!stages()) return;
    Mover mover(stagingForm(plan_.request), form_);
    mover.copy(workspace_.first(mover.from().bytes()), {}, c_, {},
               {plan_.request.m, plan_.request.n});
  }

private:
  /// Only tile shapes are staged, and they have no batch.
  bool stages() const { return plan_.landing == Landing::staged && !c_.empty(); }

  const Plan& plan_;
  Epilogue epilogue_;
  Addressing form_;
  MutableBytes c_;
  AlignedBytes workspace_;
};

void runCore(const Schedule& schedule, Size core, Worker& worker,
             const std::function<void(Size)>& report) {
  constexpr Size eventsInReport = 256;
  Size events = 0;
  worker.core.reset();
  expand(schedule, core, [&](const Event& event) {
    worker.core.execute(event);
    if (++events == eventsInReport) report(std::exchange(events, 0));
    return true;
  });
  report(events);
  worker.faults.merge(worker.core.takeFaults());
}

TileLog runCores(const Schedule& schedule, const Inputs& inputs, const CoreShare& share,
                 const Effort& effort, Destination& destination, Faults& faults) {
  const Plan& plan = schedule.plan;
  const Sources sources(plan, inputs);
  const Size cores = share.sizeOf(plan.cores);
  std::deque<Worker> workers;
  while (std::ssize(workers) < std::min(effort.threads, cores))
    workers.emplace_back(schedule, sources, destination.writer());
  const Size steps = plan.usesCube() ? trafficOf(schedule).events : blockCount(plan);
  Meter meter(effort.progress, ceilDiv(steps, share.count));

  forEachJob(cores, effort.threads, [&](Size thread, Size job) {
    Worker& worker = workers[static_cast<std::size_t>(thread)];
    const auto report = [&](Size done) { meter.add(thread, done); };
    if (plan.usesCube()) return runCore(schedule, share.member(job), worker, report);
    forEachBlock(plan, share.member(job), [&](const Block& block) {
      multiplyVectors(plan, inputs, block, worker);
      report(1);
    });
  });

  TileLog logs;
  for (Worker& worker : workers) {
    std::ranges::move(worker.writer.takeLog(), std::back_inserter(logs));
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
  const Size shared = sharedBytes(plan);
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

TileLog executeShare(const Schedule& schedule, const Inputs& inputs, const CoreShare& share,
                     const Effort& effort, Faults& faults) {
  Destination destination(schedule.plan, inputs, {});
  return runCores(schedule, inputs, share, effort, destination, faults);
}

Faults execute(const Schedule& schedule, const Inputs& inputs, const Effort& effort,
               MutableBytes c) {
  Destination destination(schedule.plan, inputs, c);
  Faults faults;
  const TileLog logs = runCores(schedule, inputs, {}, effort, destination, faults);
  std::vector<ByteView> views(logs.size());
  std::ranges::transform(logs, views.begin(), bytesIn);
  destination.finish(views);
  return faults;
}

void land(const Plan& plan, const Inputs& inputs, std::span<const ByteView> logs, MutableBytes c) {
  Destination(plan, inputs, c).finish(logs);
}

}  // namespace cubetile::values
