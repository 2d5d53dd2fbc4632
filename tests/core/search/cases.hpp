#pragma once

#include <optional>
#include <string>

#include <fmt/format.h>

#include <cubetile/model/error.hpp>

#include "support/data.hpp"

namespace cubetile::test {

/// An fp16 problem. `options` are members of the request's options, and `rest` of the case.
inline Case fp16Case(const Extents& shape, std::string_view options = "",
                     std::string_view rest = "", std::string_view chip = "ascend910b1") {
  return caseOf(fmt::format(
      R"({{"request":{{"chip":"{}","m":{},"n":{},"k":{},"a":{{"dtype":"fp16"}},"b":{{"dtype":"fp16"}},)"
      R"("c":{{"dtype":"fp16"}},"options":{{{}}}}}{}{}}})",
      chip, shape.m, shape.n, shape.k, options, rest.empty() ? "" : ",", rest));
}

/// The text of the error that `call` throws; empty if it throws none.
template <class Call>
std::string complaintOf(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace cubetile::test
