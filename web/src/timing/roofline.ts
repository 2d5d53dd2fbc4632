import type { Roofline } from "cubetile";
import { drawAxes, drawDot, drawLine, drawText, logAxis, type Pixel } from "../charts/axes.js";
import { format, type Paint, type View } from "../kit/index.js";

function shadeUnder({ context, color, x, y }: Paint, roof: Pixel[]): void {
  context.beginPath();
  context.moveTo(x.pixel(0), y.pixel(1));
  for (const corner of roof) context.lineTo(...corner);
  context.lineTo(x.pixel(1), y.pixel(1));
  Object.assign(context, { fillStyle: color("accent"), globalAlpha: 0.07 });
  context.fill();
  context.globalAlpha = 1;
}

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
  const end = Math.max(most, opsPerByte, ridge);
  const roof = [place(least, floor), corner, place(end, peakTeraOps)];
  shadeUnder(paint, roof);
  drawLine(paint, roof, paint.color("muted"), 2);
  const [peak, rate] = [format.rounded(peakTeraOps), format.rounded(teraBytesPerSecond)];
  drawText(paint, t(`peak ${peak}`, `峰值 ${peak}`), [paint.x.pixel(1), corner[1] - 9], "right");
  const [slopeX, slopeY] = place(ridge / 2, peakTeraOps / 2);
  drawText(paint, `${rate} TB/s`, [slopeX - 8, slopeY - 4], "right");
  const [x, y] = place(opsPerByte, teraOps);
  drawDot(paint, [x, y], paint.color("accent"), 5);
  drawText(paint, format.rounded(teraOps), [x, y + 14], "center", paint.color("accent"));
}
