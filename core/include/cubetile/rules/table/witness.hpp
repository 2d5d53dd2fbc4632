// A rule is one function that says whether it holds. It takes a `Witness` by value, and on failure
// tells it the fields at fault and the numbers. When nobody listens, that costs nothing, so the
// same function serves the tiler's inner loop, a `static_assert` and a worded finding.
#pragma once

#include <string_view>

#include <cubetile/rules/finding.hpp>

namespace cubetile::rules {

class Witness {
public:
  constexpr Witness() = default;
  constexpr explicit Witness(Finding& finding) : finding_(&finding) {}

  /// Each field is a `CubeField` or a string literal.
  template <class... Fields>
  constexpr Witness blames(const Fields&... fields) const {
    if (finding_ != nullptr) (blame(fields), ...);
    return *this;
  }

  /// Always false, so that a rule reads `return holds || witness.says(...)`. A `CubeField` among
  /// the values stands for its name.
  template <class... Values>
  constexpr bool says(std::string_view id, const Values&... values) const {
    if (finding_ != nullptr) record(id, values...);
    return false;
  }

private:
  void blame(CubeField field) const;
  void blame(std::string_view field) const;

  // Out of line, so that the rules stay small.
  template <class... Values>
  [[gnu::noinline]] void record(std::string_view id, const Values&... values) const {
    finding_->message = Message(id, shown(values)...);
  }
  static std::string_view shown(CubeField field) { return nameOf(field); }
  static const auto& shown(const auto& value) { return value; }

  Finding* finding_ = nullptr;
};

/// Whether `holds(side)` is true of A and of B.
constexpr bool onBothSides(auto holds) { return holds(Side::a) && holds(Side::b); }

/// Whether `holds(axis)` is true of M, N and K.
constexpr bool onAllAxes(auto holds) { return holds(Axis::m) && holds(Axis::n) && holds(Axis::k); }

}  // namespace cubetile::rules
