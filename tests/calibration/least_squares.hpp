// Levenberg-Marquardt for a few dozen unknowns, each with a standard normal prior.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace cubetile::calibration {

using Vector = std::vector<double>;

/// Misfits, in standard deviations.
using Residuals = std::function<Vector(const Vector&)>;

struct Solution {
  Vector unknowns;
  Vector deviations;  ///< how far each may be off, given the evidence
};

/// Minimises the squares of the residuals and of the unknowns, starting from zero.
Solution leastSquares(std::size_t unknowns, const Residuals& residualsAt);

}  // namespace cubetile::calibration
