#include "values/output.hpp"

#include <algorithm>
#include <tuple>

namespace cubetile::values {
namespace {

Landing landingOf(const TileHeader& tile) { return static_cast<Landing>(tile.landing); }

Size elementsOf(const TileHeader& tile) { return tile.size.row * tile.size.column; }

/// Each sum is rounded to `dtype`, or saturates.
void addInto(MutableBytes totals, ByteView terms, Dtype dtype) {
  const Size count = std::ssize(terms) * 8 / bitsOf(dtype);
  std::byte* to = totals.data();
  if (dtype == Dtype::fp32) {
    for (Size at = 0; at < count; ++at)
      storeAs(to, at, loadAs<float>(to, at) + loadAs<float>(terms.data(), at));
    return;
  }
  for (Size at = 0; at < count; ++at)
    storeValue(to, dtype, at, loadValue(to, dtype, at) + loadValue(terms.data(), dtype, at));
}

void append(TileLog& log, ByteView bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  log.insert(log.end(), first, first + bytes.size());
}

bool liesWithin(const TileHeader& tile, const Plan& plan) {
  const auto within = [](Size first, Size length, Size extent) {
    return first >= 0 && length > 0 && length <= extent - first;
  };
  return within(tile.item, 1, plan.batchItems()) &&
         within(tile.origin.row, tile.size.row, plan.request.m) &&
         within(tile.origin.column, tile.size.column, plan.request.n) &&
         within(tile.landing, 1, static_cast<Size>(Landing::unscaled) + 1);
}

auto placeOf(const TileHeader& tile) {
  return std::tuple(tile.item, tile.origin.row, tile.origin.column, tile.size.row, tile.size.column,
                    tile.landing);
}

}  // namespace

TileWriter::TileWriter(const Plan& plan, const Epilogue& epilogue, const Addressing& addressing,
                       MutableBytes target)
    : plan_(plan), epilogue_(epilogue), addressing_(addressing), target_(target) {}

Dtype TileWriter::dtypeOf(const TileHeader& tile) const {
  return landingOf(tile) == Landing::partialSum ? accumulatorOf(plan_.request.a.dtype)
                                                : plan_.request.c.dtype;
}

MutableBytes TileWriter::convert(const TileHeader& tile, MutableBytes sums, ByteView words) {
  const MutableBytes converted = roomFor(converted_, tile.size);
  epilogue_.convert(sums, tile.origin, tile.size, words, converted);
  return slice(converted, 0, bytesOf(plan_.request.c.dtype, elementsOf(tile)));
}

void TileWriter::store(const TileHeader& tile, MutableBytes sums, ByteView words) {
  const ByteView elements = landingOf(tile) == Landing::partialSum
                                ? slice(sums, 0, elementsOf(tile) * accumulatorBytes)
                                : convert(tile, sums, words);
  if (target_.empty() || waits(plan_, landingOf(tile))) {
    append(log_, std::as_bytes(std::span(&tile, 1)));
    append(log_, elements);
  } else {
    write(tile, elements);
  }
}

void TileWriter::write(const TileHeader& tile, ByteView elements) {
  const Size itemBytes = std::ssize(target_) / plan_.batchItems();
  const MutableBytes item = slice(target_, tile.item * itemBytes, itemBytes);
  const auto dense = [&] { return Addressing::dense(tile.size, addressing_.elementBits()); };
  if (landingOf(tile) == Landing::atomic) {
    const MutableBytes total = total_.first(std::ssize(elements));
    readers_.get(tile.size, [&] { return Mover(addressing_, dense()); })
        .copy(item, tile.origin, total, {}, tile.size);
    addInto(total, elements, plan_.request.c.dtype);
    elements = total;
  }
  writers_.get(tile.size, [&] { return Mover(dense(), addressing_); })
      .copy(elements, {}, item, tile.origin, tile.size);
}

std::vector<TileWriter::Logged> TileWriter::parse(std::span<const ByteView> logs) const {
  const auto require = [](bool holds) {
    if (!holds) throw Error(ErrorCode::badInput, Message("run.bad-parts"), {"parts"});
  };
  std::vector<Logged> tiles;
  for (ByteView log : logs) {
    while (!log.empty()) {
      require(log.size() >= sizeof(TileHeader));
      const auto header = loadAs<TileHeader>(log.data(), 0);
      log = log.subspan(sizeof header);
      require(liesWithin(header, plan_));
      const Size bytes = bytesOf(dtypeOf(header), elementsOf(header));
      require(bytes <= std::ssize(log));
      tiles.push_back({header, slice(log, 0, bytes)});
      log = log.subspan(tiles.back().elements.size());
    }
  }
  return tiles;
}

void TileWriter::drain(std::span<const ByteView> logs) {
  std::vector<Logged> tiles = parse(logs);
  std::ranges::stable_sort(tiles, {}, [](const Logged& tile) {
    return std::pair(placeOf(tile.header), tile.header.firstK);
  });
  for (auto tile = tiles.begin(); tile != tiles.end();) {
    const auto [header, elements] = *tile++;
    if (landingOf(header) != Landing::partialSum) {
      write(header, elements);
      continue;
    }
    const MutableBytes total = roomFor(total_, header.size);
    std::ranges::copy(elements, total.begin());
    for (; tile != tiles.end() && placeOf(tile->header) == placeOf(header); ++tile)
      addInto(total, tile->elements, dtypeOf(header));
    write(header, convert(header, total, {}));
  }
}

}  // namespace cubetile::values
