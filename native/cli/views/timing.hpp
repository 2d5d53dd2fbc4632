// A timed tiling as bars.
#pragma once

#include <array>
#include <string>

#include <cubetile/io/wording.hpp>
#include <cubetile/verbs/simulate.hpp>

namespace cubetile::cli {

struct PipeFields {
  CoreUnit unit;
  double PipeTimes::* us;
  std::string_view ratioName;
};

inline constexpr auto pipeFields = std::to_array<PipeFields>({
    {CoreUnit::mte2, &PipeTimes::mte2Us, "aic_mte2_ratio"},
    {CoreUnit::mte1, &PipeTimes::mte1Us, "aic_mte1_ratio"},
    {CoreUnit::cube, &PipeTimes::macUs, "aic_mac_ratio"},
    {CoreUnit::fixpipe, &PipeTimes::fixpipeUs, "aic_fixpipe_ratio"},
    {CoreUnit::scalar, &PipeTimes::scalarUs, "aic_scalar_ratio"},
});

std::string microseconds(double us);

/// One message on each line, after `lead`.
std::string lines(const std::vector<Message>& messages, std::string_view lead, Language language);

/// Time, bottleneck, pipes, cores and traffic.
std::string timingView(const SimulateResult& result, Language language);

}  // namespace cubetile::cli
