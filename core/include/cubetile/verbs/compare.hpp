#pragma once

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

struct CompareResult {
  bool unwritten;
};

inline CompareResult compare(const Request& /*request*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
