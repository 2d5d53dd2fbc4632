import type { SweepResult, SweepRow, VerbInput } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import {
  type Axis,
  drawAxes,
  drawDot,
  drawLine,
  drawText,
  linearAxis,
  logAxis,
  plotMargin,
  unitSquare,
} from "../charts/axes.js";
import {
  errorNote,
  format,
  Job,
  type Paint,
  Surface,
  scroller,
  select,
  stats,
  View,
} from "../kit/index.js";

export interface SweepState {
  /** One of `catalog().models`, whose layers are swept in place of the request's N and K. */
  model: string;
  axis: "m" | "n" | "k";
  values: string;
  /** Once it is started, the sweep follows the case. */
  sweeping: boolean;
}

const axes = ["m", "n", "k"] as const;
const usualValues = "64..8192:64";
const mostListed = 12;
const series = [
  { name: "vendor", words: ["Vendor", "厂商"], token: "muted", dashes: [4, 3] },
  { name: "best", words: ["Best", "最优"], token: "accent", dashes: [] },
] as const;

const cliffOf = (row: SweepRow) => Math.max(row.vendor?.cliff ?? 0, row.best?.cliff ?? 0);

/** Invalid cases first, then the steepest cliffs. */
const severityOf = (row: SweepRow) => (row.status === "ok" ? cliffOf(row) : 1);

interface Swept extends SweepResult {
  /** The index into a shape of the extent that was varied. */
  along: number;
}

/** The vendor's throughput against the best over a range of shapes, with its cliffs. */
@customElement("cubetile-sweep-plot")
export class SweepPlot extends View<SweepState> {
  static override styles = [
    View.styles,
    css`:host { --height: 260px; } [role="status"] { min-height: 1.5em; }`,
  ];

  @state() private layer: string | undefined;
  @state() private lit: SweepRow | undefined;

  #asked: string | undefined;

  readonly #sweep = new Job(
    this,
    async (worker, { along, ...input }: VerbInput<"sweep"> & { along: number }, progress) => ({
      ...(await worker.sweep({ ...input, progress })),
      along,
    }),
  );

  readonly #surface = new Surface(this, {
    extent: unitSquare,
    margin: plotMargin,
    draw: (paint) => this.#draw(paint),
    point: (at) => {
      const { rows, across, extentOf } = this.#plotted();
      const distance = (row: SweepRow) => Math.abs(across.share(extentOf(row)) - (at?.x ?? 0));
      this.lit =
        at && rows.reduce((nearest, row) => (distance(row) < distance(nearest) ? row : nearest));
    },
    click: () => this.lit && this.#open(this.lit),
    step: ({ x }) => {
      const { rows } = this.#plotted();
      this.lit = rows[(this.lit ? rows.indexOf(this.lit) : -1) + x] ?? this.lit;
    },
  });

  get #values(): string {
    return typeof this.state.values === "string" ? this.state.values : usualValues;
  }

  #plotted(): { rows: SweepRow[]; across: Axis; extentOf(row: SweepRow): number } {
    const { rows: all = [], along = 0 } = this.#sweep.value ?? {};
    const layer = (all.find((row) => row.layer === this.layer) ?? all[0])?.layer;
    const extentOf = (row: SweepRow) => row.shape[along] ?? 0;
    const rows = all
      .filter((row) => row.layer === layer)
      .sort((one, other) => extentOf(one) - extentOf(other));
    const [least = 1, middle = 1, most = 1] = [0, rows.length >> 1, -1].map((index) =>
      rows.map(extentOf).at(index),
    );
    const title = "MNK".charAt(along);
    const crowdedAtStart = middle < most / 8;
    return {
      rows,
      extentOf,
      across: crowdedAtStart ? logAxis(title, least, most, 2) : linearAxis(title, least, most),
    };
  }

  #draw(paint: Paint): void {
    const { rows, across, extentOf } = this.#plotted();
    const peak = rows.reduce(
      (most, row) => Math.max(most, row.best?.teraOps ?? 0, row.vendor?.teraOps ?? 0),
      0,
    );
    const place = drawAxes(paint, across, linearAxis("TOP/s", 0, 1.05 * peak));
    for (const { name, token, dashes } of series) {
      const timed = rows.filter((row) => row[name]);
      const pixelOf = (row: SweepRow) => place(extentOf(row), row[name]?.teraOps ?? 0);
      drawLine(paint, timed.map(pixelOf), paint.color(token), 1.5, [...dashes]);
      for (const row of timed) {
        if (row[name]?.cliff) drawDot(paint, pixelOf(row), paint.color("warn"), 3.5);
        if (row === this.lit || timed.length === 1)
          drawDot(paint, pixelOf(row), paint.color(token));
      }
    }
    for (const row of rows) {
      if (row.status !== "ok")
        drawText(paint, "✕", place(extentOf(row), 0), "center", paint.color("bad"));
    }
  }

  #open({ shape: [m, n, k] }: SweepRow): void {
    if (this.case) this.emit("cubetile-load", { request: { ...this.case.request, m, n, k } });
  }

  protected override willUpdate(): void {
    const { model, axis = "m", sweeping } = this.state;
    const along = Math.max(0, axes.indexOf(axis));
    const varied = axes[along] ?? "m";
    // What the sweep replaces is left out, so that opening one of its shapes does not restart it.
    const replaced = { [varied]: 1, ...(model && { n: 1, k: 1 }) };
    const input = sweeping &&
      this.case && {
        ...this.case,
        request: { ...this.case.request, ...replaced },
        tiling: undefined,
        model,
        [`${varied}Values`]: this.#values,
        along,
        lang: this.language,
      };
    if (JSON.stringify(input) === this.#asked) return;
    this.#asked = JSON.stringify(input);
    this.lit = undefined;
    if (input) this.#sweep.run(input);
    else this.#sweep.cancel();
  }

  #form() {
    const { t } = this;
    const models = [
      ["", t("This request", "当前请求")] as const,
      ...this.ct.catalog().models.map(({ name }) => name),
    ];
    const submit = (event: Event) => {
      event.preventDefault();
      const typed = new FormData(event.target as HTMLFormElement).get("values");
      this.setState({ values: `${typed}`.trim() || usualValues, sweeping: true });
    };
    return html`<form class="row" @submit=${submit}>
      ${select(t("Shapes", "形状"), models, this.state.model ?? "", (model) => this.setState({ model }))}
      ${select(
        t("Vary", "变化"),
        axes.map((axis) => [axis, axis.toUpperCase()] as const),
        this.state.axis ?? "m",
        (axis) => this.setState({ axis }),
      )}
      <label class="labelled">
        <span>${t("Values", "取值")}</span>
        <input class="mono" name="values" title="1..64, 64..8192:64, 1..8192*2" .value=${this.#values} />
      </label>
      <button class="primary">${t("Sweep", "扫描")}</button>
      ${
        this.#sweep.pending
          ? html`<progress aria-label=${t("Sweep", "扫描")} .value=${this.#sweep.done}></progress>
              <button type="button" @click=${() => this.setState({ sweeping: false })}>${t("Cancel", "取消")}</button>`
          : nothing
      }
    </form>`;
  }

  #trouble(row: SweepRow) {
    const { t } = this;
    const cliffs = series.flatMap(({ name, words: [en, zh] }) => {
      const drop = row[name]?.cliff && format.percent(row[name].cliff);
      return drop ? t(`${en}: throughput falls by ${drop}`, `${zh}：吞吐下降 ${drop}`) : [];
    });
    return html`<tr>
      <th scope="row">${row.layer} ${format.shape(...row.shape)}</th>
      <td>${row.problem ?? cliffs.join(t("; ", "；"))}</td>
      <td class="num"><button @click=${() => this.#open(row)}>${t("Open", "打开")}</button></td>
    </tr>`;
  }

  #results({ rows, summary }: Swept) {
    const { t, lit } = this;
    const layers = [...new Set(rows.map(({ layer }) => layer))];
    const worst = rows.filter(severityOf).sort((one, other) => severityOf(other) - severityOf(one));
    const timeOf = (row: SweepRow, name: "vendor" | "best") =>
      row[name] ? format.time(row[name].us) : "–";
    return html`${stats([
      [t("Shapes", "形状数"), format.count(summary.shapes)],
      [t("Invalid", "无效"), format.count(summary.invalid)],
      [t("Vendor's cliffs", "厂商的断崖"), summary.vendorCliffs],
      [t("Cliffs after search", "搜索后的断崖"), summary.bestCliffs],
      [t("Modelled gain", "模型加速比"), `${summary.meanSpeedup.toFixed(2)}×`],
    ])}
      <div class="row small">
        ${
          layers.length > 1
            ? select(t("Layer", "层"), layers, this.layer, (layer) => {
                this.layer = layer;
              })
            : nothing
        }
        <span style="color: var(--accent)">── ${t("best", "最优")}</span><span class="muted">╌╌ ${t("vendor", "厂商")}</span>
        <span class="warn">● ${t("cliff", "断崖")}</span><span class="bad">✕ ${t("invalid", "无效")}</span>
      </div>
      ${this.#surface.render(t("Throughput over the swept shapes", "扫描各形状的吞吐"))}
      <p role="status">
        ${lit && `${format.shape(...lit.shape)}: ${t("vendor", "厂商")} ${timeOf(lit, "vendor")}, ${t("best", "最优")} ${timeOf(lit, "best")}`}
      </p>
      ${worst.length > 0 ? scroller(t("The worst cases", "最差的用例"), html`<table><tbody>${worst.slice(0, mostListed).map((row) => this.#trouble(row))}</tbody></table>`) : nothing}`;
  }

  override render() {
    const { value, error, pending } = this.#sweep;
    const hint = this.t(
      "Sets the vendor's tiling against the best over many shapes, to find where throughput falls.",
      "在一系列形状上对比厂商的 tiling 与最优 tiling，找出吞吐骤降之处。",
    );
    return html`<div class="stack" aria-busy=${pending}>${this.#form()} ${error ? errorNote(error) : value ? this.#results(value) : html`<p class="muted">${hint}</p>`}</div>`;
  }
}
