import type { SimulateResult } from "cubetile";
import { drawLine, drawText, roundTicks } from "../charts/axes.js";
import { format, type Paint, type View } from "../kit/index.js";

const labelPixels = 22;

/** A column for each core. Its x is counted in cores, and its y is a share of the longest time. */
export function drawCoreLoad(
  paint: Paint,
  { load, coreMaxUs }: SimulateResult,
  lit: number | undefined,
  t: View["t"],
): void {
  const { context, x, y } = paint;
  const top = (us: number) => y.pixel(1 - us / coreMaxUs);
  for (const tick of roundTicks(0, coreMaxUs, 4)) {
    drawLine(
      paint,
      [
        [x.pixel(0), top(tick)],
        [x.pixel(x.extent), top(tick)],
      ],
      paint.color("line"),
    );
    drawText(paint, format.rounded(tick), [x.pixel(0) - 6, top(tick)], "right");
  }
  for (const { cores, us } of load) {
    for (const core of cores) {
      const box = [x.pixel(core + 0.1), top(us), 0.8 * x.pixelsPerUnit, top(0) - top(us)] as const;
      context.fillStyle = paint.core(core);
      context.fillRect(...box);
      context.strokeStyle = paint.color(core === lit ? "text" : "edge");
      context.strokeRect(...box);
      if (core === lit)
        drawText(
          paint,
          `${t("core", "核")} ${core}: ${format.time(us)}`,
          [paint.width, 7],
          "right",
          paint.color("text"),
        );
    }
  }
  for (let core = 0; core < x.extent; core += Math.ceil(labelPixels / x.pixelsPerUnit)) {
    drawText(paint, String(core), [x.pixel(core + 0.5), top(0) + 11]);
  }
  drawText(paint, "µs", [0, 7], "left");
  drawText(paint, t("core", "核"), [x.pixel(x.extent / 2), top(0) + 28]);
}
