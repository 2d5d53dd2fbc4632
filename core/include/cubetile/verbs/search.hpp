#pragma once

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

struct SearchResult {
  bool unwritten;
};

inline SearchResult search(const Request& /*request*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
