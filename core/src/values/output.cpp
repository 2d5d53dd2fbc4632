#include "values/output.hpp"

#include <algorithm>
#include <tuple>

#include "model/sorting.hpp"
#include "values/parts.hpp"

namespace cubetile::values {
namespace {

Landing landingOf(const TileHeader& tile) { return static_cast<Landing>(tile.landing); }

Size elementsOf(const TileHeader& tile) {
  return tile.size.row * roundUp(tile.size.column, panelLines);
}

/// Each sum is rounded to `dtype`, or saturates.
void addInto(MutableBytes totals, ByteView terms, Dtype dtype) {
  const Size count = std::ssize(terms) * 8 / bitsOf(dtype);
  std::byte* to = totals.data();
  if (bestKernels().add(terms.data(), count, dtype, to)) return;
  for (Size at = 0; at < count; ++at)
    storeValue(to, dtype, at, loadValue(to, dtype, at) + loadValue(terms.data(), dtype, at));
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

TileWriter::TileWriter(const Plan& plan, const Epilogue& epilogue, Addressing addressing,
                       MutableBytes target)
    : plan_(plan), epilogue_(epilogue), addressing_(std::move(addressing)), target_(target) {}

Dtype TileWriter::dtypeOf(const TileHeader& tile) const {
  return landingOf(tile) == Landing::partialSum ? accumulatorOf(plan_.request.a.dtype)
                                                : plan_.request.c.dtype;
}

MutableBytes TileWriter::convert(const TileHeader& tile, const Sums& sums, ByteView words) {
  const MutableBytes converted = converted_.first(bytesOf(plan_.request.c.dtype, elementsOf(tile)));
  epilogue_.convert(sums, tile.origin, tile.size, words,
                    scratch_.first(tile.size.row * sumsRowBytes), converted);
  return converted;
}

void TileWriter::store(const TileHeader& tile, const Sums& sums, ByteView words) {
  const Landing landing = landingOf(tile);
  if (!target_.empty() && !waits(plan_, landing)) return write(tile, convert(tile, sums, words));
  Dense<std::uint8_t>& entry = log_.emplace_back();
  entry.reserve(sizeof tile + static_cast<std::size_t>(bytesOf(dtypeOf(tile), elementsOf(tile))));
  append(entry, std::as_bytes(std::span(&tile, 1)));
  if (landing != Landing::partialSum) return append(entry, convert(tile, sums, words));
  for (Size panel = 0; panel < ceilDiv(tile.size.column, panelLines); ++panel)
    append(entry, slice(sums.bytes, panel * sums.panelBytes, tile.size.row * sumsRowBytes));
}

void TileWriter::write(const TileHeader& tile, ByteView elements) {
  const Size itemBytes = std::ssize(target_) / plan_.batchItems();
  const MutableBytes item = slice(target_, tile.item * itemBytes, itemBytes);
  const auto form = [&] { return panelsForm(tile.size, addressing_.elementBits()); };
  if (landingOf(tile) == Landing::atomic && !waits(plan_, Landing::atomic)) {
    const MutableBytes total = total_.first(std::ssize(elements));
    readers_.get(tile.size, [&] { return Mover(addressing_, form()); })
        .copy(item, tile.origin, total, {}, tile.size);
    addInto(total, elements, plan_.request.c.dtype);
    elements = total;
  }
  writers_.get(tile.size, [&] { return Mover(form(), addressing_); })
      .copy(elements, {}, item, tile.origin, tile.size);
}

TileWriter::Logged TileWriter::parse(ByteView entry) const {
  requireOwnParts(entry.size() >= sizeof(TileHeader));
  const Logged tile{loadAs<TileHeader>(entry.data(), 0), entry.subspan(sizeof(TileHeader))};
  requireOwnParts(liesWithin(tile.header, plan_) &&
                  std::ssize(tile.elements) ==
                      bytesOf(dtypeOf(tile.header), elementsOf(tile.header)));
  return tile;
}

void TileWriter::drain(std::span<const ByteView> entries) {
  std::vector<Logged> tiles(entries.size());
  std::ranges::transform(entries, tiles.begin(), [&](ByteView entry) { return parse(entry); });
  sortBy(tiles,
         [](const Logged& tile) { return std::pair(placeOf(tile.header), tile.header.firstK); });
  for (auto tile = tiles.begin(); tile != tiles.end();) {
    const auto [header, elements] = *tile++;
    if (!waits(plan_, landingOf(header))) {
      write(header, elements);
      continue;
    }
    const MutableBytes total = total_.first(std::ssize(elements));
    std::ranges::copy(elements, total.begin());
    for (; tile != tiles.end() && placeOf(tile->header) == placeOf(header); ++tile)
      addInto(total, tile->elements, dtypeOf(header));
    const bool converted = landingOf(header) != Landing::partialSum;
    write(header, converted ? total : convert(header, {total, header.size.row * sumsRowBytes}, {}));
  }
}

}  // namespace cubetile::values
