// The tilings that a search has met, each priced once in closed form and at most once by
// simulation.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "search/space.hpp"
#include "timing/simulation.hpp"

namespace cubetile::searching {

/// How alike two tilings must be to count as one idea.
enum class Likeness : std::uint8_t {
  style,    ///< they overlap and reuse in the same way, whatever their sizes
  grid,     ///< they cut C among the cores alike
  tiles,    ///< and their blocks into as many tiles, with the same inputs staying in L1
  staging,  ///< and K into the same tiles and chunks
};
constexpr auto namesOf(Likeness /*tag*/) { return nameList("style", "grid", "tiles", "staging"); }

struct Candidate {
  Tiling tiling;
  double estimateUs = 0;
  schedule::Per<Likeness, std::uint64_t> kin{};  ///< equal for tilings that are so alike
  Size serial = 0;                               ///< in the order of offers
  std::uint8_t variedAspects = 0;                ///< a bit for each
  bool played = false;
  double us = 0;  ///< simulated; 0 until played, and if it is too irregular
  timing::Timing timing{};

  /// A total order, so that every platform's sort gives the same.
  std::pair<double, Size> promise() const { return {estimateUs, serial}; }

  /// Notes that an aspect is about to be varied, and returns whether that is new.
  bool startVarying(Aspect aspect);
};

class Pool {
public:
  explicit Pool(const Brief& brief);

  /// The candidate for a tiling, or none if the brief does not admit it.
  Candidate* offer(const Tiling& tiling);

  void play(Candidate& candidate);

  /// Lets every candidate be varied again, in another space.
  void forgetVariations();

  /// The vendor's tiling, simulated. It need not be admitted, and is not kept.
  std::optional<Candidate> playedVendor();

  /// The `count` with the least estimates, no two of them alike.
  std::vector<Candidate*> bestEstimated(Size count, Likeness likeness);

  /// All that have been simulated, the fastest first.
  const std::vector<Candidate*>& fastest() const { return fastest_; }

  double leastEstimateUs() const { return leastEstimateUs_; }
  Size estimated() const { return std::ssize(candidates_); }
  Size simulated() const { return simulated_; }

  /// What the search has cost, in operations played or lowered, and their worth in estimates.
  Size work() const { return work_; }

private:
  std::optional<Candidate> priced(const Tiling& tiling) const;
  void simulate(Candidate& candidate);

  const Brief& brief_;
  const timing::Parameters& parameters_;
  std::deque<Candidate> candidates_;
  std::unordered_map<std::uint64_t, Candidate*> known_;  // by digest; none if not admitted
  std::vector<Candidate*> sorted_;                       // by promise
  std::vector<Candidate*> unsorted_;
  std::vector<Candidate*> fastest_;
  double leastEstimateUs_;
  Size simulated_ = 0;
  Size work_ = 0;
};

/// Adds each of `ordered` that is like none in `chosen`, until there are `count`.
void chooseUnlike(std::vector<Candidate*>& chosen, const std::vector<Candidate*>& ordered,
                  Size count, Likeness likeness);

}  // namespace cubetile::searching
