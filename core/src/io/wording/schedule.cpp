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
  });
  return phrases;
}

}  // namespace cubetile
