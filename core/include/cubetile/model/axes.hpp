// The three axes and two inputs of C (m x n) = A (m x k) * B (k x n). Logic that mirrors between
// M and N, or A and B, is written once over these.
#pragma once

#include <array>
#include <cstdint>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

enum class Axis : std::uint8_t { m, n, k };
constexpr auto namesOf(Axis /*tag*/) { return nameList("M", "N", "K"); }
inline constexpr std::array allAxes{Axis::m, Axis::n, Axis::k};

enum class Side : std::uint8_t { a, b };
constexpr auto namesOf(Side /*tag*/) { return nameList("A", "B"); }
inline constexpr std::array bothSides{Side::a, Side::b};

constexpr Side other(Side side) { return side == Side::a ? Side::b : Side::a; }

/// The axis that an input shares with C: M for A, N for B.
constexpr Axis outerAxis(Side side) { return side == Side::a ? Axis::m : Axis::n; }

/// The input that spans an axis of C.
constexpr Side sideAlong(Axis axis) { return axis == Axis::m ? Side::a : Side::b; }

/// Picks among three values by axis, keeping their constness.
template <class T>
constexpr T& alongAxis(Axis axis, T& m, T& n, T& k) {
  if (axis == Axis::m) return m;
  return axis == Axis::n ? n : k;
}

/// A size along each axis. In JSON it is `[m, n, k]`.
struct Extents {
  Size m = 0;
  Size n = 0;
  Size k = 0;

  constexpr Size& operator[](Axis axis) { return alongAxis(axis, m, n, k); }
  constexpr Size operator[](Axis axis) const { return alongAxis(axis, m, n, k); }
  constexpr bool operator==(const Extents&) const = default;
};

/// How many pieces cover `whole` along each axis.
constexpr Extents ceilDiv(const Extents& whole, const Extents& piece) {
  return {ceilDiv(whole.m, piece.m), ceilDiv(whole.n, piece.n), ceilDiv(whole.k, piece.k)};
}

template <class T>
struct PerSide {
  T a{};
  T b{};

  constexpr T& operator[](Side side) { return side == Side::a ? a : b; }
  constexpr const T& operator[](Side side) const { return side == Side::a ? a : b; }
  constexpr bool operator==(const PerSide&) const = default;
};

/// `{make(Side::a), make(Side::b)}`
template <class Make>
constexpr auto perSide(Make make) {
  return PerSide<decltype(make(Side::a))>{make(Side::a), make(Side::b)};
}

}  // namespace cubetile
