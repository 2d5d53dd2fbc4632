#include "search/pool.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "timing/estimate.hpp"

namespace cubetile::searching {
namespace {

/// An estimate takes about as long as playing this many operations.
constexpr Size estimateWork = 50;

/// The same on every platform, which `std::hash` is not.
std::uint64_t digestOf(std::uint64_t digest, std::initializer_list<Size> values) {
  for (const Size value : values) {
    digest = (digest ^ (digest >> 29) ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
  }
  return digest;
}

/// Of the fields that a search varies.
std::uint64_t digestOf(const CubeTiling& t) {
  return digestOf(1, {t.usedCoreNum, t.singleCoreM, t.singleCoreN, t.singleCoreK, t.baseM, t.baseN,
                      t.baseK, t.depthA1, t.depthB1, t.stepM, t.stepN, t.stepKa, t.stepKb,
                      t.iterateOrder, t.dbL0A, t.dbL0B, t.dbL0C, t.mxTypePara});
}

std::uint64_t digestOf(const TileShapes& t) {
  const auto code = [](auto choice) { return static_cast<Size>(choice); };
  return digestOf(2, {t.l1.m, t.l1.n, t.l1.k, t.l0.m, t.l0.n, t.l0.k, t.l1Buffers, t.l0Buffers,
                      t.swizzle.offset, t.swizzle.direction, t.scaleL1K.value_or(0), code(t.kernel),
                      code(t.paddingA), code(t.paddingB), code(t.paddingC), t.splitkFactor,
                      t.blockDim.value_or(0)});
}

schedule::Per<Likeness, std::uint64_t> kinOf(const Plan& plan) {
  const auto flag = [](bool set) -> Size { return set ? 1 : 0; };
  const Extents tiles = ceilDiv(ceilDiv(plan.shape(), plan.grid), plan.tile);
  const PerSide<Size> stays = perSide([&](Side side) {
    return flag(tiles[outerAxis(other(side))] > 1 && plan.inputs[side].k >= plan.block.k);
  });
  const std::uint64_t style =
      digestOf(1, {stays.a, stays.b, plan.accumulators, plan.l0Buffers, flag(tiles.m == 1),
                   flag(tiles.n == 1), flag(plan.grid.m == 1), flag(plan.grid.k == 1),
                   flag(plan.repacked.a), flag(plan.repacked.b)});
  const std::uint64_t grid = digestOf(1, {plan.grid.m, plan.grid.n, plan.grid.k});
  const std::uint64_t tiled = digestOf(grid, {tiles.m, tiles.n, stays.a, stays.b});
  return {{style, grid, tiled,
           digestOf(tiled, {plan.tile.k, plan.inputs.a.k, plan.inputs.b.k, plan.order.bandWidth})}};
}

}  // namespace

bool Candidate::startVarying(Aspect aspect) {
  const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(aspect));
  return (std::exchange(variedAspects, variedAspects | bit) & bit) == 0;
}

Pool::Pool(const Brief& brief)
    : brief_(brief),
      parameters_(timing::parametersOf(brief.request.chip.family)),
      leastEstimateUs_(std::numeric_limits<double>::infinity()) {}

std::optional<Candidate> Pool::priced(const Tiling& tiling) const {
  const Result<Plan> plan = planOf(brief_.request, tiling, brief_.features);
  if (!plan) return std::nullopt;
  return Candidate{tiling, timing::estimateUs(*plan, brief_.cache, parameters_), kinOf(*plan)};
}

Candidate* Pool::offer(const Tiling& tiling) {
  constexpr std::size_t usualOffers = 2048;
  if (known_.empty()) known_.reserve(usualOffers);
  const auto [entry, isNew] =
      known_.try_emplace(std::visit([](const auto& form) { return digestOf(form); }, tiling));
  if (!isNew || !brief_.admits(tiling)) return entry->second;
  if (std::optional<Candidate> candidate = priced(tiling)) {
    work_ += estimateWork;
    leastEstimateUs_ = std::min(leastEstimateUs_, candidate->estimateUs);
    candidate->serial = estimated();
    entry->second = unsorted_.emplace_back(&candidates_.emplace_back(std::move(*candidate)));
  }
  return entry->second;
}

void Pool::play(Candidate& candidate) {
  if (std::exchange(candidate.played, true)) return;
  simulate(candidate);
  if (candidate.us == 0) return;
  fastest_.insert(std::ranges::upper_bound(fastest_, candidate.us, {}, &Candidate::us), &candidate);
}

void Pool::simulate(Candidate& candidate) {
  ++simulated_;
  const Result<schedule::Schedule> schedule =
      schedule::scheduleOf(*planOf(brief_.request, candidate.tiling, brief_.features));
  if (!schedule) {
    work_ += limits::mostSteps;
    return;
  }
  const timing::Costs costs(schedule->plan, brief_.cache, parameters_);
  timing::Stage stage{costs};
  if (Result<timing::Timing> timing = timing::simulate(*schedule, stage)) {
    candidate.us = timing->us;
    candidate.timing = std::move(*timing);
  }
  work_ += limits::mostPlayedOperations - stage.operationsLeft;
  for (const schedule::Nest& nest : schedule->nests) work_ += std::ssize(nest.steps);
}

void Pool::forgetVariations() {
  for (Candidate& candidate : candidates_) candidate.variedAspects = 0;
}

std::optional<Candidate> Pool::playedVendor() {
  std::optional<Candidate> vendor = brief_.vendor ? priced(brief_.vendor->tiling) : std::nullopt;
  if (vendor) simulate(*vendor);
  return vendor && vendor->us > 0 ? vendor : std::nullopt;
}

std::vector<Candidate*> Pool::bestEstimated(Size count, Likeness likeness) {
  std::ranges::sort(unsorted_, {}, &Candidate::promise);
  std::vector<Candidate*> merged(candidates_.size());
  std::ranges::merge(sorted_, unsorted_, merged.begin(), {}, &Candidate::promise,
                     &Candidate::promise);
  sorted_ = std::move(merged);
  unsorted_.clear();
  std::vector<Candidate*> best;
  chooseUnlike(best, sorted_, count, likeness);
  return best;
}

void chooseUnlike(std::vector<Candidate*>& chosen, const std::vector<Candidate*>& ordered,
                  Size count, Likeness likeness) {
  for (Candidate* candidate : ordered) {
    if (std::ssize(chosen) >= count) return;
    const auto alike = [&](const Candidate* known) {
      return known->kin[likeness] == candidate->kin[likeness];
    };
    if (std::ranges::none_of(chosen, alike)) chosen.push_back(candidate);
  }
}

}  // namespace cubetile::searching
