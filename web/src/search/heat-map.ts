import type { LandscapeResult, TilingParameter, VerbInput } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, state } from "lit/decorators.js";
import { drawText, plotMargin } from "../charts/axes.js";
import {
  errorNote,
  format,
  Job,
  type Paint,
  type Point,
  Surface,
  select,
  type Token,
  View,
} from "../kit/index.js";

export interface HeatMapState {
  x: TilingParameter;
  y: TilingParameter;
}

const ruleMark = (index: number) => `✕${index + 1}`;
const labelPixels = { x: 36, y: 14 };

/** The colour fades out at this many times the best time, so that close calls can be told apart. */
const palestSlowdown = 3;

/** Text stays legible on a fill up to this strong. */
const strongestFill = 0.5;

function drawCell(paint: Paint, result: LandscapeResult, cell: number, lit: boolean): void {
  const { context, x, y } = paint;
  const [column, row] = [cell % x.extent, Math.floor(cell / x.extent)];
  const box = [x.pixel(column), y.pixel(row), x.pixelsPerUnit - 1, y.pixelsPerUnit - 1] as const;
  const centre = [x.pixel(column + 0.5), y.pixel(row + 0.5)] as const;
  const fill = (token: Token, strength: number) => {
    Object.assign(context, { fillStyle: paint.color(token), globalAlpha: strength });
    context.fillRect(...box);
    context.globalAlpha = 1;
  };
  const write = (text: string, token: Token) =>
    drawText(paint, text, centre, "center", paint.color(token));
  const broken = result.broken[cell] ?? -1;
  const slowdown = (result.us[cell] ?? 0) / (result.us[result.best ?? cell] ?? 1);
  if (broken >= 0) {
    fill("bad", 0.05 + 0.06 * (broken % 3));
    write(ruleMark(broken), "bad");
  } else if (cell === result.best) {
    fill("accent", 1);
    write("★", "bg");
  } else {
    const nearness = Math.max(0, 1 - Math.log(slowdown) / Math.log(palestSlowdown));
    fill("accent", strongestFill * (0.1 + 0.9 * nearness ** 2));
    const places = x.pixelsPerUnit >= labelPixels.x ? 2 : 1;
    write(slowdown.toFixed(slowdown < 10 ? places : 0), "text");
  }
  if (lit || cell === result.current) {
    Object.assign(context, { strokeStyle: paint.color("text"), lineWidth: lit ? 1 : 2 });
    context.strokeRect(box[0] + 1, box[1] + 1, box[2] - 2, box[3] - 2);
  }
}

function drawLandscape(paint: Paint, result: LandscapeResult, lit: number | undefined): void {
  const { x, y } = paint;
  for (let cell = 0; cell < result.us.length; cell++) drawCell(paint, result, cell, cell === lit);
  const labelled = (axis: "x" | "y") =>
    [...result[axis].values.entries()].filter(
      ([index]) => index % Math.ceil(labelPixels[axis] / paint[axis].pixelsPerUnit) === 0,
    );
  for (const [index, value] of labelled("x"))
    drawText(paint, String(value), [x.pixel(index + 0.5), y.pixel(y.extent) + 11]);
  for (const [index, value] of labelled("y"))
    drawText(paint, String(value), [x.pixel(0) - 6, y.pixel(index + 0.5)], "right");
  drawText(paint, result.x.parameter, [x.pixel(x.extent / 2), y.pixel(y.extent) + 28]);
  drawText(paint, result.y.parameter, [0, 7], "left");
}

/** Modelled time over two parameters of the tiling, with the rule that each invalid pair breaks. */
@customElement("cubetile-heat-map")
export class HeatMap extends View<HeatMapState> {
  static override styles = [
    View.styles,
    css`[role="status"] { min-height: 28px; } :host { --height: 350px; }`,
  ];

  @state() private cell: number | undefined;

  readonly #landscape = new Job(this, (worker, input: VerbInput<"landscape">) =>
    // The chosen parameters may belong to the other form of tiling.
    worker
      .landscape({ ...input, x: this.state.x, y: this.state.y })
      .catch(() => worker.landscape(input)),
  );

  readonly #surface = new Surface(this, {
    extent: () => ({ x: this.#columns(), y: this.#landscape.value?.y.values.length ?? 1 }),
    margin: plotMargin,
    draw: (paint) =>
      this.#landscape.value && drawLandscape(paint, this.#landscape.value, this.cell),
    point: (at) => at && this.#light(this.#cellAt(at)),
    click: (at) => this.#load(this.#cellAt(at)),
    step: (by) =>
      this.#light((this.cell ?? this.#landscape.value?.current ?? 0) + this.#cellAt(by)),
  });

  #columns(): number {
    return this.#landscape.value?.x.values.length ?? 1;
  }

  #cellAt({ x, y }: Point): number {
    return Math.floor(y) * this.#columns() + Math.floor(x);
  }

  #light(cell: number): void {
    if (this.#landscape.value?.us[cell] !== undefined) this.cell = cell;
  }

  #load(cell: number): void {
    const result = this.#landscape.value;
    if (result?.broken[cell] !== -1) return;
    this.emit("cubetile-load", { tiling: { ...result.tiling, ...result.changes[cell] } });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const before: Partial<HeatMapState> = changed.get("state") ?? this.state;
    const turned = before.x !== this.state.x || before.y !== this.state.y;
    if (this.case && (this.caseChanged(changed) || turned)) {
      this.#landscape.run({ ...this.case, lang: this.language });
    }
  }

  #reading({ x, y, us, broken, rules }: LandscapeResult) {
    const { t, cell } = this;
    if (cell === undefined || us[cell] === undefined) {
      return t(
        "Each cell is its time over the best (★). The outlined one is your tiling; a click loads another.",
        "每格是相对最优（★）的时间。带框的是当前 tiling；点击可载入其他。",
      );
    }
    const rule = rules[broken[cell] ?? -1]?.rule;
    return html`${x.parameter} ${x.values[cell % this.#columns()]}, ${y.parameter} ${y.values[Math.floor(cell / this.#columns())]}:
      ${rule ? html`<b class="bad">${rule}</b>` : html`<b>${format.time(us[cell])}</b> <button @click=${() => this.#load(cell)}>${t("Load", "载入")}</button>`}`;
  }

  override render() {
    const { t } = this;
    const { value: result, error, pending } = this.#landscape;
    if (error || !result) return error ? errorNote(error) : nothing;
    const shown = { x: result.x.parameter, y: result.y.parameter };
    const choice = (axis: "x" | "y", other: "x" | "y", label: string) =>
      select(
        label,
        result.parameters.filter((name) => name !== shown[other]),
        shown[axis],
        (name) => this.setState({ ...shown, [axis]: name }),
      );
    return html`<div class="stack" aria-busy=${pending}>
      <div class="row">${choice("x", "y", t("Across", "横轴"))} ${choice("y", "x", t("Down", "纵轴"))}</div>
      ${this.#surface.render(t(`Modelled time over ${shown.x} and ${shown.y}`, `模型时间随 ${shown.x} 和 ${shown.y} 的变化`))}
      <p role="status">${this.#reading(result)}</p>
      <ul class="small">
        ${result.rules.map(({ rule, example }, index) => html`<li><b class="bad">${ruleMark(index)}</b> <code>${rule}</code> <span class="muted">${t("as in:", "例如：")} ${example}</span></li>`)}
      </ul>
    </div>`;
  }
}
