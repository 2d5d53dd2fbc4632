// What each part of a request means.
import type { Catalog, ChipEntry, Feature, Options } from "cubetile";
import type { Words } from "../kit/index.js";
import { each, type Field, fieldsOf, type Spec, spec } from "./field.js";

const integer = (en: string, zh: string, fallback?: number) =>
  spec("integer", [en, zh], { fallback });
const flag = (en: string, zh: string, fallback = false) => spec("flag", [en, zh], { fallback });
const axes = ["M", "N", "K"] as const;
const alongAxes = <Prefix extends string>(prefix: Prefix) =>
  axes.map((axis) => `${prefix}${axis}` as const);

const extent = (name: string, meaning: Words): Field => ({
  path: `request.${name.toLowerCase()}`,
  label: name,
  kind: "integer",
  meaning,
  required: true,
  step: 16,
});

export const shapeFields = [
  extent("M", ["Rows of A and C. In a model, the tokens.", "A 和 C 的行数；在模型中即 token 数。"]),
  extent("N", ["Columns of B and C: the output features.", "B 和 C 的列数，即输出特征数。"]),
  extent("K", [
    "The axis that is summed over: the input features.",
    "累加轴的长度，即输入特征数。",
  ]),
];

export const matrices = ["a", "b", "c", "bias", "scaleA", "scaleB"] as const;
export type Matrix = (typeof matrices)[number];

/** The type, format, position and transpose of a matrix, where it has them. */
export function matrixFields(matrix: Matrix, known: Catalog): (Field | undefined)[] {
  const dtypes = known.dtypes.map(({ name }) => name).filter((name) => name !== "fp8e8m0");
  const [dtype, format, position, transpose] = fieldsOf(`request.${matrix}`, {
    dtype: spec(dtypes, ["The type of each element.", "元素的数据类型。"], { required: true }),
    format: spec(
      known.formats,
      [
        "How it is stored. ND is row-major; NZ is in fractals.",
        "存储格式。ND 为行优先，NZ 为分形格式。",
      ],
      { fallback: "ND" },
    ),
    position: spec(
      known.positions,
      [
        "Where it is. GM is global memory; TSCM, A1 and B1 are in L1; VECIN, VECOUT and VECCALC in UB.",
        "所在位置。GM 为全局内存；TSCM、A1、B1 位于 L1；VECIN、VECOUT、VECCALC 位于 UB。",
      ],
      { fallback: "GM" },
    ),
    transpose: flag(
      "It is stored transposed, as weights often are.",
      "按转置方式存储，权重通常如此。",
    ),
  });
  return [
    matrix.startsWith("scale") ? undefined : dtype,
    matrix === "bias" ? undefined : format,
    position,
    matrix === "bias" || matrix === "c" ? undefined : transpose,
  ];
}

export function chipFields({ cores, clockMHz, buffers }: ChipEntry): Field[] {
  const buffer = (name: string, bytes: number) =>
    integer(`Bytes of ${name} in each core.`, `每个核的 ${name} 字节数。`, bytes);
  return fieldsOf("request.chip", {
    cores: integer("Cube cores on the chip.", "芯片上的 Cube 核数。", cores),
    clockMHz: integer("The cube's clock.", "Cube 的时钟频率。", clockMHz),
    l1: buffer("L1", buffers.l1Bytes),
    l0a: buffer("L0A", buffers.l0aBytes),
    l0b: buffer("L0B", buffers.l0bBytes),
    l0c: buffer("L0C", buffers.l0cBytes),
    ub: buffer("UB", buffers.ubBytes),
    bt: buffer("BiasTable", buffers.biasTableBytes),
  });
}

const pins = {
  ...each(alongAxes("base"), (name) =>
    integer(
      `Pins ${name} (SetFixSplit). The static tiler needs all three; the host tiler only checks baseK.`,
      `固定 ${name}（SetFixSplit）。静态 tiler 三者必填；Host tiler 对 baseK 只做检查。`,
    ),
  ),
  ...each(alongAxes("singleCore"), (name) =>
    integer(`Pins ${name} (SetSingleShape).`, `固定 ${name}（SetSingleShape）。`),
  ),
  cores: integer(
    "Cores to tile for (SetDim): the chip's cube cores unless set. A mixed kernel counts vector cores, so 20 cube cores tile for 40.",
    "参与切分的核数（SetDim），默认为芯片的 Cube 核数。MIX 模式按 Vector 核计数，20 个 Cube 核应填 40。",
  ),
  traverse: spec(
    ["M", "N"],
    ["The axis to walk first (SetTraverse).", "优先遍历的轴（SetTraverse）。"],
  ),
};

const kernel = {
  template: spec(
    ["MDL", "NORM"],
    [
      "MDL copies several base tiles to L1 at once; NORM copies one at a time.",
      "MDL 一次向 L1 搬运多个基本块；NORM 每次搬运一个。",
    ],
    { fallback: "MDL" },
  ),
  schedule: spec(
    ["inner", "outer", "nbuffer33"],
    [
      "inner finishes one output tile at a time, outer two together; nbuffer33 keeps 3 × 3 tiles of A in L1.",
      "inner 逐个完成输出块，outer 两块同时计算；nbuffer33 在 L1 中常驻 A 的 3 × 3 个基本块。",
    ],
    { fallback: "inner" },
  ),
  dequant: spec(
    ["scalar", "vector"],
    [
      "Scales C by one factor, or by one for each column.",
      "用单个系数或逐列系数对 C 做量化/反量化。",
    ],
  ),
  preload: spec(
    ["M", "N"],
    ["MDL requests the next chunk along this axis early.", "MDL 沿该轴提前预取下一块数据。"],
  ),
  splitK: flag(
    "K may be divided among cores, which add into a zeroed C.",
    "允许多核切 K，各核累加到预先清零的 C。",
  ),
  sparse: flag("B is 2:4 sparse.", "B 为 2:4 稀疏矩阵。"),
  hf32: flag(
    "fp32 inputs are rounded to HF32, for twice the speed.",
    "fp32 输入舍入为 HF32，速度翻倍。",
  ),
  mx: flag(
    "MX scaling. A scale that is not given is placed like its operand.",
    "MX 量化。未给出的 scale 与其操作数位置相同。",
  ),
  intrinsicsCheck: flag(
    "The kernel handles rows of over 65535 elements.",
    "kernel 能处理超过 65535 个元素的行。",
  ),
};

const host = {
  api: spec(["multi", "single", "batch"], ["The vendor's tiling class.", "使用的 tiling 类。"], {
    fallback: "multi",
  }),
  setShape: flag(
    "Off, only SetOrgShape is called, which changes the algorithm.",
    "关闭时只调用 SetOrgShape，算法会随之改变。",
    true,
  ),
  ...each(["l1CacheUB", "vecND2NZ"], () =>
    flag("A 310P option of SetMatmulConfigParams.", "SetMatmulConfigParams 中仅用于 310P 的选项。"),
  ),
  ...each(["l1Size", "l0cSize", "ubSize", "btSize"], () =>
    integer(
      "A budget in bytes within the chip's buffer (SetBufferSpace).",
      "可用的缓冲区字节数（SetBufferSpace）。",
    ),
  ),
  ...each(["orgM", "orgN", "orgKa", "orgKb"], () =>
    integer(
      "An extent of the enclosing array (SetOrgShape).",
      "所在完整矩阵的维度（SetOrgShape）。",
    ),
  ),
  ...each(alongAxes("align"), () =>
    integer(
      "SetAlignSplit. Only alignN is read, with B in TSCM.",
      "SetAlignSplit。仅当 B 位于 TSCM 时读取 alignN。",
      1,
    ),
  ),
};

const batch = {
  ...each(["aLayout", "bLayout", "cLayout"], () =>
    spec("list", ["Five numbers: the axes B, S, N, G and D.", "五个数，依次为 B、S、N、G、D 轴。"]),
  ),
  ...each(["batchA", "batchB"], () =>
    integer(
      "Matrices in the batch (SetBatchInfoForNormal).",
      "batch 中的矩阵个数（SetBatchInfoForNormal）。",
    ),
  ),
  batchNum: integer(
    "The most items that one call computes (SetBatchNum).",
    "单次计算的最大 batch 数（SetBatchNum）。",
    0,
  ),
};

const neverRead: Words = ["CANN accepts this and never reads it.", "CANN 接受该设置，但从不读取。"];
const ignored = {
  ...each((["maxBase", "minBase", "maxSingle", "minSingle"] as const).flatMap(alongAxes), () =>
    integer(...neverRead),
  ),
  doubleBuffer: spec("list", [
    `Four to six of true and false. ${neverRead[0]}`,
    `4 到 6 个 true 或 false。${neverRead[1]}`,
  ]),
};

const others = {
  ...each(["l1M", "l1N", "l1Ka", "l1Kb"], () =>
    integer(
      "Static tiler: an extent of the L1 chunk, in elements.",
      "静态 tiler：L1 块的维度，单位为元素。",
    ),
  ),
  ...each(["strideA", "strideB", "strideC"], () =>
    integer(
      "CATLASS tiler: the leading dimension, in elements.",
      "CATLASS tiler：主维跨度，单位为元素。",
    ),
  ),
  enableQuantVector: spec(
    ["true", "false"],
    [
      "Static tiler: reserves L1 for scales. Unless set, it follows dequant.",
      "静态 tiler：为量化系数预留 L1。未设置时随 dequant 而定。",
    ],
  ),
  form: spec(
    ["cube", "catlass"],
    ["Search: the form of tiling to look for.", "搜索：要查找的 tiling 形式。"],
    {
      fallback: "cube",
    },
  ),
  blockLoop: flag("Search: a core may take several blocks.", "搜索：允许一个核处理多个块。"),
};

// An option that the core gains must be given a place here before the page compiles.
({ ...pins, ...kernel, ...host, ...batch, ...ignored, ...others }) satisfies Record<
  keyof Options,
  Spec
>;

const group = (title: Words, specs: Record<string, Spec>, across: number) => ({
  title,
  across,
  fields: fieldsOf("request.options", specs),
});

export const optionGroups = [
  group(["Pins and cores", "固定参数与核数"], pins, 3),
  group(["Kernel options", "Kernel 选项"], kernel, 2),
  group(["Host tiler", "Host tiler"], host, 2),
  group(["Batch", "Batch"], batch, 3),
  group(["Static, CATLASS and search", "静态、CATLASS 与搜索"], others, 2),
  group(["Accepted but unused", "接受但不生效"], ignored, 3),
];

export const cacheField: Field = {
  path: "cache",
  label: "cache",
  kind: "text",
  fallback: "cold",
  meaning: [
    "What L2 holds at launch: cold, warm, or rotateN for N different B matrices used in turn.",
    "启动时 L2 的状态：cold、warm，或 rotateN（轮流使用 N 个不同的 B 矩阵）。",
  ],
};

export const featureMeanings: Record<Feature, Words> = {
  norm: ["Built with the NORM template.", "使用 NORM 模板。"],
  mdl: ["Built with the MDL template.", "使用 MDL 模板。"],
  handWritten: ["Does without the Matmul API.", "不使用 Matmul 高阶 API。"],
  constantTiling: ["Its tiling is fixed at compile time.", "tiling 在编译期常量化。"],
  mixMode: ["Gets its work from two vector cores.", "MIX 模式：由两个 Vector 核下发任务。"],
  unitFlag: ["Drains L0C while the cube still runs.", "Cube 计算的同时搬出 L0C。"],
  shuffleK: ["Starts each core at another K.", "各核从 K 的不同位置开始。"],
  preload: ["Issues the next block's first copy early.", "提前发起下一个块的首次搬运。"],
  l2Split: ["Does M in two halves, so that each fits L2.", "将 M 分为两半，使每一半都能放入 L2。"],
  slidingWindow: ["Visits blocks in bands.", "按滑动窗口遍历各块。"],
  tailSplit: ["Cuts up the last wave's blocks for idle cores.", "将最后一轮的块再切分给空闲核。"],
  fullLoadA: ["Keeps A in L1.", "A 全载于 L1。"],
  shareB: ["Keeps one B in L1 for both vector cores.", "两个 Vector 核共享 L1 中的同一份 B。"],
  nbuffer33: ["Keeps 3 × 3 tiles of A in L1.", "在 L1 中常驻 A 的 3 × 3 个基本块。"],
  l1BankSplit: ["Puts ping and pong in different L1 banks.", "ping、pong 位于 L1 的不同 bank。"],
  splitK: ["Divides K among cores.", "多核切 K。"],
  singleCoreSplitK: ["Does K in slices on one core, adding into GM.", "单核切 K，累加到 GM。"],
  vectorRepack: ["The vector cores repack the inputs first.", "先由 Vector 核重排输入。"],
  vectorEpilogue: ["The vector cores work on C afterwards.", "之后由 Vector 核处理 C。"],
  outputViaUb: ["C leaves through UB.", "C 经 UB 搬出。"],
  perTokenScale: ["The vector cores scale each row of C.", "由 Vector 核对 C 逐行缩放。"],
  biasAfterScale: [
    "The vector cores add the bias after scaling.",
    "由 Vector 核在缩放之后加 bias。",
  ],
};
