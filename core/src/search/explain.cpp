#include "search/explain.hpp"

#include <algorithm>

#include <cubetile/rules/finding.hpp>
#include <cubetile/rules/validity.hpp>

#include "model/fields.hpp"
#include "search/shortlist.hpp"
#include "timing/diagnosis.hpp"

namespace cubetile::searching {
namespace {

using timing::real;

/// A count must fall to this share of the vendor's to be named as the cause of a gain.
constexpr double notableShare = 0.95;

/// What the explanation compares.
struct Profile {
  Profile(const Brief& brief, const Candidate& candidate)
      : timing(candidate.timing),
        slowest(timing.groups.empty() ? timing::CoreTiming{} : timing.groups.front()) {
    const auto schedule =
        schedule::scheduleOf(*planOf(brief.request, candidate.tiling, brief.features));
    const schedule::Traffic traffic = trafficOf(*schedule);
    for (const Size bytes : traffic.mte2Bytes.values) copiedMB += real(bytes) / 1e6;
    multiplies = traffic.multiplies;
    for (const schedule::CoreGroup& group : schedule->groups) cores += std::ssize(group.cores);
    const timing::Costs costs(schedule->plan, brief.cache,
                              timing::parametersOf(brief.request.chip.family));
    freshMB = costs.sharing().hbmReadBytes / 1e6;
    rowBytes = perSide([&](Side side) { return copiedRowBytes(costs, side).value_or(0); });
    rowAlignment = perSide([&](Side side) { return costs.inputRows(side).startAlignment; });
  }

  CoreUnit busiest() const {
    return std::ranges::max(allOf<CoreUnit>, {},
                            [&](CoreUnit unit) { return slowest.busyUs[unit]; });
  }

  const timing::Timing& timing;
  timing::CoreTiming slowest;
  double copiedMB = 0;
  double freshMB = 0;      ///< of those, from HBM
  PerSide<Size> rowBytes;  ///< of a copy; 0 for fractals
  PerSide<Size> rowAlignment;
  Size multiplies = 0;
  Size cores = 0;
};

bool isNotablyLess(auto count, auto than) {
  return static_cast<double>(count) < notableShare * static_cast<double>(than);
}

std::optional<Message> causeOfQuickerCopies(const Profile& own, const Profile& vendor) {
  const double after = own.slowest.busyUs[CoreUnit::mte2];
  const double before = vendor.slowest.busyUs[CoreUnit::mte2];
  if (isNotablyLess(own.copiedMB, vendor.copiedMB))
    return Message("search.why-reuse", own.copiedMB, vendor.copiedMB, after, before);
  if (isNotablyLess(vendor.cores, own.cores)) return std::nullopt;
  for (const Side side : bothSides) {
    if (isNotablyLess(vendor.rowBytes[side], own.rowBytes[side]))
      return Message("search.why-rows", side, own.rowBytes[side], vendor.rowBytes[side], after,
                     before);
    if (vendor.rowAlignment[side] < own.rowAlignment[side]) {
      return Message("search.why-aligned", side, own.rowAlignment[side], vendor.rowAlignment[side],
                     after, before);
    }
  }
  if (isNotablyLess(own.freshMB, vendor.freshMB))
    return Message("search.why-l2", own.freshMB, vendor.freshMB, after, before);
  return std::nullopt;
}

/// Names the first saving that makes up half of the gain.
Message causeOfGain(const Profile& own, const Profile& vendor) {
  const double gainUs = vendor.timing.us - own.timing.us;
  const auto explainsGain = [&](double before, double after) {
    return before - after > gainUs / 2;
  };
  if (explainsGain(vendor.timing.vectorUs, own.timing.vectorUs))
    return Message("search.why-vector", own.timing.vectorUs, vendor.timing.vectorUs);
  if (explainsGain(vendor.timing.launchUs, own.timing.launchUs))
    return Message("search.why-launch", own.cores, vendor.cores);

  const auto saves = [&](CoreUnit unit) {
    return explainsGain(vendor.slowest.busyUs[unit], own.slowest.busyUs[unit]);
  };
  const bool byStores = !saves(vendor.busiest()) && saves(CoreUnit::fixpipe);
  const CoreUnit unit = byStores ? CoreUnit::fixpipe : vendor.busiest();
  const double before = vendor.slowest.busyUs[unit];
  const double after = own.slowest.busyUs[unit];
  if (!saves(unit))
    return Message("search.why-overlap", unit, own.slowest.us - after, vendor.slowest.us - before);
  if (unit == CoreUnit::mte2) {
    if (const std::optional<Message> cause = causeOfQuickerCopies(own, vendor)) return *cause;
  }
  if (isNotablyLess(vendor.cores, own.cores))
    return Message("search.why-cores", own.cores, vendor.cores, unit, after, before);
  if (unit == CoreUnit::fixpipe) return Message("search.why-stores", after, before);
  const bool countsMultiplies = unit == CoreUnit::mte1 || unit == CoreUnit::scalar;
  if (countsMultiplies && isNotablyLess(own.multiplies, vendor.multiplies))
    return Message("search.why-tiles", own.multiplies, vendor.multiplies, unit, after, before);
  return Message("search.why-balance", unit, after, before);
}

void addSplitDemands(const Plan& plan, std::vector<Message>& demands) {
  for (const schedule::Pass& pass : schedule::passesOf(plan)) {
    if (pass.kind == schedule::Pass::Kind::zeroC) {
      demands.emplace_back("search.must-add", plan.grid.k, Bytes{pass.writtenBytes},
                           plan.request.c.dtype);
      if (plan.addsBias) demands.emplace_back("search.must-bias-once");
    } else if (pass.kind == schedule::Pass::Kind::reduce) {
      demands.emplace_back("search.must-reduce", Bytes{pass.readBytes});
    }
  }
}

/// Whether the space has a tiling once the brief is relaxed in one way.
template <class Relax>
bool isSolvable(Brief brief, Relax relax) {
  relax(brief);
  brief.budgeted.options = brief.request.options;
  bool found = false;
  spaceOf(brief)->seedModestly(
      [&](const Tiling& tiling) { found = found || brief.admits(tiling); });
  return found;
}

/// The smallest tiling breaks only what no tiling can avoid.
std::optional<Finding> lastingErrorOf(const Brief& brief) {
  std::optional<Tiling> smallest;
  spaceOf(brief)->seedModestly([&](const Tiling& tiling) {
    if (!smallest) smallest = tiling;
  });
  if (!smallest || isValid(brief.budgeted, *smallest)) return std::nullopt;
  return findingsOf(brief.budgeted, *smallest).front();
}

template <class T>
bool knowsField(const Partial<T>& fields, std::string_view wanted) {
  bool known = false;
  const auto match = [&](std::string_view name, const auto& field) {
    known = known || (name == wanted && fields.knows(field));
  };
  forEachField(match, fields.value());
  return known;
}

/// The path of a pin that a finding blames, or nothing.
std::string pinAtFault(const Brief& brief, const Finding& finding) {
  for (const std::string_view field : finding.fields) {
    const auto isKnown = [&](const auto& fields) { return knowsField(fields, field); };
    if (!std::visit(isKnown, brief.pins)) continue;
    const bool isOption = isKnown(changesBetween(Options{}, brief.request.options));
    return (isOption ? "request.options." : "tiling.") + std::string(field);
  }
  return {};
}

}  // namespace

Message whyOf(const Brief& brief, const Candidate& candidate, const Candidate* vendor) {
  const Profile own(brief, candidate);
  const double speedup = vendor != nullptr ? vendor->us / own.timing.us : 0;
  if (speedup > 1 + tieShare) return causeOfGain(own, Profile(brief, *vendor));
  const double busyPercent = 100 * own.slowest.busyUs[own.busiest()] / own.timing.us;
  if (vendor == nullptr) return Message("search.why-alone", own.cores, own.busiest(), busyPercent);
  if (speedup * (1 + tieShare) >= 1)
    return Message("search.why-level", own.cores, own.busiest(), busyPercent);
  return Message("search.why-slower", own.cores, own.busiest(), busyPercent,
                 100 * (1 / speedup - 1));
}

std::vector<Message> demandsOf(const Brief& brief, const Tiling& tiling) {
  const Plan plan = *planOf(brief.request, tiling, brief.features);
  std::vector<Message> demands;
  if (const auto* cube = std::get_if<CubeTiling>(&tiling)) {
    const Size blocks = plan.grid.m * plan.grid.n * plan.grid.k;
    if (blocks > cube->usedCoreNum)
      demands.emplace_back("search.must-loop", blocks, cube->usedCoreNum);
    if (cube->usedCoreNum > brief.request.chip.cores)
      demands.emplace_back("search.must-mix", cube->usedCoreNum);
    if (blocks < cube->usedCoreNum)
      demands.emplace_back("search.must-return", blocks, cube->usedCoreNum);
  }
  if (stopsDebugBuild(brief.request, tiling)) demands.emplace_back("search.must-skip-debug");
  if (plan.kernel && plan.kernel != CatlassKernel::common)
    demands.emplace_back("search.must-use", *plan.kernel);
  if (brief.budgeted.c.dtype != brief.request.c.dtype)
    demands.emplace_back("search.must-convert", brief.budgeted.c.dtype, brief.request.c.dtype);
  addSplitDemands(plan, demands);
  return demands;
}

Message verdictOf(const Brief& brief, const SearchResult& result) {
  const RankedTiling& best = result.ranked.front();
  if (!result.vendor) return Message("search.verdict-alone", best.us);
  if (result.vendor->tiling.index() != best.tiling.index())
    return Message("search.verdict-other-form", best.us, *best.speedup);
  if (!brief.obeys(result.vendor->tiling))
    return Message("search.verdict-pinned", best.us, *best.speedup);
  if (*best.speedup <= 1 + tieShare) return Message("search.verdict-keep", result.vendor->us);
  return Message("search.verdict-change", best.us, result.vendor->us, *best.speedup,
                 *best.leastSpeedup);
}

std::vector<Message> notesOf(const Brief& brief, Size fragile) {
  const Request& request = brief.request;
  std::vector<Message> notes;
  if (fragile > 0) notes.emplace_back("search.note-fragile", fragile);
  if (brief.vendor && brief.vendor->repaired) notes.emplace_back("search.note-repaired");
  if (request.options.splitK && !brief.splitsK) notes.emplace_back("search.note-no-split");
  if (brief.form() == TilingForm::cube && !rules::cRowUnaligned(request, {}, {}))
    notes.emplace_back("search.note-c-rows");
  if (!timing::fitErrorOf(request.chip.family))
    notes.emplace_back("search.note-uncalibrated", request.chip.family);
  return notes;
}

Error obstacleOf(const Brief& brief) {
  const auto refusal = [](const Message& message, std::string field) {
    return Error(ErrorCode::refused, message, {std::move(field)});
  };
  const auto needs = [&](bool Options::* option) {
    return isSolvable(brief, [&](Brief& relaxed) { relaxed.request.options.*option = true; });
  };
  if (needs(&Options::intrinsicsCheck))
    return refusal(Message("search.needs-intrinsics-check"), {});
  if (isSolvable(brief, [](Brief& relaxed) { relaxed.budgeted = relaxed.request; }))
    return refusal(Message("search.needs-room"), {});

  const std::optional<Finding> lasting = lastingErrorOf(brief);
  if (const std::string pin = lasting ? pinAtFault(brief, *lasting) : ""; !pin.empty())
    return refusal(lasting->message, pin);
  if (needs(&Options::blockLoop))
    return refusal(Message("search.needs-block-loop", brief.cores), {});
  if (!isNarrow(brief.request.c.dtype) && isSolvable(brief, [](Brief& relaxed) {
        relaxed.splitsK = relaxed.request.options.splitK = relaxed.request.options.blockLoop = true;
      })) {
    return refusal(Message("search.needs-split"), {});
  }
  if (!lasting) return refusal(Message("search.needs-fewer-pins"), {});
  const auto inRequest = std::ranges::find_if(
      lasting->fields, [](std::string_view field) { return field.starts_with("request."); });
  return refusal(lasting->message,
                 inRequest == lasting->fields.end() ? "" : std::string(*inRequest));
}

}  // namespace cubetile::searching
