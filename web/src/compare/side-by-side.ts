import type { BufferUse, Case } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { format, icon, Job, note, scroller, View } from "../kit/index.js";
import { Analysis } from "../tiling/analysis.js";
import { boundNames } from "../tiling/names.js";
import "../tiling/tiling-map.js";
import { balanceFigures } from "../tiling/tiling-view.js";
import { valueListStyles } from "../tiling/values.js";
import { verdictOf } from "../tiling/verdict.js";

export interface Column {
  title: string;
  case: Case;
  /** Under the title: a line of explanation, a button. */
  extra?: unknown;
}

export interface Row {
  label: string;
  /** Plain text is compared with the first column's, and marked if it differs. */
  cell(analysis: Analysis, column: number): unknown;
}

/** Several cases as the columns of one table. */
@customElement("cubetile-side-by-side")
export class SideBySide extends View {
  static override styles = [
    View.styles,
    valueListStyles,
    css`
      table { min-width: calc(110px + var(--columns) * 190px); table-layout: fixed; }
      th, td { vertical-align: top; overflow-wrap: anywhere; }
      thead th { color: var(--text); font-size: 13px; white-space: normal; }
      thead td { width: 120px; }
      thead .stack { align-items: start; gap: 4px; }
      tbody th { color: var(--muted); }
      tbody tr:hover { background: none; }
      td.differs { color: var(--accent); font-weight: 650; }
      td .note, td li { font-size: 12px; }
      td li + li { margin-top: 4px; }
      cubetile-tiling-map { --cubetile-map-height: 130px; }
    `,
  ];

  @property({ attribute: false }) columns: readonly Column[] = [];
  /** The owner's own rows, to go above and below the common ones. */
  @property({ attribute: false }) firstRows: readonly Row[] = [];
  @property({ attribute: false }) lastRows: readonly Row[] = [];

  #analyses: Analysis[] = [];

  readonly #times = new Job(this, (worker, cases: Case[]) =>
    Promise.all(
      cases.map((one) => (one.tiling ? worker.simulate(one).catch(() => undefined) : undefined)),
    ),
  );

  protected override willUpdate(): void {
    const analyses = this.columns.map((column) => Analysis.of(this.ct, column.case, this.language));
    if (analyses.some((analysis, index) => analysis !== this.#analyses[index])) {
      this.#times.run(analyses.map((analysis) => analysis.case));
    }
    this.#analyses = analyses;
  }

  override render() {
    const { t } = this;
    const heads = this.columns.map(
      ({ title, extra }) =>
        html`<th scope="col"><div class="stack"><b>${title}</b>${extra}</div></th>`,
    );
    return scroller(
      t("Side by side", "并排对比"),
      html`<table style="--columns: ${this.columns.length}">
        <thead><tr><td></td>${heads}</tr></thead>
        <tbody>${[...this.firstRows, ...this.#rows(), ...this.lastRows].map((row) => this.#row(row))}</tbody>
      </table>`,
    );
  }

  #row({ label, cell }: Row) {
    const cells = this.#analyses.map(cell);
    if (cells.every((content) => content === undefined)) return nothing;
    const differs = (content: unknown) =>
      typeof content === "string" && typeof cells[0] === "string" && content !== cells[0];
    return html`<tr>
      <th scope="row">${label}</th>
      ${cells.map((content) => html`<td class=${differs(content) ? "differs" : ""}>${content ?? "–"}</td>`)}
    </tr>`;
  }

  #rows(): Row[] {
    const { t } = this;
    const figures = (analysis: Analysis) =>
      analysis.mapped.value && balanceFigures(analysis.mapped.value, t);
    const extents = (label: string, key: "block" | "tile"): Row => ({
      label,
      cell: ({ mapped }) => mapped.value && format.shape(...mapped.value[key]),
    });
    const anyFigures = this.#analyses.map(figures).find(Boolean) ?? [];
    const anyBuffers = this.#analyses.find(({ checked }) => checked)?.checked?.buffers ?? [];
    return [
      { label: t("Verdict", "结论"), cell: (analysis) => this.#verdict(analysis) },
      { label: t("Time (estimate)", "耗时（估算）"), cell: (_, column) => this.#time(column) },
      { label: t("C by core", "C 的划分"), cell: (analysis) => this.#map(analysis) },
      extents(t("Block", "单核块"), "block"),
      extents(t("Base tile", "基本块"), "tile"),
      ...anyFigures.map(([label], index) => ({
        label,
        cell: (analysis: Analysis) => figures(analysis)?.[index]?.[1]?.toString(),
      })),
      ...anyBuffers.map(({ buffer }, index) => ({
        label: buffer,
        cell: ({ checked }: Analysis) => this.#use(checked?.buffers[index]),
      })),
    ];
  }

  #verdict(analysis: Analysis) {
    const { tone, headline } = verdictOf(analysis, this.t);
    const isRepaired =
      tone === "good" && !analysis.given.tiling && analysis.vendorErrors.length > 0;
    const causes = analysis.error ? [analysis.error] : analysis.errors;
    return html`<div class="stack">
      <b class=${tone}>${icon(tone)} ${headline}</b>
      ${isRepaired ? note("warn", this.t("Once repaired: the vendor's own answer is invalid.", "这是修复后的结果，厂商的原始结果不合法。")) : nothing}
      ${causes.map(({ message }) => note("bad", message))}
    </div>`;
  }

  #time(column: number) {
    const timing = this.#times.value?.[column];
    if (!timing) return this.#times.pending ? "…" : undefined;
    return html`<b>≈ ${format.time(timing.us)}</b>
      <span class="muted small">${this.t(...boundNames[timing.bound])}</span>`;
  }

  #map(analysis: Analysis) {
    if (analysis.mapped.error) return undefined;
    return html`<cubetile-tiling-map compact .case=${analysis.case} lang=${this.language} .hover=${this.hover}>
    </cubetile-tiling-map>`;
  }

  #use(use: BufferUse | undefined) {
    if (!use || use.usedBytes === 0) return undefined;
    const text = `${format.count(use.usedBytes)} / ${format.count(use.capacityBytes)} B`;
    return use.usedBytes > use.capacityBytes
      ? html`<b class="bad">${icon("bad")} ${text}</b>`
      : text;
  }
}
