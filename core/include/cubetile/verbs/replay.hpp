// Plays one core's operations on real numbers, and tells what its buffers hold after each. It
// plays invalid tilings too.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/verbs/run.hpp>

namespace cubetile {

struct ReplaySettings {
  Size core = 0;
  Size firstEvent = 0;
  Size mostEvents = 64;
  /// In place of `core` and `firstEvent`: start where the tile that holds this element does.
  std::optional<ElementOfC> element{};
  Progress progress{};
};

/// What one write has left in a memory.
struct BufferContents {
  std::string_view memory{};
  std::string_view operand{};
  Size address = 0;
  Size bytes = 0;
  Message label{};
  Size fromEvent = 0;                  ///< it is there after this event
  std::optional<Size> untilEvent{};    ///< and gone after this one
  std::vector<Dense<float>> corner{};  ///< the first rows and columns, read back from the buffer
};

struct ReplayStep {
  Size event = 0;
  std::string_view pipe{};
  std::string_view operand{};
  Extents origin{};
  Extents extent{};
  Message description{};
  std::vector<Size> reads{};  ///< indices into `contents`
  std::optional<Size> writes{};
  std::vector<RunFault> faults{};
};

struct ReplayMemory {
  std::string_view name{};
  Size bytes = 0;
};

struct ReplayResult {
  Size core = 0;
  Size cores = 0;
  Size events = 0;  ///< that the core has in all
  std::vector<ReplayMemory> memories{};
  std::vector<ReplayStep> steps{};
  std::vector<BufferContents> contents{};
};

ReplayResult replay(const Case& input, const RunInputs& inputs = {},
                    const ReplaySettings& settings = {});

}  // namespace cubetile
