#include "values/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "values/diagnosis.hpp"

namespace cubetile::values {
namespace {

constexpr Size mostMapCellsAlong = 128;

template <class Visit>
void forEachIn(const Patch& patch, std::span<const Expected> expected, Visit visit) {
  auto next = expected.begin();
  for (Size row = 0; row < patch.size.row; ++row) {
    for (Size column = 0; column < patch.size.column; ++column)
      visit(Point{patch.origin.row + row, patch.origin.column + column}, *next++);
  }
}

bool holds(const Block& block, const ElementOfC& at) {
  const auto spans = [&](Axis axis, Size index) {
    return index >= block.origin[axis] && index < block.origin[axis] + block.job.extent[axis];
  };
  return block.item == at.item && block.origin.k == 0 && spans(Axis::m, at.row) &&
         spans(Axis::n, at.column);
}

/// The edges of tiles along an axis, or if they are too many of blocks or groups of blocks.
Dense<std::int32_t> edgesAlong(const Plan& plan, Axis axis) {
  const Size extent = plan.shape()[axis];
  Size block = plan.block[axis];
  Size tile = std::min(plan.tile[axis], block);
  if (plan.grid[axis] > mostMapCellsAlong / 2) {
    tile = block *= ceilDiv(plan.grid[axis], mostMapCellsAlong);
  } else {
    tile *= ceilDiv(ceilDiv(block, tile), mostMapCellsAlong / plan.grid[axis]);
  }
  Dense<std::int32_t> edges;
  for (Size first = 0; first < extent; first += block) {
    for (Size edge = first; edge < std::min(first + block, extent); edge += tile)
      edges.push_back(static_cast<std::int32_t>(edge));
  }
  edges.push_back(static_cast<std::int32_t>(extent));
  return edges;
}

void addCell(const Differences& differences, Point first, Point end, ErrorMap& map) {
  const Plan& plan = differences.plan();
  Size wrong = 0;
  double largest = 0;
  for (ElementOfC at; at.item < plan.batchItems(); ++at.item) {
    for (at.row = first.row; at.row < end.row; ++at.row) {
      for (at.column = first.column; at.column < end.column; ++at.column) {
        wrong += differences.isWrong(at) ? 1 : 0;
        const double error = std::abs(differences.actual(at) - differences.expected(at));
        if (std::isfinite(error)) largest = std::max(largest, error);
      }
    }
  }
  const Size elements = plan.batchItems() * (end.row - first.row) * (end.column - first.column);
  map.cores.push_back(static_cast<std::int32_t>(blockAt(plan, {0, first.row, first.column}).core));
  map.wrongShares.push_back(static_cast<float>(wrong) / static_cast<float>(elements));
  map.maxErrors.push_back(static_cast<float>(roundedTo(Dtype::fp32, largest)));
}

ErrorMap mapOf(const Differences& differences) {
  ErrorMap map{edgesAlong(differences.plan(), Axis::m), edgesAlong(differences.plan(), Axis::n)};
  for (std::size_t row = 1; row < map.rowEdges.size(); ++row) {
    for (std::size_t column = 1; column < map.columnEdges.size(); ++column) {
      addCell(differences, {map.rowEdges[row - 1], map.columnEdges[column - 1]},
              {map.rowEdges[row], map.columnEdges[column]}, map);
    }
  }
  return map;
}

}  // namespace

Differences::Differences(const Reference& reference, ByteView golden, ByteView output)
    : reference_(reference),
      shape_(*reference.inputs().shapes[Array::c]),
      golden_(golden),
      output_(output),
      wrong_(byteOf({shape_.items, 0, 0})) {}

void Differences::judge(const Patch& patch, std::span<const Expected> expected) {
  Totals own;
  forEachIn(patch, expected, [&](Point at, const Expected& wanted) {
    const Code code = shape_.code(output_, patch.item, at);
    if (code == wanted.code) return;
    const double value = decode(shape_.dtype, code);
    const double error = std::abs(value - decode(shape_.dtype, wanted.code));
    if (error > own.maxError && std::isfinite(error)) own.maxError = error;
    if (allows(wanted, value)) {
      own.identical = own.identical && !(error > 0);
      return;
    }
    const ElementOfC element{patch.item, at.row, at.column};
    wrong_[byteOf(element)] |= bitOf(element);
    own = {own.wrong + 1, false, own.maxError};
  });
  const std::scoped_lock lock(totalsLock_);
  totals_ = {totals_.wrong + own.wrong, totals_.identical && own.identical,
             std::max(totals_.maxError, own.maxError)};
}

bool Differences::allows(const Expected& expected, double value) const {
  const double wanted = decode(shape_.dtype, expected.code);
  return value == wanted || (std::isnan(value) && std::isnan(wanted)) ||
         std::abs(value - wanted) <= expected.tolerance;
}

void storeGolden(const ArrayShape& shape, const Patch& patch, std::span<const Expected> expected,
                 MutableBytes golden) {
  std::byte* item = shape.item(golden, patch.item).data();
  forEachIn(patch, expected, [&](Point at, const Expected& wanted) {
    storeCode(item, shape.addressing.elementBits(), shape.addressing.offset(at), wanted.code);
  });
}

Block blockAt(const Plan& plan, const ElementOfC& at) {
  const Size number = at.item * (blockCount(plan) / plan.batchItems()) +
                      blockNumber(plan, {at.row / plan.block.m, at.column / plan.block.n, 0});
  if (const std::optional<Seat> seat = seatOf(plan, number))
    return blockOf(plan, seat->core, seat->round);
  // A block that was cut up is among the last that a core takes.
  constexpr Size lastRounds = 3;
  Block block;
  for (Size core = 0; core < plan.cores; ++core) {
    const Size rounds = roundsOf(plan, core);
    for (Size round = std::max<Size>(rounds - lastRounds, 0); round < rounds; ++round) {
      block = blockOf(plan, core, round);
      if (holds(block, at)) return block;
    }
  }
  return block;
}

OutputComparison comparisonOf(const Differences& differences, bool withMap) {
  const Plan& plan = differences.plan();
  const Diagnosis diagnosis = diagnose(differences);
  OutputComparison comparison{.matches = differences.wrongCount() == 0,
                              .elements = plan.batchItems() * plan.request.m * plan.request.n,
                              .wrongElements = differences.wrongCount(),
                              .maxError = differences.maxError(),
                              .pattern = diagnosis.pattern,
                              .diagnosis = diagnosis.message};
  if (!comparison.matches) {
    differences.forEach([&](const ElementOfC& at) {
      if (comparison.firstWrong || !differences.isWrong(at)) return;
      comparison.firstWrong = {at, blockAt(plan, at).core, differences.expected(at),
                               differences.actual(at),
                               differences.reference().expect(at).tolerance};
    });
  }
  if (withMap) comparison.map = mapOf(differences);
  return comparison;
}

}  // namespace cubetile::values
