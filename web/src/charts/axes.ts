// Axes for plots on a Surface whose extent is `unitSquare`.
import { format, type Paint } from "../kit/index.js";

export const unitSquare = () => ({ x: 1, y: 1 });
export const plotMargin = { left: 46, top: 20, right: 22, bottom: 36 };

export interface Axis {
  title: string;
  ticks: number[];
  /** Where a value lies along the axis, from 0 to 1. */
  share(value: number): number;
}

/** At most about `count` round values between two numbers. */
export function roundTicks(from: number, to: number, count: number): number[] {
  const least = (to - from) / Math.max(count, 1) || 1;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from(
    { length: Math.floor(to / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

export function linearAxis(title: string, from: number, to: number): Axis {
  return {
    title,
    ticks: roundTicks(from, to, 6),
    share: (value) => (value - from) / (to - from || 1),
  };
}

/** Widened to whole powers of `base`. */
export function logAxis(title: string, from: number, to: number, base = 10): Axis {
  const power = (value: number) => Math.log2(value) / Math.log2(base);
  const first = Math.floor(power(from));
  const span = Math.max(1, Math.ceil(power(to)) - first);
  const every = Math.ceil(span / 7);
  const ticks = Array.from(
    { length: Math.floor(span / every) + 1 },
    (_, index) => base ** (first + index * every),
  );
  return { title, ticks, share: (value) => (power(value) - first) / span };
}

export function drawText(
  { context, color }: Paint,
  text: string,
  [x, y]: Pixel,
  align: CanvasTextAlign = "center",
  fill = color("muted"),
): void {
  Object.assign(context, { textAlign: align, textBaseline: "middle", fillStyle: fill });
  context.fillText(text, x, y);
}

export type Pixel = readonly [x: number, y: number];

export function drawLine(
  { context }: Paint,
  pixels: Pixel[],
  stroke: string,
  width = 1,
  dashes: number[] = [],
): void {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
  Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "round" });
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

/** A line of the grid, across the content at the height of a pixel. */
export function drawLevel(paint: Paint, y: number, label: string): void {
  const { firstPixel, pixels } = paint.x;
  paint.context.fillStyle = paint.color("line");
  paint.context.fillRect(firstPixel, Math.round(y), pixels, 1);
  drawText(paint, label, [firstPixel - 6, y], "right");
}

/** A line of the grid, down the content. */
export function drawUpright({ context, color, y }: Paint, x: number): void {
  context.fillStyle = color("line");
  context.fillRect(Math.round(x), y.firstPixel, 1, y.pixels);
}

export function drawDot({ context }: Paint, [x, y]: Pixel, fill: string, radius = 4): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

/** Draws the grid and the labels, and returns the function that places a point. */
export function drawAxes(paint: Paint, across: Axis, up: Axis): (x: number, y: number) => Pixel {
  const bottom = paint.y.pixel(1);
  const place = (x: number, y: number): Pixel => [
    paint.x.pixel(across.share(x)),
    paint.y.pixel(1 - up.share(y)),
  ];
  for (const tick of across.ticks) {
    const [x] = place(tick, 1);
    drawUpright(paint, x);
    drawText(paint, format.count(tick), [x, bottom + 11]);
  }
  for (const tick of up.ticks) drawLevel(paint, place(1, tick)[1], format.rounded(tick));
  drawText(paint, across.title, [paint.x.pixel(0.5), bottom + 28]);
  drawText(paint, up.title, [0, 7], "left");
  return place;
}
