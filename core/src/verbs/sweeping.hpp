// The parts of a sweep, for a caller that works on many shapes at once and streams the rows.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <cubetile/model/layers.hpp>
#include <cubetile/verbs/sweep.hpp>

#include "io/shape_list.hpp"

namespace cubetile {

/// The shapes of a sweep, each computed from its index.
class SweepShapes {
public:
  /// A list that has been read from a file takes the place of `settings.shapes`.
  SweepShapes(const Request& request, const SweepSettings& settings,
              std::vector<NamedShape> listed = {});

  Size size() const { return size_; }
  NamedShape operator[](Size index) const;

private:
  std::vector<NamedShape> bases_;
  std::array<ValueList, 3> values_;  // by axis; empty to keep the base's
  Size size_ = 0;
};

/// For a caller that holds all the rows at once.
void requireFewEnoughToKeep(const SweepShapes& shapes);

/// Without its cliffs. Safe to call from several threads.
SweepRow sweepRow(Case input, const NamedShape& shape, bool vendorOnly);

/// Takes the rows in their order.
class SweepTally {
public:
  /// Marks the row's cliffs.
  void add(SweepRow& row);
  SweepSummary summary() const;

private:
  SweepSummary summary_;
  std::optional<SweepRow> previous_;
  double logSpeedups_ = 0;
  Size speedups_ = 0;
};

}  // namespace cubetile
