// The example that the page opens on, and a few more that each show one thing.
import type { Case, CubeTiling, Dtype, Request } from "cubetile";
import type { Words } from "../kit/index.js";

const layer = (m: number, n: number, k: number, dtype: Dtype = "fp16"): Request => ({
  chip: "ascend910b2",
  m,
  n,
  k,
  a: { dtype },
  b: { dtype, transpose: true },
  c: { dtype: "fp16" },
});

export const openingCase: Case = { request: layer(4096, 11008, 4096) };

export interface Story {
  title: Words;
  lesson: Words;
  request: Request;
  /** Changes to the tiler's answer. */
  edits?: Partial<CubeTiling>;
  tab: string;
}

export const stories: Story[] = [
  {
    title: ["A tile that overflows", "放不下的基本块"],
    lesson: [
      "Someone doubled baseK to 128, and now B fits neither L0B nor L1. Pick a fix beside the field, or press Repair.",
      "有人把 baseK 加倍到 128，L0B 和 L1 都放不下 B 了。可选择字段旁的修复，或点击“修复”。",
    ],
    tab: "tiling",
    request: layer(2048, 6144, 4096),
    edits: { baseK: 128 },
  },
  {
    title: ["The K tail", "K 方向的尾巴"],
    lesson: [
      "K grew from 1024 to 1064 and the tiling stayed, so part of the sum is lost without a sound. Press Repair, and the short last tile appears in the K strip.",
      "K 从 1024 变成了 1064，tiling 却没有更新，部分累加结果会被悄悄丢掉。点击“修复”后，K 方向的条带上会出现较短的尾块。",
    ],
    tab: "tiling",
    request: layer(2048, 6144, 1064),
    edits: { singleCoreK: 1024 },
  },
  {
    title: ["A decode layer", "解码阶段的一层"],
    lesson: [
      "With 16 tokens the cube is nearly idle: the time goes into reading the weights once. Raise M to see where that changes.",
      "只有 16 个 token 时 Cube 几乎空闲，时间都花在读一遍权重上。增大 M，看看瓶颈何时转移。",
    ],
    tab: "timing",
    request: layer(16, 4096, 14336),
  },
  {
    title: ["MX on the 950", "950 上的 MX"],
    lesson: [
      "Every 32 values along K share one scale. The scales take room in L1 beside A and B, and are counted in its bar.",
      "K 方向每 32 个值共用一个 scale。scale 与 A、B 一起占用 L1，已计入下方的占用条。",
    ],
    tab: "tiling",
    request: { ...layer(4096, 7168, 2048, "fp8e4m3"), chip: "ascend950", scaleA: {}, scaleB: {} },
  },
];
