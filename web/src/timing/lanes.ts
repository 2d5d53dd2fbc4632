// The picture of a timeline: a lane for each unit of each core. Its y is counted in lanes.
import type { CoreTimeline, TimelineEvent, TimelineLane, TimelineResult } from "cubetile";
import { drawLine, drawText, drawUpright, type Pixel, roundTicks } from "../charts/axes.js";
import type { Paint, Point } from "../kit/index.js";
import { timeUnitFor, unitNames, units } from "./units.js";

export const laneMargin = { left: 56, top: 20, right: 12 };

export interface Selection {
  core: number;
  event: TimelineEvent;
}

const tickPixels = 110;
const leastLabelPixels = 14;

/** Where operations are too many to list, a lane shows how busy its unit is. */
export const showsEvents = (core: CoreTimeline) => core.cutAtUs === undefined;

export const sameEvent = (one: TimelineEvent, other: TimelineEvent) =>
  one.unit === other.unit && one.startUs === other.startUs;

export function laneAt(result: TimelineResult, y: number) {
  const lane = Math.floor(y);
  return {
    core: result.cores[Math.floor(lane / unitNames.length)],
    unit: unitNames[lane % unitNames.length],
  };
}

/** The operation in the lane of a point that is nearest to it in time. */
export function eventNear(result: TimelineResult, at: Point): Selection | undefined {
  const { core, unit } = laneAt(result, at.y);
  const distance = ({ startUs, endUs }: TimelineEvent) => Math.max(startUs - at.x, at.x - endUs, 0);
  const [event] = (core?.events ?? [])
    .filter((each) => each.unit === unit)
    .sort((one, other) => distance(one) - distance(other));
  return core && event && { core: core.core, event };
}

function boxOf({ x, y }: Paint, lane: number, fromUs: number, toUs: number) {
  const gap = Math.min(3, y.pixelsPerUnit / 8);
  const width = (toUs - fromUs) * x.pixelsPerUnit;
  return [
    x.pixel(fromUs),
    y.pixel(lane) + gap,
    Math.max(width > 3 ? width - 1 : width, 0.5),
    y.pixelsPerUnit - 2 * gap,
  ] as const;
}

function drawRuler(paint: Paint): void {
  const { x } = paint;
  const [unit, unitUs] = timeUnitFor(x.to - x.from);
  for (const tick of roundTicks(x.from, x.to, x.pixels / tickPixels)) {
    const at = x.pixel(tick);
    drawUpright(paint, at);
    const label = `${Number((tick / unitUs).toPrecision(12))} ${unit}`;
    drawText(paint, label, [at, 8], at > paint.width - 40 ? "right" : "center");
  }
}

/** A bar for each part of the window, as high as the unit is busy in it. */
function drawBusy(paint: Paint, result: TimelineResult, lane: TimelineLane, row: number): void {
  const [left, top, width, height] = boxOf(paint, row, result.fromUs, result.toUs);
  // On whole pixels, neighbours meet without a seam.
  const edge = (bin: number) => Math.round(left + (bin * width) / lane.busy.length);
  paint.context.fillStyle = paint.color(units[lane.unit].token);
  lane.busy.forEach((share, bin) => {
    if (share === 0) return;
    paint.context.fillRect(edge(bin), top + height, edge(bin + 1) - edge(bin), -height * share);
  });
}

function drawTracks(paint: Paint, result: TimelineResult): void {
  paint.context.fillStyle = paint.color("panel");
  for (let row = 0; row < result.cores.length * unitNames.length; ++row)
    paint.context.fillRect(...boxOf(paint, row, paint.x.from, paint.x.to));
}

const eventBox = (paint: Paint, firstLane: number, { unit, startUs, endUs }: TimelineEvent) =>
  boxOf(paint, firstLane + unitNames.indexOf(unit), startUs, endUs);

function drawEvents(paint: Paint, core: CoreTimeline, firstLane: number): void {
  for (const event of core.events) {
    const [left, top, width, height] = eventBox(paint, firstLane, event);
    paint.context.fillStyle = paint.color(units[event.unit].token);
    paint.context.fillRect(left, top, width, height);
    const fits = height >= leastLabelPixels && width >= leastLabelPixels + 6 * event.cargo.length;
    if (fits && event.unit !== "cube") {
      drawText(
        paint,
        event.cargo,
        [left + width / 2, top + height / 2],
        "center",
        paint.color("bg"),
      );
    }
  }
}

/** Outlines the selected operation, and ties it to the one that it waited for. */
function drawSelection(
  paint: Paint,
  core: CoreTimeline,
  firstLane: number,
  selected: TimelineEvent,
): void {
  const outline = (event: TimelineEvent, dashes: number[]) => {
    const [left, top, width, height] = eventBox(paint, firstLane, event);
    const [right, bottom] = [left + width, top + height];
    const corners: Pixel[] = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
      [left, top],
    ];
    drawLine(paint, corners, paint.color("text"), 2, dashes);
    return { start: [left, top + height / 2], end: [right, top + height / 2] } as const;
  };
  const { start } = outline(selected, []);
  const awaited =
    core.events[core.events.find((event) => sameEvent(event, selected))?.wait?.event ?? -1];
  if (awaited) drawLine(paint, [outline(awaited, [3, 2]).end, start], paint.color("text"), 1.5);
}

function drawLabels(paint: Paint, core: CoreTimeline, firstLane: number, alone: boolean): void {
  const { y, context } = paint;
  const right = laneMargin.left - 8;
  if (alone) {
    for (const [lane, unit] of unitNames.entries())
      drawText(paint, unit, [right, y.pixel(lane + 0.5)], "right");
    return;
  }
  const height = y.pixelsPerUnit * unitNames.length;
  context.fillStyle = paint.core(core.core);
  context.fillRect(0, y.pixel(firstLane), right + 4, height - 1);
  drawText(
    paint,
    String(core.core),
    [right / 2, y.pixel(firstLane) + height / 2],
    "center",
    paint.color("text"),
  );
}

export function drawLanes(
  paint: Paint,
  result: TimelineResult,
  selection: Selection | undefined,
): void {
  const { context } = paint;
  drawTracks(paint, result);
  drawRuler(paint);
  result.cores.forEach((core, index) => {
    const firstLane = index * unitNames.length;
    drawLabels(paint, core, firstLane, result.cores.length === 1);
    context.save();
    context.beginPath();
    context.rect(laneMargin.left, 0, paint.x.pixels, paint.height);
    context.clip();
    if (showsEvents(core)) drawEvents(paint, core, firstLane);
    // What the scalar unit does is never listed.
    for (const lane of core.lanes.filter(({ unit }) => unit === "scalar" || !showsEvents(core)))
      drawBusy(paint, result, lane, firstLane + unitNames.indexOf(lane.unit));
    if (selection?.core === core.core) drawSelection(paint, core, firstLane, selection.event);
    context.restore();
  });
}
