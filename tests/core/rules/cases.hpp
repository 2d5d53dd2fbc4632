// Cases for the validator's tests: the labelled ones, small ones written here, and damaged ones.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/verbs/check.hpp>

namespace cubetile::test {

struct Subject {
  Request request;
  Tiling tiling;
};

/// The cases of validity.jsonl.
const std::vector<Subject>& labelled();
std::vector<Subject> labelledValid();

/// The CATLASS tiler's answers in the data.
const std::vector<Subject>& catlassAnswers();

/// A valid 910B fp16 tiling with no warning, amended by assignments such as "tiling.baseM=64
/// request.k=80".
Case usualCase(std::string_view amendments = {});

/// The same request with the tile shapes [128, 256, 256] and [128, 256, 64].
Case usualShapes(std::string_view amendments = {});

std::vector<std::string> rulesOf(const std::vector<Finding>& findings, Severity severity);
std::vector<std::string> errorsOf(const Subject& subject);
Subject applied(const Subject& subject, const Fix& fix);
std::string shown(const Subject& subject);

/// Seeded damage.
class Damage {
public:
  /// A few fields are halved, doubled or nudged, as a slip of the hand would do.
  Subject slip(Subject subject);

  /// Fields, extents and buffers take values from anywhere in their range.
  Subject wreck(Subject subject);

  /// Each field is kept with a chance of `percent`.
  Partial<CubeTiling> forget(const CubeTiling& tiling, std::size_t percent);

private:
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_() % count); }
  Size anyField();

  std::mt19937_64 random_{2};
};

}  // namespace cubetile::test
