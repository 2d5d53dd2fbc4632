#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases catlassTilerPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"catlass.refused-types",
       "CATLASS's dynamic kernels take fp16 x fp16 or int8 x int8 and give fp16, not {0} x {1} "
       "giving {2}",
       "CATLASS 动态算子只支持 fp16 x fp16 或 int8 x int8 且输出 fp16，不支持 {0} x {1} 输出 {2}"},
      {"catlass.refused-layout", "CATLASS's dynamic kernels need A, B and C to be ND in GM",
       "CATLASS 动态算子要求 A、B、C 均为 GM 上的 ND 格式"},
      {"catlass.refused-extras", "CATLASS's dynamic kernels take no bias and no MX scales",
       "CATLASS 动态算子不支持 bias 和 MX scale"},
      {"catlass.refused-stride",
       "strideA, strideB and strideC must each be at least the length of their matrix's contiguous "
       "axis",
       "strideA、strideB、strideC 不能小于对应矩阵连续轴的长度"},
      {"catlass.refused-cores", "cores must be at least 1, not {0}", "cores 至少为 1，而不是 {0}"},
      {"catlass.refused-split",
       "the vendor's tiler would cut K into no slices and divide by zero, since {0} tiles "
       "outnumber {1} core; use two cores or more",
       "{0} 个分块多于 {1} 个核，厂商 tiler 会把 K 切成 0 份并触发除零；请至少使用 2 个核"},
      {"catlass.refused-ub",
       "with k = 1 the vector cores do the work, and a UB of {0} holds no tile",
       "k = 1 时由 Vector 核计算，但 {0} 的 UB 放不下任何分块"},
      {"catlass.tile",
       "A is contiguous along {2} and B along {3}; balanced over {6} cores, that gives a {0} x {1} "
       "tile: {4} tasks, at most {5} a core",
       "A 沿 {2} 连续，B 沿 {3} 连续；在 {6} 个核上均衡后得到 {0} x {1} 的分块：共 {4} "
       "个任务，每核最多 {5} 个"},
      {"catlass.tile-stride-limit",
       "rows of {2} elements reach the stride limit of {3} and are copied one by one, so the tile "
       "is a fixed {0} x {1}",
       "行长 {2} 达到 stride 上限 {3}，只能逐行搬运，因此分块固定为 {0} x {1}"},
      {"catlass.slab",
       "{0} is the deepest of 1024, 512, 256 and 128 that fits L1 twice, at two bytes an element: "
       "{1} of {2}",
       "按每元素 2 字节、双缓冲计算，{0} 是 1024、512、256、128 中 L1 放得下的最大值：占用 {1} / "
       "{2}"},
      {"catlass.slab-fallback",
       "the tile overflows L1 or L0C at every depth, so the vendor falls back to {0}: {1} of {2} "
       "in L1",
       "任何深度下该分块都超出 L1 或 L0C，厂商 tiler 退回 {0}：L1 占用 {1} / {2}"},
      {"catlass.l0",
       "the L0 tile spans the L1 tile, and {0} is the deepest that fits L0A and L0B twice",
       "L0 分块的 M、N 与 L1 分块相同，{0} 是 L0A、L0B 双缓冲下放得下的最大深度"},
      {"catlass.padding",
       "the vendor's model takes the least of: {0:.1f} us to load as stored, {1:.1f} with A "
       "repacked, {2:.1f} with B, {3:.1f} with both",
       "厂商模型取耗时最小者：直接搬运 {0:.1f} us，重排 A {1:.1f} us，重排 B {2:.1f} "
       "us，两者都重排 {3:.1f} us"},
      {"catlass.padding-forced",
       "{0} is repacked whatever the model says: its {1} rows of {2} elements load badly",
       "{0} 共 {1} 行、每行 {2} 个元素，直接搬运效率很低，因此无论模型结果如何都重排"},
      {"catlass.padding-c",
       "C is large and its rows of {0} are not a multiple of {1}, so it goes through an aligned "
       "workspace",
       "C 较大且行长 {0} 不是 {1} 的倍数，因此先写入对齐的 workspace"},
      {"catlass.kernel-common", "nothing calls for repacking or for splitting K: the common kernel",
       "无需重排，也无需切 K：使用通用 kernel"},
      {"catlass.kernel-small",
       "each core has at most one tile and one slab, so nothing is double-buffered",
       "每个核最多处理一个分块且 K 一次搬完，因此不使用双缓冲"},
      {"catlass.kernel-padding",
       "the vector cores repack, and the cube cores run the common kernel",
       "Vector 核负责重排，Cube 核执行通用 kernel"},
      {"catlass.kernel-split-k",
       "k = {4} is long and C makes only {2} tiles of {0} x {1} for {3} cores, so that tile takes "
       "over and K is split {5} ways",
       "k = {4} 较长，而 C 只有 {2} 个 {0} x {1} 分块可分给 {3} 个核，因此改用该分块并把 K 切成 "
       "{5} 份"},
      {"catlass.kernel-stream-k",
       "{2} tiles of {0} x {1} leave {4} for the last round on {3} cores, so that tile takes over "
       "and all cores share those along K",
       "{2} 个 {0} x {1} 分块在 {3} 个核上的最后一轮只剩 {4} 个，因此改用该分块，并把尾轮沿 K "
       "分给所有核"},
      {"catlass.kernel-local-padding",
       "rows of {0} are unaligned and the traffic exceeds L2, so the tile becomes 128 x 256 x 256 "
       "and each core pads its own output in groups of 1 x {1} tiles",
       "行长 {0} 未对齐且搬运量超过 L2，因此分块改为 128 x 256 x 256，各核按 1 x {1} "
       "个分块为一组自行对齐输出"},
      {"catlass.kernel-dequant",
       "int8 has one kernel, which scales each row and column of the result",
       "int8 只有一种 kernel，对结果按行、按列反量化"},
      {"catlass.kernel-aiv", "with k = 1 nothing is accumulated, so the vector cores do the work",
       "k = 1 时无需累加，由 Vector 核完成计算"},
      {"catlass.aiv-rows",
       "each row of C is B times one value of A; {0} x {1} tiles make {2} tasks for {3} vector "
       "cores",
       "C 的每一行等于 B 乘以 A 的一个值；{0} x {1} 的分块共 {2} 个任务，分给 {3} 个 Vector 核"},
      {"catlass.aiv-columns",
       "C is narrow, so it is computed by columns and transposed; {0} x {1} tiles make {2} tasks "
       "for {3} vector cores",
       "C 较窄，因此按列计算后再转置；{0} x {1} 的分块共 {2} 个任务，分给 {3} 个 Vector 核"},
      {"catlass.block-dim", "cores with a task, or with a piece to repack: {0}",
       "有计算任务或重排任务的核数：{0}"},
      {"catlass.swizzle-rows", "m > n, so tiles are ordered in bands of {0} rows",
       "m > n，分块按每 {0} 行一个条带排序"},
      {"catlass.swizzle-columns", "m <= n, so tiles are ordered in bands of {0} columns",
       "m <= n，分块按每 {0} 列一个条带排序"},
      {"catlass.key", "its hex digits name the compiled kernel: serial, type, paddings and layouts",
       "各十六进制位依次标识已编译 kernel 的序号、类型、重排方式和布局"},
  });
  return phrases;
}

}  // namespace cubetile
