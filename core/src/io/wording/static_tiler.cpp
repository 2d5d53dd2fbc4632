#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases staticTilerPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"static.refused-no-base",
       "the static tiler needs the options baseM, baseN and baseK, such as 128, 256 and 64",
       "静态 tiler 需要给出选项 baseM、baseN、baseK，例如 128、256、64"},
      {"static.refused-negative",
       "the static tiler's block, base and L1 sizes cannot be negative; a block size of 0 leaves "
       "it to run time",
       "静态 tiler 的单核、基本块和 L1 尺寸不能为负；单核尺寸为 0 表示运行时确定"},
      {"static.refused-huge-base", "baseM, baseN and baseK may each be at most {0}",
       "baseM、baseN、baseK 均不能超过 {0}"},
      {"static.refused-depth",
       "the vendor's tiler would divide by zero and not compile: with A transposed and B not, it "
       "finds no whole base tile along K that fits the block and {0} of L1; lower baseK",
       "厂商 tiler 会因除零而编译失败：A 转置且 B 不转置时，K 方向上找不到单核块和 {0} 的 L1 "
       "都容得下的完整基本块；请减小 baseK"},
      {"static.refused-scales",
       "the vendor's tiler would divide by zero and not compile: it finds no L1 plan to add MX "
       "scales to; make the base tile smaller",
       "厂商 tiler 会因除零而编译失败：没有可用的 L1 方案来放置 MX scale；请减小基本块"},
      {"static.refused-overflow",
       "the vendor's tiler would not compile: a field of its answer overflows 32 bits; make the "
       "block or the base tile smaller",
       "厂商 tiler 无法编译：结果中有字段超出 32 位；请减小单核块或基本块"},
      {"static.given", "the base tile is as given", "基本块取给定值"},
      {"static.one-block",
       "the answer describes one core's block, as given, and not the whole problem",
       "结果只描述给定的单核块，而不是整个问题"},
      {"static.partly-constant",
       "a block size of 0 leaves the block, and all that depends on it, to the run-time tiling",
       "单核尺寸为 0，单核块及依赖它的字段都由运行时 tiling 决定"},
      {"static.explicit",
       "the L1 shape is as given, in whole base tiles and double-buffered; the vendor does not "
       "check that it fits",
       "L1 形状取给定值，按整基本块向上取整并开双缓冲；厂商 tiler 不检查是否放得下"},
      {"static.l0-double", "a base tile of {0} takes {1}, within {2}, so L0{0} holds two",
       "{0} 的基本块占 {1}，不超过 {2}，因此 L0{0} 开双缓冲"},
      {"static.l0-single", "a base tile of {0} takes {1}, more than {2}, so L0{0} holds one",
       "{0} 的基本块占 {1}，超过 {2}，因此 L0{0} 不开双缓冲"},
      {"static.both-held", "all of A and B stay in L1: {0} of {1} by the vendor's count",
       "A 和 B 全载于 L1：按厂商的算法占用 {0} / {1}"},
      {"static.one-held",
       "all of {0} stays in L1, taking {1} of {2}; {3} streams in chunks {4} deep and {5} wide, in "
       "base tiles",
       "{0} 全载于 L1，占用 {1} / {2}；{3} 分批载入，每批深 {4}、宽 {5} 个基本块"},
      {"static.neither-held", "neither A nor B can stay whole in {0} of L1, so both stream",
       "{0} 的 L1 无法全载 A 或 B，两者都分批载入"},
      {"static.no-plan",
       "one operand is already in L1 and the vendor finds no way to stream the other, so it leaves "
       "the steps and depths at 0",
       "一个操作数已在 L1 中，而厂商 tiler 找不到载入另一个的方案，因此 step 和 depth 保持为 0"},
      {"static.deepened-in-turn",
       "{0} is contiguous along K, so it takes the deepest chunk that fits and cuts K evenly; {1} "
       "gets what the vendor thinks is left",
       "{0} 沿 K 连续，优先取放得下且能整除 K 的最大深度；{1} 使用厂商算法认为剩余的空间"},
      {"static.deepened-together",
       "neither operand is contiguous along K: B takes all of K if that fits, else both take one "
       "depth",
       "两个操作数都不沿 K 连续：若放得下则 B 在 K 方向全载，否则两者取相同深度"},
      {"static.not-widened", "a chunk that does not span K stays one base tile wide",
       "K 方向未全载的操作数，每批宽度保持 1 个基本块"},
      {"static.widened",
       "both chunks span K; widening along {0} first loads {1} rows of fractals, against {2} the "
       "other way",
       "两者在 K 方向均全载；先沿 {0} 加宽需载入 {1} 行分形，反之需 {2} 行"},
      {"static.thin",
       "the block is at most 16 x 16, which replaces the plan: A takes {0} tiles along K in one "
       "buffer, and B streams {1} at a time",
       "单核块不超过 16 x 16，改用窄块规则：A 用单缓冲载入 K 方向的 {0} 个基本块，B 每批载入 {1} "
       "个"},
      {"static.scale-factors",
       "spare L1 fetches scales for several chunks at once: {0} along K by {1} along M for A, {2} "
       "along K by {3} along N for B",
       "用空余的 L1 一次载入多批 scale：A 沿 K {0} 批、沿 M {1} 批，B 沿 K {2} 批、沿 N {3} 批"},
      {"static.scale-fallback",
       "with its scales the plan needs {0} of {1}, so the vendor falls back to one tile of "
       "everything",
       "加上 scale 后该方案需要 {0}，而 L1 只有 {1}，厂商 tiler 退回到全部只放 1 个基本块"},
      {"static.order-n", "N moves fastest, which reuses the chunk of A that spans K",
       "先沿 N 迭代，以复用 K 方向全载的 A"},
      {"static.order-m", "M moves fastest, since keeping a chunk of A would save no loads",
       "先沿 M 迭代，因为保留 A 并不能减少载入量"},
  });
  return phrases;
}

}  // namespace cubetile
