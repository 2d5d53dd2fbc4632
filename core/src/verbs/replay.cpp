#include <algorithm>
#include <map>

#include <cubetile/verbs/replay.hpp>

#include "model/range.hpp"
#include "values/comparison.hpp"
#include "values/core.hpp"
#include "values/device.hpp"
#include "values/parallel.hpp"
#include "verbs/resolve.hpp"

namespace cubetile {
namespace {

using namespace values;
using schedule::Action;
using schedule::Schedule;

constexpr Size mostReplayedEvents = 4096;
constexpr Point cornerSize{4, 8};

Size eventsOf(const Schedule& schedule, Size core) {
  Size events = 0;
  for (const schedule::CoreGroup& group : schedule.groups) {
    if (std::ranges::count(group.cores, core) == 0) continue;
    for (const auto& [nest, count] : group.runs)
      events += count * schedule.nests[nest].root().events;
  }
  return events;
}

/// The event after the store that comes before the element's tile is opened.
Size firstEventFor(const Schedule& schedule, Size core, const ElementOfC& at) {
  Size first = 0;
  expand(schedule, core, [&](const Event& event) {
    const auto spans = [&](Axis axis, Size index) {
      return index >= event.origin[axis] &&
             index < event.origin[axis] + event.operation.extent[axis];
    };
    if (event.operation.action == Action::store) first = event.number + 1;
    return !event.operation.opensTile || event.block.item != at.item || !spans(Axis::m, at.row) ||
           !spans(Axis::n, at.column);
  });
  return first;
}

Message descriptionOf(const Schedule& schedule, const Event& event) {
  const schedule::Operation& operation = event.operation;
  const Point first = rowAndColumn(operation.cargo, event.origin);
  const Point size = rowAndColumn(operation.cargo, operation.extent);
  const Point end{first.row + std::max<Size>(size.row, 1), first.column + size.column};
  const auto about = [&](std::string_view id, const auto&... more) {
    return Message(id, operation.cargo, first.row, end.row, first.column, end.column, more...);
  };
  if (operation.action == Action::store) return about("replay.store");
  const Location to = locate(schedule, event, *operation.write);
  if (operation.action == Action::multiply)
    return about(operation.opensTile ? "replay.open" : "replay.add", event.origin.k,
                 event.origin.k + operation.extent.k);
  return about(operation.action == Action::copy ? "replay.copy" : "replay.load", to.memory,
               to.address);
}

/// Watches a core's memories from one event to the next.
class Recorder {
public:
  Recorder(const Schedule& schedule, Core& core, ReplayResult& result)
      : schedule_(schedule), core_(core), result_(result) {}

  void play(const Event& event) {
    if (result_.steps.empty()) {
      for (const Memory memory : allOf<Memory>) survey(memory, event.number);
    }
    const schedule::Operation& operation = event.operation;
    ReplayStep step{event.number, nameOf(operation.pipe), nameOf(operation.cargo),
                    event.origin, operation.extent,       descriptionOf(schedule_, event)};
    for (const schedule::Access& access : operation.reads()) {
      if (const auto index = contentsAt(locate(schedule_, event, access)))
        step.reads.push_back(*index);
    }
    core_.takeFaults();
    core_.execute(event);
    step.faults = core_.takeFaults().kept();
    if (operation.write) {
      const Location place = locate(schedule_, event, *operation.write);
      survey(place.memory, event.number);
      step.writes = contentsAt(place);
    }
    result_.steps.push_back(std::move(step));
  }

private:
  std::optional<Size> contentsAt(const Location& place) {
    const auto found = present_[place.memory].find(place.address);
    return found == present_[place.memory].end() ? std::nullopt : std::optional(found->second);
  }

  /// Ends the contents that are gone, and lists those that are new.
  void survey(Memory memory, Size event) {
    std::erase_if(present_[memory], [&](const auto& entry) {
      BufferContents& contents = result_.contents[static_cast<std::size_t>(entry.second)];
      const Holding* holding = core_.memory(memory).find(entry.first);
      if (holding == nullptr || holding->event != contents.fromEvent) contents.untilEvent = event;
      return contents.untilEvent.has_value();
    });
    for (const Holding& holding : core_.memory(memory).holdings()) {
      if (!present_[memory].emplace(holding.address, std::ssize(result_.contents)).second) continue;
      result_.contents.push_back({nameOf(memory), nameOf(holding.cargo), holding.address,
                                  holding.bytes,
                                  labelOf(holding.cargo, holding.origin, holding.extent),
                                  holding.event, std::nullopt, cornerOf(memory, holding)});
    }
  }

  std::vector<Dense<float>> cornerOf(Memory memory, const Holding& holding) {
    Extents stored = holding.extent;
    stored.k = storedDepth(schedule_.plan.request, arrayOf(holding.cargo), stored.k);
    const Point size = rowAndColumn(holding.cargo, stored);
    const bool linesAreColumns = holding.cargo == Cargo::b || holding.cargo == Cargo::scaleB;
    std::vector<Dense<float>> corner;
    for (Size row = 0; row < std::clamp<Size>(size.row, 1, cornerSize.row); ++row) {
      Dense<float>& values = corner.emplace_back();
      for (Size column = 0; column < std::min(size.column, cornerSize.column); ++column) {
        const Point at = linesAreColumns ? Point{column, row} : Point{row, column};
        values.push_back(static_cast<float>(core_.peek(memory, holding, at)));
      }
    }
    return corner;
  }

  const Schedule& schedule_;
  Core& core_;
  ReplayResult& result_;
  Per<Memory, std::map<Size, Size>> present_;  // indices into the contents, by address
};

}  // namespace

ReplayResult replay(const Case& input, const RunInputs& inputs, const ReplaySettings& settings) {
  const Schedule schedule = schedule::scheduleOf(planOf(resolve(input), input.features)).value();
  const Plan& plan = schedule.plan;
  requireRange("core", settings.core, 0, plan.cores - 1);
  requireRange("firstEvent", settings.firstEvent, 0, limits::mostRunEvents);
  requireRange("mostEvents", settings.mostEvents, 1, mostReplayedEvents);
  requireFeasible(schedule, 1);

  ReplayResult result{.core = settings.core, .cores = plan.cores};
  Size first = settings.firstEvent;
  if (const std::optional<ElementOfC>& at = settings.element) {
    requireRange("element.item", at->item, 0, plan.batchItems() - 1);
    requireRange("element.row", at->row, 0, plan.request.m - 1);
    requireRange("element.column", at->column, 0, plan.request.n - 1);
    result.core = blockAt(plan, *at).core;
    first = firstEventFor(schedule, result.core, *at);
  }
  result.events = eventsOf(schedule, result.core);
  for (const Memory memory : allOf<Memory>) {
    if (simulatedBytes(schedule, memory) > 0)
      result.memories.push_back({nameOf(memory), capacityOf(plan.request.chip, memory)});
  }

  const Inputs arrays(plan, inputs);
  const Sources sources(plan, arrays);
  const Epilogue epilogue(plan, arrays);
  TileWriter writer(plan, epilogue, arrays.shapes[Array::c]->addressing, {});
  Core core(schedule, sources, writer);
  core.reset();
  Recorder recorder(schedule, core, result);
  Meter meter(settings.progress, first + settings.mostEvents);
  expand(schedule, result.core, [&](const Event& event) {
    if (event.number < first) {
      core.execute(event);
    } else {
      recorder.play(event);
    }
    writer.takeLog();
    meter.add(0, 1);
    return std::ssize(result.steps) < settings.mostEvents;
  });
  return result;
}

}  // namespace cubetile
