#include "timing/parameters.hpp"

#include <initializer_list>

#include "timing/fitted.hpp"

namespace cubetile::timing {
namespace {

using Member = double Parameters::*;

/// Nothing has been measured on a 310P or 310B. They take the rates of their platform files, and
/// the 910B's figures for the rest.
constexpr Parameters borrowedFor(double l2ReadBytesPerCycle, double l2WriteBytesPerCycle) {
  Parameters parameters = fitted::values910b;
  parameters.l2ReadBytesPerCycle = l2ReadBytesPerCycle;
  parameters.l2WriteBytesPerCycle = l2WriteBytesPerCycle;
  return parameters;
}

constexpr Parameters values310p = borrowedFor(8 * 114, 8 * 114);
constexpr Parameters values310b = borrowedFor(256, 128);

Parameters varied(Family family, bool slowSharing, bool slowCopies, bool slowFixedCosts) {
  Parameters parameters = parametersOf(family);
  const Parameters& range = family == Family::ascend950 ? fitted::range950 : fitted::range910b;
  const auto move = [&](bool up, std::initializer_list<Member> members) {
    for (const Member member : members) {
      parameters.*member *= up ? range.*member : 1 / range.*member;
    }
  };
  using P = Parameters;
  move(!slowSharing,
       {&P::hbmEfficiency, &P::l2ReadBytesPerCycle, &P::l2WriteBytesPerCycle, &P::l2KeepsShare});
  move(slowCopies,
       {&P::copyStartCycles, &P::copyLatencyCycles, &P::rowCycles, &P::lineCycles,
        &P::stridedMissCycles, &P::streamMissCycles, &P::unalignedRowCycles,
        &P::unalignedStartCycles, &P::sameAddressShare, &P::unalignedStoreCycles, &P::atomicCost});
  move(slowFixedCosts,
       {&P::launchPerCoreUs, &P::vectorStartUs, &P::barrierUs, &P::issueCycles, &P::apiIssueCycles,
        &P::apiCopyCycles, &P::apiTileCycles, &P::multiplyStartCycles, &P::loadStartCycles,
        &P::bankConflictShare, &P::storeLatencyCycles});
  return parameters;
}

}  // namespace

const Parameters& parametersOf(Family family) {
  switch (family) {
    case Family::ascend910b: return fitted::values910b;
    case Family::ascend950: return fitted::values950;
    case Family::ascend310p: return values310p;
    default: return values310b;
  }
}

std::array<Parameters, 4> variationsOf(Family family) {
  return {varied(family, true, false, false), varied(family, false, true, false),
          varied(family, false, false, true), varied(family, true, true, true)};
}

std::optional<FitError> fitErrorOf(Family family) {
  if (family != Family::ascend910b && family != Family::ascend950) return std::nullopt;
  return fitted::error;
}

FitError errorWithVectorCores() { return fitted::errorWithVectorCores; }

}  // namespace cubetile::timing
