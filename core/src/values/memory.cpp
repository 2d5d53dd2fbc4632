#include "values/memory.hpp"

#include <algorithm>

namespace cubetile::values {
namespace {

constexpr std::byte junk{0xFF};

}  // namespace

void OnChipMemory::reset(Size capacity) {
  bytes_ = storage_.first(capacity);
  readyBytes_ = 0;
  spill_.clear();
  holdings_.clear();
}

MutableBytes OnChipMemory::spilled() const {
  return bytes_.subspan(
      static_cast<std::size_t>(std::min<Size>(spillAddress_, std::ssize(bytes_))));
}

MutableBytes OnChipMemory::prepare(Size address, Size bytes) {
  const Size end = std::clamp<Size>(address + bytes, readyBytes_, std::ssize(bytes_));
  std::ranges::fill(slice(bytes_, readyBytes_, end - readyBytes_), junk);
  readyBytes_ = end;
  if (!spill_.empty()) {
    std::copy_n(spill_.begin(), spilled().size(), spilled().begin());
    spill_.clear();
  }
  if (address + bytes <= std::ssize(bytes_)) return slice(bytes_, address, bytes);
  spillAddress_ = address;
  spill_.assign(static_cast<std::size_t>(bytes), junk);
  std::ranges::copy(spilled(), spill_.begin());
  return spill_;
}

void OnChipMemory::record(const Holding& holding) {
  const auto first = std::ranges::partition_point(
      holdings_, [&](const Holding& old) { return old.address + old.bytes <= holding.address; });
  const auto last = std::find_if(first, holdings_.end(), [&](const Holding& old) {
    return old.address >= holding.address + holding.bytes;
  });
  if (first == last) {
    holdings_.insert(first, holding);
  } else {
    *first = holding;
    holdings_.erase(first + 1, last);
  }
}

const Holding* OnChipMemory::find(Size address) const {
  const auto found = std::ranges::lower_bound(holdings_, address, {}, &Holding::address);
  return found != holdings_.end() && found->address == address ? &*found : nullptr;
}

}  // namespace cubetile::values
