// What the user asks of a search: the problem, what is pinned or capped, and what the kernel may
// do.
#pragma once

#include <optional>

#include <cubetile/model/case.hpp>

namespace cubetile::searching {

/// The tiling that `tile` gives.
struct Baseline {
  Tiling tiling;
  bool repaired = false;
};

struct Brief {
  /// Throws if a pin or a cap makes no sense.
  explicit Brief(const Case& input);

  Request request;   ///< with the options that the features imply
  Request budgeted;  ///< the same on a chip whose buffers are cut to the user's caps
  Features features;
  CacheState cache;
  PartialTiling pins;  ///< of the form that is searched
  Size cores = 1;
  Extents blockUnit;  ///< blocks start at multiples of this
  bool splitsK = false;
  /// What the vendor was asked: tile shapes are set against CATLASS's own, if it has an answer.
  Request asked;
  std::optional<Baseline> vendor;

  TilingForm form() const {
    return std::holds_alternative<Partial<CubeTiling>>(pins) ? TilingForm::cube
                                                             : TilingForm::catlass;
  }

  /// Whether a tiling is valid, and keeps to the pins and the caps.
  bool obeys(const Tiling& tiling) const;

  /// Whether it also runs in the stock kernel, changed only as `splitK` and `blockLoop` allow.
  bool admits(const Tiling& tiling) const;

  /// The same without `splitK` and `blockLoop`, if they widen the space.
  std::optional<Brief> narrowed() const;

private:
  void askVendor();
};

/// Whether the vendor's CPU debug build stops on a tiling that a device runs correctly.
bool stopsDebugBuild(const Request& request, const Tiling& tiling);

}  // namespace cubetile::searching
