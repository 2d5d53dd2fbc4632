import type { SimulateResult } from "cubetile";
import { drawLevel, drawText, roundTicks } from "../charts/axes.js";
import { format, type Paint, type View } from "../kit/index.js";
import { timeUnitFor } from "./units.js";

const labelPixels = 22;

/**
 * A column for each core, with its cube's busy time inside. Its x is counted in cores, and its y
 * is a share of the longest time.
 */
export function drawCoreLoad(
  paint: Paint,
  { load, coreMaxUs }: SimulateResult,
  lit: number | undefined,
  t: View["t"],
): void {
  const { context, x, y } = paint;
  const top = (us: number) => y.pixel(1 - us / coreMaxUs);
  const column = (core: number, width: number, us: number) =>
    [x.pixel(core + (1 - width) / 2), top(us), width * x.pixelsPerUnit, top(0) - top(us)] as const;
  const [unit, unitUs] = timeUnitFor(coreMaxUs);
  for (const tick of roundTicks(0, coreMaxUs, 6))
    drawLevel(paint, top(tick), format.rounded(tick / unitUs));
  for (const { cores, us, blocks, pipes } of load) {
    for (const core of cores) {
      context.fillStyle = paint.core(core);
      context.fillRect(...column(core, 0.8, us));
      context.fillStyle = paint.color("cube");
      context.fillRect(...column(core, 0.24, pipes.macUs));
      if (core !== lit) continue;
      context.strokeStyle = paint.color("text");
      context.strokeRect(...column(core, 0.8, us));
      const name = t(
        `Core ${core}: ${format.plural(blocks, "block")}`,
        `核 ${core}：${blocks} 个块`,
      );
      drawText(
        paint,
        `${name}, ${format.time(us)}`,
        [paint.width, 7],
        "right",
        paint.color("text"),
      );
    }
  }
  for (let core = 0; core < x.extent; core += Math.ceil(labelPixels / x.pixelsPerUnit)) {
    drawText(paint, String(core), [x.pixel(core + 0.5), top(0) + 11]);
  }
  drawText(paint, unit, [0, 7], "left");
  drawText(paint, t("core", "核"), [x.pixel(x.extent / 2), top(0) + 28]);
}
