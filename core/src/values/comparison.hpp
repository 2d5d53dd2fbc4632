// Where an output differs from the golden one, and what that points to.
#pragma once

#include <vector>

#include "schedule/blocks.hpp"
#include "values/reference.hpp"

namespace cubetile::values {

/// An output beside the golden one.
class Differences {
public:
  Differences(const Plan& plan, const Inputs& inputs, const Golden& golden, ByteView output);

  const Plan& plan() const { return plan_; }
  const Inputs& inputs() const { return inputs_; }
  ByteView output() const { return output_; }

  double actual(const ElementOfC& at) const {
    return shape_.value(output_, at.item, {at.row, at.column});
  }
  double expected(const ElementOfC& at) const;
  double tolerance(const ElementOfC& at) const { return golden_.tolerances[indexOf(at)]; }
  bool isWrong(const ElementOfC& at) const { return wrong_[indexOf(at)]; }

  /// Whether `value` would be right at this element.
  bool allows(const ElementOfC& at, double value) const;

  Size wrongCount() const { return wrongCount_; }
  bool identical() const { return identical_; }
  double maxError() const { return maxError_; }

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
  std::size_t indexOf(const ElementOfC& at) const {
    return static_cast<std::size_t>((at.item * shape_.size.row + at.row) * shape_.size.column +
                                    at.column);
  }

  const Plan& plan_;
  const Inputs& inputs_;
  const ArrayShape& shape_;
  const Golden& golden_;
  ByteView output_;
  std::vector<bool> wrong_;
  Size wrongCount_ = 0;
  bool identical_ = true;
  double maxError_ = 0;
};

OutputComparison comparisonOf(const Differences& differences, bool withMap);

/// The block that holds an element and the start of K.
Block blockAt(const Plan& plan, const ElementOfC& at);

}  // namespace cubetile::values
