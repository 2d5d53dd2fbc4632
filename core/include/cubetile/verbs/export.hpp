#pragma once

#include <cubetile/model/error.hpp>
#include <cubetile/model/request.hpp>

namespace cubetile {

struct ExportResult {
  bool unwritten;
};

inline ExportResult exportAs(const Request& /*request*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
