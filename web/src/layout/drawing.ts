// Turns the cells that the core gives for a window into a picture.
import type { GridCells, GridWindow, LayoutGrid, PickedCell } from "cubetile";
import { coreFill, type Paint, type Scale } from "../kit/index.js";
import {
  type Box,
  fontPixels,
  type Label,
  type Outline,
  type Picture,
  scratchContext,
} from "./picture.js";

/** The part of a grid that is in view. */
export interface Sight {
  grid: LayoutGrid;
  window: Required<GridWindow>;
  cells: GridCells;
  picked: PickedCell | undefined;
}

const kind = { element: 0, padding: 1, hole: 2 };
const leastSamplePixels = 2;
const mostSamples = 256;
const leastRuledPixels = 7;
const digitPixels = 6.6;
const rampSteps = 256;

const widthOf = (text: string) => text.length * digitPixels + 4;
const powerOfTwoAbove = (value: number) => 2 ** Math.ceil(Math.log2(Math.max(value, 1)));

/** Room for the row and column numbers. */
export const marginFor = (grid: LayoutGrid) => ({
  left: Math.ceil(widthOf(String(grid.role === "memory" ? grid.offsetBound : grid.rows))) + 4,
  top: fontPixels + 6,
  right: 1,
  bottom: 1,
});

/** The cells to ask for along one axis: all that show, or a sample once they are too small to see. */
function samplesAlong(scale: Scale, byBank: boolean) {
  const even = powerOfTwoAbove(
    Math.max(leastSamplePixels / scale.pixelsPerUnit, (scale.to - scale.from) / mostSamples),
  );
  // An even step meets the corner of every piece, but would meet only one bank.
  const step = byBank && even > 1 ? even + 1 : even;
  const first = Math.floor(scale.from / step) * step;
  return { first, step, count: Math.max(1, Math.ceil((scale.to - first) / step)) };
}

export function windowOf(grid: number, { x, y }: Paint, byBank: boolean): Required<GridWindow> {
  const [down, across] = [samplesAlong(y, byBank), samplesAlong(x, byBank)];
  return {
    corner: { grid, row: down.first, column: across.first },
    rows: down.count,
    columns: across.count,
    rowStep: down.step,
    columnStep: across.step,
  };
}

/** From the first offset, at 0, to the last, at 1. Text is legible on all of it. */
export const rampColor = (share: number, dark: boolean) =>
  `oklch(${dark ? "0.43 0.085" : "0.87 0.085"} ${270 - 250 * share})`;

const palettes = new Map<string, Uint32Array>();

/** CSS colours as pixels. */
function paletteOf(colors: readonly string[]): Uint32Array {
  const key = colors.join();
  const known = palettes.get(key);
  if (known) return known;
  const context = scratchContext(colors.length, 1);
  for (const [index, color] of colors.entries()) {
    context.fillStyle = color;
    context.fillRect(index, 0, 1, 1);
  }
  const palette = new Uint32Array(context.getImageData(0, 0, colors.length, 1).data.buffer);
  palettes.set(key, palette);
  return palette;
}

function imageOf({ grid, cells }: Sight, paint: Paint): ImageData {
  const byBank = cells.bankGroups.length > 0;
  const fills = Array.from({ length: rampSteps }, (_, step) =>
    byBank ? coreFill(step, paint.dark) : rampColor(step / rampSteps, paint.dark),
  );
  const palette = paletteOf([...fills, paint.color("sunken")]);
  const image = new ImageData(cells.columns, cells.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    const step =
      cells.bankGroups[cell] ??
      Math.floor(((cells.offsets[cell] ?? 0) / grid.offsetBound) * rampSteps);
    pixels[cell] = palette[cells.kinds[cell] === kind.hole ? rampSteps : step] ?? 0;
  }
  return image;
}

/** The pixels of some rows and columns, cut a little outside the view so that they stay small numbers. */
function boxOf({ x, y }: Paint, row: number, column: number, rows: number, columns: number): Box {
  const near = (scale: Scale, value: number) =>
    Math.min(Math.max(scale.pixel(value), -scale.pixels), 3 * scale.pixels + scale.firstPixel);
  const [left, top] = [near(x, column), near(y, row)];
  return {
    x: left,
    y: top,
    width: near(x, column + columns) - left,
    height: near(y, row + rows) - top,
  };
}

/** The same for a run of the window's cells. */
function sampleBox(
  { window }: Sight,
  paint: Paint,
  row: number,
  column: number,
  rows = 1,
  columns = 1,
): Box {
  const { corner, rowStep, columnStep } = window;
  return boxOf(
    paint,
    corner.row + row * rowStep,
    corner.column + column * columnStep,
    rows * rowStep,
    columns * columnStep,
  );
}

function paddingOf(sight: Sight, paint: Paint): Box[] {
  const { kinds, rows, columns } = sight.cells;
  const boxes: Box[] = [];
  for (let row = 0; row < rows; row++) {
    const line = kinds.subarray(row * columns, (row + 1) * columns);
    for (let start = line.indexOf(kind.padding); start >= 0; ) {
      let end = start;
      while (line[end] === kind.padding) end++;
      boxes.push(sampleBox(sight, paint, row, start, 1, end - start));
      start = line.indexOf(kind.padding, end);
    }
  }
  return boxes;
}

/** The multiples of `step` in view, or none if they would be closer than `leastPixels`. */
function multiples(scale: Scale, step: number, leastPixels: number): number[] {
  if (step * scale.pixelsPerUnit < leastPixels) return [];
  const first = Math.ceil(scale.from / step);
  return Array.from(
    { length: Math.ceil(scale.to / step) - first },
    (_, index) => (first + index) * step,
  );
}

function rules({ x, y }: Paint, rows: number, columns: number): Box[] {
  const sharp = (pixel: number) => Math.floor(pixel) + 0.5;
  return [
    ...multiples(y, rows, leastRuledPixels).map((row) => ({
      x: x.firstPixel,
      y: sharp(y.pixel(row)),
      width: x.pixels,
      height: 0,
    })),
    ...multiples(x, columns, leastRuledPixels).map((column) => ({
      x: sharp(x.pixel(column)),
      y: y.firstPixel,
      width: 0,
      height: y.pixels,
    })),
  ];
}

function marksOf({ picked }: Sight, paint: Paint): Outline[] {
  if (!picked) return [];
  const cell = boxOf(paint, picked.row, picked.column, 1, 1);
  const [width, height] = [
    Math.max(cell.width, leastRuledPixels),
    Math.max(cell.height, leastRuledPixels),
  ];
  const ring = {
    x: cell.x + (cell.width - width) / 2,
    y: cell.y + (cell.height - height) / 2,
    width,
    height,
  };
  const part = picked.passedOn;
  return [
    {
      boxes: part ? [boxOf(paint, part.row, part.column, part.rows, part.columns)] : [],
      color: paint.color("accent"),
      width: 2,
    },
    { boxes: [ring], color: paint.color("bg"), width: 4 },
    { boxes: [ring], color: paint.color("text"), width: 2 },
  ];
}

/** Each cell's offset (in memory, its element) if that fits, or else the first of each piece. */
function labelsOf(sight: Sight, paint: Paint): Label[] {
  const { grid, cells, window } = sight;
  const textAt = (cell: number) =>
    grid.role === "memory"
      ? `${cells.elementRows[cell]},${cells.elementColumns[cell]}`
      : String(cells.offsets[cell]);
  const fits = (rows: number, columns: number, text: string) =>
    rows * paint.y.pixelsPerUnit >= fontPixels + 2 &&
    columns * paint.x.pixelsPerUnit >= widthOf(text);
  const longest = String(grid.offsetBound - 1) + (grid.role === "memory" ? ",0" : "");
  const ofCells = fits(1, 1, longest);
  const [rows, columns] = ofCells ? [1, 1] : [grid.pieceRows, grid.pieceColumns];
  if (!fits(rows, columns, longest) || (!ofCells && rows === grid.rows && columns === grid.columns))
    return [];

  const labels: Label[] = [];
  const color = paint.color("text");
  for (let row = 0; row < cells.rows; row++) {
    if ((window.corner.row + row * window.rowStep) % rows !== 0) continue;
    for (let column = 0; column < cells.columns; column++) {
      const cell = row * cells.columns + column;
      if (
        (window.corner.column + column * window.columnStep) % columns !== 0 ||
        cells.kinds[cell] === kind.hole
      )
        continue;
      const { x, y, width, height } = sampleBox(sight, paint, row, column);
      labels.push(
        ofCells
          ? { text: textAt(cell), x: x + width / 2, y: y + height / 2 + 1, color, align: "center" }
          : { text: textAt(cell), x: x + 3, y: y + fontPixels - 2, color, align: "start" },
      );
    }
  }
  return labels;
}

function axesOf({ grid, cells, window: { corner } }: Sight, paint: Paint): Label[] {
  const { x, y } = paint;
  const color = paint.color("muted");
  // A row of memory goes by its first offset.
  const rowName = (row: number) =>
    grid.role === "memory"
      ? (cells.offsets[0] ?? 0) - corner.column + (row - corner.row) * grid.columns
      : row;
  const ticks = (scale: Scale, pixels: number) =>
    multiples(scale, powerOfTwoAbove(pixels / scale.pixelsPerUnit), 0)
      .map((value) => ({ value, at: scale.pixel(value + 0.5) }))
      .filter(({ at }) => at < scale.firstPixel + scale.pixels - pixels / 4);
  return [
    ...ticks(x, widthOf(String(grid.columns)) + 12).map(
      ({ value, at }): Label => ({
        text: String(value),
        x: at,
        y: fontPixels / 2 + 2,
        color,
        align: "center",
      }),
    ),
    ...ticks(y, fontPixels + 8).map(
      ({ value, at }): Label => ({
        text: String(rowName(value)),
        x: x.firstPixel - 5,
        y: at,
        color,
        align: "end",
      }),
    ),
  ];
}

export function pictureOf(sight: Sight, paint: Paint): Picture {
  const { grid, cells } = sight;
  const { x, y, width, height, color } = paint;
  const plot = { x: x.firstPixel, y: y.firstPixel, width: x.pixels, height: y.pixels };
  return {
    width,
    height,
    background: color("bg"),
    plot,
    cells: {
      box: sampleBox(sight, paint, 0, 0, cells.rows, cells.columns),
      image: imageOf(sight, paint),
    },
    hatched: { boxes: paddingOf(sight, paint), color: paint.dark ? "#ffffff55" : "#00000055" },
    outlines: [
      { boxes: rules(paint, 1, 1), color: paint.dark ? "#00000040" : "#ffffff90", width: 1 },
      { boxes: rules(paint, grid.pieceRows, grid.pieceColumns), color: color("muted"), width: 1 },
      { boxes: [plot], color: color("muted"), width: 2 },
      ...marksOf(sight, paint),
    ],
    labels: labelsOf(sight, paint),
    axes: axesOf(sight, paint),
  };
}
