// One layout as a grid of cells, with the picked cell's offset worked out below it.
import type {
  Dtype,
  ExploreResult,
  GridPoint,
  GridRole,
  LayoutGrid,
  PickedCell,
  Verbs,
} from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import {
  attempt,
  download,
  errorNote,
  format,
  iconButton,
  type Outcome,
  type Paint,
  type Point,
  Surface,
  View,
  type Words,
} from "../kit/index.js";
import { marginFor, pictureOf, type Sight, windowOf } from "./drawing.js";
import { type Picture, paintPicture, svgOf } from "./picture.js";

/** What to show: an expression, or a matrix of a case to follow. */
export type LayoutSource = Verbs["explore"]["input"];

/** The pointer is over a cell or has left (`pinned` is false), or a cell was chosen. */
export interface CellEventDetail {
  cell: GridPoint | undefined;
  pinned: boolean;
}

declare global {
  interface HTMLElementEventMap {
    "cubetile-cell": CustomEvent<CellEventDetail>;
  }
  interface HTMLElementTagNameMap {
    "cubetile-layout-grid": LayoutGridView;
  }
}

const roleNames: Partial<Record<GridRole, Words>> = {
  operand: ["Operand", "操作数"],
  result: ["Result", "结果"],
  memory: ["Memory", "内存"],
  workspace: ["Workspace", "工作区"],
};

const largestCell = { width: 46, height: 28 };
const plotHeights = { least: 130, most: 400 };
const leastCellsInView = 6;

@customElement("cubetile-layout-grid")
export class LayoutGridView extends View {
  static override styles = [
    View.styles,
    css`
      figure { container-type: inline-size; gap: 4px !important; }
      figcaption { display: flex; align-items: center; gap: 8px; }
      figcaption strong { flex: none; }
      figcaption code { min-width: 0; overflow-wrap: anywhere; }
      figcaption button { flex: none; }
      dl { display: grid; grid-template-columns: auto 1fr; gap: 0 10px; align-content: start; min-height: calc(var(--lines) * 1.5em); }
      dt { color: var(--muted); font-size: 12px; }
      dd { font: 12px / 1.5 var(--mono); overflow-wrap: anywhere; }
    `,
  ];

  /** An expression of the layout algebra, such as `zN(fp16,64,128)`. */
  @property() expr = "";
  /** The type of the elements, if the expression names none. */
  @property() dtype: Dtype = "fp16";
  /** A chip, to colour the cells by the bank groups of its Unified Buffer. */
  @property() banks: string | undefined;
  /** In place of the three above. */
  @property({ attribute: false }) source: LayoutSource | undefined;
  /** Which of the source's grids to show, if not the main one. */
  @property({ type: Number }) grid: number | undefined;
  /** The picked cell. It may be in another of the source's grids. */
  @property({ attribute: false }) cell: GridPoint | undefined;
  /** The cell under the pointer, which is shown in place of the picked one. */
  @property({ attribute: false }) pointed: GridPoint | undefined;

  @state() private spoken = "";
  @state() private windowError: Error | undefined;

  #input: LayoutSource = {};
  #scene: Outcome<ExploreResult> | undefined;
  #picked: PickedCell | undefined;
  #seen: { key: string; sight: Omit<Sight, "picked"> | undefined } | undefined;
  #picture: Picture | undefined;

  readonly #margin = { left: 0, top: 0 };
  readonly #surface = new Surface(this, {
    extent: () => ({ x: this.#shown?.columns ?? 1, y: this.#shown?.rows ?? 1 }),
    margin: this.#margin,
    leastSpan: { x: leastCellsInView, y: leastCellsInView },
    draw: (paint) => this.#draw(paint),
    point: (at) => this.#choose(at, false),
    click: (at) => this.#choose(at, true),
    step: (by) => this.#step(by),
  });

  get #index(): number {
    return this.grid ?? this.#scene?.value?.mainGrid ?? 0;
  }

  get #shown(): LayoutGrid | undefined {
    return this.#scene?.value?.grids[this.#index];
  }

  /** The part of the grid that is in view, as an SVG document. */
  toSvg(): string | undefined {
    return this.#picture && svgOf(this.#picture, this.#shown?.expr ?? "");
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const own = {
      expr: this.expr,
      dtype: this.dtype,
      ...(this.banks ? { banksOf: this.banks } : {}),
    };
    const input = { ...(this.source ?? own), lang: this.language };
    if (JSON.stringify(input) !== JSON.stringify(this.#input) || changed.has("grid")) {
      const before = this.#shown;
      this.#input = input;
      this.#scene = attempt(() => this.ct.explore(input));
      this.#seen = this.windowError = undefined;
      if (this.#shown) Object.assign(this.#margin, marginFor(this.#shown));
      if (before?.rows !== this.#shown?.rows || before?.columns !== this.#shown?.columns)
        this.#surface.zoom(0);
    }
    const cell = this.pointed ?? this.cell ?? { grid: this.#index, row: 0, column: 0 };
    const picks = attempt(() => this.ct.explore({ ...input, cell })).value?.picked;
    this.#picked = picks?.find(({ grid }) => grid === this.#index);
    if (this.#picked && !this.pointed && changed.has("cell")) {
      this.#surface.x.reveal(this.#picked.column, this.#picked.column + 1);
      this.#surface.y.reveal(this.#picked.row, this.#picked.row + 1);
    }
  }

  protected override render() {
    const { t } = this;
    const grid = this.#shown;
    if (!grid) return errorNote(this.#scene?.error);
    const isAlone = grid.role === "result" && this.#index === 0;
    const name = isAlone
      ? t("Layout", "布局")
      : t(...(roleNames[grid.role] ?? [grid.role, grid.role]));
    const shape = format.shape(grid.rows, grid.columns);
    const caption =
      grid.role === "memory"
        ? t(`${grid.columns} offsets a row`, `每行 ${grid.columns} 个偏移`)
        : this.#captionOf(grid);
    const keys = t("Arrow keys pick a cell; + and - zoom.", "方向键选择单元，+ 和 - 缩放。");
    return html`<figure class="stack">
      <figcaption>
        <strong>${name}</strong>
        <code>${caption}</code>
        ${iconButton("export", t("Save as SVG", "保存为 SVG"), () => download(`${grid.role}.svg`, this.toSvg() ?? ""))}
        <slot></slot>
      </figcaption>
      <div style=${this.#sizeOf(grid)}>${this.#surface.render(`${name} ${caption}, ${shape}. ${keys}`)}</div>
      ${errorNote(this.windowError)}
      ${grid.role === "memory" ? this.#addressLines() : this.#elementLines()}
      <span class="unseen" role="status">${this.spoken}</span>
    </figure>`;
  }

  #captionOf({ expr, value, role }: LayoutGrid): string {
    if (role === "result" && this.source) return value;
    return expr.replaceAll(" ", "") === value || !/^[a-z]/i.test(expr)
      ? expr
      : `${expr} = ${value}`;
  }

  /** Cells are square while that fits, and never larger than their numbers need. */
  #sizeOf({ rows, columns }: LayoutGrid): string {
    const { left, top } = this.#margin;
    const most = Math.min(plotHeights.most, rows * largestCell.height);
    const least = Math.min(plotHeights.least, most);
    const height = `clamp(${least}px, (100cqw - ${left}px) * ${(rows / columns).toFixed(4)}, ${most}px)`;
    return `max-width: ${left + Math.min(columns, 1000) * largestCell.width}px; min-width: 120px; --height: calc(${top}px + ${height})`;
  }

  #lines(count: number, lines: readonly (readonly [string, unknown] | undefined)[]) {
    return html`<dl style="--lines: ${count}">
      ${lines.map((line) => (line ? html`<dt>${line[0]}</dt><dd>${line[1]}</dd>` : nothing))}
    </dl>`;
  }

  #byteLine({ byteFormula, half }: PickedCell) {
    return [this.t("byte", "字节"), half ? `${byteFormula}, ${half}` : byteFormula] as const;
  }

  #elementLines() {
    const { t } = this;
    const cell = this.#picked;
    const count = this.#scene?.value?.bankGroups ? 6 : 3;
    if (!cell)
      return this.#lines(count, [[t("element", "元素"), t("none corresponds", "没有对应的元素")]]);
    const { bank } = cell;
    const cycles = ({ read, write }: { read: number; write: number }) =>
      html`<span class=${write > 1 ? "warn" : ""}>${t(`cycles per access: read ${read}, write ${write}`, `每次访问：读 ${read} 拍，写 ${write} 拍`)}</span>`;
    return this.#lines(count, [
      [cell.kind === "padding" ? t("padding", "填充") : t("element", "元素"), cell.coordinate],
      [t("offset", "偏移"), cell.formula],
      this.#byteLine(cell),
      bank && [
        "bank",
        t(`${bank.bank}, in group ${bank.group}`, `${bank.bank}，属于第 ${bank.group} 组`),
      ],
      bank && [t("down", "沿列"), cycles(bank.downColumn)],
      bank && [t("across", "沿行"), cycles(bank.alongRow)],
    ]);
  }

  #addressLines() {
    const { t } = this;
    const cell = this.#picked;
    if (!cell) return this.#lines(3, []);
    const element = cell.element ? `(${cell.element.join()})` : t("nothing", "空");
    return this.#lines(3, [
      [t("offset", "偏移"), cell.offset],
      this.#byteLine(cell),
      [
        t("holds", "存放"),
        cell.kind === "padding" ? `${element}, ${t("padding", "填充")}` : element,
      ],
    ]);
  }

  #draw(paint: Paint): void {
    const grid = this.#shown;
    if (!grid) return;
    const window = windowOf(this.#index, paint, Boolean(this.#scene?.value?.bankGroups));
    const key = JSON.stringify(window);
    if (this.#seen?.key !== key) {
      const { value, error } = attempt(() => this.ct.explore({ ...this.#input, window }));
      this.#seen = { key, sight: value?.cells && { grid, window, cells: value.cells } };
      if (error?.message !== this.windowError?.message) this.windowError = error;
    }
    this.#picture =
      this.#seen.sight && pictureOf({ ...this.#seen.sight, picked: this.#picked }, paint);
    if (this.#picture) paintPicture(paint.context, this.#picture);
  }

  #choose(at: Point | undefined, pinned: boolean): void {
    const grid = this.#shown;
    const inside = (value: number, count: number) =>
      Math.max(0, Math.min(Math.floor(value), count - 1));
    const cell = at &&
      grid && {
        grid: this.#index,
        row: inside(at.y, grid.rows),
        column: inside(at.x, grid.columns),
      };
    if (!pinned && JSON.stringify(cell) === JSON.stringify(this.pointed)) return;
    this.pointed = pinned ? undefined : cell;
    if (pinned) this.cell = cell;
    this.dispatchEvent(
      new CustomEvent("cubetile-cell", { detail: { cell, pinned }, bubbles: true, composed: true }),
    );
  }

  async #step(by: Point): Promise<void> {
    const { row = 0, column = 0 } = this.#picked ?? {};
    this.#choose({ x: column + by.x, y: row + by.y }, true);
    await this.updateComplete;
    this.spoken = Array.from(
      this.renderRoot.querySelectorAll("dt, dd"),
      (part) => part.textContent,
    ).join(" ");
  }
}
