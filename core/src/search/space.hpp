// The tilings that a search may return, and the moves that lead from one to its relatives. A space
// only proposes; the timing model alone scores.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "search/brief.hpp"

namespace cubetile::searching {

/// What a move changes. All but the last choose afresh; what depends on the choice follows by rule.
enum class Aspect : std::uint8_t {
  grid,     ///< how the work is shared out among the cores
  blocks,   ///< their exact sizes, and their order
  tiles,    ///< along M and N
  staging,  ///< the tile's depth, and the chunks and buffers in L1
  details,  ///< any one field, a little
};
constexpr auto namesOf(Aspect /*tag*/) {
  return nameList("grid", "blocks", "tiles", "staging", "details");
}

/// Is told of a tiling, which may be invalid.
using Offer = std::function<void(const Tiling&)>;

/// Whether a tiling with blocks of this size could be among the fastest.
using IsPromising = std::function<bool(const Extents&)>;

class Space {
public:
  virtual ~Space() = default;

  /// A few likely tilings for each way to share out the problem.
  virtual void seed(const Offer& offer, const IsPromising& isPromising) const = 0;

  /// Small tilings, of which one fits if any does. The first is the smallest.
  virtual void seedModestly(const Offer& offer) const = 0;

  /// Offers nothing for a tiling of the other form.
  virtual void vary(const Tiling& from, Aspect aspect, const Offer& offer) const = 0;

  /// With the fields that only report on the others brought up to date.
  virtual Tiling finished(const Tiling& tiling) const { return tiling; }
};

/// Each refers to `brief`.
std::unique_ptr<Space> spaceOf(const Brief& brief);
std::unique_ptr<Space> cubeSpace(const Brief& brief);
std::unique_ptr<Space> catlassSpace(const Brief& brief);

/// Lengths in the order in which they were first added.
class Lengths {
public:
  void add(Size length);
  auto begin() const { return lengths_.begin(); }
  auto end() const { return lengths_.end(); }

private:
  std::vector<Size> lengths_;
};

/// The shortest multiple of `unit` that covers `extent` in as few pieces as `most` does.
constexpr Size evenLength(Size extent, Size most, Size unit) {
  return roundUp(ceilDiv(extent, ceilDiv(extent, most)), unit);
}

/// The largest power of two up to `value`, or 1.
Size powerOfTwoWithin(Size value);

}  // namespace cubetile::searching
