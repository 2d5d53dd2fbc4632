// What a matrix holds, how it is laid out and where it lives.
#pragma once

#include <array>
#include <cstdint>

#include <cubetile/model/axes.hpp>
#include <cubetile/model/dtype.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

enum class Format : std::uint8_t { nd, columnMajor, ndAlign, nz, zn, zz, nn, vector, scalar };
constexpr auto namesOf(Format /*tag*/) {
  return nameList("ND", "COLUMN_MAJOR", "ND_ALIGN", "NZ", "ZN", "ZZ", "NN", "VECTOR", "SCALAR");
}
/// CATLASS writes the inner order first and Ascend C the outer, so its zN is the NZ here.
constexpr auto aliasesOf(Format /*tag*/) {
  return std::to_array<Alias<Format>>({{"ROW_MAJOR", Format::nd},
                                       {"DN", Format::columnMajor},
                                       {"FRACTAL_NZ", Format::nz},
                                       {"FRACTAL_ZN", Format::zn},
                                       {"zN", Format::nz},
                                       {"nZ", Format::zn}});
}

enum class Position : std::uint8_t { gm, tscm, a1, b1, vecIn, vecOut, vecCalc, co1, shm };
constexpr auto namesOf(Position /*tag*/) {
  return nameList("GM", "TSCM", "A1", "B1", "VECIN", "VECOUT", "VECCALC", "CO1", "SHM");
}
constexpr auto aliasesOf(Position /*tag*/) {
  return std::to_array<Alias<Position>>({{"LCM", Position::vecCalc}, {"L1", Position::tscm}});
}

constexpr bool isInL1(Position position) {
  return position == Position::tscm || position == Position::a1 || position == Position::b1;
}
constexpr bool isInUb(Position position) {
  return position == Position::vecIn || position == Position::vecOut ||
         position == Position::vecCalc;
}

/// A or B.
struct Operand {
  Dtype dtype = Dtype::fp32;
  Format format = Format::nd;
  Position position = Position::gm;
  bool transpose = false;

  /// Column-major storage is row-major storage of the transpose.
  constexpr bool storedTransposed() const { return transpose != (format == Format::columnMajor); }
  constexpr bool operator==(const Operand&) const = default;
};
constexpr auto requiredOf(const Operand& /*tag*/) { return nameList("dtype"); }

/// The axis along which an input's neighbouring elements are neighbours in memory.
constexpr Axis contiguousAxis(Side side, const Operand& operand) {
  return (side == Side::a) != operand.storedTransposed() ? Axis::k : outerAxis(side);
}

/// C.
struct Output {
  Dtype dtype = Dtype::fp32;
  Format format = Format::nd;
  Position position = Position::gm;

  constexpr bool operator==(const Output&) const = default;
};
constexpr auto requiredOf(const Output& /*tag*/) { return nameList("dtype"); }

/// One value for each column of C.
struct Bias {
  Dtype dtype = Dtype::fp32;
  Position position = Position::gm;

  constexpr bool operator==(const Bias&) const = default;
};
constexpr auto requiredOf(const Bias& /*tag*/) { return nameList("dtype"); }

/// The MX scales of an input, always fp8e8m0.
struct Scale {
  Format format = Format::nd;
  Position position = Position::gm;
  bool transpose = false;

  constexpr bool operator==(const Scale&) const = default;
};
constexpr auto requiredOf(const Scale& /*tag*/) { return nameList(); }

}  // namespace cubetile
