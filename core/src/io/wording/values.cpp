#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases valuePhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      // Refusals.
      {"run.invalid",
       "the tiling breaks the rule {0}; check says how to mend it, and an unchecked run shows what "
       "it does",
       "该 tiling 违反规则 {0}；check 会给出修复方法，跳过检查（unchecked）运行可查看其后果"},
      {"run.dtype", "{0} cannot be simulated for this operand", "该操作数无法按 {0} 类型模拟"},
      {"run.too-many-bytes",
       "the run needs {0:.2f} GiB of memory, and the limit is {1}; try a smaller m, n or k with "
       "the same tiles",
       "本次运行需要 {0:.2f} GiB 内存，上限为 {1}；请保持基本块不变，减小 m、n 或 k"},
      {"run.too-much-work",
       "the run needs {0:.2e} multiply-adds, and the limit is {1:.2e}; try a smaller m, n or k "
       "with the same tiles",
       "本次运行需要 {0:.2e} 次乘加，上限为 {1:.2e}；请保持基本块不变，减小 m、n 或 k"},
      {"run.too-many-events",
       "the run has {0} operations, and the limit is {1}; use larger tiles or a smaller problem",
       "本次运行共有 {0} 个操作，上限为 {1}；请增大基本块或减小问题规模"},
      {"run.bad-parts", "these are not the parts of this run", "这些数据不是本次运行的分片结果"},

      // Files.
      {"run.file-size", "expected {0} bytes ({2} {3}, {4}), but the data has {1}",
       "应为 {0} 字节（{2} {3}，{4}），实际为 {1} 字节"},
      {"run.unwanted-file", "the request has no {0} for this file to fill",
       "请求中没有 {0}，该文件无处可用"},
      {"run.no-index", "a sparse B needs its indices as well", "稀疏的 B 还需要提供索引"},
      {"run.npy-header", "the header of the .npy file is damaged or cut short",
       ".npy 文件头已损坏或不完整"},
      {"run.npy-type", "the .npy file holds {0}, but the request needs little-endian {1}",
       ".npy 文件的类型为 {0}，而请求需要小端序的 {1}"},
      {"run.npy-shape",
       "the .npy file is {0}, but the array is stored as {1}; transpose it, or change the "
       "request's transpose",
       ".npy 文件的形状为 {0}，而该数组应按 {1} 存放；请将其转置，或修改请求中的 transpose"},
      {"run.npy-order", "the .npy file is in Fortran order; save numpy.ascontiguousarray of it",
       ".npy 文件为 Fortran 顺序；请先用 numpy.ascontiguousarray 转换再保存"},

      // The bound.
      {"run.tolerance-exact", "Sums are int32, so every element must be equal.",
       "累加类型为 int32，因此每个元素都必须完全相等。"},
      {"run.tolerance-float",
       "Sums are fp32, {0}. Each may be off by {1:.2g} x the most that a part of it can come to, "
       "before it becomes {2}. A device adds in its own order, so its last bits may differ.",
       "累加类型为 fp32，{0}。转换为 {2} 之前，每个和允许的误差为 {1:.2g} x "
       "其部分和可能达到的最大值。真实设备的累加顺序不同，末位可能有差异。"},
      {"run.order-increasing", "in increasing order of K", "按 K 递增的顺序累加"},
      {"run.order-shuffled", "from a K that depends on the core", "各核从不同的 K 位置开始累加"},
      {"run.tolerance-atomic",
       "Sums are {0} within each of {1} K slices, which are rounded to {2} and added in that type. "
       "The tolerance covers every order of adding them, as a device has no fixed one.",
       "{1} 个 K 分片各自以 {0} 累加，舍入为 {2} "
       "后再以该类型相加。真实设备的相加顺序不固定，因此容差涵盖所有顺序。"},

      // Patterns.
      {"run.identical", "Every element equals the golden output.", "所有元素都与标杆输出相等。"},
      {"run.rounding", "Just rounding: every element is within its tolerance.",
       "仅为舍入误差：所有元素都在容差之内。"},
      {"run.transposed",
       "Transposed: the values are right, with rows and columns swapped. Check C's format.",
       "结果被转置：数值正确，但行列互换。请检查 C 的格式。"},
      {"run.k-missing", "One K slice: the wrong elements lack the products of K {0} to {1}.",
       "某个 K 分片出错：错误元素缺少 K 从 {0} 到 {1} 的乘积。"},
      {"run.k-twice", "One K slice: the wrong elements have the products of K {0} to {1} twice.",
       "某个 K 分片出错：错误元素把 K 从 {0} 到 {1} 的乘积加了两次。"},
      {"run.k-alone",
       "One K slice: the wrong elements hold only the products of K {0} to {1}. Slices must add, "
       "not overwrite.",
       "某个 K 分片出错：错误元素只含 K 从 {0} 到 {1} 的乘积。各分片应当累加，而不是覆盖。"},
      {"run.bias-missing", "The bias is missing. Check isBias and SetBias.",
       "结果缺少 bias。请检查 isBias 和 SetBias。"},
      {"run.bias-repeated", "The bias is added {0} times. Give it to one K slice only.",
       "bias 被加了 {0} 次。只应在一个 K 分片中加 bias。"},
      {"run.tail-tiles",
       "Only tails: every wrong element is in a tile that is cut short. Check SetTail and the "
       "padding.",
       "仅尾块出错：错误元素全部位于不完整的基本块中。请检查 SetTail 和填充。"},
      {"run.tail-blocks",
       "Only tails: every wrong element is in a block at the edge of C. Check SetTail.",
       "仅尾块出错：错误元素全部位于 C 边缘的分块中。请检查 SetTail。"},
      {"run.one-core",
       "One core: every wrong element is computed by core {0}. Check its offsets, and that it was "
       "launched.",
       "仅一个核出错：错误元素全部由核 {0} 计算。请检查它的偏移量，以及它是否已启动。"},
      {"run.zeros",
       "Zeros: the wrong elements were never written. Check the address of C, the cores launched, "
       "and that the stream was synchronised.",
       "错误元素均为 0，即从未被写入。请检查 C 的地址、启动的核数，以及是否已同步 stream。"},
      {"run.low-precision",
       "Coarse rounding: errors are beyond the bound, but at most {0:.2g}% of a usual element. "
       "Look for HF32, or for sums in 16 bits.",
       "舍入偏大：误差超出容差，但不超过典型元素的 {0:.2g}%。请检查是否启用了 HF32，或以 16 "
       "位累加。"},
      {"run.see-faults", "The faults say where it goes wrong.", "出错位置见访存错误列表。"},
      {"run.scattered",
       "The wrong elements follow no single core, tail or K slice. Check the formats, transposes "
       "and leading dimensions.",
       "错误元素与单个核、尾块或 K 分片均无对应关系。请检查格式、转置和行跨度。"},

      // Faults.
      {"run.past-memory", "{1} bytes of {0} go to {2} at {3:#x}, past the end of its {4} bytes",
       "{0} 的 {1} 字节写入 {2} 的 {3:#x}，超出其 {4} 字节的容量"},
      {"run.past-buffer", "{1} bytes of {0} go to {2} at {3:#x}, into a buffer of {4} bytes",
       "{0} 的 {1} 字节写入 {2} 的 {3:#x}，而该缓冲区只有 {4} 字节"},
      {"run.unwritten", "it reads {0} at {1:#x}, which is unwritten or partly overwritten",
       "读取 {0} 的 {1:#x}，该处未写入或已被部分覆盖"},
      {"run.stale",
       "it reads {0} at {1:#x}, which holds {2}[{3}:{4}, {5}:{6}] from operation {7}, not what the "
       "kernel expects",
       "读取 {0} 的 {1:#x}，但该处是操作 {7} 写入的 {2}[{3}:{4}, {5}:{6}]，与 kernel 的预期不符"},
      {"run.misaligned", "{0} should start at {2} along {1}, but the kernel moves in steps of {3}",
       "{0} 应从 {1} 方向的 {2} 处开始，但 kernel 只能按 {3} 的步长寻址"},

      // The stepper.
      {"run.range", "{0}[{1}:{2}]", "{0}[{1}:{2}]"},
      {"run.window", "{0}[{1}:{2}, {3}:{4}]", "{0}[{1}:{2}, {3}:{4}]"},
      {"replay.copy", "copy {0}[{1}:{2}, {3}:{4}] to {5} at {6:#x}",
       "将 {0}[{1}:{2}, {3}:{4}] 搬运到 {5} 的 {6:#x}"},
      {"replay.load", "load {0}[{1}:{2}, {3}:{4}] into {5} at {6:#x}",
       "将 {0}[{1}:{2}, {3}:{4}] 加载到 {5} 的 {6:#x}"},
      {"replay.open", "start {0}[{1}:{2}, {3}:{4}] with K {5}:{6}",
       "用 K {5}:{6} 开始计算 {0}[{1}:{2}, {3}:{4}]"},
      {"replay.add", "add K {5}:{6} to {0}[{1}:{2}, {3}:{4}]",
       "将 K {5}:{6} 累加到 {0}[{1}:{2}, {3}:{4}]"},
      {"replay.store", "store {0}[{1}:{2}, {3}:{4}]", "写出 {0}[{1}:{2}, {3}:{4}]"},
  });
  return phrases;
}

}  // namespace cubetile
