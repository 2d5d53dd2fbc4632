import type { Case, Options, RankedTiling, SearchResult, VerbInput } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, state } from "lit/decorators.js";
import { summaryOf } from "../charts/tiling-summary.js";
import {
  checkbox,
  errorNote,
  format,
  Job,
  note,
  scroller,
  segments,
  select,
  View,
} from "../kit/index.js";
import "../timing/comparison.js";
import "./heat-map.js";
import type { HeatMapState } from "./heat-map.js";
import "./sweep-plot.js";
import type { SweepState } from "./sweep-plot.js";

/** Fields that a kernel often cannot change, and which the search can then keep as they are. */
const pinGroups = {
  tile: ["baseM", "baseN", "baseK", "l0"],
  block: ["singleCoreM", "singleCoreN", "singleCoreK", "l1"],
  order: ["iterateOrder", "swizzle"],
};
type PinGroup = keyof typeof pinGroups;

interface SearchState extends HeatMapState, SweepState, Record<PinGroup, boolean> {
  top: string;
}

const lengths = ["5", "10", "20"];

/** The shortlist of fast tilings, the time around the current one, and a sweep over shapes. */
@customElement("cubetile-search-view")
export class SearchView extends View<SearchState> {
  static override styles = [
    View.styles,
    css`
      tbody + tbody { border-top: 1px solid var(--line); }
      tbody :is(td, th) { border: 0; white-space: nowrap; }
      tbody td[colspan] { padding: 0 8px 8px; white-space: normal; }
      tbody tr:hover { background: none; }
      tbody:is(:hover, .current) { background: var(--panel); }
    `,
  ];

  @state() private compared: RankedTiling | undefined;

  readonly #search = new Job(this, (worker, input: VerbInput<"search">) => worker.search(input));
  #asked = "";

  #pins({ request, tiling = {} }: Case): Case["tiling"] {
    if ("l1" in tiling !== (request.options?.form === "catlass")) return undefined;
    const names = Object.entries(pinGroups).flatMap(([group, fields]) =>
      this.state[group as PinGroup] ? fields : [],
    );
    const pins = Object.entries(tiling).filter(([name]) => names.includes(name));
    return pins.length > 0 ? Object.fromEntries(pins) : undefined;
  }

  protected override willUpdate(_changed: PropertyValues): void {
    if (!this.case) return;
    const top = Number(lengths.find((length) => length === this.state.top) ?? lengths[0]);
    const input = { ...this.case, tiling: this.#pins(this.case), top, lang: this.language };
    // Loading a candidate changes the case, but not the question.
    if (JSON.stringify(input) === this.#asked) return;
    this.#asked = JSON.stringify(input);
    this.compared = undefined;
    this.#search.run(input);
  }

  #controls({ request, tiling }: Case) {
    const { t } = this;
    const { options = {} } = request;
    const setOption = (change: Options) =>
      this.emit("cubetile-load", {
        request: { ...request, options: { ...options, ...change } },
        tiling,
      });
    const pin = (group: PinGroup, label: string) =>
      checkbox(label, this.state[group] === true, (on) => this.setState({ [group]: on }));
    return html`<div class="row">
        ${segments(
          t("Form", "形式"),
          [
            ["cube", "TCubeTiling"],
            ["catlass", "CATLASS"],
          ],
          options.form ?? "cube",
          (form) => setOption({ form }),
        )}
        ${checkbox(t("Split K", "切分 K"), options.splitK === true, (splitK) => setOption({ splitK }))}
        ${checkbox(t("Several blocks a core", "每核多块"), options.blockLoop === true, (blockLoop) => setOption({ blockLoop }))}
        <span class="push">${select(t("List", "列出"), lengths, this.state.top ?? lengths[0], (top) => this.setState({ top }))}</span>
      </div>
      <div class="row">
        <span class="muted">${t("Keep as it is:", "保持不变：")}</span>
        ${pin("tile", t("base tile", "基本块"))} ${pin("block", t("block", "单核块"))} ${pin("order", t("order", "遍历顺序"))}
      </div>`;
  }

  #candidate(entry: RankedTiling, { ranked }: SearchResult) {
    const { t } = this;
    const summary = summaryOf(entry.tiling, t);
    const tied = ranked.some((other) => other !== entry && other.rank === entry.rank);
    const current = JSON.stringify(entry.tiling) === JSON.stringify(this.case?.tiling);
    return html`<tbody class=${current ? "current" : ""}>
      <tr>
        <th scope="row">${entry.rank}${tied ? html` <span class="badge muted">${t("tie", "并列")}</span>` : nothing}</th>
        <td class="num"><b>${format.time(entry.us)}</b></td>
        <td class="num">${entry.isVendor ? t("vendor", "厂商") : entry.speedup && `${entry.speedup.toFixed(2)}×`}</td>
        ${summary.map(([, text]) => html`<td>${text}</td>`)}
        <td class="num">
          <button aria-pressed=${current} @click=${() => this.emit("cubetile-load", { tiling: entry.tiling })}>${current ? t("Loaded", "已载入") : t("Load", "载入")}</button>
          <button @click=${() => {
            this.compared = entry;
          }}>${t("Compare", "对比")}</button>
        </td>
      </tr>
      <tr>
        <td></td>
        <td colspan=${summary.length + 3} class="muted small">
          ${entry.why} ${entry.kernelMust.map((duty) => html`<div class="warn">${duty}</div>`)}
        </td>
      </tr>
    </tbody>`;
  }

  #shortlist(result: SearchResult) {
    const { t } = this;
    const headings = result.ranked[0] ? summaryOf(result.ranked[0].tiling, t) : [];
    const table = html`<table>
      <thead>
        <tr>
          <th>#</th><th class="num">${t("Modelled", "模型时间")}</th><th class="num">${t("Gain", "加速比")}</th>
          ${headings.map(([heading]) => html`<th>${heading}</th>`)}<td></td>
        </tr>
      </thead>
      ${result.ranked.map((entry) => this.#candidate(entry, result))}
    </table>`;
    return html`${note("info", result.verdict)} ${scroller(t("Shortlist", "候选列表"), table)}
    ${result.notes.map((line) => html`<p class="muted small">${line}</p>`)}`;
  }

  readonly #keepPartState = (event: HTMLElementEventMap["cubetile-state"]): void => {
    event.stopPropagation();
    this.setState(event.detail);
  };

  override render() {
    const { t, case: given, compared } = this;
    if (!given) return nothing;
    const { value, error, pending } = this.#search;
    return html`<div class="sections" @cubetile-state=${this.#keepPartState}>
      <section class="stack" aria-busy=${pending}>
        <h2>${t("Shortlist", "候选列表")}</h2>
        ${this.#controls(given)} ${error ? errorNote(error) : value && this.#shortlist(value)}
        ${compared && html`<cubetile-comparison .case=${given} .other=${compared.tiling} lang=${this.language} label=${t(`number ${compared.rank}`, `第 ${compared.rank} 名`)}></cubetile-comparison>`}
      </section>
      <section class="stack">
        <h2>${t("Time around this tiling", "当前 tiling 附近的时间")}</h2>
        <cubetile-heat-map .case=${given} .state=${this.state} lang=${this.language}></cubetile-heat-map>
      </section>
      <section class="stack">
        <h2>${t("Sweep", "形状扫描")}</h2>
        <cubetile-sweep-plot .case=${given} .state=${this.state} lang=${this.language}></cubetile-sweep-plot>
      </section>
    </div>`;
  }
}
