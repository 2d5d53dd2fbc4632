#include <cubetile/verbs/check.hpp>

namespace cubetile {

CheckResult check(const Case& /*input*/, const CheckSettings& /*settings*/) {
  throw Error(ErrorCode::refused, Message("unwritten"));
}

}  // namespace cubetile
