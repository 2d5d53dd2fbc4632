// The layout explorer: an expression, a format or a matrix of the case, as linked grids.
import type {
  CubetileError,
  Dtype,
  ExploreResult,
  FollowedMatrix,
  GridPoint,
  LayoutGrid,
  PickedCell,
} from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import {
  attempt,
  type Choice,
  coreColor,
  errorNote,
  note,
  segments,
  select,
  textOf,
  View,
} from "../kit/index.js";
import "./converter.js";
import { rampColor } from "./drawing.js";
import { fieldStyles, numberField, numberOf } from "./fields.js";
import "./grid.js";
import type { CellEventDetail, LayoutSource } from "./grid.js";
import {
  examples,
  expressionOf,
  firstElement,
  firstPick,
  formats,
  type Pick,
  pickOf,
} from "./presets.js";

export interface ExplorerState {
  expr: string;
  dtype: Dtype;
  /** Shows this matrix of the case in GM, L1 and L0, in place of `expr`. */
  follow: FollowedMatrix | undefined;
  /** The chip by whose bank groups cells are coloured. */
  banks: string | undefined;
  cell: GridPoint | undefined;
}

const bankedChips = ["910B", "950"];
const matrices: readonly FollowedMatrix[] = ["A", "B", "C"];

type FindField = "row" | "column" | "offset" | "byte";

const rampStops = [0, 0.2, 0.4, 0.6, 0.8, 1].map(
  (share) => `light-dark(${rampColor(share, false)}, ${rampColor(share, true)})`,
);

@customElement("cubetile-layout-explorer")
export class LayoutExplorer extends View<ExplorerState> {
  static override styles = [
    View.styles,
    fieldStyles,
    css`
      .sections { gap: 16px; }
      .expression { display: flex; }
      .expression input { flex: 1; min-height: 32px !important; font: 13px var(--mono); }
      select { max-width: 15em; }
      output, .fault { font: 13px var(--mono); overflow-wrap: anywhere; white-space: pre-wrap; }
      mark { background: var(--bad); color: var(--bg); border-radius: 2px; }
      cubetile-layout-grid > button { flex: none; }
      .ramp { width: 70px; }
      .hatch { --fill: repeating-linear-gradient(135deg, var(--muted) 0 1px, transparent 1px 4px); }
      .hole { --fill: var(--sunken); box-shadow: 0 0 0 1px var(--edge); }
      .group { min-width: 20px; border-radius: 3px; background: var(--fill); color: var(--text); text-align: center; }
      .groups { gap: 2px; }
    `,
  ];

  @state() private pointed: GridPoint | undefined;
  /** What is being typed into a field of the finder, which the picked cell must not overwrite. */
  @state() private finding:
    | { field: FindField; text: string; error: Error | undefined }
    | undefined;

  /** The last source that had an answer, which stays on show while a mistake is typed. */
  #good: { source: LayoutSource; scene: ExploreResult } | undefined;
  #error: CubetileError | undefined;
  #asked = "";
  #pick = firstPick;

  get #expr(): string {
    return typeof this.state.expr === "string" ? this.state.expr : expressionOf(firstPick, "fp16");
  }

  get #follow(): FollowedMatrix | undefined {
    return this.case && matrices.find((matrix) => matrix === this.state.follow);
  }

  get #banks(): string | undefined {
    return bankedChips.find((chip) => chip === this.state.banks);
  }

  get #mainGrid(): LayoutGrid | undefined {
    return this.#good?.scene.grids[this.#good.scene.mainGrid];
  }

  /** The type of the format on show, if it has a choice of types. */
  get #dtype(): Dtype {
    const shown =
      !this.#follow && formats[pickOf(this.#expr)?.format ?? ""]?.typed
        ? this.#mainGrid?.dtype
        : undefined;
    return shown ?? this.state.dtype ?? "fp16";
  }

  protected override willUpdate(): void {
    const { dtype = "fp16" } = this.state;
    const banks = this.#banks;
    const subject = this.#follow
      ? { ...this.case, follow: this.#follow }
      : { expr: this.#expr, dtype };
    const source = { ...subject, ...(banks ? { banksOf: banks } : {}), lang: this.language };
    if (JSON.stringify(source) === this.#asked) return;
    this.#asked = JSON.stringify(source);
    const { value, error } = attempt(() => this.ct.explore(source));
    if (value) this.#good = { source, scene: value };
    this.#error = error;
    this.#pick = pickOf(this.#expr) ?? this.#pick;
    this.pointed = this.finding = undefined;
  }

  protected override render() {
    const { t } = this;
    return html`<div class="sections">
      <div class="stack">${this.#picker()} ${this.#follow ? this.#followed() : this.#expression()}</div>
      ${this.#good && this.#mainGrid ? this.#grids(this.#good.source, this.#good.scene) : nothing}
      <details>
        <summary>${t("Convert a file between ND and NZ", "在 ND 与 NZ 之间转换文件")}</summary>
        <cubetile-layout-converter lang=${this.language} .dtype=${this.#dtype} .rows=${this.#pick.rows} .columns=${this.#pick.columns}></cubetile-layout-converter>
      </details>
    </div>`;
  }

  #show(expr: string, dtype = this.#dtype): void {
    this.setState({ expr, dtype, follow: undefined, cell: undefined });
  }

  #picker() {
    const { t } = this;
    const pick = this.#pick;
    const isPicked = !this.#follow && pickOf(this.#expr) !== undefined;
    const change = (changes: Partial<Pick>) => {
      this.#pick = { ...pick, ...changes };
      this.#show(expressionOf(this.#pick, this.#dtype));
    };
    const retype = (dtype: Dtype) =>
      this.#show(
        isPicked && formats[pick.format]?.typed ? expressionOf(pick, dtype) : this.#expr,
        dtype,
      );
    const named = Object.entries(formats).map(
      ([name, { alias }]): Choice<string> => [name, alias ? `${name} (${alias})` : name],
    );
    const titled = examples.map(([expr, title]): Choice<string> => [expr, t(...title)]);
    const none: Choice<string> = ["", "…"];
    const example =
      !this.#follow && examples.some(([expr]) => expr === this.#expr) ? this.#expr : "";
    const follow = (matrix: FollowedMatrix) =>
      this.setState({ follow: matrix === this.#follow ? undefined : matrix, cell: undefined });
    const dtypes = () => this.ct.catalog().dtypes.map(({ name }) => name);
    const sizing = () => html`${select(t("Type", "类型"), dtypes(), this.#dtype, retype)}
      ${numberField(t("Rows", "行数"), pick.rows, (rows) => change({ rows }))}
      ${numberField(t("Columns", "列数"), pick.columns, (columns) => change({ columns }))}`;
    const followLabel = t("Follow through the tiling", "沿切分方案追踪");
    return html`<div class="row">
      ${select(t("Format", "格式"), [none, ...named], isPicked ? pick.format : "", (format) => format && change({ format }))}
      ${this.#follow ? nothing : sizing()}
      ${select(t("Example", "示例"), [none, ...titled], example, (expr) => expr && this.#show(expr))}
      ${this.case ? html`<span class="labelled"><span>${followLabel}</span>${segments(followLabel, matrices, this.#follow, follow)}</span>` : nothing}
    </div>`;
  }

  #expression() {
    const expr = this.#expr;
    const error = this.#error;
    const at = (error?.column ?? 0) - 1;
    return html`<div class="expression">
        <input aria-label=${this.t("Layout expression", "布局表达式")} placeholder="(4,2):(1,4)" spellcheck="false" autocomplete="off" autocapitalize="off"
          aria-invalid=${error !== undefined} .value=${live(expr)} @input=${(event: Event) => this.#show(textOf(event))} />
      </div>
      ${at >= 0 ? html`<div class="fault">${expr.slice(0, at)}<mark>${expr[at] ?? " "}</mark>${expr.slice(at + 1)}</div>` : nothing}
      ${error ? errorNote(error) : html`<output aria-label=${this.t("Value", "值")}>= ${this.#valueText()}</output>`}
      ${error ? nothing : this.#warnings()}`;
  }

  /** A table may have a million entries. */
  #valueText(): string {
    const longest = 2000;
    const value = this.#good?.scene.value ?? "";
    return value.length > longest ? `${value.slice(0, longest)}…` : value;
  }

  #warnings() {
    return this.#good?.scene.warnings.map((warning) => note("warn", warning));
  }

  #followed() {
    const text = this.t(
      `${this.#follow} under the current tiling. The frame in each place marks the part that the next one holds.`,
      `当前切分方案下的 ${this.#follow}。每一级中的框标出下一级所存放的部分。`,
    );
    return this.#error
      ? errorNote(this.#error)
      : html`<p class="muted">${text}</p>${this.#warnings()}`;
  }

  #grids(source: LayoutSource, scene: ExploreResult) {
    const { t } = this;
    const isOpening = !source.follow && this.state.expr === undefined;
    const first = { grid: scene.mainGrid, ...(isOpening ? firstElement : { row: 0, column: 0 }) };
    const picksAt = (cell: GridPoint) =>
      attempt(() => this.ct.explore({ ...source, cell })).value?.picked;
    const cell = this.state.cell && picksAt(this.state.cell) ? this.state.cell : first;
    const picked = picksAt(cell)?.find(({ grid }) => grid === scene.mainGrid);
    const open = (grid: LayoutGrid) =>
      html`<button class="push" @click=${() => this.#show(grid.expr)}>${t("Open", "打开")}</button>`;
    return html`<div class="stack">
        <div class="row">${this.#finder(source, picked)} ${picked ? this.#slicer(scene, picked) : nothing}</div>
        ${errorNote(this.finding?.error)}
        <div class="row">${this.#coloring(scene)}</div>
      </div>
      <div class="columns ${this.#error ? "stale" : ""}" @cubetile-cell=${this.#pointAt}>
        ${scene.grids.map(
          (
            grid,
            index,
          ) => html`<cubetile-layout-grid lang=${this.language} .source=${source} .grid=${index} .cell=${cell} .pointed=${this.pointed}>
            ${source.follow ? open(grid) : nothing}
          </cubetile-layout-grid>`,
        )}
      </div>`;
  }

  #pointAt({ detail: { cell, pinned } }: CustomEvent<CellEventDetail>): void {
    this.pointed = pinned ? undefined : cell;
    if (!pinned) return;
    this.finding = undefined;
    this.setState({ cell });
  }

  /** Four fields for one cell: typing into any of them finds the rest. */
  #finder(source: LayoutSource, picked: PickedCell | undefined) {
    const { t, finding } = this;
    const find = (field: FindField, text: string) => {
      const { row = 0, column = 0 } = picked ?? {};
      const number = numberOf(text);
      const wanted = {
        row: { element: [number, column] },
        column: { element: [row, number] },
        offset: { offset: number },
        byte: { byte: number },
      }[field];
      const { value, error } = attempt(() => this.ct.explore({ ...source, ...wanted }));
      const found = value?.picked.find(({ grid }) => grid === value.mainGrid);
      if (found)
        this.setState({ cell: { grid: found.grid, row: found.row, column: found.column } });
      this.finding = { field, text, error: /^(0x)?$/i.test(text) ? undefined : error };
    };
    const labels = {
      row: t("Row", "行"),
      column: t("Column", "列"),
      offset: t("Offset", "偏移"),
      byte: t("Byte", "字节"),
    };
    return (["row", "column", "offset", "byte"] as const).map((field) => {
      const typed = finding?.field === field ? finding : undefined;
      return numberField(
        labels[field],
        typed?.text ?? String(picked?.[field] ?? ""),
        (text) => find(field, text),
        typed?.error !== undefined,
      );
    });
  }

  #slicer(scene: ExploreResult, { pieceExpr }: PickedCell) {
    if (!pieceExpr || scene.value === undefined) return nothing;
    return html`<button @click=${() => this.#show(pieceExpr)}>${this.t("Slice out this piece", "切出所在的块")}</button>`;
  }

  #coloring({ bankGroups }: ExploreResult) {
    const { t } = this;
    const choices: Choice<string>[] = [
      ["", t("By offset", "按偏移")],
      ...bankedChips.map(
        (chip): Choice<string> => [chip, t(`By UB bank: ${chip}`, `按 UB bank：${chip}`)],
      ),
    ];
    const groups = Array.from(
      { length: bankGroups },
      (_, group) => html`<span class="group" style="--fill: ${coreColor(group)}">${group}</span>`,
    );
    const key =
      bankGroups > 0
        ? html`<span class="row groups">${t("group", "组")}&nbsp;${groups}</span>`
        : html`<span><span class="swatch ramp" style="--fill: linear-gradient(90deg, ${rampStops.join()})"></span>${t("first to last", "从首到尾")}</span>`;
    return html`${segments(t("Colour", "着色"), choices, this.#banks ?? "", (banks) => this.setState({ banks: banks || undefined }))}
      <div class="row small muted">
        ${key}
        <span><span class="swatch hatch"></span>${t("padding", "填充")}</span>
        <span><span class="swatch hole"></span>${t("unused", "未使用")}</span>
        <span>${t("Ctrl + wheel zooms; drag to pan.", "Ctrl + 滚轮缩放，拖动平移。")}</span>
      </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "cubetile-layout-explorer": LayoutExplorer;
  }
}
