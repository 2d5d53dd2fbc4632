// Seeded requests whose numbers range over everything that the limits allow.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include <cubetile/model/limits.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile::test {

class AnyRequest {
public:
  bool oneIn(std::uint64_t count) { return random_() % count == 0; }

  /// Every magnitude up to 2^bits is as likely as any other, and round numbers are favoured.
  Size size(std::uint64_t bits = 31) {
    const std::uint64_t top = std::uint64_t{1} << (random_() % (bits + 1));
    const auto value = static_cast<Size>(oneIn(3) ? top : 1 + random_() % top);
    return std::min(value, limits::largestField);
  }

  template <class T, std::size_t count>
  T among(const std::array<T, count>& choices) {
    return choices[random_() % count];
  }

  Request next() {
    Request request{.chip = among(knownChips), .m = size(), .n = size(), .k = size()};
    CoreBuffers& buffers = request.chip.buffers;
    for (Size* bytes : {&buffers.l1Bytes, &buffers.l0aBytes, &buffers.l0cBytes, &buffers.ubBytes}) {
      if (oneIn(8)) *bytes = size();
    }
    request.a.transpose = oneIn(2);
    request.b.transpose = oneIn(2);
    return request;
  }

private:
  std::mt19937_64 random_{20270102};
};

}  // namespace cubetile::test
