#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases schedulePhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"schedule.out-of-range", "the tiling cannot run: {0} is {1}, and must be from 1 to {2}",
       "该 tiling 无法运行：{0} 为 {1}，必须在 1 到 {2} 之间"},
      {"schedule.mx-factor",
       "the tiling cannot run: mxTypePara is {0}, and each of its four factors must be at least 1",
       "该 tiling 无法运行：mxTypePara 为 {0}，其四个因子都必须至少为 1"},
      {"schedule.too-many-rows",
       "the tiling cannot run: N-buffer would keep {0} tile rows of A, and at most {1} are "
       "simulated",
       "该 tiling 无法运行：N-buffer 需要保留 A 的 {0} 行基本块，而最多只能模拟 {1} 行"},
      {"schedule.too-many-blocks", "the tiling has more than {0} blocks; use larger blocks",
       "该 tiling 的分块数超过 {0}；请增大分块"},
      {"schedule.too-irregular",
       "the tiling's loops need more than {0} different steps; use K steps that divide one another",
       "该 tiling 的循环需要超过 {0} 个不同的步骤；请使用可相互整除的 K 方向步长"},
      {"blocks.one-wave", "{0} of {1} cores take one block each; the load is {2:.0f}% balanced",
       "{1} 个核中有 {0} 个各处理一个分块；负载均衡度为 {2:.0f}%"},
      {"blocks.waves",
       "{3} waves, with {0} of {1} cores busy in the last; the load is {2:.0f}% balanced",
       "共 {3} 轮，最后一轮 {1} 个核中有 {0} 个在工作；负载均衡度为 {2:.0f}%"},
      {"blocks.split-atomic",
       "splitting K has a price: C ({0}) is zeroed first, and {1} slices each round to C's type "
       "and add to it atomically",
       "切分 K 有代价：须先将 C（{0}）清零，{1} 个切片各自舍入到 C 的类型后再原子累加"},
      {"blocks.split-reduce",
       "splitting K has a price: {0} of partial sums go to a workspace, which the vector cores "
       "then add up",
       "切分 K 有代价：{0} 的部分和先写入 workspace，再由向量核求和"},
      {"blocks.split-overwrites",
       "K is cut into {0} slices without the option splitK, so each overwrites the one before",
       "K 被切成 {0} 片但未启用 splitK 选项，因此后一片会覆盖前一片"},
  });
  return phrases;
}

}  // namespace cubetile
