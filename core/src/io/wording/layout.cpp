#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases layoutPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      // Syntax.
      {"layout.syntax", "expected {0}, not \"{1}\"", "此处应为{0}，而不是“{1}”"},
      {"layout.unfinished", "the expression ends where {0} should follow",
       "表达式提前结束，此处应为{0}"},
      {"layout.expected.term", "a number, a name, \"_\", \"(\" or \"<\"",
       "数字、名称、“_”、“(”或“<”"},
      {"layout.expected.round", "\",\" or \")\"", "“,”或“)”"},
      {"layout.expected.angle", "\",\" or \">\"", "“,”或“>”"},
      {"layout.expected.o", "\"o\", as in Sw<3,3,3> o 0 o L", "“o”（如 Sw<3,3,3> o 0 o L）"},
      {"layout.expected.end", "the end of the expression", "表达式的结尾"},
      {"layout.vendor-name",
       "unknown function \"{0}\"; the format that Ascend C calls {1} is {2} here",
       "未知的函数“{0}”；Ascend C 中的 {1} 格式在这里叫作 {2}"},

      // Arguments.
      {"layout.arity", "wrong number of arguments: {2} given for {0}({1})",
       "参数个数有误：{0}({1}) 收到了 {2} 个"},
      {"layout.kind", "expected {0}, not {1}", "此处应为{0}，而不是 {1}"},
      {"layout.kind.integer", "an integer", "整数"},
      {"layout.kind.integers", "an integer or a tuple of integers", "整数或整数元组"},
      {"layout.kind.coordinate", "a coordinate such as 3 or (1,_)", "坐标（如 3 或 (1,_)）"},
      {"layout.kind.layout", "a plain layout such as (4,2):(1,4)", "普通布局（如 (4,2):(1,4)）"},
      {"layout.kind.tiler", "a tiler such as 4:1 or <4,8>", "切分器（如 4:1 或 <4,8>）"},
      {"layout.kind.dtype", "a type such as fp16", "数据类型（如 fp16）"},
      {"layout.nesting", "the shape {0} and the stride {1} are nested differently",
       "形状 {0} 与步长 {1} 的嵌套结构不同"},
      {"layout.bad-extent", "an extent must be at least 1, not {0}", "长度至少为 1，而不是 {0}"},
      {"layout.negative-stride", "a stride must be at least 0, not {0}", "步长不能为负数：{0}"},
      {"layout.too-small", "must be at least {0}, not {1}", "至少应为 {0}，而不是 {1}"},
      {"layout.unaligned", "must be a multiple of {0}, not {1}", "必须是 {0} 的倍数，而不是 {1}"},
      {"layout.range", "{0} is outside the range 0 to {1}", "{0} 超出了 0 到 {1} 的范围"},
      {"layout.coordinate-rank", "a coordinate of rank {0} does not fit a shape of rank {1}",
       "秩为 {0} 的坐标与秩为 {1} 的形状不匹配"},
      {"layout.tiler-rank", "{0} entries are too many for a layout of rank {1}",
       "布局的秩为 {1}，无法对应 {0} 项"},
      {"layout.no-wildcard", "a slice needs a \"_\" in its coordinate",
       "切片的坐标中至少要有一个“_”"},
      {"layout.hole", "no element has the offset {0}", "没有元素位于偏移 {0}"},
      {"layout.swizzle-range", "a swizzle must stay within the low {0} bits of an offset",
       "swizzle 只能作用于偏移的低 {0} 位"},
      {"layout.swizzle-overlap",
       "the swizzle's two fields overlap: a shift of {0} does not clear {1} bits",
       "swizzle 的两个位段重叠：移位 {0} 的绝对值小于位数 {1}"},

      // Operations that have no answer, or one to beware of.
      {"layout.carry",
       "carry: the inner layout's leaves add up past a digit of the outer one. At index {0} the "
       "inner gives {1}, "
       "which the outer takes to {2}, but composing leaf by leaf gives {3}",
       "进位：内层布局各叶相加后超出了外层布局的某一位。在索引 {0} 处内层给出 {1}，外层将其映射为 "
       "{2}，而逐叶复合得到 {3}"},
      {"layout.stride-divisibility",
       "stride divisibility: the leaf {0}:{1} crosses an extent of {3} in steps of {2}, and "
       "neither divides the other",
       "步长不可整除：叶 {0}:{1} 以步长 {2} 跨过长度为 {3} 的一维，而二者互不整除"},
      {"layout.shape-divisibility",
       "shape divisibility: the leaf {0}:{1} crosses an extent of {3} every {4} steps, and {4} "
       "does not divide its {2} steps",
       "形状不可整除：叶 {0}:{1} 每 {4} 步跨过长度为 {3} 的一维，而 {4} 不能整除它的 {2} 步"},
      {"layout.inverse-divisibility",
       "stride divisibility: the stride {0} does not divide the next stride, {1}",
       "步长不可整除：步长 {0} 不能整除下一个步长 {1}"},
      {"layout.overlap",
       "overlap: the leaf {0}:{1} steps to offset {1}, inside the span of {2} that the leaves with "
       "shorter strides take",
       "重叠：叶 {0}:{1} 走到偏移 {1}，落在步长更小的各叶所占的跨度 {2} 之内"},
      {"layout.gappy-tile",
       "gappy tile: copies of the tile cannot fill its gaps, so index {0} would be in no tile",
       "分块有空隙：它的副本无法填满空隙，索引 {0} 将不属于任何分块"},
      {"layout.no-room",
       "no room: the copy at index {0} needs place {1}, but the block's gaps have only places "
       "below {2}",
       "空间不足：索引 {0} 处的副本需要位置 {1}，而块的空隙只能容纳 {2} 个副本"},
      {"layout.gappy", "the layout is gappy: with its complement it still misses offset {0}",
       "该布局有空隙：即使加上补布局，仍覆盖不到偏移 {0}"},
      {"layout.ragged",
       "the tiles have {0} indices, and the layout only {1}: they run past its end or repeat",
       "各分块共有 {0} 个索引，而布局只有 {1} 个：分块越过了末尾或有重复"},

      // Limits.
      {"layout.overflow", "a size or an offset does not fit in 64 bits",
       "大小或偏移超出了 64 位整数的范围"},
      {"layout.too-many-leaves", "a layout or a tuple may have at most {0} leaves",
       "一个布局或元组最多有 {0} 个叶"},
      {"layout.too-deep", "brackets may nest at most {0} deep", "括号嵌套最多 {0} 层"},
      {"layout.too-long", "an expression may have at most {0} characters",
       "表达式最长为 {0} 个字符"},
      {"layout.long-table", "a table of {0} offsets is beyond the limit of {1}",
       "偏移表有 {0} 项，超过了 {1} 项的上限"},
      {"layout.table-room",
       "the table needs {0} entries that hold its offsets, but these have {1} bits",
       "偏移表需要 {0} 个能容纳其偏移的表项，而表项只有 {1} 位"},
      {"layout.long-search",
       "the layout's leaves overlap too much to find an offset's element in {0} steps",
       "布局各叶重叠过多，无法在 {0} 步内找到该偏移处的元素"},

      // Moving data.
      {"repack.bits", "elements must have 4, 8, 16, 32 or 64 bits, not {0}",
       "元素必须是 4、8、16、32 或 64 位，而不是 {0} 位"},
      {"repack.rank", "a layout of rank {0} cannot hold data of rank {1}",
       "秩为 {0} 的布局无法容纳秩为 {1} 的数据"},
      {"repack.extent", "an extent of {0} does not fit a mode of {1}",
       "长度 {0} 放不进大小为 {1} 的一维"},
      {"repack.room", "{0} elements from offset {1} do not fit an array of {2}",
       "从偏移 {1} 起的 {0} 个元素超出了长度为 {2} 的数组"},
      {"convert.size", "has {6} bytes, but {0} x {1} x {2} {3} elements as {4} take {5}",
       "实际为 {6} 字节，而 {0} x {1} x {2} 个 {3} 元素按 {4} 存放应为 {5} 字节"},
      {"convert.width", "the layout is for {0}-bit elements, not {1}",
       "该布局用于 {0} 位元素，而不是 {1}"},
      {"convert.shared-offsets", "the layout's leaves overlap, so elements could share an offset",
       "布局的各叶相互重叠，多个元素可能共用同一偏移"},
      {"convert.too-large", "the data may take at most {0}", "数据最大为 {0}"},
      {"convert.done", "wrote {0} bytes", "已写入 {0} 字节"},

      // The explorer.
      {"explore.too-large", "{0} is not drawn: a grid may have at most {1} cells and offsets",
       "{0} 未绘制：网格的单元数和偏移最大为 {1}"},
      {"explore.no-grid", "there is no layout to pick an element from", "没有可供选取元素的布局"},
      {"explore.window", "must have 1 to {0} cells, and steps of at least 1",
       "必须包含 1 到 {0} 个单元，且步长至少为 1"},
      {"explore.no-banks", "the banks of the {0}'s Unified Buffer are not documented",
       "{0} 的 Unified Buffer 的 bank 结构没有公开资料"},
      {"explore.low-half", "bits 0 to 3", "低 4 位"},
      {"explore.high-half", "bits 4 to 7", "高 4 位"},
      {"explore.element", "element", "元素"},
      {"explore.padding", "padding", "填充"},
      {"explore.offset", "offset", "偏移"},
      {"explore.byte", "byte", "字节"},
      {"explore.bank", "bank", "bank"},
      {"explore.bank-of", "{0}, in group {1}", "{0}，属于第 {1} 组"},
      {"explore.down", "column", "沿列"},
      {"explore.along", "row", "沿行"},
      {"explore.cycles", "cycles for up to 8 blocks from here: {0} to read, {1} to write",
       "从此处起访问至多 8 个块：读 {0} 拍，写 {1} 拍"},
  });
  return phrases;
}

}  // namespace cubetile
