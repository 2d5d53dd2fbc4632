// Matrices in memory, and copies between them. Every address is a layout's.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <cubetile/layout/formats.hpp>
#include <cubetile/layout/repack.hpp>
#include <cubetile/model/bulk.hpp>

namespace cubetile::values {

using MutableBytes = std::span<std::byte>;

/// A place in a matrix, or a size.
struct Point {
  Size row = 0;
  Size column = 0;

  constexpr bool operator==(const Point&) const = default;
};

/// A matrix's layout, ready to be evaluated often. Each mode is plain, or cut once at a power of
/// two, as in all the chips' formats.
class Addressing {
public:
  Addressing(const Layout& layout, Size elementBits);

  static Addressing dense(Point size, Size elementBits) {
    return {formats::rowMajor(size.row, size.column, size.column), elementBits};
  }

  const Layout& layout() const { return layout_; }
  Size elementBits() const { return elementBits_; }

  /// From the first element to the end of the last, padding included.
  Size bytes() const { return bytes_; }

  /// In elements.
  Size offset(Point at) const { return rows_.offset(at.row) + columns_.offset(at.column); }
  Size byteOffset(Point at) const { return offset(at) * elementBits_ / 8; }

  /// The steps at which the layout repeats, so that a copy may start there.
  Point period() const { return {Size{1} << rows_.shift, Size{1} << columns_.shift}; }

private:
  struct Mode {
    int shift = 0;
    Size innerStride = 0;
    Size outerStride = 0;

    explicit Mode(const Layout& mode);
    Size offset(Size index) const {
      return (index & ((Size{1} << shift) - 1)) * innerStride + (index >> shift) * outerStride;
    }
  };

  Layout layout_;
  Mode rows_;
  Mode columns_;
  Size elementBits_;
  Size bytes_;
};

/// Values that are costly to make, for the few keys that a run meets.
template <class Key, class Value>
class Memo {
public:
  /// The reference lasts until the next call.
  template <class Make>
  Value& get(const Key& key, Make make) {
    for (auto& [known, value] : entries_) {
      if (known == key) return value;
    }
    return entries_.emplace_back(key, make()).second;
  }

private:
  std::vector<std::pair<Key, Value>> entries_;
};

/// Copies windows of one matrix to another, preparing each size of window once.
class Mover {
public:
  Mover(Addressing from, Addressing to) : from_(std::move(from)), to_(std::move(to)) {}

  const Addressing& from() const { return from_; }
  const Addressing& to() const { return to_; }

  /// The windows may start anywhere, though inside a fractal it takes longer.
  void copy(ByteView source, Point from, MutableBytes target, Point to, Point size);

private:
  Addressing from_;
  Addressing to_;
  Memo<Point, Repack> repacks_;
};

/// Memory that starts on a cache line, for vector code. The system clears it page by page as it is
/// touched, so threads share that work, and what is never used costs nothing.
class AlignedBytes {
public:
  /// The first `bytes` of it. If it must grow, it is all zeros again.
  MutableBytes first(Size bytes) {
    if (bytes > std::ssize(bytes_)) grow(bytes);
    return bytes_.first(static_cast<std::size_t>(bytes));
  }
  float* floats(Size count) { return reinterpret_cast<float*>(first(count * 4).data()); }

private:
  struct Free {
    void operator()(void* block) const;
  };

  void grow(Size bytes);

  std::unique_ptr<void, Free> block_;
  MutableBytes bytes_;
};

/// `subspan` for sizes.
template <class Byte>
std::span<Byte> slice(std::span<Byte> bytes, Size start, Size length) {
  return bytes.subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(length));
}

}  // namespace cubetile::values
