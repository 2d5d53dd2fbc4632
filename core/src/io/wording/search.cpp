#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases searchPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"search.why-vendor", "the vendor's own tiling", "厂商给出的 tiling"},
      {"search.why-reuse",
       "reuses more: it copies {0:.1f} MB to L1 instead of {1:.1f}, so MTE2 takes {2:.1f} us "
       "instead of {3:.1f}",
       "复用更多：搬入 L1 的数据从 {1:.1f} MB 降到 {0:.1f} MB，MTE2 耗时从 {3:.1f} us 降到 {2:.1f} "
       "us"},
      {"search.why-rows",
       "copies {0} in rows of {1} B instead of {2}, so MTE2 takes {3:.1f} us instead of {4:.1f}",
       "搬运 {0} 的行宽从 {2} B 增到 {1} B，MTE2 耗时从 {4:.1f} us 降到 {3:.1f} us"},
      {"search.why-aligned",
       "starts the rows of {0} at multiples of {1} B instead of {2}, so MTE2 takes {3:.1f} us "
       "instead of {4:.1f}",
       "{0} 各行起始地址的对齐从 {2} B 提高到 {1} B，MTE2 耗时从 {4:.1f} us 降到 {3:.1f} us"},
      {"search.why-l2",
       "finds more in L2: it reads {0:.1f} MB from HBM instead of {1:.1f}, so MTE2 takes {2:.1f} "
       "us instead of {3:.1f}",
       "L2 命中更多：从 HBM 读取的数据从 {1:.1f} MB 降到 {0:.1f} MB，MTE2 耗时从 {3:.1f} us 降到 "
       "{2:.1f} us"},
      {"search.why-stores",
       "writes C in larger or better aligned pieces: the fixpipe takes {0:.1f} us instead of "
       "{1:.1f}",
       "写出 C 的数据块更大或对齐更好：fixpipe 耗时从 {1:.1f} us 降到 {0:.1f} us"},
      {"search.why-cores",
       "puts {0} cores to work instead of {1}: {2} takes {3:.1f} us on the slowest instead of "
       "{4:.1f}",
       "使用 {0} 个核而不是 {1} 个：最慢核上 {2} 的耗时从 {4:.1f} us 降到 {3:.1f} us"},
      {"search.why-tiles",
       "has larger tiles: with {0} multiplies instead of {1}, {2} takes {3:.1f} us instead of "
       "{4:.1f}",
       "基本块更大：矩阵乘指令从 {1} 条减到 {0} 条，{2} 耗时从 {4:.1f} us 降到 {3:.1f} us"},
      {"search.why-balance",
       "leaves the slowest core less work and padding: {0} takes {1:.1f} us there instead of "
       "{2:.1f}",
       "最慢核的工作量和填充更少：其 {0} 耗时从 {2:.1f} us 降到 {1:.1f} us"},
      {"search.why-overlap",
       "overlaps its pipes better: {0} is idle for {1:.1f} us instead of {2:.1f}",
       "流水重叠更好：{0} 的空闲时间从 {2:.1f} us 降到 {1:.1f} us"},
      {"search.why-launch", "starts sooner, on {0} cores instead of {1}",
       "启动更快：只启动 {0} 个核而不是 {1} 个"},
      {"search.why-vector",
       "needs less of the vector cores: their passes take {0:.1f} us instead of {1:.1f}",
       "更少依赖向量核：其额外处理从 {1:.1f} us 降到 {0:.1f} us"},
      {"search.why-level",
       "level with the vendor's: on {0} cores, {1} is busy for {2:.0f}% of the time",
       "与厂商的 tiling 持平：使用 {0} 个核，{1} 的忙碌时间占 {2:.0f}%"},
      {"search.why-slower",
       "{3:.0f}% slower than the vendor's: on {0} cores, {1} is busy for {2:.0f}% of the time",
       "比厂商的 tiling 慢 {3:.0f}%：使用 {0} 个核，{1} 的忙碌时间占 {2:.0f}%"},
      {"search.why-alone", "on {0} cores, it keeps {1} busy for {2:.0f}% of the time",
       "使用 {0} 个核，{1} 的忙碌时间占 {2:.0f}%"},

      {"search.must-loop",
       "the kernel must loop over blocks: {0} blocks are dealt to {1} cores in turn, and each "
       "starts with an empty "
       "L1",
       "kernel 须循环处理分块：{0} 个分块轮流分给 {1} 个核，每个分块开始时 L1 为空"},
      {"search.must-return",
       "the kernel must return early on spare cores: there are {0} blocks for {1} cores",
       "多余的核须提前返回：{1} 个核只有 {0} 个分块"},
      {"search.must-mix", "the kernel must run in mixed mode, as its {0} cores are vector cores",
       "kernel 须以 mix 模式运行：这 {0} 个核指的是向量核"},
      {"search.must-add",
       "the kernel must zero C ({1}), then add {0} slices of K to it atomically, each rounded to "
       "{2}; the time "
       "includes both",
       "kernel 须先将 C（{1}）清零，再把 K 的 {0} 个切片各自舍入为 {2} "
       "后原子累加；耗时已包含这两项"},
      {"search.must-bias-once", "the kernel must give the bias to the first slice of K only",
       "kernel 须只给 K 的第一个切片加 bias"},
      {"search.must-reduce",
       "the kernel needs a workspace for {0} of partial sums, which the vector cores add up; the "
       "time "
       "includes that",
       "须为 {0} 的部分和提供 workspace，并由向量核求和；耗时已包含此项"},
      {"search.must-convert",
       "the cube writes {0} and the vector cores turn that into {1}, so check the tiling with a C "
       "of {0}",
       "cube 输出 {0}，再由向量核转换为 {1}；因此检查该 tiling 时 C 应取 {0}"},
      {"search.must-use", "it needs CATLASS's {0} kernel", "须使用 CATLASS 的 {0} kernel"},
      {"search.must-skip-debug",
       "the CPU debug build stops on these K steps, although a device runs them",
       "不能用于 CPU 调试版本：这组 K 方向步长在设备上可以运行，但会使调试版本中止"},

      {"search.verdict-change",
       "The best takes a modelled {0:.1f} us against the vendor's {1:.1f}: {2:.2f}x as fast, and "
       "at least {3:.2f}x when the model's uncertain parameters move.",
       "最优方案的模型耗时为 {0:.1f} us，厂商方案为 {1:.1f} us：加速 {2:.2f} "
       "倍；模型的不确定参数变动时至少为 {3:.2f} 倍。"},
      {"search.verdict-keep",
       "Keep the vendor's tiling: nothing beats its modelled {0:.1f} us by a margin that the model "
       "can vouch for.",
       "建议保留厂商的 tiling：其模型耗时为 {0:.1f} us，没有方案能以模型可确信的幅度胜出。"},
      {"search.verdict-pinned",
       "The best takes a modelled {0:.1f} us: {1:.2f}x as fast as the vendor's tiling, which does "
       "not keep to the pins and caps.",
       "最优方案的模型耗时为 {0:.1f} us，速度是厂商 tiling 的 {1:.2f} "
       "倍；后者不满足所给的固定值和上限。"},
      {"search.verdict-other-form",
       "The best takes a modelled {0:.1f} us: {1:.2f}x as fast as the Matmul API with the vendor's "
       "tiling. CATLASS's own tiler has no answer here.",
       "最优方案的模型耗时为 {0:.1f} us，速度是 Matmul API 使用厂商 tiling 时的 {1:.2f} "
       "倍。CATLASS 自带的 tiler 对此没有结果。"},
      {"search.verdict-alone",
       "The best takes a modelled {0:.1f} us. The vendor's tiler has no answer to compare it with.",
       "最优方案的模型耗时为 {0:.1f} us。厂商的 tiler 没有可供比较的结果。"},

      {"search.note-fragile",
       "left out: {0} that beat the vendor's tiling only with some values of the model's uncertain "
       "parameters",
       "已排除 {0} 个方案：它们只在模型不确定参数的部分取值下快于厂商的 tiling"},
      {"search.note-repaired",
       "the vendor's own answer cannot be used as it is, so its nearest repair stands in for it",
       "厂商给出的结果无法直接使用，因此以最接近的修复结果代替"},
      {"search.note-no-split",
       "K is not split, because slices can be added only to a C in GM that has more than 8 bits "
       "and no vector epilogue",
       "未切分 K：只有位于 GM、宽于 8 位且无向量后处理的 C 才能累加各切片"},
      {"search.note-c-rows",
       "no tiling runs in the CPU debug build until rows of C are a multiple of 32 bytes; a device "
       "runs them all",
       "C 的行不是 32 字节的整数倍，任何 tiling 都无法在 CPU 调试版本中运行；在设备上均可运行"},
      {"search.note-uncalibrated",
       "no measurement of the {0} is published, so these times are uncalibrated",
       "{0} 没有公开的实测数据，因此这些耗时未经校准"},

      {"search.pins-of-other-form",
       "pins TCubeTiling fields, but the option form asks for CATLASS tile shapes",
       "固定的是 TCubeTiling 字段，而 form 选项要求的是 CATLASS tile 形状"},
      {"search.needs-intrinsics-check",
       "no tiling exists: a row of an input is longer than 65535 elements. Set the option "
       "intrinsicsCheck, and the kernel's flag of that name, or store the input transposed or as "
       "NZ",
       "不存在可用的 tiling：某个输入的行长超过 65535 个元素。请启用 intrinsicsCheck 选项及 kernel "
       "的同名开关，或将该输入转置或以 NZ 格式存放"},
      {"search.needs-block-loop",
       "no tiling exists with one block a core and a core count of {0}. Set the option blockLoop, "
       "and let "
       "the kernel loop over blocks",
       "{0} 个核各处理一个分块时不存在可用的 tiling。请启用 blockLoop 选项，让 kernel "
       "循环处理分块"},
      {"search.needs-room",
       "no tiling fits within the options l1Size, l0cSize and btSize. Raise them",
       "在 l1Size、l0cSize 和 btSize 的限制内不存在可用的 tiling。请放宽这些限制"},
      {"search.needs-split",
       "no tiling exists with all of K in one block. Set the options splitK and blockLoop",
       "一个分块包含整个 K 时不存在可用的 tiling。请启用 splitK 和 blockLoop 选项"},
      {"search.needs-fewer-pins",
       "no tiling that keeps to the pinned fields runs in the stock kernel and its CPU debug "
       "build. Pin fewer fields",
       "满足固定字段的 tiling 都无法在标准 kernel 及其 CPU 调试版本中运行。请减少固定的字段"},

      {"blocks.view.grid",
       "{0} x {1} x {2} blocks of {3} x {4} x {5}; the last is {6} x {7} x {8}. The core of each:",
       "共 {0} x {1} x {2} 个分块，每块 {3} x {4} x {5}；最后一块为 {6} x {7} x "
       "{8}。各块所在的核："},

      {"landscape.view.key",
       "Modelled us; * is the best and [ ] the given tiling. An x marks the first rule that is "
       "broken:",
       "数值为模型耗时（us）；* 为最优，[ ] 为给定的 tiling。x 标出首条被违反的规则："},
      {"landscape.other-form", "{0} belongs to the other form of tiling",
       "{0} 属于另一种 tiling 形式"},
      {"landscape.same-parameter", "x and y are both {0}", "x 和 y 都是 {0}"},
      {"landscape.too-many-values", "may have at most {0} values", "最多只能有 {0} 个取值"},

      {"sweep.values",
       "cannot read \"{0}\": give numbers or ranges from 1 to {1}, such as 128,256 or 1..64 or "
       "64..8192:64 or 1..8192*2",
       "无法解析“{0}”：请给出 1 到 {1} 之间的数或范围，例如 128,256、1..64、64..8192:64 或 "
       "1..8192*2"},
      {"sweep.model-and-shapes", "give a model or a list of shapes, not both",
       "模型和形状列表只能给出其一"},
      {"sweep.no-shapes", "give a shape, --shapes, --model, or all of --m, --n and --k",
       "请给出一个形状、--shapes、--model，或同时给出 --m、--n 和 --k"},
      {"sweep.bad-line", "line {0} is not a shape: give M, N and K as whole numbers from 1 to {1}",
       "第 {0} 行不是形状：M、N、K 须为 1 到 {1} 之间的整数"},
      {"sweep.empty-list",
       "holds no shape; write MxNxK on each line, or a table with columns m, n and k",
       "其中没有形状；请每行写一个 MxNxK，或使用含 m、n、k 列的表格"},
      {"sweep.summary",
       "Shapes: {0}. Without a valid tiling from the vendor: {1}. Cliffs with the vendor's "
       "tilings: {2}.",
       "共 {0} 个形状：{1} 个没有来自厂商的有效 tiling；厂商的 tiling 有 {2} 处效率断崖。"},
      {"sweep.gains",
       "Cliffs with the best tilings: {0}. Modelled speed-up: {1:.2f}x in the geometric mean, and "
       "{2:.2f}x at {3}x{4}x{5}.",
       "最优 tiling 有 {0} 处效率断崖；模型加速比的几何平均为 {1:.2f} 倍，在 {3}x{4}x{5} 处达到 "
       "{2:.2f} 倍。"},
      {"sweep.vendor-cliff", "cliff: the vendor's loses {0:.0f}%",
       "断崖：厂商方案吞吐下降 {0:.0f}%"},
      {"sweep.best-cliff", "cliff: the best loses {0:.0f}%", "断崖：最优方案吞吐下降 {0:.0f}%"},
      {"sweep.too-many",
       "{0} shapes are more than the {1} that one result may hold; the command line can stream any "
       "number",
       "共有 {0} 个形状，超过了单个结果可容纳的 {1} 个；命令行可以流式输出任意数量"},
  });
  return phrases;
}

}  // namespace cubetile
