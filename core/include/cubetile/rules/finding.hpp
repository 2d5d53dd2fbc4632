// What the validator says about a tiling: the rules that it breaks, and how to mend each.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/message.hpp>

namespace cubetile {

/// After an error the kernel is refused, overflows a buffer or computes wrongly. A warning is
/// legal, but slow or right only for some kernels. A tiling is valid if it has no errors.
enum class Severity : std::uint8_t { error, warning };
constexpr auto namesOf(Severity /*tag*/) { return nameList("error", "warning"); }

/// Changes that clear a rule. Each part holds only the fields that change.
struct Fix {
  std::optional<PartialTiling> tiling{};
  std::optional<Partial<Options>> options{};
};

struct Finding {
  std::string_view rule{};  ///< such as "l0b-capacity"; docs/rules.md lists them
  Severity severity = Severity::error;
  Message message{};              ///< what is wrong, with the arithmetic
  Message requirement{};          ///< what the rule asks of any tiling
  std::string_view cause{};       ///< the id of `message`
  std::vector<double> numbers{};  ///< those of `message`, in order; sizes are in bytes
  /// What is at fault: fields of the tiling, and paths such as "request.a.dtype".
  std::vector<std::string_view> fields{};
  std::vector<Fix> fixes{};  ///< best first; none if the operands themselves must change
};

/// Every rule that is broken, errors first, each once and with its fixes.
std::vector<Finding> findingsOf(const Request& request, const Tiling& tiling);

}  // namespace cubetile
