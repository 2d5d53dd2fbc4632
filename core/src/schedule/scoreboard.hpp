// What an operation waits for on other pipes: rules 2 and 3 of operation.hpp, kept in one place.
#pragma once

#include <cstddef>
#include <vector>

#include "schedule/operation.hpp"

namespace cubetile::schedule {

/// Remembers the last write and the last read of each slot as a `Mark`: the time at which the
/// operation ends, its event number, or whatever else a caller wants to be told.
template <class Mark>
class Scoreboard {
public:
  Scoreboard(const Rings& rings, const Mark& never) : rings_(rings) {
    std::size_t slots = 0;
    for (const Buffer buffer : allOf<Buffer>) {
      firstSlot_[buffer] = slots;
      slots += static_cast<std::size_t>(rings[buffer].slots);
      newest_[buffer] = rings[buffer].slots - 1;
    }
    slots_.assign(slots, {never, never});
  }

  /// Calls `visit(mark, access)` for each operation that must end before this one starts.
  template <class Visit>
  void forEachWait(const Operation& operation, Visit visit) const {
    for (const Access& read : operation.reads()) visit(slots_[indexOf(read)].written, read);
    if (operation.write && operation.write->turn != Turn::stay) {
      visit(slots_[indexOf(*operation.write)].read, *operation.write);
    }
  }

  void record(const Operation& operation, const Mark& mark) {
    for (const Access& read : operation.reads()) slots_[indexOf(read)].read = mark;
    if (!operation.write) return;
    const Access& write = *operation.write;
    slots_[indexOf(write)].written = mark;
    newest_[write.buffer] = rings_[write.buffer].turned(newest_[write.buffer], write.turn);
  }

  /// Calls `visit(Mark&)` for every mark, each ring's newest slot first. Two passes through a body
  /// are then comparable however far the rings have turned.
  template <class Visit>
  void forEachMark(Visit visit) {
    for (const Buffer buffer : allOf<Buffer>) {
      for (Size age = 0; age < rings_[buffer].slots; ++age) {
        Slot& slot = slots_[indexOf({buffer, static_cast<std::uint8_t>(age)})];
        visit(slot.written);
        visit(slot.read);
      }
    }
  }

private:
  struct Slot {
    Mark written;
    Mark read;
  };

  std::size_t indexOf(const Access& access) const {
    const Ring& ring = rings_[access.buffer];
    const Size slot = ring.slotOf(ring.turned(newest_[access.buffer], access.turn), access.age);
    return firstSlot_[access.buffer] + static_cast<std::size_t>(slot);
  }

  Rings rings_;
  Per<Buffer, std::size_t> firstSlot_;
  Per<Buffer, Size> newest_;
  std::vector<Slot> slots_;
};

}  // namespace cubetile::schedule
