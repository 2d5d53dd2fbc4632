#include "schedule/tally.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace cubetile {

Tally::Tally(Size cores, Size number) : counts_(static_cast<std::size_t>(cores)) {
  counts_[static_cast<std::size_t>(number % cores)] = 1;
}

Tally Tally::shifted(Size distance) const {
  Tally result = *this;
  // NOLINTNEXTLINE(modernize-use-ranges): clang 14 cannot compile the subrange that it returns
  std::rotate(result.counts_.begin(),
              result.counts_.end() - static_cast<std::ptrdiff_t>(distance % cores()),
              result.counts_.end());
  return result;
}

// Stepping by the stride splits the cores into cycles. Along a cycle, a core's new count is the sum
// of the last `count` old ones: so many whole laps, and a window that slides.
Tally Tally::spread(Size stride, Size count) const {
  Tally result = *this;
  if (count == 1) return result;
  const Size step = stride % cores();
  const Size cycles = std::gcd(step, cores());
  const Size lap = cores() / cycles;
  const auto next = [&](Size core) { return core + step - (core + step >= cores() ? cores() : 0); };

  for (Size start = 0; start < cycles; ++start) {
    Size wholeLap = 0;
    for (Size core = start; core < cores(); core += cycles) wholeLap += (*this)[core];
    Size sum = wholeLap * (count / lap);
    Size entering = start;
    for (Size taken = count % lap; taken > 0; --taken, entering = next(entering)) {
      sum += (*this)[entering];
    }
    for (Size left = lap, leaving = start; left > 0; --left) {
      sum += (*this)[entering] - (*this)[leaving];
      result.counts_[static_cast<std::size_t>(entering)] = sum;
      entering = next(entering);
      leaving = next(leaving);
    }
  }
  return result;
}

Tally& Tally::operator+=(const Tally& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus{});
  return *this;
}

Tally& Tally::operator-=(const Tally& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::minus{});
  return *this;
}

}  // namespace cubetile
