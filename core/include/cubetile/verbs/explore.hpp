#pragma once

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

struct ExploreResult {
  bool unwritten;
};

inline ExploreResult explore(const Request& /*request*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
