import type { Roofline } from "cubetile";
import { drawAxes, drawDot, drawLine, drawText, logAxis } from "../charts/axes.js";
import { format, type Paint, type View } from "../kit/index.js";

export function drawRoofline(paint: Paint, roofline: Roofline, t: View["t"]): void {
  const { teraOps, peakTeraOps, opsPerByte } = roofline;
  const teraBytesPerSecond = roofline.memoryGBps / 1000;
  const ridge = peakTeraOps / teraBytesPerSecond;
  const across = logAxis(
    t("operations per byte", "每字节运算数"),
    Math.min(opsPerByte, ridge / 10),
    Math.max(opsPerByte, ridge * 2),
  );
  const [least = 1, most = 1] = [across.ticks[0], across.ticks.at(-1)];
  const floor = least * teraBytesPerSecond;
  const place = drawAxes(
    paint,
    across,
    logAxis("TOP/s", Math.min(teraOps, floor), peakTeraOps * 1.5),
  );
  const corner = place(ridge, peakTeraOps);
  drawLine(
    paint,
    [place(least, floor), corner, place(Math.max(most, opsPerByte), peakTeraOps)],
    paint.color("muted"),
    2,
  );
  drawText(paint, t(`peak ${format.rounded(peakTeraOps)}`, `峰值 ${format.rounded(peakTeraOps)}`), [
    corner[0],
    corner[1] - 9,
  ]);
  const [x, y] = place(opsPerByte, teraOps);
  drawDot(paint, [x, y], paint.color("accent"), 5);
  drawText(paint, format.rounded(teraOps), [x, y + 14], "center", paint.color("accent"));
}
