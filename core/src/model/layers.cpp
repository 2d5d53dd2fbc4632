#include <cubetile/model/layers.hpp>

namespace cubetile {
namespace {

struct Architecture {
  std::string_view name;
  Size hidden;
  Size heads;
  Size keyValueHeads;  // 0 for latent attention
  Size headWidth;
  Size feedForward;  // 0 if every layer has experts
  Size vocabulary;
  Size experts = 0;
  Size expertWidth = 0;
  Size queryRank = 0;  // of latent attention that compresses its queries too
};

constexpr auto architectures = std::to_array<Architecture>({
    {"llama2-7b", 4096, 32, 32, 128, 11008, 32000},
    {"llama2-13b", 5120, 40, 40, 128, 13824, 32000},
    {"llama3-8b", 4096, 32, 8, 128, 14336, 128256},
    {"llama3-70b", 8192, 64, 8, 128, 28672, 128256},
    {"llama3.1-405b", 16384, 128, 8, 128, 53248, 128256},
    {"llama3.2-1b", 2048, 32, 8, 64, 8192, 128256},
    {"llama3.2-3b", 3072, 24, 8, 128, 8192, 128256},
    {"qwen2.5-0.5b", 896, 14, 2, 64, 4864, 151936},
    {"qwen2.5-1.5b", 1536, 12, 2, 128, 8960, 151936},
    {"qwen2.5-7b", 3584, 28, 4, 128, 18944, 152064},
    {"qwen2.5-14b", 5120, 40, 8, 128, 13824, 152064},
    {"qwen2.5-72b", 8192, 64, 8, 128, 29568, 152064},
    {"qwen3-8b", 4096, 32, 8, 128, 12288, 151936},
    {"qwen3-32b", 5120, 64, 8, 128, 25600, 151936},
    {"qwen3-235b", 4096, 64, 4, 128, 0, 151936, 128, 1536},
    {"deepseek-v2-lite", 2048, 16, 0, 128, 10944, 102400, 64, 1408},
    {"deepseek-v3", 7168, 128, 0, 128, 18432, 129280, 256, 2048, 1536},
});

void addLatentAttention(const Architecture& model, std::vector<ModelLayer>& layers) {
  constexpr Size keyValueRank = 512;
  constexpr Size rotaryWidth = 64;
  const Size queries = model.heads * (model.headWidth + rotaryWidth);
  if (model.queryRank > 0) {
    layers.push_back({"qa", model.queryRank, model.hidden});
    layers.push_back({"qb", queries, model.queryRank, Axis::n});
  } else {
    layers.push_back({"q", queries, model.hidden, Axis::n});
  }
  layers.push_back({"kva", keyValueRank + rotaryWidth, model.hidden});
  layers.push_back({"kvb", 2 * model.heads * model.headWidth, keyValueRank, Axis::n});
}

/// Projections that serving engines fuse, such as q, k and v, are one layer.
std::vector<ModelLayer> layersOf(const Architecture& model) {
  std::vector<ModelLayer> layers;
  if (model.keyValueHeads == 0) {
    addLatentAttention(model, layers);
  } else {
    const Size heads = model.heads + 2 * model.keyValueHeads;
    layers.push_back({"qkv", heads * model.headWidth, model.hidden, Axis::n});
  }
  layers.push_back({"o", model.hidden, model.heads * model.headWidth, Axis::k});
  if (model.feedForward > 0) {
    layers.push_back({"gateup", 2 * model.feedForward, model.hidden, Axis::n});
    layers.push_back({"down", model.hidden, model.feedForward, Axis::k});
  }
  if (model.experts > 0) {
    layers.push_back({"router", model.experts, model.hidden});
    layers.push_back({"expertgateup", 2 * model.expertWidth, model.hidden, Axis::n});
    layers.push_back({"expertdown", model.hidden, model.expertWidth, Axis::k});
  }
  layers.push_back({"lmhead", model.vocabulary, model.hidden, Axis::n});
  return layers;
}

}  // namespace

std::vector<LanguageModel> knownModels() {
  std::vector<LanguageModel> models;
  models.reserve(architectures.size());
  for (const Architecture& model : architectures) models.push_back({model.name, layersOf(model)});
  return models;
}

}  // namespace cubetile
