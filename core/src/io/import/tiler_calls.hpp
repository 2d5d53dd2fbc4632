// Calls to the vendor's host tiler, such as `SetShape` and `SetAType`, which add up to a request.
#pragma once

#include <span>
#include <string_view>

#include "io/import/harvest.hpp"
#include "io/import/tokens.hpp"

namespace cubetile::importing {

class TilerCalls {
public:
  explicit TilerCalls(Harvest& harvest) : harvest_(harvest) {}

  /// Starts a new request if `name` is one of the tiler classes.
  void mention(std::string_view name);

  /// Ignores a function that is not the tiler's.
  void call(std::string_view function, std::span<const Value> arguments);

  /// The requests so far: one for each `GetTiling`, and one for any calls after the last.
  std::vector<Partial<Request>> finish() &&;

  /// What the calls have said of one tiler object.
  struct State {
    Partial<Request> request{};
    Options options{};
    Bias bias{};
    bool hasBias = false;
  };

private:
  void endRequest();

  Harvest& harvest_;
  State state_;
  std::optional<Chip> chip_;
  bool changed_ = false;
  std::vector<Partial<Request>> requests_;
};

}  // namespace cubetile::importing
