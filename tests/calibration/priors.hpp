// Where the fit of each parameter starts, and is pulled back to. docs/timing.md names the sources.
#pragma once

#include <array>

#include "timing/parameters.hpp"

namespace cubetile::calibration {

struct Prior {
  double timing::Parameters::* member;
  double on910b;
  double on950;
  double doubt;        ///< the factor by which it may well be off
  bool fitted = true;  ///< not if the measurements say too little about it
};

/// In the order of the members.
inline constexpr auto priors = [] {
  using P = timing::Parameters;
  constexpr bool kept = false;
  return std::to_array<Prior>({
      {&P::launchUs, 0.5, 0.8, 1.4, kept},
      {&P::launchPerCoreUs, 0.05, 0.01, 2.5},
      {&P::kernelStartUs, 1.2, 1, 1.6},
      {&P::tilingReadUs, 1.3, 1.3, 1.6},
      {&P::apiStartUs, 1, 1, 1.5, kept},
      {&P::vectorStartUs, 5, 5, 1.6, kept},
      {&P::barrierUs, 1, 1, 2, kept},
      {&P::messageUs, 2, 2, 2, kept},
      {&P::issueCycles, 16, 16, 1.4},
      {&P::apiIssueCycles, 70, 70, 1.4},
      {&P::apiCopyCycles, 80, 80, 1.7, kept},
      {&P::apiTileCycles, 600, 600, 2},
      {&P::constantTilingShare, 0.63, 0.63, 1.15, kept},
      {&P::multiplyStartCycles, 6, 3, 1.8, kept},
      {&P::multiplyLatencyCycles, 55, 90, 1.4},
      {&P::loadStartCycles, 2, 2, 1.5, kept},
      {&P::loadLatencyCycles, 43, 23, 1.4},
      {&P::bankConflictShare, 0.15, 0.15, 1.5},
      {&P::copyStartCycles, 40, 100, 2},
      {&P::copyLatencyCycles, 180, 300, 1.8},
      {&P::convertBytesPerCycle, 256, 256, 1.25, kept},
      {&P::rowCycles, 0.5, 0.5, 2},
      {&P::lineCycles, 2.4, 0.6, 1.3},
      {&P::stridedMissCycles, 5, 0.6, 1.4},
      {&P::streamMissCycles, 3, 0.5, 1.5},
      {&P::unalignedRowCycles, 28, 2, 1.5},
      {&P::unalignedStartCycles, 16, 1, 2},
      {&P::sameAddressShare, 0.15, 0.4, 2.5},
      {&P::storeLatencyCycles, 80, 140, 1.8, kept},
      {&P::storeElementsPerCycle, 34, 64, 1.15, kept},
      {&P::storeBytesPerCycle, 115, 95, 1.2, kept},
      {&P::atomicCost, 4, 4, 1.5, kept},
      {&P::unalignedStoreCycles, 30, 30, 2},
      {&P::hbmEfficiency, 0.93, 1.02, 1.025},
      {&P::l2ReadBytesPerCycle, 2700, 3050, 1.2},
      {&P::l2WriteBytesPerCycle, 2700, 3050, 1.3, kept},
      {&P::l2KeepsShare, 0.8, 0.9, 1.2},
      {&P::l2ThrashShare, 0.6, 1.2, 1.3, kept},
  });
}();
static_assert(priors.size() * sizeof(double) == sizeof(timing::Parameters));

}  // namespace cubetile::calibration
