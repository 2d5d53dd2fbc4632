#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases timingPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"timing.too-irregular", "this tiling repeats too little to be timed within {0} operations",
       "该切分的重复性太低，无法在 {0} 次操作内完成计时"},
      {"timing.too-many-cores", "a timeline shows at most {0} cores at once",
       "时间线一次最多显示 {0} 个核"},
      {"timing.too-many-blocks", "these cores compute {0} blocks, and a timeline can follow {1}",
       "这些核共计算 {0} 个块，而时间线最多支持 {1} 个"},
      {"timing.window", "the window must start at 0 us or later, and end after it starts",
       "时间窗口的起点不能小于 0 us，终点必须晚于起点"},
      {"timing.trace-of-many",
       "--trace writes the trace of one case, so it cannot be used with --jsonl",
       "--trace 只能导出单个用例的轨迹，不能与 --jsonl 同时使用"},
      {"timing.calibrated",
       "On {0} published device timings left out of its fit, the model's median error was "
       "{1:.1f}%, and nine in ten were within {2:.0f}%.",
       "在 {0} 条未参与拟合的公开实测数据上，模型误差中位数为 {1:.1f}%，九成数据的误差在 {2:.0f}% "
       "以内。"},
      {"timing.rough",
       "The vector cores' part is modelled roughly. On {0} published timings of such kernels the "
       "median error was {1:.0f}%, and nine in ten were within {2:.0f}%.",
       "向量核部分的建模较粗略。在 {0} 条此类 kernel 的公开实测数据上，误差中位数为 {1:.0f}%，"
       "九成数据的误差在 {2:.0f}% 以内。"},
      {"timing.uncalibrated",
       "Uncalibrated: no timing of a {0} is published, so the error of this estimate is unknown.",
       "未校准：{0} 没有公开的实测数据，该估计的误差未知。"},
      {"timing.bound.no-cube", "The vector cores do all the work; the cube is not used.",
       "全部计算由向量核完成，未使用 Cube。"},
      {"timing.bound.vector",
       "The vector cores add {0:.1f} of the {1:.1f} us; a tiling that needs no repacking, "
       "reduction or zeroing would save it.",
       "向量核占用了 {1:.1f} us 中的 {0:.1f} us；改用无需重排、归约或清零的切分即可省去。"},
      {"timing.bound.launch",
       "Getting started takes {0:.1f} of the {1:.1f} us; fewer cores, a compile-time tiling or "
       "more work in each launch would help.",
       "启动开销占 {1:.1f} us 中的 {0:.1f} us；可减少核数、使用常量化 Tiling，或让每次启动完成"
       "更多计算。"},
      {"timing.bound.waiting",
       "Even {0}, the busiest unit, works only {1:.0f}% of the time, because {2}.",
       "最忙的单元 {0} 也只有 {1:.0f}% 的时间在工作，原因是{2}。"},
      {"timing.waiting.l1",
       "copying and computing take turns at a single L1 buffer; give each input two",
       "搬运与计算轮流使用同一块 L1 缓冲；请为每个输入开启双缓冲"},
      {"timing.waiting.l0",
       "loading and multiplying take turns at a single L0 buffer; double-buffer L0A and L0B",
       "加载与矩阵乘轮流使用同一块 L0 缓冲；请为 L0A 和 L0B 开启双缓冲"},
      {"timing.waiting.l0c",
       "multiplying and storing take turns at one accumulator; use the unit flag, or two "
       "accumulators",
       "矩阵乘与搬出轮流使用同一个累加器；请开启 UnitFlag 或 L0C 双缓冲"},
      {"timing.waiting.store",
       "each tile's multiplies wait for the store before them; tiles small enough for two "
       "accumulators would hide it",
       "每个基本块的计算都要等上一次写出完成；改用能放下两个累加器的基本块可以掩盖这段时间"},
      {"timing.waiting.chunks",
       "the units wait for one another's chunks; equal, shorter K steps would overlap better",
       "各单元在互相等待数据；改用相等且更短的 K 方向步长可以更好地重叠"},
      {"timing.waiting.issue",
       "the next copy is issued only after most of a long chunk is used; use preload, or "
       "smaller K steps",
       "下一次搬运要等较长的分块基本用完才会发出；请开启预加载或减小 K 方向步长"},
      {"timing.bound.hbm",
       "MTE2 is the limit ({0:.0f}% busy), reading the inputs from HBM about once; only a "
       "narrower type, or inputs already in L2, would help much.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），输入基本只从 HBM 读取一遍；只有改用更窄的数据类型或让输"
       "入预先驻留 L2 才有明显改善。"},
      {"timing.bound.l2",
       "MTE2 is the limit ({0:.0f}% busy), as L2 overflows and HBM sends the inputs {1:.1f} "
       "times; smaller blocks in a banded order would keep them in L2.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），L2 容纳不下，输入需从 HBM 读取 {1:.1f} 遍；改用较小的块"
       "并按条带顺序遍历，可使数据留在 L2。"},
      {"timing.bound.unaligned",
       "MTE2 is the limit ({0:.0f}% busy), slowed by the unaligned rows of {1}; pad them to a "
       "multiple of {2} bytes, or store {1} as NZ.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），{1} 的行未对齐拖慢了搬运；请将行补齐到 {2} 字节的整数倍"
       "，或将 {1} 存为 NZ 格式。"},
      {"timing.bound.few-cores",
       "MTE2 is the limit ({0:.0f}% busy), with the work on {1} of {2} cores; smaller blocks, "
       "or a split along K, would use the others' bandwidth.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），{2} 个核中只有 {1} 个在工作；减小块或沿 K 切分可利用其余"
       "核的带宽。"},
      {"timing.bound.short-rows",
       "MTE2 is the limit ({0:.0f}% busy), copying {1} in rows of only {2} bytes; chunks with "
       "rows of {3} bytes or more would be faster.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），搬运 {1} 时每行只有 {2} 字节；使每行达到 {3} 字节以上会"
       "更快。"},
      {"timing.bound.reloads",
       "MTE2 is the limit ({0:.0f}% busy), copying the inputs {1:.1f} times over; larger tiles, "
       "or an input that stays in L1, would cut the reloads.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），输入被重复搬运 {1:.1f} 遍；增大基本块或让一个输入常驻 "
       "L1 可减少重复搬运。"},
      {"timing.bound.latency",
       "MTE2 is the limit ({0:.0f}% busy), though it copies the inputs only once; more cores, "
       "or inputs stored as NZ, would fetch them faster.",
       "瓶颈是 MTE2（忙碌 {0:.0f}%），尽管输入只搬运一遍；增加核数或将输入存为 NZ 格式可加快读"
       "取。"},
      {"timing.bound.mte1",
       "MTE1 is the limit ({0:.0f}% busy), as each tile that it loads feeds too little "
       "multiplying; larger or squarer base tiles would help.",
       "瓶颈是 MTE1（忙碌 {0:.0f}%），每次加载对应的计算量太少；请使用更大或更接近正方形的基本"
       "块。"},
      {"timing.bound.cube",
       "The cube is the limit ({0:.0f}% busy), as it should be; only a narrower type or less "
       "padding would be much faster.",
       "瓶颈是 Cube（忙碌 {0:.0f}%），这正是理想状态；只有改用更窄的数据类型或减少填充才能明显"
       "提速。"},
      {"timing.bound.uneven",
       "The slowest core's {0} is the limit ({1:.0f}% busy), but the average core has only "
       "{2:.0f}% of its work; blocks that share out evenly would help.",
       "瓶颈是最慢核的 {0}（忙碌 {1:.0f}%），但各核的平均工作量只有它的 {2:.0f}%；请让各核分"
       "到的块更均匀。"},
      {"timing.bound.fixpipe",
       "The fixpipe is the limit ({0:.0f}% busy), writing C; a narrower output type, wider "
       "tiles or fewer slices of K would help.",
       "瓶颈是 Fixpipe（忙碌 {0:.0f}%），耗时在写出 C；可改用更窄的输出类型、更宽的基本块或减"
       "少 K 切分数。"},
      {"timing.bound.unaligned-output",
       "The fixpipe is the limit ({0:.0f}% busy), as rows of C start off {1}-byte boundaries; "
       "align them, or write C through UB.",
       "瓶颈是 Fixpipe（忙碌 {0:.0f}%），C 的行起点未按 {1} 字节对齐；请将其对齐，或经 UB 写出"
       " C。"},
      {"timing.bound.scalar",
       "The scalar unit is the limit ({0:.0f}% busy), issuing many small operations; larger "
       "base tiles or a compile-time tiling would help.",
       "瓶颈是 Scalar（忙碌 {0:.0f}%），需要发射大量小指令；请增大基本块或使用常量化 Tiling。"},
      {"timing.note.pitch",
       "Rows of {0} are {1} bytes apart, which is no multiple of {2}, so they are copied more "
       "slowly.",
       "{0} 的行间距为 {1} 字节，不是 {2} 的整数倍，搬运会变慢。"},
      {"timing.note.short-rows", "{0} is copied in rows of {1} bytes, though an L2 line holds {2}.",
       "搬运 {0} 时每行只有 {1} 字节，而一个 L2 缓存行为 {2} 字节。"},
      {"timing.note.start",
       "Copies of {0} start on {1}-byte boundaries, so their rows straddle L2's {2}-byte lines.",
       "搬运 {0} 的起点只按 {1} 字节对齐，各行会跨越 {2} 字节的 L2 缓存行。"},
      {"timing.note.output", "Rows of C start off {0}-byte boundaries, which slows every store.",
       "C 的行起点未按 {0} 字节对齐，每次搬出都会变慢。"},
      {"timing.note.l2",
       "The matrices take {0:.0f} MiB and L2 holds {1}; HBM sends the inputs about {2:.1f} "
       "times.",
       "矩阵共 {0:.0f} MiB，而 L2 为 {1}；输入约需从 HBM 读取 {2:.1f} 遍。"},
      {"timing.note.idle", "Idle cores: {0} of {1}.", "空闲核：{1} 个中有 {0} 个。"},
      {"timing.note.uneven", "The slowest core takes {0:.1f} us, and the average one {1:.1f} us.",
       "最慢的核耗时 {0:.1f} us，平均为 {1:.1f} us。"},
      {"timing.note.split-k",
       "K is cut into {0} slices, for which the vector cores add {1:.1f} us to zero or sum up C.",
       "K 被切成 {0} 份，向量核为此额外花费 {1:.1f} us 对 C 清零或求和。"},
      {"timing.wait.issue", "waits for the scalar unit to issue it", "等待 Scalar 发射该指令"},
      {"timing.wait.data", "waits for {0} to fill {1}", "等待 {0} 写入 {1}"},
      {"timing.wait.room", "waits for {0} to finish reading {1}", "等待 {0} 读完 {1}"},
      {"timing.compare.tie", "Too close to call: {0:.1f} us against {1:.1f} us.",
       "差距太小，难分高下：{0:.1f} us 对 {1:.1f} us。"},
      {"timing.compare.first-wins",
       "The first is modelled to be {0:.2f} times as fast: {1:.1f} us against {2:.1f} us.",
       "按模型估计，第一个的速度是第二个的 {0:.2f} 倍：{1:.1f} us 对 {2:.1f} us。"},
      {"timing.compare.second-wins",
       "The second is modelled to be {0:.2f} times as fast: {1:.1f} us against {2:.1f} us.",
       "按模型估计，第二个的速度是第一个的 {0:.2f} 倍：{1:.1f} us 对 {2:.1f} us。"},
      {"timing.compare.first-invalid", "The first is invalid, so its time is only notional.",
       "第一个切分无效，其耗时仅供参考。"},
      {"timing.compare.second-invalid", "The second is invalid, so its time is only notional.",
       "第二个切分无效，其耗时仅供参考。"},
      {"timing.compare.cores", "Cores with work: {0} in the first, {1} in the second.",
       "工作的核数：第一个为 {0}，第二个为 {1}。"},
      {"timing.compare.rounds", "Blocks on the busiest core: {0} in the first, {1} in the second.",
       "最忙的核上的块数：第一个为 {0}，第二个为 {1}。"},
      {"timing.compare.slices", "Slices of K: {0} in the first, {1} in the second.",
       "K 的切分数：第一个为 {0}，第二个为 {1}。"},
      {"timing.compare.reads",
       "{0} is copied to L1 {1:.1f} times in the first, and {2:.1f} times in the second.",
       "{0} 搬入 L1 的遍数：第一个为 {1:.1f}，第二个为 {2:.1f}。"},
      {"timing.compare.rows",
       "{0} is copied in rows of {1} bytes in the first, and of {2} in the second.",
       "搬运 {0} 时每行的字节数：第一个为 {1}，第二个为 {2}。"},
      {"timing.compare.l1", "L1 buffers for {0}: {1} in the first, {2} in the second.",
       "{0} 的 L1 缓冲数：第一个为 {1}，第二个为 {2}。"},
      {"timing.compare.l0", "L0A and L0B buffers: {0} in the first, {1} in the second.",
       "L0A 和 L0B 的缓冲数：第一个为 {0}，第二个为 {1}。"},
      {"timing.compare.l0c", "Accumulators: {0} in the first, {1} in the second.",
       "累加器个数：第一个为 {0}，第二个为 {1}。"},
      {"timing.compare.first-flag", "Only the first overlaps its stores through the unit flag.",
       "只有第一个通过 UnitFlag 让搬出与计算重叠。"},
      {"timing.compare.second-flag", "Only the second overlaps its stores through the unit flag.",
       "只有第二个通过 UnitFlag 让搬出与计算重叠。"},
      {"timing.compare.hbm",
       "HBM sends about {0:.1f} MiB in the first, and {1:.1f} MiB in the second.",
       "从 HBM 读取的数据量：第一个约 {0:.1f} MiB，第二个约 {1:.1f} MiB。"},
      {"timing.compare.vector",
       "The vector cores add {0:.1f} us to the first, and {1:.1f} us to the second.",
       "向量核的额外耗时：第一个为 {0:.1f} us，第二个为 {1:.1f} us。"},
      {"timing.compare.launch",
       "Getting started takes {0:.1f} us in the first, and {1:.1f} us in the second.",
       "启动开销：第一个为 {0:.1f} us，第二个为 {1:.1f} us。"},
      {"timing.compare.unit",
       "The slowest core's {0} is busy for {1:.1f} us in the first, and {2:.1f} us in the "
       "second.",
       "最慢核上 {0} 的忙碌时间：第一个为 {1:.1f} us，第二个为 {2:.1f} us。"},
      {"timing.compare.waiting",
       "Its busiest unit waits for {0:.1f} us in the first, and {1:.1f} us in the second.",
       "该核最忙单元的等待时间：第一个为 {0:.1f} us，第二个为 {1:.1f} us。"},
      {"timing.compare.bound", "The limit is {0} in the first, and {1} in the second.",
       "瓶颈：第一个为 {0}，第二个为 {1}。"},
      {"timing.view.time", "Estimated time: {0:.1f} us", "估计耗时：{0:.1f} us"},
      {"timing.view.time-in-band", "Estimated time: {0:.1f} us (likely {1:.1f} to {2:.1f})",
       "估计耗时：{0:.1f} us（可能范围 {1:.1f} 至 {2:.1f}）"},
      {"timing.view.roofline", "Roofline: {0:.0f}% of it, at {1:.1f} of {2:.0f} peak TOPS",
       "Roofline：达到 {0:.0f}%，算力 {1:.1f} TOPS，峰值 {2:.0f} TOPS"},
      {"timing.view.compute", "compute", "计算下限"},
      {"timing.view.read", "memory", "访存下限"},
      {"timing.view.core", "Core {0}, which ends at {1:.1f} us", "核 {0}，在 {1:.1f} us 结束"},
      {"timing.view.pipes", "Pipes, mean over cores", "流水线（各核平均）"},
      {"timing.view.cores", "Cores", "各核负载"},
      {"timing.view.blocks", "{0} blocks each", "各 {0} 个块"},
      {"timing.view.assumed", "Assumed:", "假定："},
      {"timing.view.idle", "{0} idle", "{0} 个空闲"},
      {"timing.view.more-cores", "{0} more, down to {1:.1f} us", "另有 {0} 个，最短 {1:.1f} us"},
      {"timing.view.traffic", "Traffic, exact unless marked ~",
       "数据量（标 ~ 的为估计值，其余为精确值）"},
      {"timing.view.memory",
       "Assumes HBM at {0:.0f} GB/s and L2 at {1:.0f} GB/s; {2:.0f}% of the copied bytes hit L2 "
       "(cache: {3}).",
       "假设 HBM 带宽 {0:.0f} GB/s、L2 带宽 {1:.0f} GB/s；搬运的字节有 {2:.0f}% 命中 L2（缓存"
       "状态：{3}）。"},
      {"timing.view.first", "first", "第一个"},
      {"timing.view.second", "second", "第二个"},
      {"timing.view.task", "task", "总耗时"},
      {"timing.view.trace-cut",
       "The trace of core {0} stops at {1:.1f} us, after {2} events in all; --from-us shows "
       "what follows.",
       "核 {0} 的轨迹在 {1:.1f} us 处截断（事件总数上限 {2}）；可用 --from-us 查看后续部分。"},
  });
  return phrases;
}

}  // namespace cubetile
