// What the explorer offers to someone who has not typed an expression.
import type { Dtype } from "cubetile";
import type { Words } from "../kit/index.js";

/** A call of a format, as the picker shows it. */
export interface Pick {
  format: string;
  rows: string;
  columns: string;
}

interface FormatEntry {
  /** What Ascend C calls it, where that differs. */
  alias?: string;
  /** Its first argument is the type. */
  typed?: true;
  /** The arguments after the shape. */
  rest?: string;
}

export const formats: Record<string, FormatEntry> = {
  zN: { alias: "NZ", typed: true },
  nZ: { alias: "ZN", typed: true },
  zZ: { alias: "ZZ", typed: true },
  nN: { typed: true },
  rowMajor: { alias: "ND", typed: true },
  columnMajor: { alias: "DN", typed: true },
  rowMajorUB: { alias: "ND_ALIGN", typed: true },
  L0C: {},
  paddingRowMajor: { rest: ",32,32" },
  paddingColumnMajor: { rest: ",32,32" },
  scaleZZ: {},
  scaleNN: {},
  scaleARowMajor: {},
  scaleAColumnMajor: {},
  scaleBRowMajor: {},
  scaleBColumnMajor: {},
  weight4nZ: {},
  weight8UB: { rest: ",512" },
  weight8DnUB: {},
};

export const firstPick: Pick = { format: "zN", rows: "40", columns: "56" };

/** In the first pick, an element none of whose digits is 0. */
export const firstElement = { row: 17, column: 35 };

export function expressionOf({ format, rows, columns }: Pick, dtype: Dtype): string {
  const { typed, rest = "" } = formats[format] ?? {};
  return `${format}(${typed ? `${dtype},` : ""}${rows},${columns}${rest})`;
}

/** The picker's settings that give an expression, if there are any. */
export function pickOf(expr: string): Pick | undefined {
  const call = /^(\w+)\((?:[a-z]\w*,)?(\d*),(\d*)[\d,]*\)$/.exec(expr.replaceAll(" ", ""));
  const [, format = "", rows = "", columns = ""] = call ?? [];
  return Object.hasOwn(formats, format) ? { format, rows, columns } : undefined;
}

export const examples: readonly (readonly [expr: string, title: Words])[] = [
  ["zN(int8,40,56)", ["NZ in int8: a wider fractal", "int8 的 NZ：更宽的分形"]],
  ["zN(fp16,4096,4096)", ["A large matrix", "大矩阵"]],
  [
    "slice_and_offset(zipped_divide(zN(fp16,64,128),<32,32>),(_,(1,2)))",
    ["One tile of an NZ matrix", "NZ 矩阵中的一个分块"],
  ],
  ["zipped_divide((8,6):(6,1),<4,2>)", ["Divide into tiles", "切分成块"]],
  ["logical_divide(10:1,4:1)", ["A ragged last tile", "不完整的尾块"]],
  ["composition((6,2):(8,2),(4,3):(3,1))", ["Composition", "复合"]],
  ["blocked_product((2,2):(1,2),(2,3):(3,1))", ["Blocked product", "分块积"]],
  ["raked_product((2,2):(1,2),(2,3):(3,1))", ["Raked product", "交错积"]],
  ["complement(4:2,24)", ["Complement", "补布局"]],
  ["right_inverse((4,3):(3,1))", ["Inverse", "逆布局"]],
  ["swizzle(3,0,3,(8,8):(8,1))", ["Swizzle", "Swizzle"]],
];
