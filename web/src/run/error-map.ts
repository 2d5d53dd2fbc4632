import type { ElementOfC, ErrorMap } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { drawText } from "../charts/axes.js";
import { format, type Paint, type Point, Surface, swatch, View } from "../kit/index.js";

/** A cell, by its place along N and M. */
type Cell = Point;

const labelPixels = { x: 18, y: 14 };
const leastTilePixels = 5;

const sizeOf = (map: ErrorMap): Cell => ({
  x: map.columnEdges.length - 1,
  y: map.rowEdges.length - 1,
});

function read(map: ErrorMap, { x, y }: Cell) {
  const index = x < 0 ? -1 : y * sizeOf(map).x + x;
  return {
    core: map.cores[index],
    wrongShare: map.wrongShares[index] ?? 0,
    maxError: map.maxErrors[index] ?? 0,
    left: map.columnEdges[x] ?? 0,
    right: map.columnEdges[x + 1] ?? 0,
    top: map.rowEdges[y] ?? 0,
    bottom: map.rowEdges[y + 1] ?? 0,
  };
}

function* cellsOf(paint: Paint, map: ErrorMap) {
  const size = sizeOf(map);
  for (let y = 0; y < size.y; y++) {
    for (let x = 0; x < size.x; x++) {
      const cell = read(map, { x, y });
      const [left, top] = [paint.x.pixel(cell.left), paint.y.pixel(cell.top)];
      const box = [
        left,
        top,
        paint.x.pixel(cell.right) - left,
        paint.y.pixel(cell.bottom) - top,
      ] as const;
      yield { ...cell, x, y, box };
    }
  }
}

function draw(
  paint: Paint,
  map: ErrorMap,
  lit: Cell | undefined,
  litCore: number | undefined,
): void {
  const { context } = paint;
  const cells = [...cellsOf(paint, map)];
  const largestRounding = Math.max(
    ...cells.map((cell) => (cell.wrongShare > 0 ? 0 : cell.maxError)),
  );
  for (const { box, wrongShare, maxError } of cells) {
    const gap = Math.min(box[2], box[3]) >= leastTilePixels ? 1 : 0;
    context.globalAlpha =
      wrongShare > 0 ? 0.45 + 0.4 * wrongShare : 0.06 + 0.2 * (maxError / largestRounding || 0);
    context.fillStyle = paint.color(wrongShare > 0 ? "bad" : "accent");
    context.fillRect(box[0], box[1], box[2] - gap, box[3] - gap);
  }
  context.globalAlpha = 1;

  for (const { x, y, box, core, wrongShare } of cells) {
    const [left, top, width, height] = box;
    const opens = {
      x: read(map, { x: x - 1, y }).core !== core,
      y: read(map, { x, y: y - 1 }).core !== core,
    };
    context.fillStyle = paint.color("muted");
    if (opens.x && x > 0 && width >= leastTilePixels)
      context.fillRect(left - 1, top - 1, 1, height);
    if (opens.y && y > 0 && height >= leastTilePixels)
      context.fillRect(left - 1, top - 1, width, 1);
    const isLit = lit ? lit.x === x && lit.y === y : core === litCore;
    if (isLit) {
      Object.assign(context, { strokeStyle: paint.color("text"), lineWidth: 2 });
      context.strokeRect(left + 1, top + 1, width - 3, height - 3);
    }
    if (opens.x && opens.y && width >= labelPixels.x && height >= labelPixels.y) {
      drawText(
        paint,
        String(core),
        [left + 4, top + 9],
        "left",
        paint.color(wrongShare > 0.5 ? "bg" : "text"),
      );
    }
  }
}

/** Errors over the tiles of C, with each core's block outlined. `pick` names a tile's first element. */
@customElement("cubetile-error-map")
export class ErrorMapView extends View {
  static override styles = [
    View.styles,
    css`[role="status"] { min-height: 2.9em; } :host { --height: 280px; }`,
  ];

  @property({ attribute: false }) map: ErrorMap | undefined;
  @state() private cell: Cell | undefined;

  readonly #surface = new Surface(this, {
    extent: () => ({ x: this.map?.columnEdges.at(-1) ?? 1, y: this.map?.rowEdges.at(-1) ?? 1 }),
    leastSpan: { x: 16, y: 16 },
    draw: (paint) => this.map && draw(paint, this.map, this.cell, this.hover.core),
    point: (at) => (at ? this.#light(this.#cellAt(at)) : this.setHover()),
    click: (at) => this.#pick(this.#cellAt(at)),
    step: (by) =>
      this.#light({ x: (this.cell?.x ?? -by.x) + by.x, y: (this.cell?.y ?? -by.y) + by.y }),
  });

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("map")) this.cell = undefined;
  }

  #cellAt(at: Point): Cell {
    const along = (edges: Int32Array | undefined, value: number) =>
      (edges?.findIndex((edge) => edge > value) ?? 0) - 1;
    return { x: along(this.map?.columnEdges, at.x), y: along(this.map?.rowEdges, at.y) };
  }

  #light(cell: Cell): void {
    if (!this.map || cell.x >= sizeOf(this.map).x) return;
    const { core } = read(this.map, cell);
    if (core === undefined) return;
    this.cell = cell;
    this.setHover({ core });
  }

  #pick(cell: Cell): void {
    if (!this.map) return;
    const { top, left } = read(this.map, cell);
    const detail: ElementOfC = { item: 0, row: top, column: left };
    this.dispatchEvent(new CustomEvent("pick", { detail }));
  }

  #reading(map: ErrorMap) {
    const { t, cell } = this;
    if (!cell) {
      return html`${swatch("bad")}${t("Wrong elements.", "含错误元素。")} ${swatch("accent")}${t(
        "Rounding only, stronger where it is larger. Numbers are cores. Click a tile to step through it.",
        "仅舍入误差，越深误差越大。数字为核号。点击基本块可单步查看。",
      )}`;
    }
    const { core, top, bottom, left, right, wrongShare, maxError } = read(map, cell);
    const wrong = format.percent(wrongShare);
    return html`<code>C[${top}:${bottom}, ${left}:${right}]</code> ${t(`on core ${core}:`, `位于核 ${core}：`)}
      ${wrongShare > 0 ? html`<b class="bad">${t(`${wrong} wrong`, `${wrong} 错误`)}</b>` : t("right", "正确")},
      ${t("largest error", "最大误差")} ${format.rounded(maxError)}
      <button class="link" @click=${() => this.#pick(cell)}>${t("Step through this tile", "单步查看该基本块")}</button>`;
  }

  override render() {
    const { t, map } = this;
    if (!map) return nothing;
    const wrong = map.wrongShares.filter((share) => share > 0).length;
    const label = t(
      `Errors over C: ${wrong} of ${map.cores.length} tiles are wrong`,
      `C 的误差分布：${map.cores.length} 个基本块中有 ${wrong} 个出错`,
    );
    return html`<div class="stack">
      ${this.#surface.render(label)}
      <p role="status" class="small">${this.#reading(map)}</p>
    </div>`;
  }
}
