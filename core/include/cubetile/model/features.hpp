// Traits of a kernel that neither the request nor the tiling records. docs/requests.md explains
// each.
#pragma once

#include <cstdint>
#include <initializer_list>

#include <cubetile/model/names.hpp>

namespace cubetile {

enum class Feature : std::uint8_t {
  norm,
  mdl,
  handWritten,
  constantTiling,
  mixMode,
  unitFlag,
  shuffleK,
  preload,
  l2Split,
  slidingWindow,
  tailSplit,
  fullLoadA,
  shareB,
  nbuffer33,
  l1BankSplit,
  splitK,
  singleCoreSplitK,
  vectorRepack,
  vectorEpilogue,
  outputViaUb,
  perTokenScale,
  biasAfterScale,
};
constexpr auto namesOf(Feature /*tag*/) {
  return nameList("norm", "mdl", "handWritten", "constantTiling", "mixMode", "unitFlag", "shuffleK",
                  "preload", "l2Split", "slidingWindow", "tailSplit", "fullLoadA", "shareB",
                  "nbuffer33", "l1BankSplit", "splitK", "singleCoreSplitK", "vectorRepack",
                  "vectorEpilogue", "outputViaUb", "perTokenScale", "biasAfterScale");
}

/// A set of features. In JSON it is an array of their names.
class Features {
public:
  constexpr Features() = default;
  constexpr Features(std::initializer_list<Feature> features) {
    for (const Feature feature : features) add(feature);
  }

  constexpr bool has(Feature feature) const { return (bits_ & bitOf(feature)) != 0; }
  constexpr void add(Feature feature) { bits_ |= bitOf(feature); }
  constexpr bool operator==(const Features&) const = default;

private:
  static constexpr std::uint32_t bitOf(Feature feature) {
    return std::uint32_t{1} << static_cast<unsigned>(feature);
  }

  std::uint32_t bits_ = 0;
};

}  // namespace cubetile
