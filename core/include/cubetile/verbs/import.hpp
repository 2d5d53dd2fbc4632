#pragma once

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

struct ImportResult {
  bool unwritten;
};

inline ImportResult importFrom(const Request& /*request*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
