// Paints C as the core has cut it up, and the load of each core. N runs across and M down.
import type { BlocksResult } from "cubetile";
import type { Hover, Paint, Scale } from "../kit/index.js";

/** A block or a tile: its place in the order, and in C. */
interface Piece {
  number: number;
  row: number;
  column: number;
  m: number;
  n: number;
}

export interface Block extends Piece {
  core: number;
  wave: number;
  firstK: number;
  k: number;
  /** Where cores share one block along K, each is drawn as a stripe of it, K running across. */
  stripe?: Piece;
}

export const areaOf = (block: Block): Piece => block.stripe ?? block;

function stripeOf(block: Block, wholeK: number): Piece {
  const { number, row, column, m, n, firstK, k } = block;
  return { number, row, m, column: column + (n * firstK) / wholeK, n: (n * k) / wholeK };
}

/** The listed blocks of one slice of K, in the order in which they are dealt. */
export function blocksIn({ list, grid, shape }: BlocksResult, slice: number): Block[] {
  const blocks: Block[] = [];
  list.slice.forEach((itsSlice, index) => {
    if (itsSlice !== slice) return;
    const at = (values: ArrayLike<number>) => values[index] ?? 0;
    const block: Block = {
      number: at(list.number),
      core: at(list.core),
      wave: at(list.wave),
      row: at(list.firstM),
      column: at(list.firstN),
      firstK: at(list.firstK),
      m: at(list.m),
      n: at(list.n),
      k: at(list.k),
    };
    if (grid[2] === 1 && block.k < shape[2]) block.stripe = stripeOf(block, shape[2]);
    blocks.push(block);
  });
  return blocks;
}

export interface MapScene {
  map: BlocksResult;
  blocks: readonly Block[];
  hover: Hover;
  picked: Block | undefined;
  showOrder: boolean;
}

/** The least size in pixels at which each detail can be made out. */
const legible = { outline: 4, tile: 5, path: 9, label: 15, twoLines: 30, tickGap: 46, rowGap: 18 };
const hatchPixels = 6;

type Box = [x: number, y: number, width: number, height: number];

const boxOf = ({ x, y }: Paint, { row, column, m, n }: Piece): Box => [
  x.pixel(column),
  y.pixel(row),
  n * x.pixelsPerUnit,
  m * y.pixelsPerUnit,
];

export function drawMap(paint: Paint, scene: MapScene): void {
  const { context, x, y } = paint;
  const [blockM, blockN] = scene.map.block;
  const blocks = scene.blocks.filter(
    ({ row, column, m, n }) =>
      row < y.to && row + m > y.from && column < x.to && column + n > x.from,
  );
  const size = Math.min(blockM * y.pixelsPerUnit, blockN * x.pixelsPerUnit);

  drawAxes(paint, scene);
  context.beginPath();
  context.rect(x.firstPixel, y.firstPixel, x.pixels, y.pixels);
  context.clip();
  context.fillStyle = paint.color("sunken");
  context.fillRect(x.firstPixel, y.firstPixel, x.pixels, y.pixels);
  fillBlocks(paint, blocks, scene.hover);
  const once = blocks.filter(({ stripe, firstK }) => !stripe || firstK === 0);
  if (size >= legible.outline) drawTiles(paint, once, scene);
  hatchTails(paint, once, scene.map);
  if (size >= legible.outline)
    outline(paint, once, paint.color("bg"), size < legible.label ? 0.5 : 2);
  if (scene.showOrder && size >= legible.path) drawOrder(paint, scene.blocks);
  if (scene.hover.fields?.some((field) => /^(iterateOrder|step[MN])$/.test(field)))
    drawTileOrder(paint, scene.map);
  if (size >= legible.label) labelBlocks(paint, blocks, scene);
  if (scene.picked) outline(paint, [areaOf(scene.picked)], paint.color("text"), 2);
}

function fillBlocks(paint: Paint, blocks: readonly Block[], hover: Hover): void {
  const { context, x, y } = paint;
  // Setting a colour costs more than filling with it.
  const byCore: Piece[][] = [];
  for (const block of blocks) {
    byCore[block.core] ??= [];
    byCore[block.core]?.push(areaOf(block));
  }
  byCore.forEach((own, core) => {
    context.fillStyle = paint.core(core);
    context.globalAlpha = hover.core === undefined || hover.core === core ? 1 : 0.45;
    for (const { row, column, m, n } of own)
      context.fillRect(x.pixel(column), y.pixel(row), n * x.pixelsPerUnit, m * y.pixelsPerUnit);
  });
  context.globalAlpha = 1;
}

/** The pixels at which cuts every `step` from `first` fall, short of its end, where they show. */
export function* cuts(scale: Scale, first: number, length: number, step: number) {
  if (step * scale.pixelsPerUnit < legible.tile) return;
  const skipped = Math.max(1, Math.ceil((scale.from - first) / step));
  for (let at = first + skipped * step; at < Math.min(first + length, scale.to); at += step) {
    yield Math.round(scale.pixel(at)) - 0.5;
  }
}

function drawTiles(paint: Paint, blocks: readonly Block[], { map, hover }: MapScene): void {
  const { context, x, y } = paint;
  const [tileM, tileN] = map.tile;
  context.beginPath();
  for (const block of blocks) {
    const [left, top, width, height] = boxOf(paint, block);
    for (const pixel of cuts(x, block.column, block.n, tileN)) {
      context.moveTo(pixel, top);
      context.lineTo(pixel, top + height);
    }
    for (const pixel of cuts(y, block.row, block.m, tileM)) {
      context.moveTo(left, pixel);
      context.lineTo(left + width, pixel);
    }
  }
  const aboutTiles = hover.fields?.some((field) => /^(base[MN]|[mn]0)$/.test(field));
  context.strokeStyle = paint.color("text");
  context.globalAlpha = aboutTiles ? 0.4 : 0.13;
  context.lineWidth = 1;
  context.stroke();
  context.globalAlpha = 1;
}

/** Hatches the short last row and column of blocks, and the short last tiles within a block. */
function hatchTails(paint: Paint, blocks: readonly Block[], map: BlocksResult): void {
  const { context, x, y } = paint;
  const [tileM, tileN] = map.tile;
  const shows = (tile: number, scale: Scale) => tile * scale.pixelsPerUnit >= legible.tile;
  const [rowsShow, columnsShow] = [shows(tileM, y), shows(tileN, x)];
  context.beginPath();
  for (const block of blocks) {
    const { row, column, m, n } = block;
    const shortRows = m < map.block[0] && m <= tileM ? m : rowsShow && m > tileM ? m % tileM : 0;
    const shortColumns =
      n < map.block[1] && n <= tileN ? n : columnsShow && n > tileN ? n % tileN : 0;
    if (shortRows > 0)
      context.rect(...boxOf(paint, { ...block, row: row + m - shortRows, m: shortRows }));
    if (shortColumns > 0) {
      context.rect(
        ...boxOf(paint, { ...block, column: column + n - shortColumns, n: shortColumns }),
      );
    }
  }
  context.fillStyle = hatching(paint);
  context.globalAlpha = 0.35;
  context.fill();
  context.globalAlpha = 1;
}

const hatchings = new Map<string, CanvasPattern>();

export function hatching(paint: Paint): CanvasPattern | string {
  const color = paint.color("text");
  const known = hatchings.get(color);
  if (known) return known;
  const cell = new OffscreenCanvas(hatchPixels, hatchPixels).getContext("2d");
  if (!cell) return color;
  cell.strokeStyle = color;
  cell.moveTo(0, hatchPixels);
  cell.lineTo(hatchPixels, 0);
  cell.stroke();
  const pattern = cell.createPattern(cell.canvas, "repeat");
  if (pattern) hatchings.set(color, pattern);
  return pattern ?? color;
}

function outline(paint: Paint, blocks: readonly Piece[], color: string, width: number): void {
  const { context } = paint;
  context.strokeStyle = color;
  context.lineWidth = width;
  for (const block of blocks) context.strokeRect(...boxOf(paint, block));
}

function centreOf(paint: Paint, block: Piece): [x: number, y: number] {
  const [left, top, width, height] = boxOf(paint, block);
  return [left + width / 2, top + height / 2];
}

/** A line through the blocks as they are dealt, from a dot on the first. */
function drawOrder(paint: Paint, blocks: readonly Piece[]): void {
  const { context } = paint;
  context.strokeStyle = context.fillStyle = paint.color("accent");
  context.lineWidth = 1.25;
  context.beginPath();
  blocks.forEach((block, index) => {
    const follows = block.number - (blocks[index - 1]?.number ?? -2) <= 1;
    context[follows ? "lineTo" : "moveTo"](...centreOf(paint, block));
  });
  context.stroke();
  if (blocks[0]?.number !== 0) return;
  context.beginPath();
  context.arc(...centreOf(paint, blocks[0]), 3.5, 0, 2 * Math.PI);
  context.fill();
}

/** The same for the tiles of the first block. */
function drawTileOrder(paint: Paint, { tile, block, tileFirstM, tileFirstN }: BlocksResult): void {
  const tiles = Array.from(tileFirstM, (row, number) => {
    const column = tileFirstN[number] ?? 0;
    return {
      number,
      row,
      column,
      m: Math.min(tile[0], block[0] - row),
      n: Math.min(tile[1], block[1] - column),
    };
  });
  drawOrder(paint, tiles);
}

function labelBlocks(paint: Paint, blocks: readonly Block[], { map }: MapScene): void {
  const { context } = paint;
  context.textAlign = "left";
  context.textBaseline = "top";
  context.fillStyle = paint.color("text");
  for (const block of blocks) {
    const [left, top, width, height] = boxOf(paint, areaOf(block));
    if (Math.min(width - 4, height) < legible.label) continue;
    context.fillText(`${block.core}`, left + 4, top + 3);
    if (map.waves === 1 || Math.min(width, height) < legible.twoLines) continue;
    context.globalAlpha = 0.7;
    context.fillText(`#${block.number}`, left + 4, top + height - 13, width - 6);
    context.globalAlpha = 1;
  }
}

/** Block boundaries, thinned out until their labels have room. */
function* ticks(scale: Scale, block: number, gapPixels: number) {
  const step = block * Math.ceil(gapPixels / (block * scale.pixelsPerUnit));
  const lastPixel = scale.firstPixel + scale.pixels - gapPixels;
  for (let at = Math.ceil(scale.from / step) * step; scale.pixel(at) <= lastPixel; at += step)
    yield at;
}

/** Beside C lie the rows of A and the columns of B that the picked block reads. */
function drawAxes(paint: Paint, { map, picked, hover }: MapScene): void {
  const { context, x, y } = paint;
  const [right, bottom] = [x.firstPixel + x.pixels, y.firstPixel + y.pixels];
  context.fillStyle = paint.color("muted");
  context.textBaseline = "alphabetic";
  for (const at of ticks(x, map.block[1], legible.tickGap + 14)) {
    context.fillText(`${at}`, x.pixel(at), y.firstPixel - 9);
  }
  context.textAlign = "right";
  for (const at of ticks(y, map.block[0], legible.rowGap + 10)) {
    context.fillText(`${at}`, x.firstPixel - 9, y.pixel(at) + 9, x.firstPixel - 9);
  }
  context.fillStyle = paint.color("text");
  context.fillText("N →", right, y.firstPixel - 9);
  context.fillText("M ↓", x.firstPixel - 9, bottom - 2);

  context.fillStyle = paint.color("c");
  context.fillText("C", x.firstPixel - 9, y.firstPixel - 9);

  const strip = (operand: "a" | "b", scale: Scale, from: number, length: number, alpha: number) => {
    const start = scale.pixel(Math.max(from, scale.from));
    const pixels = Math.max(scale.pixel(Math.min(from + length, scale.to)) - start, 0);
    context.fillStyle = paint.color(operand);
    context.globalAlpha = hover.operand === operand ? 1 : alpha;
    if (operand === "a") context.fillRect(x.firstPixel - 5, start, 3, pixels);
    else context.fillRect(start, y.firstPixel - 5, pixels, 3);
  };
  strip("a", y, 0, y.extent, 0.3);
  strip("b", x, 0, x.extent, 0.3);
  if (picked) {
    strip("a", y, picked.row, picked.m, 1);
    strip("b", x, picked.column, picked.n, 1);
  }
  context.globalAlpha = 1;
}

/** A bar for each core, as high as its share of the busiest core's work. An idle one is hollow. */
export function drawLoad(paint: Paint, { load }: BlocksResult, hover: Hover): void {
  const { context, x, y } = paint;
  const busiest = Math.max(...load.multiplyAdds);
  const gap = Math.min(3, x.pixelsPerUnit / 4);
  const labelEvery = Math.ceil(legible.rowGap / x.pixelsPerUnit);
  const floor = y.firstPixel + y.pixels;
  context.textAlign = "center";
  context.strokeStyle = paint.color("edge");
  context.setLineDash([3, 2]);
  load.multiplyAdds.forEach((work, core) => {
    const [left, width] = [x.pixel(core), x.pixelsPerUnit - gap];
    const height = Math.max((y.pixels * work) / busiest, 1);
    context.globalAlpha = hover.core === undefined || hover.core === core ? 1 : 0.35;
    context.fillStyle = paint.core(core);
    if (work > 0) context.fillRect(left, floor - height, width, height);
    else context.strokeRect(left + 0.5, y.firstPixel + 0.5, width - 1, y.pixels - 1);
    context.fillStyle = paint.color("muted");
    if (core % labelEvery === 0) context.fillText(`${core}`, left + width / 2, floor + 12);
  });
}
