// Why a tiler decided as it did. A stage takes a `Reasons` by value and tells it each decision;
// when nobody listens, that is one test of a null pointer.
#pragma once

#include <string_view>
#include <vector>

#include <cubetile/model/message.hpp>

namespace cubetile {

struct Reason {
  std::string_view fields;  ///< the tiling fields that it explains, separated by spaces
  Message message;
};

class Reasons {
public:
  constexpr Reasons() = default;
  constexpr explicit Reasons(std::vector<Reason>& log) : log_(&log) {}

  /// For a reason whose numbers take work to find.
  constexpr bool wanted() const { return log_ != nullptr; }

  template <class... Values>
  constexpr void add(std::string_view fields, std::string_view id, const Values&... values) const {
    if (wanted()) [[unlikely]] {
      record(fields, id, values...);
    }
  }

private:
  // Out of line, so that the stages stay small.
  template <class... Values>
  [[gnu::noinline]] void record(std::string_view fields, std::string_view id,
                                const Values&... values) const {
    log_->push_back({fields, Message(id, values...)});
  }

  std::vector<Reason>* log_ = nullptr;
};

}  // namespace cubetile
