#include "layout/planes.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include <cubetile/model/dtype.hpp>

namespace cubetile::repacking {
namespace {

/// Steps of the writing loop to take before the reading loop moves on. Each is a stream of reads,
/// and with a pitch that is a power of two they all compete for the 8 ways of one cache set.
constexpr Size bandSteps = 8;

/// The hardware does not foresee writes that jump from line to line.
constexpr Size linesAhead = 3;

/// Calls `copy` with the start of each run, in bands that keep both arrays in the cache, and with a
/// place in each array that a later run needs.
template <Size band = bandSteps, class Copy>
void forEachRun(Loop writing, Loop reading, Offsets start, Copy copy) {
  for (Size done = 0; done < writing.count; done += band) {
    const Size steps = std::min(band, writing.count - done);
    for (Size line = 0; line < reading.count; ++line) {
      Offsets at = start + writing.step * done + reading.step * line;
      const Offsets ahead{writing.step.from * std::min(band, writing.count - done - steps),
                          reading.step.to * std::min(linesAhead, reading.count - 1 - line)};
      for (Size step = 0; step < steps; ++step, at = at + writing.step) copy(at, at + ahead);
    }
  }
}

void copyNibble(Arrays arrays, Offsets at) {
  const std::byte mask{0xF};
  const std::byte value = arrays.source[at.from / 2] >> (at.from % 2 * 4) & mask;
  const Size shift = at.to % 2 * 4;
  std::byte& pair = arrays.target[at.to / 2];
  pair = (pair & ~(mask << shift)) | value << shift;
}

void copyNibbles(Arrays arrays, Offsets at, Size count) {
  if (at.to % 2 != 0) {
    copyNibble(arrays, at);
    at = at + Offsets{1, 1};
    --count;
  }
  const std::byte* from = arrays.source + at.from / 2;
  std::byte* to = arrays.target + at.to / 2;
  if (at.from % 2 == 0 && count > 1) {
    std::memcpy(to, from, static_cast<std::size_t>(count / 2));
  } else {
    for (Size pair = 0; pair < count / 2; ++pair) to[pair] = from[pair] >> 4 | from[pair + 1] << 4;
  }
  if (count % 2 != 0) copyNibble(arrays, at + Offsets{count - 1, count - 1});
}

/// A `fixedRun` other than 0 is the plane's run, which lets the compiler copy it in place.
template <Size bits, Size fixedRun>
void copyRuns(const Plane& plane, Arrays arrays, Offsets start) {
  const Size run = fixedRun > 0 ? fixedRun : plane.run;
  if constexpr (bits == 4 && fixedRun % 2 == 0) {
    const auto [writing, reading] = std::pair{plane.writing, plane.reading};
    if (run % 2 == 0 && start.isEven() && writing.step.isEven() && reading.step.isEven()) {
      const Plane inBytes{
          run / 2, {writing.count, writing.step / 2}, {reading.count, reading.step / 2}};
      copyRuns<8, fixedRun / 2>(inBytes, arrays, start / 2);
      return;
    }
  }
  forEachRun(plane.writing, plane.reading, start, [=](Offsets at, [[maybe_unused]] Offsets later) {
    if constexpr (bits == 4) {
      copyNibbles(arrays, at, run);
    } else {
      if constexpr (fixedRun * bits >= fractalRowBytes * 8) {
        __builtin_prefetch(arrays.source + later.from * (bits / 8));
        __builtin_prefetch(arrays.target + later.to * (bits / 8), 1);
      }
      std::memcpy(arrays.target + at.to * (bits / 8), arrays.source + at.from * (bits / 8),
                  static_cast<std::size_t>(run * (bits / 8)));
    }
  });
}

/// What SSE2, NEON and WASM SIMD all hold in a register.
constexpr std::size_t registerBytes = 16;
using Register = std::uint8_t __attribute__((vector_size(registerBytes)));

Register load(const std::byte* from) {
  Register value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

void store(std::byte* to, Register value) { std::memcpy(to, &value, sizeof value); }

/// Alternates the elements in one half of `left` with those in the same half of `right`.
template <std::size_t elementBytes, std::size_t half, std::size_t... byte>
Register zipped(Register left, Register right, std::index_sequence<byte...> /*bytes*/) {
  return __builtin_shufflevector(
      left, right,
      (byte / elementBytes % 2 * registerBytes + half * registerBytes / 2 +
       byte / elementBytes / 2 * elementBytes + byte % elementBytes)...);
}

/// Each perfect shuffle of the lines moves one bit of an element's line number to its column.
template <std::size_t lines>
inline void transposeSquare(std::array<Register, lines>& square) {
  constexpr std::size_t elementBytes = registerBytes / lines;
  constexpr std::make_index_sequence<registerBytes> bytes;
#pragma GCC unroll 4
  for (std::size_t moved = 1; moved < lines; moved *= 2) {
    const auto before = square;
#pragma GCC unroll 8
    for (std::size_t line = 0; line < lines / 2; ++line) {
      square[2 * line] = zipped<elementBytes, 0>(before[line], before[line + lines / 2], bytes);
      square[2 * line + 1] = zipped<elementBytes, 1>(before[line], before[line + lines / 2], bytes);
    }
  }
}

/// Transposes the square of one register a side. The pitches are in bytes.
template <Size bits>
void transposeTile(const std::byte* from, Size fromPitch, std::byte* to, Size toPitch) {
  std::array<Register, registerBytes * 8 / bits> square;
#pragma GCC unroll 16
  for (Register& line : square) line = load(std::exchange(from, from + fromPitch));
  transposeSquare(square);
#pragma GCC unroll 16
  for (const Register& line : square) store(std::exchange(to, to + toPitch), line);
}

/// Pairing the lines' elements into bytes leaves two squares of bytes: even columns, and odd.
template <>
void transposeTile<4>(const std::byte* from, Size fromPitch, std::byte* to, Size toPitch) {
  std::array<Register, registerBytes> even;
  std::array<Register, registerBytes> odd;
  for (std::size_t pair = 0; pair < registerBytes; ++pair, from += 2 * fromPitch) {
    const Register upper = load(from);
    const Register lower = load(from + fromPitch);
    even[pair] = (upper & 0x0F) | lower << 4;
    odd[pair] = upper >> 4 | (lower & 0xF0);
  }
  transposeSquare(even);
  transposeSquare(odd);
  for (std::size_t pair = 0; pair < registerBytes; ++pair, to += 2 * toPitch) {
    store(to, even[pair]);
    store(to + toPitch, odd[pair]);
  }
}

/// For a plane whose writing loop is contiguous in the target, and reading loop in the source.
template <Size bits>
void copyTransposed(const Plane& plane, Arrays arrays, Offsets start) {
  constexpr Size side = registerBytes * 8 / bits;
  const Loop writing = plane.writing;
  const Loop reading = plane.reading;
  if (bits == 4 && !(start.isEven() && Offsets{writing.step.from, reading.step.to}.isEven())) {
    copyRuns<bits, 1>(plane, arrays, start);
    return;
  }
  const auto inBytes = [](Size elements) {
    return bits == 4 ? elements / 2 : elements * (bits / 8);
  };
  const Loop down{writing.count / side, writing.step * side};
  const Loop across{reading.count / side, reading.step * side};
  constexpr Size tilesInCacheLine = 4;
  forEachRun<tilesInCacheLine>(down, across, start, [=](Offsets at, Offsets /*later*/) {
    transposeTile<bits>(arrays.source + inBytes(at.from), inBytes(writing.step.from),
                        arrays.target + inBytes(at.to), inBytes(reading.step.to));
  });
  const Plane lastLines{1, {writing.count % side, writing.step}, reading};
  const Plane lastColumns{
      1, {down.count * side, writing.step}, {reading.count % side, reading.step}};
  if (lastLines.writing.count > 0)
    copyRuns<bits, 1>(lastLines, arrays, start + down.step * down.count);
  if (lastColumns.reading.count > 0)
    copyRuns<bits, 1>(lastColumns, arrays, start + across.step * across.count);
}

template <Size bits>
PlaneKernel kernelFor(const Plane& plane) {
  constexpr Size fractalRow = fractalRowBytes * 8 / bits;
  switch (plane.run) {
    case 1:
      return plane.writing.step.to == 1 && plane.reading.step.from == 1 ? copyTransposed<bits>
                                                                        : copyRuns<bits, 1>;
    case 2: return copyRuns<bits, 2>;  // a pair of MX scales
    case fractalRow: return copyRuns<bits, fractalRow>;
    case 2 * fractalRow: return copyRuns<bits, 2 * fractalRow>;  // a row of L0C
    default: return copyRuns<bits, 0>;
  }
}

}  // namespace

PlaneKernel kernelFor(const Plane& plane, Size elementBits) {
  switch (elementBits) {
    case 4: return kernelFor<4>(plane);
    case 8: return kernelFor<8>(plane);
    case 16: return kernelFor<16>(plane);
    case 32: return kernelFor<32>(plane);
    default: return kernelFor<64>(plane);
  }
}

}  // namespace cubetile::repacking
