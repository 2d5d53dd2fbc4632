#include "values/core.hpp"

#include <algorithm>

#include <cubetile/rules/footprint.hpp>

namespace cubetile::values {
namespace {

using schedule::Access;
using schedule::Action;
using schedule::Buffer;
using schedule::sideOf;

constexpr Size largestRealMemory = mebibyte;

constexpr bool isStaged(Cargo cargo) { return cargo <= Cargo::scaleB; }

/// Whether a holding is what the kernel takes to be at `place`.
bool isExpected(const Holding& holding, const Event& event, const Location& place) {
  const Point origin = rowAndColumn(holding.cargo, holding.origin);
  const Point within = rowAndColumn(holding.cargo, place.within);
  return rowAndColumn(holding.cargo, event.origin) ==
             Point{origin.row + within.row, origin.column + within.column} &&
         rowAndColumn(holding.cargo, holding.extent) == rowAndColumn(holding.cargo, place.holds);
}

}  // namespace

Size simulatedBytes(const schedule::Schedule& schedule, Memory memory) {
  Size reach = 0;
  for (const schedule::Ring& ring : schedule.rings.values) {
    if (ring.memory != memory || ring.slots == 0) continue;
    reach = std::max(
        {reach, largestRealMemory, ring.address + saturatingProduct(ring.slots, ring.slotBytes)});
  }
  return std::min(reach, capacityOf(schedule.plan.request.chip, memory));
}

Core::Core(const schedule::Schedule& schedule, const Sources& sources, TileWriter& writer)
    : schedule_(schedule),
      plan_(schedule.plan),
      sources_(sources),
      writer_(writer),
      cube_(plan_.request) {
  for (const Memory memory : allOf<Memory>)
    capacities_[memory] = capacityOf(plan_.request.chip, memory);
}

void Core::reset() {
  for (const Memory memory : allOf<Memory>)
    memories_[memory].reset(simulatedBytes(schedule_, memory));
}

void Core::execute(const Event& event) {
  const bool staged = isStaged(event.operation.cargo);
  switch (event.operation.action) {
    case Action::copy: return staged ? copyChunk(event) : copyRow(event);
    case Action::load: return staged ? loadTile(event) : loadBias(event);
    case Action::multiply: return multiply(event);
    case Action::store: return store(event);
  }
}

Size Core::itemFor(const Event& event, Cargo cargo) const {
  return isStaged(cargo) ? itemOf(plan_, sideOf(cargo), event.block.item) : event.block.item;
}

MutableBytes Core::read(const Event& event, const Location& place, Cargo cargo, Size bytes) {
  OnChipMemory& memory = memories_[place.memory];
  const Holding* found = memory.find(place.address);
  if (found == nullptr || found->cargo != cargo || found->item != itemFor(event, cargo) ||
      !isExpected(*found, event, place)) {
    faults_.wrongRead(event, place, found);
  }
  return memory.window(place.address, bytes);
}

MutableBytes Core::write(const Event& event, const Location& place, Size bytes) {
  const Cargo cargo = event.operation.cargo;
  if (bytes > place.capacity || place.address + bytes > capacities_[place.memory])
    faults_.overflow(event, place, bytes, capacities_[place.memory]);
  OnChipMemory& memory = memories_[place.memory];
  memory.record({place.address, bytes, place.capacity, event.number, cargo, itemFor(event, cargo),
                 event.origin, event.operation.extent});
  return memory.window(place.address, bytes);
}

Size Core::aligned(const Event& event, const Location& place, Axis axis, Size start, Size unit) {
  const Size excess = start & (unit - 1);
  if (excess != 0) faults_.misaligned(event, place, axis, start, unit);
  return start - excess;
}

/// The kernel hands the library a pointer to its block, which cannot be inside a fractal's row,
/// or inside the group that one scale or one sparse index serves.
Point Core::startInGm(const Event& event, const Location& place) {
  const Cargo cargo = event.operation.cargo;
  const Side side = sideOf(cargo);
  const Operand& input = plan_.request.input(side);
  Extents start = event.origin;
  const auto align = [&](Axis axis, Size unit) {
    const Size block = event.block.origin[axis];
    start[axis] = event.origin[axis] - block + aligned(event, place, axis, block, unit);
  };
  if (schedule::isScale(cargo)) {
    align(Axis::k, mxGroupElements);
    return lineAndK(cargo, start);
  }
  if (cargo == Cargo::b && plan_.request.options.sparse) align(Axis::k, sparseGroup);
  // Tile shapes, and the pieces of a tail, are cut by kernels that address single elements.
  const bool cutByCaller = !plan_.kernel && plan_.lastRound != LastRound::cutInPieces;
  if (input.format == Format::nz && input.position == Position::gm && cutByCaller)
    align(contiguousAxis(side, input), fractalColumns(footprint::onChipDtype(plan_.request, side)));
  return lineAndK(cargo, start);
}

void Core::move(Route& route, Cargo cargo, ByteView values, ByteView indices, Point from,
                MutableBytes target, Point size) const {
  const auto copy = [&](Mover& mover, Array array, ByteView source, MutableBytes to) {
    const Size depth = storedDepth(plan_.request, array, size.column);
    // A start inside a group, which only a wrong tiling has, must not push the end out of the
    // array.
    const Size end = storedDepth(plan_.request, array, from.column + size.column);
    mover.copy(source, {from.row, end - depth}, to, {}, {size.row, depth});
  };
  copy(route.values, arrayOf(cargo), values, target);
  if (!route.indices) return;
  copy(*route.indices, Array::index, indices,
       target.subspan(static_cast<std::size_t>(route.values.to().bytes())));
}

void Core::copyChunk(const Event& event) {
  const Cargo cargo = event.operation.cargo;
  const Location place = locate(schedule_, event, *event.operation.write);
  const Point size = lineAndK(cargo, event.operation.extent);
  const SourceArray& source = sources_[arrayOf(cargo)];
  Route& route = copies_[cargo].get(size, [&] {
    const Form form = formOf(plan_, cargo, Memory::l1, size, place.capacity);
    Route made{{source.addressing, form.values}, std::nullopt, 0, form.bytes()};
    if (form.indices) made.indices.emplace(sources_[Array::index].addressing, *form.indices);
    return made;
  });
  const Size item = itemFor(event, cargo);
  const Point start = startInGm(event, place);
  move(route, cargo, source.item(item),
       route.indices ? sources_[Array::index].item(item) : ByteView{}, start,
       write(event, place, route.toBytes), size);
}

/// The bias or the dequantisation words of a tile's columns.
void Core::copyRow(const Event& event) {
  const SourceArray& source = sources_[arrayOf(event.operation.cargo)];
  const Size each = source.addressing.elementBits() / 8;
  const ByteView row = slice(source.bytes, event.origin.n * each, event.operation.extent.n * each);
  const Location place = locate(schedule_, event, *event.operation.write);
  std::ranges::copy(row, write(event, place, std::ssize(row)).begin());
}

void Core::loadTile(const Event& event) {
  const Cargo cargo = event.operation.cargo;
  const Location from = locate(schedule_, event, event.operation.reads().front());
  const Location to = locate(schedule_, event, *event.operation.write);
  const Point chunk = lineAndK(cargo, from.holds);
  const Point size = lineAndK(cargo, event.operation.extent);
  Route& route = loads_[cargo].get({chunk, size}, [&] {
    const Form source = formOf(plan_, cargo, Memory::l1, chunk, from.capacity);
    const Form& target = tileForm(cargo, to);
    Route made{{source.values, target.values}, std::nullopt, source.bytes(), target.bytes()};
    if (source.indices) made.indices.emplace(*source.indices, *target.indices);
    return made;
  });
  // The kernel steps through L1 in whole fractals.
  const Axis axis = outerAxis(sideOf(cargo));
  const bool byRow = axis == Axis::m && isVector(plan_.request);
  const Size kUnit =
      schedule::isScale(cargo) ? mxGroupElements : fractalColumns(plan_.request.a.dtype);
  const Point start{aligned(event, from, axis, from.within[axis], byRow ? 1 : fractalRows),
                    aligned(event, from, Axis::k, from.within.k, kUnit)};
  const ByteView source = read(event, from, cargo, route.fromBytes);
  move(route, cargo, source, source.subspan(static_cast<std::size_t>(route.values.from().bytes())),
       start, write(event, to, route.toBytes), size);
}

void Core::loadBias(const Event& event) {
  const Dtype dtype = plan_.request.bias->dtype;
  const Size columns = event.operation.extent.n;
  const ByteView source = read(event, locate(schedule_, event, event.operation.reads().front()),
                               Cargo::bias, bytesOf(dtype, columns));
  const MutableBytes widened = scratch_.first(columns * accumulatorBytes);
  widenBias(plan_.request, source, widened);
  const Location table = locate(schedule_, event, *event.operation.write);
  std::ranges::copy(widened, write(event, table, std::ssize(widened)).begin());
}

const Form& Core::tileForm(Cargo cargo, const Location& place) {
  const Point size = lineAndK(cargo, place.holds);
  return tileForms_[cargo].get(
      size, [&] { return formOf(plan_, cargo, place.memory, size, place.capacity); });
}

const Addressing& Core::sumsForm(const Extents& extent) {
  const Point size{extent.m, extent.n};
  return sumsForms_.get(size, [&] { return accumulatorForm(plan_, size); });
}

void Core::multiply(const Event& event) {
  const schedule::Operation& operation = event.operation;
  PerSide<CubeInput> inputs;
  ByteView bias;
  for (const Access& access : operation.reads()) {
    const Location place = locate(schedule_, event, access);
    if (access.buffer == Buffer::biasTable) {
      bias = read(event, place, Cargo::bias, operation.extent.n * accumulatorBytes);
      continue;
    }
    const auto cargo =
        static_cast<Cargo>(static_cast<int>(access.buffer) - static_cast<int>(Buffer::l0A));
    const Form& form = tileForm(cargo, place);
    CubeInput& input = inputs[sideOf(cargo)];
    (schedule::isScale(cargo) ? input.scaleForm : input.form) = &form;
    (schedule::isScale(cargo) ? input.scales : input.bytes) =
        read(event, place, cargo, form.bytes());
  }
  const Location place = locate(schedule_, event, *operation.write);
  const Addressing& form = sumsForm(operation.extent);
  if (!operation.opensTile) read(event, place, Cargo::c, form.bytes());
  cube_.multiply(operation.extent, inputs, sumsIn(write(event, place, form.bytes()), form),
                 operation.opensTile, bias);
}

void Core::store(const Event& event) {
  const schedule::Operation& operation = event.operation;
  const Point size{operation.extent.m, operation.extent.n};
  const Addressing& form = sumsForm(operation.extent);
  const MutableBytes sums =
      read(event, locate(schedule_, event, operation.reads().front()), Cargo::c, form.bytes());
  ByteView words;
  if (operation.reads().size() > 1) {
    words = read(event, locate(schedule_, event, operation.reads().back()), Cargo::dequant,
                 size.column * dequantWordBytes);
  }
  writer_.store({event.block.item,
                 {event.origin.m, event.origin.n},
                 size,
                 event.block.origin.k,
                 static_cast<Size>(operation.landing)},
                sumsIn(sums, form), words);
}

double Core::peek(Memory memory, const Holding& holding, Point at) {
  const Request& request = plan_.request;
  const std::byte* bytes = memories_[memory].window(holding.address, holding.bytes).data();
  const Dtype accumulator = accumulatorOf(request.a.dtype);
  const Cargo cargo = holding.cargo;
  if (cargo == Cargo::dequant)
    return DequantWord{loadAs<std::uint64_t>(bytes, at.column)}.multiplier();
  if (cargo == Cargo::bias) {
    const bool inTable = holding.address == schedule_.rings[Buffer::biasTable].address &&
                         memory == schedule_.rings[Buffer::biasTable].memory;
    return loadValue(bytes, inTable ? accumulator : request.bias->dtype, at.column);
  }
  if (cargo == Cargo::c) return loadValue(bytes, accumulator, sumsForm(holding.extent).offset(at));
  const Form form =
      formOf(plan_, cargo, memory, lineAndK(cargo, holding.extent), holding.slotBytes);
  return loadValue(
      bytes,
      schedule::isScale(cargo) ? Dtype::fp8e8m0 : footprint::onChipDtype(request, sideOf(cargo)),
      form.values.offset(at));
}

}  // namespace cubetile::values
