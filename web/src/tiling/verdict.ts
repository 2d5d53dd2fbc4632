import { format, type View } from "../kit/index.js";
import type { Analysis } from "./analysis.js";

/** Whether a tiling may be used, in a word or two. */
export function verdictOf({ checked, errors }: Analysis, t: View["t"]) {
  if (!checked) return { tone: "bad", headline: t("No tiling", "无可用 tiling") } as const;
  if (checked.valid) return { tone: "good", headline: t("Valid", "合法") } as const;
  const headline = t(
    `Invalid: ${format.plural(errors.length, "error")}`,
    `不合法：${errors.length} 个错误`,
  );
  return { tone: "bad", headline } as const;
}
