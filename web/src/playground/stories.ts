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
      "K grew from 4096 to 4100 and the tiling stayed. Each block still covers 4096, so the last four columns of A would be dropped without a sound.",
      "K 从 4096 变成了 4100，tiling 却没有更新。每个块仍只覆盖 4096，A 的最后四列会被悄悄丢掉。",
    ],
    tab: "tiling",
    request: layer(2048, 6144, 4100),
    edits: { singleCoreK: 4096 },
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
