// The matmuls of well-known language models, from their published configurations. A layer
// multiplies m tokens of k features by a weight of k x n.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/axes.hpp>

namespace cubetile {

struct ModelLayer {
  std::string_view name;
  Size n = 0;
  Size k = 0;
  std::optional<Axis> shardedAlong{};  ///< under tensor parallelism; absent if it is replicated
};

struct LanguageModel {
  std::string_view name;
  std::vector<ModelLayer> layers;
};

std::vector<LanguageModel> knownModels();

/// One device's part of a layer that is spread over `devices`.
constexpr Extents shardOf(const ModelLayer& layer, Size tokens, Size devices) {
  Extents shape{tokens, layer.n, layer.k};
  if (layer.shardedAlong) shape[*layer.shardedAlong] = ceilDiv(shape[*layer.shardedAlong], devices);
  return shape;
}

}  // namespace cubetile
