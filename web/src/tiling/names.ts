// How the page writes the parts of a case.
import type { Chip, Request, TimeBound } from "cubetile";
import type { Words } from "../kit/index.js";

/** "ascend910b2" as the vendor writes it. */
export const chipName = (chip: Chip) =>
  (typeof chip === "string" ? chip : chip.base).replace(/^ascend/i, "").toUpperCase();

export const typesOf = ({ a, b, c, scaleA, scaleB, options }: Request) =>
  `${scaleA || scaleB || options?.mx ? "MX " : ""}${a.dtype} × ${b.dtype} → ${c.dtype}`;

/** "baseK = 64, stepKa = 4" */
export const assignments = (values: object) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${Array.isArray(value) ? value.join("×") : value}`)
    .join(", ");

export const boundNames: Record<TimeBound, Words> = {
  mte2: ["bound by MTE2", "瓶颈在 MTE2"],
  mte1: ["bound by MTE1", "瓶颈在 MTE1"],
  cube: ["bound by the cube", "瓶颈在 Cube"],
  fixpipe: ["bound by Fixpipe", "瓶颈在 Fixpipe"],
  scalar: ["bound by the scalar unit", "瓶颈在 Scalar"],
  vector: ["bound by the vector cores", "瓶颈在 Vector 核"],
  launch: ["bound by the launch", "瓶颈在启动开销"],
};
