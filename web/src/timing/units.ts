import type { CoreUnit, PipeTimes, ProfilerRatios } from "cubetile";
import type { Token } from "../kit/index.js";

interface Unit {
  token: Token;
  time: keyof PipeTimes;
  ratio: keyof ProfilerRatios;
}

/** Each unit's colour and figures, in the order in which data flows. */
export const units: Record<CoreUnit, Unit> = {
  MTE2: { token: "mte2", time: "mte2Us", ratio: "aic_mte2_ratio" },
  MTE1: { token: "mte1", time: "mte1Us", ratio: "aic_mte1_ratio" },
  cube: { token: "cube", time: "macUs", ratio: "aic_mac_ratio" },
  fixpipe: { token: "fixpipe", time: "fixpipeUs", ratio: "aic_fixpipe_ratio" },
  scalar: { token: "scalar", time: "scalarUs", ratio: "aic_scalar_ratio" },
};

export const unitNames = Object.keys(units) as CoreUnit[];

/** What an axis that spans so long counts in. */
export function timeUnitFor(spanUs: number): [name: string, us: number] {
  if (spanUs >= 1e7) return ["s", 1e6];
  return spanUs >= 1e4 ? ["ms", 1e3] : ["µs", 1];
}
