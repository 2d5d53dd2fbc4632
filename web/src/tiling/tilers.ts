import type { Options, Request, Tiler } from "cubetile";
import type { Words } from "../kit/index.js";
import type { Analysis } from "./analysis.js";

export const tilerNames: Record<Tiler, Words> = {
  host: ["Host", "Host"],
  static: ["Static", "静态"],
  catlass: ["CATLASS", "CATLASS"],
};

/** The vendor's source that each one follows, and the recorded answers to which it is tested equal. */
const sources: Record<Tiler, [source: string, answers: number]> = {
  host: ["asc-devkit 82b89a15f", 3981],
  static: ["asc-devkit 82b89a15f", 1200],
  catlass: ["CATLASS 0dfcf9df", 1200],
};

export function provenanceOf(tiler: Tiler): Words {
  const [source, answers] = sources[tiler];
  return [
    `The tiler is that of ${source}: all ${answers} recorded answers match.`,
    `tiler 对应 ${source}，与记录的 ${answers} 个结果全部一致。`,
  ];
}

export const tilers = Object.keys(tilerNames) as Tiler[];

const staticInputs: readonly string[] = [
  "baseM",
  "baseN",
  "baseK",
  "singleCoreM",
  "singleCoreN",
] satisfies (keyof Options)[];

/** The same problem put to another tiler. The static one is told the block and tile on screen. */
export function requestFor(tiler: Tiler, shown: Analysis): Request {
  const { request } = shown.given;
  const current = request.tiler ?? "host";
  if (tiler === current) return request;
  let options: Options = { ...request.options };
  if (current === "static") {
    options = Object.fromEntries(
      Object.entries(options).filter(([key]) => !staticInputs.includes(key)),
    );
  } else if (tiler === "static" && shown.mapped.value) {
    const [baseM, baseN, baseK] = shown.mapped.value.tile;
    const [singleCoreM, singleCoreN] = shown.mapped.value.block;
    options = { baseM, baseN, baseK, singleCoreM, singleCoreN, ...options };
  }
  return { ...request, tiler, options };
}
