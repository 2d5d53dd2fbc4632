#include "values/faults.hpp"

#include <algorithm>

#include "model/sorting.hpp"

namespace cubetile::values {

Message labelOf(Cargo cargo, const Extents& origin, const Extents& extent) {
  const Point first = rowAndColumn(cargo, origin);
  const Point size = rowAndColumn(cargo, extent);
  if (size.row == 0) return Message("run.range", cargo, first.column, first.column + size.column);
  return Message("run.window", cargo, first.row, first.row + size.row, first.column,
                 first.column + size.column);
}

void Faults::add(FaultKind kind, const Event& event, const Location& place,
                 const Message& message) {
  ++count_;
  if (kept_.size() == mostKept) return;
  const schedule::Operation& operation = event.operation;
  kept_.push_back({kind, event.block.core, event.number, nameOf(operation.action),
                   nameOf(operation.cargo), event.origin, operation.extent, nameOf(place.memory),
                   place.address, message});
}

void Faults::overflow(const Event& event, const Location& place, Size bytes, Size memoryBytes) {
  const Cargo cargo = event.operation.cargo;
  add(FaultKind::overflow, event, place,
      place.address + bytes > memoryBytes
          ? Message("run.past-memory", cargo, bytes, place.memory, place.address, memoryBytes)
          : Message("run.past-buffer", cargo, bytes, place.memory, place.address, place.capacity));
}

void Faults::wrongRead(const Event& event, const Location& place, const Holding* found) {
  if (found == nullptr) {
    add(FaultKind::unwritten, event, place, Message("run.unwritten", place.memory, place.address));
    return;
  }
  const Point first = rowAndColumn(found->cargo, found->origin);
  const Point size = rowAndColumn(found->cargo, found->extent);
  add(FaultKind::stale, event, place,
      Message("run.stale", place.memory, place.address, found->cargo, first.row,
              first.row + std::max<Size>(size.row, 1), first.column, first.column + size.column,
              found->event));
}

void Faults::misaligned(const Event& event, const Location& place, Axis axis, Size start,
                        Size unit) {
  add(FaultKind::misaligned, event, place,
      Message("run.misaligned", event.operation.cargo, axis, start, unit));
}

void Faults::merge(const Faults& more) {
  count_ += more.count_;
  kept_.insert(kept_.end(), more.kept_.begin(), more.kept_.end());
  sortBy(kept_, &RunFault::core);
  kept_.resize(std::min(kept_.size(), mostKept));
}

}  // namespace cubetile::values
