// Names the pattern of an output's errors. A cause that predicts the wrong values, such as a lost
// K slice, is preferred to one that only says where they are.
#pragma once

#include "values/comparison.hpp"

namespace cubetile::values {

struct Diagnosis {
  ErrorPattern pattern = ErrorPattern::scattered;
  Message message{};
};

Diagnosis diagnose(const Differences& differences);

}  // namespace cubetile::values
