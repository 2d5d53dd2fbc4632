import type { CubeTiling, TileShapes } from "cubetile";
import { format, type View } from "../kit/index.js";

export type Tiling = CubeTiling | TileShapes;

/** The few fields that tell one tiling from another, each under a heading. */
export function summaryOf(tiling: Tiling, t: View["t"]): [heading: string, text: string][] {
  if ("l1" in tiling) {
    return [
      [t("L1 tile", "L1 分块"), format.shape(...tiling.l1)],
      [t("L0 tile", "L0 分块"), format.shape(...tiling.l0)],
      ["Swizzle", tiling.swizzle.join(", ")],
    ];
  }
  return [
    [t("Cores", "核数"), String(tiling.usedCoreNum)],
    [
      t("Block", "单核块"),
      format.shape(tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK),
    ],
    [t("Base tile", "基本块"), format.shape(tiling.baseM, tiling.baseN, tiling.baseK)],
    [t("K steps", "K 步长"), `${tiling.stepKa}, ${tiling.stepKb}`],
  ];
}
