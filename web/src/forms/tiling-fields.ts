// What each field of a tiling means, in the groups in which the editor shows them.
import type { CubeTiling, TileShapes } from "cubetile";
import type { Hover, Words } from "../kit/index.js";
import { each, type Field, fieldsOf, type Spec, spec } from "./field.js";

export interface FieldGroup {
  title: Words;
  fields: Field[];
  operand?: Hover["operand"];
}

const integer = (en: string, zh: string, step = 1) =>
  spec("integer", [en, zh], { required: true, step });
const fractalSide = 16;

const blockSize = each(["singleCoreM", "singleCoreN", "singleCoreK"], (name) =>
  integer(
    `The extent along ${name.at(-1)} of a block, which is one core's job.`,
    `单核任务（一个块）在 ${name.at(-1)} 方向的大小。`,
    fractalSide,
  ),
);

const cores = {
  usedCoreNum: integer(
    "Cores to launch. They are cube cores, unless the kernel is mixed.",
    "启动的核数。除 MIX 模式外均指 Cube 核。",
  ),
  iterateOrder: integer(
    "The order of tiles in a block: 0 goes down M first, 1 along N first.",
    "块内基本块的遍历顺序：0 先沿 M，1 先沿 N。",
  ),
  isBias: integer("1 reserves the buffers for a bias.", "为 1 时为 bias 预留缓冲区。"),
};

const tileSize = each(["baseM", "baseN", "baseK"], (name) =>
  integer(
    `The extent along ${name.at(-1)} of a base tile, which is one multiply instruction's work in L0.`,
    `基本块在 ${name.at(-1)} 方向的大小；一条 Mmad 指令在 L0 中计算一个基本块。`,
    fractalSide,
  ),
);

const outerStep = (side: string, axis: string) =>
  integer(
    `Tiles along ${axis} in one L1 chunk of ${side}. Above 1, the chunk must hold all of K.`,
    `${side} 的一个 L1 块在 ${axis} 方向包含的基本块数。大于 1 时 K 必须全载。`,
  );
const kStep = (side: string) =>
  integer(
    `Tiles along K in one L1 chunk of ${side}, which one copy fetches. NORM ignores it.`,
    `${side} 的一个 L1 块（一次搬运）在 K 方向包含的基本块数。NORM 模板不读取。`,
  );
const depth = (side: string) =>
  integer(
    `Room in L1 for ${side}, in tiles: one chunk, or two for double buffering.`,
    `L1 中为 ${side} 预留的基本块数：一个 L1 块的大小，双缓冲时为两倍。`,
  );
const l1A = { stepM: outerStep("A", "M"), stepKa: kStep("A"), depthA1: depth("A") };
const l1B = { stepN: outerStep("B", "N"), stepKb: kStep("B"), depthB1: depth("B") };

const l0 = {
  ...each(["dbL0A", "dbL0B"], () =>
    integer(
      "2 lets loading overlap the arithmetic. A 1 in either dbL0A or dbL0B turns that off for both.",
      "为 2 时搬运与计算可重叠。dbL0A、dbL0B 任一为 1，则两者都不做双缓冲。",
    ),
  ),
  dbL0C: integer(
    "2 gives two accumulators, so that one is written out while the other fills.",
    "为 2 时使用两个累加器，一个搬出的同时另一个继续计算。",
  ),
};

const batchAxes = ["B", "S", "N", "G", "D"] as const;
const rest = {
  ...each(["M", "N", "Ka", "Kb"], () =>
    integer(
      "An extent of the arrays in GM. It gives the leading dimension, so it may exceed the problem.",
      "GM 中矩阵的维度，用作主维跨度，因此可以大于问题规模。",
    ),
  ),
  mxTypePara: integer(
    "Four MX factors, a byte each: chunks for each copy of scales, for Ka, Kb, M and N. You may type 0x01010404.",
    "四个 MX 系数，各占一字节，依次对应 Ka、Kb、M、N：一次 scale 搬运覆盖的 L1 块数。可输入 0x01010404。",
  ),
  transLength: integer("310P: bytes of one staging area in UB.", "310P：UB 中一块中转区的字节数。"),
  ...each(["depthAL1CacheUB", "depthBL1CacheUB"], () =>
    integer("310P: tiles of unconverted input parked in L1.", "310P：暂存于 L1 的未转换输入块数。"),
  ),
  shareMode: integer(
    "1 lets two clients split one core's buffers.",
    "为 1 时两个 Matmul 对象分用同一核的缓冲区。",
  ),
  ...each(["shareL1Size", "shareL0CSize", "shareUbSize"], () =>
    integer(
      "The tiler's own estimate of the bytes used, often without bias and padding.",
      "tiler 自己估算的占用字节数，常常不含 bias 和对齐填充。",
    ),
  ),
  BatchNum: integer("The most batch items that one call computes.", "单次计算的最大 batch 数。"),
  ...each(["batchM", "batchN", "singleBatchM", "singleBatchN"], () =>
    integer("Reserved.", "保留字段。"),
  ),
  ...each(
    [
      ...batchAxes.map((axis) => `ALayoutInfo${axis}` as const),
      ...batchAxes.map((axis) => `BLayoutInfo${axis}` as const),
      ...(["B", "S1", "N", "G", "S2"] as const).map((axis) => `CLayoutInfo${axis}` as const),
    ],
    (name) => integer(`An axis of a batched ${name[0]}.`, `batch 场景下 ${name[0]} 的一个轴。`),
  ),
};

({ ...blockSize, ...cores, ...tileSize, ...l1A, ...l1B, ...l0, ...rest }) satisfies Record<
  keyof CubeTiling,
  Spec
>;

const group = (
  title: Words,
  specs: Record<string, Spec>,
  operand?: Hover["operand"],
): FieldGroup => ({
  title,
  operand,
  fields: fieldsOf("tiling", specs),
});

const extents = (level: "l1" | "l0", title: Words, meaning: Words): FieldGroup => ({
  title,
  fields: ["m", "n", "k"].map((axis, index) => ({
    ...integer(...meaning, fractalSide),
    path: `tiling.${level}[${index}]`,
    label: `${axis}${level[1]}`,
  })),
});

const optional = (en: string, zh: string) => spec("integer", [en, zh]);
const choice = (names: readonly string[], en: string, zh: string) =>
  spec(names, [en, zh], { required: true });

const buffers = {
  l1Buffers: integer("Stages in L1 for each operand.", "每个操作数在 L1 中的缓冲级数。"),
  l0Buffers: integer("Stages in L0A and L0B.", "L0A、L0B 的缓冲级数。"),
};

const launch = {
  splitkFactor: integer(
    "Slices of K, each for another core.",
    "K 被切分的份数，各份由不同的核计算。",
  ),
  blockDim: optional(
    "Cores to launch. Unless set, all that have work.",
    "启动的核数。未设置时为所有有任务的核。",
  ),
};

const kernels = [
  "common",
  "small",
  "padding-common",
  "multi-core-split-k",
  "stream-k",
  "local-padding-c",
  "aiv",
  "per-token-dequant",
] as const satisfies TileShapes["kernel"][];

const shapesRest = {
  ...each(["paddingA", "paddingB", "paddingC"], (name) =>
    choice(
      ["none", "ND", "NZ"],
      `The format into which the vector cores repack ${name.at(-1)}.`,
      `Vector 核将 ${name.at(-1)} 重排成的格式。`,
    ),
  ),
  scaleL1K: optional(
    "The extent along K of one L1 copy of MX scales.",
    "MX scale 一次搬入 L1 所覆盖的 K 长度。",
  ),
  ...each(["m1Factor", "n1Factor"], () =>
    optional("L1 tiles that are grouped along this axis.", "沿该轴成组处理的 L1 分块数。"),
  ),
  aivMode: spec(
    ["default", "simple", "trans"],
    ["How the aiv kernel forms an outer product.", "aiv kernel 计算外积的方式。"],
  ),
};

const kernel = {
  kernel: choice(
    kernels,
    "The CATLASS kernel that walks the tiles.",
    "遍历分块所用的 CATLASS kernel。",
  ),
};

({ ...buffers, ...launch, ...kernel, ...shapesRest }) satisfies Record<
  Exclude<keyof TileShapes, "l1" | "l0" | "swizzle">,
  Spec
>;

const swizzle: FieldGroup = {
  title: ["Swizzle", "Swizzle"],
  fields: [
    {
      ...integer(
        "Blocks are dealt in bands of this many rows or columns.",
        "按每条这么多行（或列）的条带分配各块。",
      ),
      path: "tiling.swizzle[0]",
      label: "offset",
    },
    {
      ...integer("0 makes bands of rows, 1 bands of columns.", "0 为行条带，1 为列条带。"),
      path: "tiling.swizzle[1]",
      label: "direction",
    },
  ],
};

/** For each form: the groups that are always in sight, and the one that is folded away. */
export const tilingGroups = {
  cube: {
    main: [
      group(["Block of one core", "单核块"], blockSize),
      group(["Base tile", "基本块"], tileSize),
      group(["A in L1", "L1 中的 A"], l1A, "a"),
      group(["B in L1", "L1 中的 B"], l1B, "b"),
      group(["Buffers in L0", "L0 缓冲"], l0),
      group(["Launch and order", "启动与顺序"], cores),
    ],
    rest: group(["All other fields", "其余字段"], rest),
  },
  shapes: {
    main: [
      extents(
        "l1",
        ["L1 tile", "L1 分块"],
        [
          "L1TileShape: a core's block of C, and the depth along K of each copy to L1.",
          "L1TileShape：单核计算的 C 块大小，以及每次搬入 L1 的 K 长度。",
        ],
      ),
      extents(
        "l0",
        ["L0 tile", "L0 分块"],
        ["L0TileShape: one multiply instruction's work.", "L0TileShape：一条 Mmad 指令的计算量。"],
      ),
      group(["Buffers", "缓冲"], buffers),
      swizzle,
      group(["Kernel", "Kernel"], { ...kernel, ...launch }),
    ],
    rest: group(["All other fields", "其余字段"], shapesRest),
  },
};
