#include "schedule/expand.hpp"

#include <algorithm>
#include <vector>

namespace cubetile::schedule {
namespace {

Extents moved(const Extents& from, const Extents& by, Size times = 1) {
  return {from.m + by.m * times, from.n + by.n * times, from.k + by.k * times};
}

/// What some operations do to a ring: perhaps send it to slot 0, then turn it so many times.
struct Rotation {
  bool restarts = false;
  Size turns = 0;

  /// Followed by `count` times `next`.
  void append(const Rotation& next, Size count, Size slots) {
    if (count == 0) return;
    if (next.restarts) {
      *this = next;
    } else if (next.turns != 0) {
      turns = (turns + next.turns * (count % slots)) % slots;
    }
  }
};
using Rotations = Per<Buffer, Rotation>;

/// A nest, with what is needed to pass over its bodies without visiting them.
struct Program {
  Nest nest;
  std::vector<Rotations> rotations;  // by body

  Program(const Schedule& schedule, const BlockJob& job)
      : nest(nestOf(schedule.plan, job).value()) {
    for (const Body& body : nest.bodies) {
      Rotations total;
      for (const Step& step : nest.stepsOf(body)) append(total, step, schedule.rings);
      rotations.push_back(total);
    }
  }

private:
  void append(Rotations& total, const Step& step, const Rings& rings) const {
    if (step.isLoop) {
      for (const Buffer buffer : allOf<Buffer>) {
        total[buffer].append(rotations[step.index][buffer], step.count, rings[buffer].slots);
      }
    } else if (const std::optional<Access>& write = nest.operations[step.index].write) {
      const Rotation own{write->turn == Turn::first, write->turn == Turn::next ? 1 : 0};
      total[write->buffer].append(own, 1, rings[write->buffer].slots);
    }
  }
};

class Expansion {
public:
  Expansion(const Schedule& schedule, const EventVisitor& visit, Size first)
      : schedule_(schedule), visit_(visit), first_(first) {
    for (const Buffer buffer : allOf<Buffer>) newest_[buffer] = schedule.rings[buffer].slots - 1;
  }

  /// Each returns whether to go on.
  bool visitBlock(const Block& block) {
    block_ = &block;
    const auto known = std::ranges::find_if(
        programs_, [&](const Program& program) { return program.nest.job == block.job; });
    program_ = known != programs_.end() ? &*known : &programs_.emplace_back(schedule_, block.job);
    return visitLoop({true, static_cast<std::uint32_t>(program_->nest.bodies.size() - 1)},
                     block.origin);
  }

private:
  bool visitLoop(const Step& loop, const Extents& origin) {
    const Nest& nest = program_->nest;
    for (Size pass = number_ < first_ ? skip(loop) : 0; pass < loop.count; ++pass) {
      const Extents start = moved(origin, loop.stride, pass);
      for (const Step& step : nest.stepsOf(nest.bodies[loop.index])) {
        const Extents at = moved(start, step.offset);
        if (!(step.isLoop ? visitLoop(step, at)
                          : visitOperation(nest.operations[step.index], at))) {
          return false;
        }
      }
    }
    return true;
  }

  /// Passes over the iterations that end before the first wanted event, and returns how many.
  Size skip(const Step& loop) {
    const Size events = program_->nest.bodies[loop.index].events;
    const Size passes = std::min(loop.count, (first_ - number_) / events);
    number_ += passes * events;
    for (const Buffer buffer : allOf<Buffer>) {
      Rotation position{true, newest_[buffer]};
      position.append(program_->rotations[loop.index][buffer], passes,
                      schedule_.rings[buffer].slots);
      newest_[buffer] = position.turns;
    }
    return passes;
  }

  bool visitOperation(const Operation& operation, const Extents& origin) {
    if (const std::optional<Access>& write = operation.write) {
      Size& newest = newest_[write->buffer];
      newest = schedule_.rings[write->buffer].turned(newest, write->turn);
    }
    const Size number = number_++;
    return number < first_ || visit_({*block_, operation, number, origin, newest_});
  }

  const Schedule& schedule_;
  const EventVisitor& visit_;
  Size first_;
  Size number_ = 0;
  Per<Buffer, Size> newest_;
  std::vector<Program> programs_;
  const Program* program_ = nullptr;
  const Block* block_ = nullptr;
};

/// The place of an event's tile in NORM's cache, in tiles.
Size cachePosition(const Plan& plan, const Event& event) {
  const Side side = sideOf(event.operation.cargo);
  const Extents inBlock = moved(event.origin, event.block.origin, -1);
  const Size inGroup =
      side == plan.held ? inBlock[outerAxis(side)] / plan.tile[outerAxis(side)] % plan.group : 0;
  return inGroup * ceilDiv(event.block.job.extent.k, plan.tile.k) + inBlock.k / plan.tile.k;
}

}  // namespace

Location locate(const Schedule& schedule, const Event& event, const Access& access) {
  const Ring& ring = schedule.rings[access.buffer];
  const Operation& operation = event.operation;
  const Size slot = ring.slotOf(event.newestSlots[access.buffer], access.age);
  Location location{ring.memory,      slot, ring.address + slot * ring.slotBytes, ring.slotBytes,
                    operation.extent, {}};
  if (operation.cargo > Cargo::scaleB) return location;

  const Staging& staging = stagingOf(schedule.plan, operation.cargo);
  if (access.buffer == cacheBuffer(operation.cargo)) {
    location.address += saturatingProduct(cachePosition(schedule.plan, event), staging.bufferBytes);
    location.capacity = staging.bufferBytes;
  } else if (access.buffer == chunkBuffer(operation.cargo) && operation.action == Action::load) {
    const auto place = [&](Axis axis, Size chunk) {
      const Size inBlock = event.origin[axis] - event.block.origin[axis];
      location.within[axis] = inBlock % chunk;
      location.holds[axis] =
          std::min(chunk, event.block.job.extent[axis] - inBlock + location.within[axis]);
    };
    place(outerAxis(sideOf(operation.cargo)), staging.outer);
    place(Axis::k, staging.k);
  }
  return location;
}

void expand(const Schedule& schedule, Size core, const EventVisitor& visit, Size first) {
  const Plan& plan = schedule.plan;
  Expansion expansion(schedule, visit, first);
  const Size rounds = plan.usesCube() ? roundsOf(plan, core) : 0;
  for (Size round = 0; round < rounds; ++round) {
    if (!expansion.visitBlock(blockOf(plan, core, round))) return;
  }
}

}  // namespace cubetile::schedule
