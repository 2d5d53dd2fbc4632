#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases hostTilerPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      // What becomes of any tiler's answer.
      {"tile.repaired",
       "The vendor's answer breaks {0}, so the tiling to use is its nearest valid repair.",
       "厂商的结果违反了 {0}，因此给出的是与它最接近的有效 tiling。"},
      {"tile.repaired-cover",
       "The vendor's answer has more blocks than cores, so the tiling to use has larger blocks.",
       "厂商的结果中块数多于核数，因此给出的 tiling 使用了更大的块。"},
      {"tile.repaired-budget",
       "The vendor's answer takes more buffer space or cores than the request allows, so the "
       "tiling to use is cut down.",
       "厂商的结果超出了请求允许的缓冲区或核数，因此给出的 tiling 做了缩减。"},
      {"tile.loops", "There are more blocks than the {0} cores: the kernel must loop over blocks.",
       "块数多于 {0} 个核：kernel 必须循环处理多个块。"},
      {"tile.view.use", "Tiling to use", "可用的 tiling"},
      {"tile.view.why", "Why the vendor's tiler decides so", "厂商 tiler 的决策依据"},
      {"tile.view.vendor", "The vendor's answer", "厂商的结果"},
      {"tile.view.repairs", "Changed:", "已修改："},
      {"host.unknown-type", "{0} is not a DataType that matmul takes.",
       "{0} 不是 matmul 支持的 DataType。"},
      {"tile.none", "No tiling is valid for this request: the request itself must change.",
       "此请求不存在有效的 tiling：需要修改请求本身。"},
      {"tile.over-budget",
       "No valid tiling keeps to the request's l1Size, l0cSize, btSize and cores.",
       "没有任何有效 tiling 能满足请求给出的 l1Size、l0cSize、btSize 和 cores。"},

      // Refusals.
      {"host.budget",
       "{0} is {1}, but must be from 0 to the {2} bytes that the tiler assumes for this chip",
       "{0} 为 {1}，但必须在 0 到 tiler 为该芯片假定的 {2} 字节之间"},
      {"host.pin-multiple", "base{0} is pinned to {1}, which is not a positive multiple of {2}",
       "base{0} 固定为 {1}，不是 {2} 的正整数倍"},
      {"host.pin-l0", "with base{0} pinned to {1}, L0{2} needs at least {3} of {4}",
       "base{0} 固定为 {1} 时，L0{2} 至少需要 {3}，而容量为 {4}"},
      {"host.pin-l0c", "the pinned tile needs {0} x {1} x 4 B = {2} of L0C, which has {3}",
       "固定的基本块需要 {0} x {1} x 4 B = {2} 的 L0C，而容量为 {3}"},
      {"host.pin-bias", "baseN is pinned to {0}, but the bias table holds {1} columns",
       "baseN 固定为 {0}，但偏置表只能容纳 {1} 列"},
      {"host.pin-exceeds-share",
       "base{0} is pinned to {1}, but a core gets only {2} along {0}; pin less, or use fewer cores",
       "base{0} 固定为 {1}，但每个核在 {0} 方向只分到 {2}；请减小该值或减少核数"},
      {"host.bias-in-l1", "the 310P cannot take its bias from TSCM", "310P 不支持位于 TSCM 的偏置"},
      {"host.no-cores", "cores is {0}, but must be at least 1", "cores 为 {0}，但至少应为 1"},
      {"host.empty-problem", "the original shape {0} x {1} x {2} is empty",
       "原始形状 {0} x {1} x {2} 为空"},
      {"host.partly-pinned",
       "with setShape off, pin all of singleCoreM, singleCoreN and singleCoreK, or none",
       "setShape 关闭时，singleCoreM、singleCoreN、singleCoreK 必须全部固定或全部不固定"},
      {"host.b-in-l1",
       "B ({0} x {1}) is in TSCM, and no split over {2} cores fits two copies of a core's share in "
       "{3} of L1",
       "B（{0} x {1}）位于 TSCM，{2} 个核的任何切分都无法在 {3} 的 L1 中放下两份单核数据"},
      {"host.no-tile",
       "no base tile that the tiler tries for a block of {0} x {1} fits L1 ({2} free), L0A ({3}), "
       "L0B ({4}), L0C ({5}) and the bias table",
       "对于 {0} x {1} 的单核块，tiler 尝试的基本块都无法同时放入 L1（可用 "
       "{2}）、L0A（{3}）、L0B（{4}）、L0C（{5}）和偏置表"},
      {"host.no-columns", "with baseM {0} and baseK {1}, L0B or L0C has no room for 16 columns",
       "baseM 为 {0}、baseK 为 {1} 时，L0B 或 L0C 放不下 16 列"},
      {"host.no-chunk",
       "the tiler finds no room in {4} of L1 for a chunk of {0} with a base tile of {1} x {2} x "
       "{3}",
       "基本块为 {1} x {2} x {3} 时，tiler 在 {4} 的 L1 中找不到存放 {0} 的空间"},
      {"host.overflow", "the tiler's choice needs {1} of {0}, which has {2}",
       "tiler 的选择需要 {1} 的 {0}，而容量为 {2}"},
      {"host.batches",
       "{0} batches need {1} of L1 together, which has {2}; lower batchNum, or give batchA and "
       "batchB",
       "{0} 个 batch 共需 {1} 的 L1，而容量为 {2}；请减小 batchNum，或给出 batchA 和 batchB"},
      {"host.outer-product",
       "the outer product with MDL or batches needs all of K in one tile, but baseK is {0} and "
       "singleCoreK is {1}",
       "MDL 或 batch 下的外积要求一个基本块覆盖整个 K，但 baseK 为 {0}，singleCoreK 为 {1}"},
      {"host.nbuffer-k",
       "N-buffer 3x3 covers K = {0} with tiles of {1} only if K is split: set splitK",
       "N-buffer 3x3 用长度 {1} 的基本块覆盖 K = {0} 时必须切分 K：请设置 splitK"},
      {"host.nbuffer-pin",
       "N-buffer 3x3 must cover M = {0} with three tiles, but baseM is pinned to {1}",
       "N-buffer 3x3 必须用三个基本块覆盖 M = {0}，但 baseM 固定为 {1}"},
      {"host.nbuffer-l0", "for 3 x 3 tiles to cover {0} x {1} of A, {2} needs {3} of {4}",
       "要用 3 x 3 个基本块覆盖 {0} x {1} 的 A，{2} 需要 {3}，而容量为 {4}"},
      {"host.scale-room",
       "the tiler cannot size the MX scales of {0} in {1}; it knows GM, VECOUT and TSCM, and needs "
       "a chunk that fits L1",
       "tiler 无法计算位于 {1} 的 {0} 的 MX scale 大小；它只支持 GM、VECOUT 和 "
       "TSCM，且数据块须能放入 L1"},
      {"host.c-rows",
       "on the 310P an ND C in VECCALC needs rows of whole 32-byte blocks, but {0} columns are {1} "
       "B",
       "310P 上位于 VECCALC 的 ND 格式 C 每行必须是 32 字节的整数倍，但 {0} 列为 {1} B"},

      // Reasons.
      {"host.grid-one", "The tiler plans for {0} core, so nothing is split.",
       "tiler 按 {0} 个核规划，因此不做切分。"},
      {"host.grid-pinned",
       "A block size is pinned, so the tiler splits nothing and reports the {0} cores that it was "
       "given.",
       "单核块大小已固定，tiler 不再切分，直接报告给定的 {0} 个核。"},
      {"host.grid-tiny",
       "The problem is too small to spread over {3} cores: it is cut {0} x {1} x {2} along M, N "
       "and K.",
       "问题太小，不值得分给 {3} 个核：沿 M、N、K 切成 {0} x {1} x {2}。"},
      {"host.grid-search",
       "M, N and K are cut {0} x {1} x {2} over {3} cores: long rows come first, then few "
       "multiplies a core, then low traffic.",
       "M、N、K 在 {3} 个核上切成 {0} x {1} x "
       "{2}：优先保证连续长行，其次减少每核乘法次数，再次减少搬运量。"},
      {"host.grid-large",
       "C is large and only the original shape is set: of the grids that use all {3} cores, {0} x "
       "{1} x {2} computes most for each byte.",
       "C 较大且只设置了原始形状：在用满 {3} 个核的切分中，{0} x {1} x {2} 的计算访存比最高。"},
      {"host.grid-small",
       "C is small and only the original shape is set: {0} x {1} x {2} ranks first by traffic on "
       "up to {3} cores.",
       "C 较小且只设置了原始形状：在最多 {3} 个核上，{0} x {1} x {2} 按搬运量排名第一。"},
      {"host.grid-nbuffer",
       "Each of the {3} cores may hold 3 x 3 tiles of A, which cuts M, N and K {0} x {1} x {2}.",
       "{3} 个核各自最多保存 3 x 3 个 A 的基本块，因此 M、N、K 切成 {0} x {1} x {2}。"},
      {"host.fallback",
       "The preset baseK of {0} does not cover K = {1}, as the outer product needs, so the tiler "
       "searches.",
       "预设的 baseK {0} 不能按外积的要求覆盖 K = {1}，因此 tiler 改用搜索。"},
      {"host.block",
       "A core's block is {0} x {1} x {2}: an equal share, rounded up to 256-byte lines where a "
       "format asks for it.",
       "单核块为 {0} x {1} x {2}：平均分配，并在格式需要时向上对齐到 256 字节。"},
      {"host.block-pinned",
       "A core's block is {0} x {1} x {2}: as pinned, and otherwise the whole extent.",
       "单核块为 {0} x {1} x {2}：已固定的按固定值，其余取完整长度。"},
      {"host.tile-preset", "The base tile is the preset {0} x {1} x {2}.",
       "基本块取预设值 {0} x {1} x {2}。"},
      {"host.tile-small",
       "The base tile {0} x {1} x {2} follows the block, and is as deep as 32 KiB of L0 allows.",
       "基本块 {0} x {1} x {2} 跟随单核块，K 方向取 32 KiB L0 能容纳的最大长度。"},
      {"host.tile-hidden",
       "Of the base tiles that fit L0 and multiply for longer than they load, {0} x {1} x {2} "
       "rereads least.",
       "在能放入 L0 且计算时间长于装载时间的基本块中，{0} x {1} x {2} 的重复读取最少。"},
      {"host.tile-exposed",
       "No base tile tried for this block multiplies for longer than it loads; {0} x {1} x {2} "
       "rereads least.",
       "对该单核块尝试的基本块都无法用计算掩盖装载；{0} x {1} x {2} 的重复读取最少。"},
      {"host.tile-pinned",
       "The base tile {0} x {1} x {2} keeps the pinned sides; a pinned baseK is only checked.",
       "基本块 {0} x {1} x {2} 保留已固定的边；固定的 baseK 只做检查，不被采用。"},
      {"host.tile-shrunk",
       "An MX tile would need {1} of {2} in L1, so the tile of {0} becomes the smallest.",
       "一个 MX 基本块需要 {1} 的 L1（容量 {2}），因此 {0} 的基本块缩到最小。"},
      {"host.tile-aligned",
       "The base tile becomes {0} x {1} x {2}, in the multiples that MX or sparse data needs.",
       "为满足 MX 或稀疏数据的对齐要求，基本块调整为 {0} x {1} x {2}。"},
      {"host.tile-nbuffer", "The base tile becomes {0} x {1} x {2}, so that 3 x 3 tiles cover A.",
       "为用 3 x 3 个基本块覆盖 A，基本块调整为 {0} x {1} x {2}。"},
      {"host.outer-halved",
       "The outer product keeps two tiles in L0C, so base{0} is halved to {1} and step{0} doubled.",
       "外积在 L0C 中同时保存两个基本块，因此 base{0} 减半为 {1}，step{0} 加倍。"},
      {"host.l0-buffers",
       "L0A has {0} buffers and L0B {1}, two wherever the tile leaves room; L0C has {2}.",
       "L0A 有 {0} 个缓冲，L0B 有 {1} 个（空间允许时为两个）；L0C 有 {2} 个。"},
      {"host.l1-halves",
       "Each input gets half of the {2} of L1, in two chunks: of {0} tiles along K for A, and {1} "
       "for B.",
       "两个输入各得 {2} L1 的一半，各分两块：A 每块沿 K 有 {0} 个基本块，B 有 {1} 个。"},
      {"host.l1-neither",
       "Both inputs stream through L1: A in chunks of {0} x {1} tiles (M x K), and B of {2} x {3} "
       "(N x K).",
       "两个输入都分块流经 L1：A 每块 {0} x {1} 个基本块（M x K），B 每块 {2} x {3} 个（N x K）。"},
      {"host.l1-holds-a",
       "Traffic is least with A in L1 whole ({0} x {1} tiles), and B streaming in chunks of {2} x "
       "{3}.",
       "A 常驻 L1（{0} x {1} 个基本块）、B 按 {2} x {3} 分块搬入时，搬运量最少。"},
      {"host.l1-holds-b",
       "Traffic is least with B in L1 whole ({2} x {3} tiles), and A streaming in chunks of {0} x "
       "{1}.",
       "B 常驻 L1（{2} x {3} 个基本块）、A 按 {0} x {1} 分块搬入时，搬运量最少。"},
      {"host.l1-holds-both",
       "L1 holds all of a core's A ({0} x {1} tiles) and B ({2} x {3}), so each is read once.",
       "L1 能容纳单核的全部 A（{0} x {1} 个基本块）和 B（{2} x {3}），各只读取一次。"},
      {"host.l1-nbuffer",
       "N-buffer 3x3 keeps all {0} x {1} tiles of A in L1, and B comes {2} tiles wide.",
       "N-buffer 3x3 将 A 的全部 {0} x {1} 个基本块留在 L1，B 每次搬入 {2} 个基本块宽。"},
      {"host.depth", "{0} has {1} x {2} tiles of L1: its buffers times the tiles of a chunk.",
       "{0} 在 L1 中占 {1} x {2} 个基本块：缓冲数乘以每块的基本块数。"},
      {"host.depth-fp32", "fp32 B is padded to {1} along K in L1, so depthB1 is cut to {0}.",
       "fp32 的 B 在 L1 中沿 K 填充到 {1}，因此 depthB1 减为 {0}。"},
      {"host.single-k-unit", "A 32-bit B with baseK 8 is copied one tile along K at a time.",
       "baseK 为 8 的 32 位 B 沿 K 每次只搬一个基本块。"},
      {"host.order-asked",
       "Tiles are visited along {0} first, as asked: {1} is held while {2} moves.",
       "按要求先沿 {0} 遍历：{1} 保持不动，{2} 移动。"},
      {"host.order-streamed",
       "Tiles are visited along {0} first, holding {1}: a chunk of {2} is shorter than K, so it is "
       "reread anyway.",
       "先沿 {0} 遍历并保持 {1}：{2} 的数据块短于 K，无论如何都要重复读取。"},
      {"host.order-traffic",
       "Tiles are visited along {0} first: both chunks span K, and holding {1} rereads no more "
       "than holding {2}.",
       "先沿 {0} 遍历：两个数据块都覆盖整个 K，保持 {1} 的重复读取不多于保持 {2}。"},
      {"host.mx-steps",
       "With their MX scales the chunks would need {0} of {1} in L1, so every step becomes 1.",
       "加上 MX scale 后需要 {0} 的 L1（容量 {1}），因此所有步长都改为 1。"},
      {"host.mx-factors",
       "Spare L1 lets one copy of scales cover {0} x {2} chunks of A (K x M) and {1} x {3} of B (K "
       "x N).",
       "利用剩余的 L1，一次搬运的 scale 覆盖 A 的 {0} x {2} 个数据块（K x M）和 B 的 {1} x {3} "
       "个（K x N）。"},
      {"host.copied",
       "M, N, Ka and Kb are the arrays' extents and isBias the request's bias, all as given.",
       "M、N、Ka、Kb 是数组的原始长度，isBias 表示是否有偏置，均来自请求。"},
      {"host.totals",
       "The tiler reckons on {0} of L1 and {1} of L0C; it leaves out padding and scales.",
       "tiler 估计占用 {0} 的 L1 和 {1} 的 L0C，未计入填充和 scale。"},
  });
  return phrases;
}

}  // namespace cubetile
