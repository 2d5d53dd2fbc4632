// A schedule unrolled: each run of an operation is an *event*, with its place in the problem and
// its slots in the buffers.
#pragma once

#include <functional>

#include "schedule/schedule.hpp"

namespace cubetile::schedule {

struct Event {
  const Block& block;
  const Operation& operation;
  Size number = 0;  ///< among its core's events, from 0
  Extents origin;   ///< its first element in the problem; ignore an axis that its cargo lacks
  const Per<Buffer, Size>& newestSlots;  ///< of each ring, once this event has turned its own
};

/// Where an event finds or puts its data.
struct Location {
  Memory memory = Memory::l1;
  Size slot = 0;
  Size address = 0;   ///< in bytes: of the slot, or in NORM's cache of the tile
  Size capacity = 0;  ///< the bytes reserved there
  /// For a load of A, B or scales, the true size of the chunk that the kernel takes to be there,
  /// which gives its layout. Otherwise the event's own extent.
  Extents holds;
  /// Where in that the event starts. The kernel works this out from its loop counters alone, so
  /// with an invalid tiling it points at the wrong data.
  Extents within;
};

/// `access` is the event's write or one of its reads.
Location locate(const Schedule& schedule, const Event& event, const Access& access);

/// Returns whether to go on.
using EventVisitor = std::function<bool(const Event&)>;

/// Visits a core's events in program order, from its event `first` on. Getting there takes time
/// for each block before it, but not for each event.
void expand(const Schedule& schedule, Size core, const EventVisitor& visit, Size first = 0);

}  // namespace cubetile::schedule
