// What went wrong on a core, and where.
#pragma once

#include <vector>

#include "schedule/expand.hpp"
#include "values/memory.hpp"

namespace cubetile::values {

using schedule::Event;
using schedule::Location;

/// The rows and columns of a cargo's own matrix: A is M x K, B is K x N, and the rest M x N.
constexpr Point rowAndColumn(Cargo cargo, const Extents& extents) {
  if (cargo > Cargo::scaleB) return {cargo == Cargo::c ? extents.m : 0, extents.n};
  return schedule::sideOf(cargo) == Side::a ? Point{extents.m, extents.k}
                                            : Point{extents.k, extents.n};
}

/// Such as "A[0:128, 64:128]".
Message labelOf(Cargo cargo, const Extents& origin, const Extents& extent);

class Faults {
public:
  /// One fault tends to bring thousands more, which are only counted.
  static constexpr std::size_t mostKept = 16;

  /// The write of `bytes` at `place` passes the end of its slot or of the memory.
  void overflow(const Event& event, const Location& place, Size bytes, Size memoryBytes);
  /// A read finds `found`, perhaps nothing, where the kernel expects something else.
  void wrongRead(const Event& event, const Location& place, const Holding* found);
  /// A start along `axis` is `start`, which the kernel rounds down to a multiple of `unit`.
  void misaligned(const Event& event, const Location& place, Axis axis, Size start, Size unit);

  /// Keeps those of the lowest cores.
  void merge(const Faults& more);

  Size count() const { return count_; }
  const std::vector<RunFault>& kept() const { return kept_; }

private:
  void add(FaultKind kind, const Event& event, const Location& place, const Message& message);

  Size count_ = 0;
  std::vector<RunFault> kept_;
};

}  // namespace cubetile::values
