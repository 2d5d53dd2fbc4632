// The nearest valid tiling. Near means few fields changed, each by a small factor, with double
// buffering, one block a core and the request's pinned sizes kept where they can be.
#pragma once

#include <optional>

#include <cubetile/model/case.hpp>
#include <cubetile/model/message.hpp>

namespace cubetile {

/// What a repaired tiling must respect besides the rules.
struct RepairLimits {
  std::optional<Size> l1Bytes{};
  std::optional<Size> l0cBytes{};
  std::optional<Size> biasTableBytes{};
  std::optional<Size> cores{};
  bool oneBlockPerCore = false;  ///< for a `TCubeTiling`; CATLASS kernels always loop
};

/// `tiling` itself if it is valid and within `limits`; nothing if the request or the limits must
/// change. The work is bounded whatever the input. Needs a request within cubetile's limits.
std::optional<Tiling> repaired(const Request& request, const Tiling& tiling,
                               const RepairLimits& limits = {});

/// An error in the request itself, which no tiling of this one's form can mend.
std::optional<Message> faultOfRequest(const Request& request, const Tiling& tiling);

/// The fields of `after` that differ from `before`; all of them if the two differ in form.
PartialTiling changesBetween(const Tiling& before, const Tiling& after);

}  // namespace cubetile
