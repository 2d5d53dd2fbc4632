#include "search/explore.hpp"

#include <algorithm>

namespace cubetile::searching {
namespace {

/// A neighbour is simulated if the estimate does not make it slower by more than this share. The
/// estimate's error is larger, but much the same for neighbours.
constexpr double neighbourDoubt = 0.02;
constexpr Size neighboursPerStep = 6;

class Explorer {
public:
  Explorer(const Brief& brief, const Space& space, const Effort& effort, Pool& pool)
      : brief_(brief), space_(space), effort_(effort), pool_(pool) {}

  void run() {
    seed();
    vary(Aspect::tiles, Likeness::grid);
    vary(Aspect::staging, Likeness::tiles);
    for (Size climb = 0; climb < effort_.climbs; ++climb) {
      vary(Aspect::blocks, Likeness::tiles);
      vary(Aspect::details, Likeness::tiles);
    }
    std::vector<Candidate*> finalists = pool_.bestEstimated(effort_.finalists, Likeness::tiles);
    if (std::ssize(finalists) < effort_.finalists) {
      chooseUnlike(finalists, pool_.bestEstimated(effort_.finalists, Likeness::staging),
                   effort_.finalists, Likeness::staging);
    }
    for (Candidate* finalist : finalists) pool_.play(*finalist);
    polish();
  }

private:
  void seed() {
    if (brief_.vendor) space_.vary(brief_.vendor->tiling, Aspect::staging, offer_);
    // No block is done sooner than the cube can multiply it.
    const Result<Plan> any = planOf(brief_.request, TileShapes{{16, 16, 16}, {16, 16, 16}});
    const timing::Costs costs(*any, brief_.cache, timing::parametersOf(brief_.request.chip.family));
    space_.seed(offer_, [&](const Extents& block) {
      return costs.microseconds(costs.multiply(block)) < pool_.leastEstimateUs();
    });
    if (pool_.estimated() == 0) space_.seedModestly(offer_);
  }

  void vary(Aspect aspect, Likeness likeness) {
    for (Candidate* candidate : pool_.bestEstimated(effort_.beam, likeness)) {
      if (candidate->startVarying(aspect)) space_.vary(candidate->tiling, aspect, offer_);
    }
  }

  /// Climbs by simulation, from the fastest tiling that it has not yet climbed from.
  void polish() {
    const Size budget = pool_.work() + effort_.polishWork;
    std::vector<const Candidate*> climbed;
    while (pool_.work() < budget) {
      const std::vector<Candidate*> fastest = pool_.fastest();
      const auto start = std::ranges::find_if(fastest, [&](const Candidate* candidate) {
        return std::ranges::find(climbed, candidate) == climbed.end();
      });
      if (start == fastest.end() || std::ssize(climbed) == effort_.beam) return;
      climbed.push_back(*start);
      for (Candidate* neighbour : likelyNeighbours(**start)) {
        if (pool_.work() < budget) pool_.play(*neighbour);
      }
    }
  }

  std::vector<Candidate*> likelyNeighbours(const Candidate& start) {
    std::vector<Candidate*> found;
    const Offer collect = [&](const Tiling& tiling) {
      Candidate* neighbour = pool_.offer(tiling);
      if (neighbour == nullptr || neighbour->played) return;
      const bool likely = neighbour->estimateUs < start.estimateUs * (1 + neighbourDoubt);
      if (likely && std::ranges::find(found, neighbour) == found.end()) found.push_back(neighbour);
    };
    for (const Aspect aspect : {Aspect::details, Aspect::blocks, Aspect::staging}) {
      space_.vary(start.tiling, aspect, collect);
    }
    std::ranges::stable_sort(found, {}, &Candidate::estimateUs);
    found.resize(std::min<std::size_t>(found.size(), neighboursPerStep));
    return found;
  }

  const Brief& brief_;
  const Space& space_;
  const Effort& effort_;
  Pool& pool_;
  const Offer offer_ = [this](const Tiling& tiling) { pool_.offer(tiling); };
};

}  // namespace

void explore(const Brief& brief, const Space& space, const Effort& effort, Pool& pool) {
  Explorer(brief, space, effort, pool).run();
}

}  // namespace cubetile::searching
