#include "least_squares.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace cubetile::calibration {
namespace {

using Matrix = std::vector<Vector>;

constexpr int mostIterations = 15;
constexpr double leastGain = 0.002;  // share of the cost
constexpr std::array dampings{0.5, 2.0, 8.0, 32.0, 128.0, 512.0, 2048.0, 8192.0};

/// Wide enough to see past the corners that each max() puts in the model.
constexpr double differenceStep = 0.05;

double dot(const Vector& left, const Vector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

/// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix.
Vector solve(Matrix matrix, Vector right) {
  for (std::size_t pivot = 0; pivot < right.size(); ++pivot) {
    for (std::size_t row = 0; row < right.size(); ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = pivot; column < right.size(); ++column) {
        matrix[row][column] -= factor * matrix[pivot][column];
      }
      right[row] -= factor * right[pivot];
    }
  }
  for (std::size_t row = 0; row < right.size(); ++row) right[row] /= matrix[row][row];
  return right;
}

struct Point {
  Vector unknowns;
  Vector residuals;

  double cost() const { return dot(unknowns, unknowns) + dot(residuals, residuals); }
};

/// Half the cost's gradient and curvature.
struct Quadratic {
  Vector gradient;
  Matrix curvature;
};

Quadratic quadraticAt(const Point& point, const Residuals& residualsAt) {
  Matrix slopes;
  for (std::size_t index = 0; index < point.unknowns.size(); ++index) {
    Vector moved = point.unknowns;
    moved[index] += differenceStep;
    Vector& slope = slopes.emplace_back(residualsAt(moved));
    for (std::size_t row = 0; row < slope.size(); ++row) {
      slope[row] = (slope[row] - point.residuals[row]) / differenceStep;
    }
  }
  Quadratic quadratic;
  for (std::size_t index = 0; index < slopes.size(); ++index) {
    quadratic.gradient.push_back(dot(slopes[index], point.residuals) + point.unknowns[index]);
    Vector& row = quadratic.curvature.emplace_back();
    for (const Vector& slope : slopes) row.push_back(dot(slopes[index], slope));
    row[index] += 1;
  }
  return quadratic;
}

Vector stepFrom(Vector unknowns, Quadratic quadratic, double damping) {
  for (std::size_t index = 0; index < unknowns.size(); ++index)
    quadratic.curvature[index][index] += damping;
  const Vector step = solve(quadratic.curvature, quadratic.gradient);
  for (std::size_t index = 0; index < unknowns.size(); ++index) unknowns[index] -= step[index];
  return unknowns;
}

Vector deviationsOf(const Matrix& curvature) {
  Vector deviations;
  for (std::size_t index = 0; index < curvature.size(); ++index) {
    Vector unit(curvature.size());
    unit[index] = 1;
    deviations.push_back(std::sqrt(solve(curvature, unit)[index]));
  }
  return deviations;
}

}  // namespace

Solution leastSquares(std::size_t unknowns, const Residuals& residualsAt) {
  const auto pointAt = [&](const Vector& at) { return Point{at, residualsAt(at)}; };
  Point best = pointAt(Vector(unknowns));
  Quadratic quadratic;
  for (int iteration = 0; iteration < mostIterations; ++iteration) {
    quadratic = quadraticAt(best, residualsAt);
    const Point from = best;
    for (const double damping : dampings) {
      const Point tried = pointAt(stepFrom(from.unknowns, quadratic, damping));
      if (tried.cost() < best.cost()) best = tried;
    }
    if (best.cost() > from.cost() * (1 - leastGain)) break;
  }
  return {best.unknowns, deviationsOf(quadratic.curvature)};
}

}  // namespace cubetile::calibration
