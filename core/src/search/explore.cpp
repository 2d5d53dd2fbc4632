#include "search/explore.hpp"

#include <algorithm>
#include <numeric>

#include "model/sorting.hpp"

namespace cubetile::searching {
namespace {

/// The estimate can misjudge one kind of tiling against another by this share, and a tiling against
/// its neighbour by that one. Both are empirical.
constexpr double strangerDoubt = 0.3;
constexpr double neighbourDoubt = 0.08;

constexpr std::size_t neighboursPerStep = 6;

class Explorer {
public:
  Explorer(const Brief& brief, const Effort& effort, Pool& pool)
      : brief_(brief), space_(spaceOf(brief)), effort_(effort), pool_(pool) {}

  void run() {
    const Size end = pool_.work() + effort_.work;
    seed();
    if (pool_.estimated() == 0) return;
    vary(Aspect::tiles, Likeness::grid);
    vary(Aspect::staging, Likeness::tiles);
    vary(Aspect::staging, Likeness::style);
    vary(Aspect::grid, Likeness::style);
    for (Size climb = 0; climb < effort_.climbs; ++climb) {
      vary(Aspect::blocks, Likeness::tiles);
      vary(Aspect::details, Likeness::tiles);
    }
    const Size before = pool_.work();
    playFinalists();
    // Checking that gains hold can take the finalists' work again, so that much is kept back.
    const Size budget = end - (pool_.work() - before);
    playOutsiders(std::midpoint(pool_.work(), budget));
    polish(budget);
  }

private:
  void seed() {
    if (brief_.vendor) space_->vary(brief_.vendor->tiling, Aspect::staging, offer_);
    // No block is done sooner than the cube can multiply it.
    const Extents shape = brief_.request.shape();
    const Plan oneBlock = planOf(brief_.request, TileShapes{shape, shape}).value();
    const timing::Costs costs(oneBlock, brief_.cache,
                              timing::parametersOf(brief_.request.chip.family));
    space_->seed(offer_, [&](const Extents& block) {
      return costs.microseconds(costs.multiply(block)) < pool_.leastEstimateUs();
    });
    if (pool_.estimated() == 0) space_->seedModestly(offer_);
  }

  void vary(Aspect aspect, Likeness likeness) {
    for (Candidate* candidate : pool_.bestEstimated(effort_.beam, likeness)) {
      if (candidate->startVarying(aspect)) space_->vary(candidate->tiling, aspect, offer_);
    }
  }

  /// Enough to fill the list, whatever they cost.
  void playFinalists() {
    std::vector<Candidate*> finalists = pool_.bestEstimated(effort_.finalists, Likeness::tiles);
    chooseUnlike(finalists, pool_.bestEstimated(effort_.finalists, Likeness::staging),
                 effort_.finalists, Likeness::staging);
    for (Candidate* finalist : finalists) {
      if (pool_.work() < mostWork) pool_.play(*finalist);
    }
  }

  /// The best of the other kinds, which the estimate may have misjudged.
  void playOutsiders(Size budget) {
    const double hopelessUs = pool_.leastEstimateUs() * (1 + strangerDoubt);
    for (const Likeness likeness : {Likeness::style, Likeness::tiles, Likeness::grid}) {
      for (Candidate* outsider : pool_.bestEstimated(2 * effort_.beam, likeness)) {
        if (pool_.work() < budget && outsider->estimateUs < hopelessUs) pool_.play(*outsider);
      }
    }
  }

  /// Climbs by simulation, from the fastest tiling that it has not yet climbed from.
  void polish(Size budget) {
    std::vector<const Candidate*> climbed;
    while (pool_.work() < budget && std::ssize(climbed) < effort_.beam) {
      const auto start = std::ranges::find_if(pool_.fastest(), [&](const Candidate* candidate) {
        return std::ranges::find(climbed, candidate) == climbed.end();
      });
      if (start == pool_.fastest().end()) return;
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
    for (const Aspect aspect : allOf<Aspect>) space_->vary(start.tiling, aspect, collect);
    sortBy(found, &Candidate::promise);
    found.resize(std::min(found.size(), neighboursPerStep));
    return found;
  }

  const Brief& brief_;
  std::unique_ptr<Space> space_;
  const Effort& effort_;
  Pool& pool_;
  const Offer offer_ = [this](const Tiling& tiling) { pool_.offer(tiling); };
};

}  // namespace

void explore(const Brief& brief, const Effort& effort, Pool& pool) {
  // The narrower search goes first, so that allowing more never gives less.
  if (const std::optional<Brief> narrow = brief.narrowed()) {
    Explorer(*narrow, effort, pool).run();
    Candidate* vendors = narrow->vendor ? pool.offer(narrow->vendor->tiling) : nullptr;
    if (vendors != nullptr) pool.play(*vendors);
    pool.forgetVariations();
  }
  Explorer(brief, effort, pool).run();
}

}  // namespace cubetile::searching
