// Where an output differs from the golden one, and what that points to.
#pragma once

#include <mutex>
#include <vector>

#include "schedule/blocks.hpp"
#include "values/reference.hpp"

namespace cubetile::values {

/// An output beside the golden one. It keeps one bit for each element, and no tolerances.
class Differences {
public:
  /// `golden` must be complete before anything is asked, but not before `judge`.
  Differences(const Reference& reference, ByteView golden, ByteView output);

  /// To be called once for each patch, from any thread.
  void judge(const Patch& patch, std::span<const Expected> expected);

  const Reference& reference() const { return reference_; }
  const Plan& plan() const { return reference_.plan(); }
  const ArrayShape& shape() const { return shape_; }
  ByteView output() const { return output_; }

  double actual(const ElementOfC& at) const {
    return shape_.value(output_, at.item, {at.row, at.column});
  }
  double expected(const ElementOfC& at) const {
    return shape_.value(golden_, at.item, {at.row, at.column});
  }
  bool isWrong(const ElementOfC& at) const { return (wrong_[byteOf(at)] & bitOf(at)) != 0; }

  /// Whether `value` would be right.
  bool allows(const Expected& expected, double value) const;

  Size wrongCount() const { return totals_.wrong; }
  bool identical() const { return totals_.identical; }
  double maxError() const { return totals_.maxError; }

  /// Calls `visit` with each element, item by item and row by row.
  template <class Visit>
  void forEach(Visit visit) const {
    for (ElementOfC at; at.item < shape_.items; ++at.item) {
      for (at.row = 0; at.row < shape_.size.row; ++at.row) {
        for (at.column = 0; at.column < shape_.size.column; ++at.column) visit(at);
      }
    }
  }

private:
  struct Totals {
    Size wrong = 0;
    bool identical = true;
    double maxError = 0;
  };

  /// Each row starts a byte, so that no two patches share one.
  std::size_t byteOf(const ElementOfC& at) const {
    return static_cast<std::size_t>(
        (at.item * shape_.size.row + at.row) * ceilDiv(shape_.size.column, 8) + at.column / 8);
  }
  static std::uint8_t bitOf(const ElementOfC& at) {
    return static_cast<std::uint8_t>(1 << at.column % 8);
  }

  const Reference& reference_;
  const ArrayShape& shape_;
  ByteView golden_;
  ByteView output_;
  std::vector<std::uint8_t> wrong_;
  Totals totals_;
  std::mutex totalsLock_;
};

/// Writes a patch of the golden output.
void storeGolden(const ArrayShape& shape, const Patch& patch, std::span<const Expected> expected,
                 MutableBytes golden);

OutputComparison comparisonOf(const Differences& differences, bool withMap);

/// The block that holds an element and the start of K.
Block blockAt(const Plan& plan, const ElementOfC& at);

}  // namespace cubetile::values
