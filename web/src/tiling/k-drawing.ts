// Paints one block's way along K: a row for A and one for B, cut into copies to L1 and into tiles.
import type { BlocksResult } from "cubetile";
import type { Hover, Paint } from "../kit/index.js";
import { type Block, cuts, hatching } from "./map-drawing.js";

export const kRows = ["a", "b"] as const;

const leastTailPixels = 4;
const rowGapPixels = 2;

/** The pixels at which tiles start. If a slab is not whole tiles, each one starts them afresh. */
function* tileCuts({ x }: Paint, { tile, slabK }: BlocksResult, { firstK, k }: Block) {
  const isEven = slabK % tile[2] === 0;
  if (isEven) yield* cuts(x, firstK, k, tile[2]);
  else if (slabK * x.pixelsPerUnit >= leastTailPixels) {
    yield* cuts(x, firstK, k, slabK);
    for (let at = 0; at < k; at += slabK)
      yield* cuts(x, firstK + at, Math.min(slabK, k - at), tile[2]);
  }
}

export function drawK(paint: Paint, map: BlocksResult, block: Block, hover: Hover): void {
  const { context, x, y } = paint;
  const [left, right] = [x.pixel(block.firstK), x.pixel(block.firstK + block.k)];
  const height = y.pixelsPerUnit - rowGapPixels;
  const tail = (block.k % map.slabK) % map.tile[2];
  const tailPixels = tail > 0 ? Math.max(tail * x.pixelsPerUnit, leastTailPixels) : 0;
  context.textAlign = "right";
  context.textBaseline = "middle";

  kRows.forEach((operand, row) => {
    const top = y.pixel(row);
    const strength = hover.operand === undefined || hover.operand === operand ? 1 : 0.3;
    const fill = (style: string | CanvasPattern, alpha: number, from: number, width: number) => {
      context.fillStyle = style;
      context.globalAlpha = alpha;
      context.fillRect(from, top, width, height);
    };
    fill(paint.color("sunken"), 1, x.firstPixel, x.pixels);
    fill(paint.color(operand), 0.8 * strength, left, right - left);
    for (const pixel of tileCuts(paint, map, block)) fill(paint.color("bg"), 0.22, pixel - 0.5, 1);
    for (const pixel of cuts(x, block.firstK, block.k, map.chunkK[operand]))
      fill(paint.color("bg"), 1, pixel - 1.5, 3);
    fill(paint.color("bg"), 0.6, right - tailPixels, tailPixels);
    fill(hatching(paint), 0.7, right - tailPixels, tailPixels);
    context.globalAlpha = 1;
    context.fillStyle = paint.color(operand);
    context.fillText(operand.toUpperCase(), x.firstPixel - 9, top + height / 2 + 1);
  });
}
