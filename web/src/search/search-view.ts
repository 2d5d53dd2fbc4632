import type { Case, Options, RankedTiling, SearchResult, VerbInput } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { meterStyles, track } from "../charts/meters.js";
import { summaryOf, type Tiling } from "../charts/tiling-summary.js";
import {
  checkbox,
  errorNote,
  format,
  Job,
  note,
  region,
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

/** A row of the shortlist: a candidate, or the vendor's tiling where it is not one of them. */
type Entry = Pick<RankedTiling, "tiling" | "us" | "isVendor"> & Partial<RankedTiling>;

function entriesOf({ ranked, vendor }: SearchResult): Entry[] {
  const listed = !vendor || ranked.some(({ isVendor }) => isVendor);
  return listed ? ranked : [...ranked, { ...vendor, isVendor: true }];
}

const searchesShapes = ({ options, tiler }: Case["request"]) =>
  options?.form === "catlass" || tiler === "catlass";

const isSame = (tiling: Tiling, other: object = {}) =>
  Object.entries(tiling).every(
    ([name, value]) => `${value}` === `${(other as Record<string, unknown>)[name]}`,
  );

/** The shortlist of fast tilings, the time around the current one, and a sweep over shapes. */
@customElement("cubetile-search-view")
export class SearchView extends View<SearchState> {
  static override styles = [
    View.styles,
    meterStyles,
    css`
      tbody { border-bottom: 1px solid var(--line); }
      tbody :is(td, th) { border: 0; white-space: nowrap; }
      tbody td[colspan] { padding: 0 8px 7px; white-space: normal; }
      tbody tr:hover { background: none; }
      tbody:is(:hover, .current) { background: var(--panel); }
      tbody.current { box-shadow: inset 3px 0 var(--accent); }
      .track { height: 6px; }
      /* The reason stays in sight while a narrow table scrolls. */
      .scroll { container-type: inline-size; }
      .why { position: sticky; left: 8px; max-width: calc(100cqi - 16px); }
      .why::first-letter { text-transform: uppercase; }
      button[aria-pressed="true"] { border-color: var(--accent); color: var(--accent); }
    `,
  ];

  @state() private compared: Entry | undefined;

  readonly #search = new Job(this, (worker, input: VerbInput<"search">) => worker.search(input));
  #asked = "";

  #pins({ request, tiling = {} }: Case): Case["tiling"] {
    if ("l1" in tiling !== searchesShapes(request)) return undefined;
    const names = Object.entries(pinGroups).flatMap(([group, fields]) =>
      this.state[group as PinGroup] ? fields : [],
    );
    const pins = Object.entries(tiling).filter(([name]) => names.includes(name));
    return pins.length > 0 ? Object.fromEntries(pins) : undefined;
  }

  protected override willUpdate(): void {
    if (!this.case) return;
    const top = Number(lengths.find((length) => length === this.state.top) ?? lengths[0]);
    const input = { ...this.case, tiling: this.#pins(this.case), top, lang: this.language };
    // Loading a candidate changes the case, but not the question.
    if (JSON.stringify(input) === this.#asked) return;
    this.#asked = JSON.stringify(input);
    this.compared = undefined;
    this.#search.run(input);
  }

  #controls({ request, tiling = {} }: Case) {
    const { t } = this;
    const { options = {} } = request;
    const setOption = (change: Options) =>
      this.emit("cubetile-load", { request: { ...request, options: { ...options, ...change } } });
    const catlass = searchesShapes(request);
    const pin = (group: PinGroup, label: string) =>
      checkbox(label, this.state[group] === true, (on) => this.setState({ [group]: on }));
    const forms = [
      ["cube", "TCubeTiling"],
      ["catlass", "CATLASS"],
    ] as const;
    return html`<div class="row">
        ${request.tiler === "catlass" ? nothing : segments(t("Form", "形式"), forms, options.form ?? "cube", (form) => setOption({ form }))}
        ${checkbox(t("Split K", "切分 K"), options.splitK === true, (splitK) => setOption({ splitK }))}
        ${catlass ? nothing : checkbox(t("Several blocks a core", "每核多块"), options.blockLoop === true, (blockLoop) => setOption({ blockLoop }))}
        <span class="push">${select(t("List", "列出"), lengths, this.state.top ?? lengths[0], (top) => this.setState({ top }))}</span>
      </div>
      <div class="row" ?hidden=${"l1" in tiling !== catlass}>
        <span class="muted">${t("Keep your tiling's", "保持当前 tiling 的")}</span>
        ${pin("tile", t("base tile", "基本块"))} ${pin("block", t("block", "单核块"))} ${pin("order", t("order", "遍历顺序"))}
      </div>`;
  }

  #row(entry: Entry, all: Entry[], headings: string[]) {
    const { t } = this;
    const { tiling, us, rank, speedup, leastSpeedup = speedup, why, kernelMust = [] } = entry;
    const summary = new Map(summaryOf(tiling, t));
    const tied = all.some((other) => other !== entry && other.rank === rank);
    const current = isSame(tiling, this.case?.tiling);
    const compared = entry === this.compared;
    const least = t(
      `At least ${leastSpeedup?.toFixed(2)}× when the model's uncertain parameters move`,
      `模型的不确定参数变动时至少为 ${leastSpeedup?.toFixed(2)}×`,
    );
    const gain = speedup && html`<span title=${least}>${speedup.toFixed(2)}×</span>`;
    const slowestUs = Math.max(...all.map((each) => each.us));
    const compare = () => {
      this.compared = compared ? undefined : entry;
    };
    return html`<tbody class=${current ? "current" : ""}>
      <tr>
        <th scope="row">${rank ?? "–"}${tied ? html` <span class="badge muted">${t("tie", "并列")}</span>` : nothing}</th>
        <td class="num"><b>${format.time(us)}</b>${track(us / slowestUs, entry.isVendor ? "var(--edge)" : "var(--accent)")}</td>
        <td class="num">${entry.isVendor ? t("vendor", "厂商") : gain}</td>
        ${headings.map((heading) => html`<td>${summary.get(heading) ?? "–"}</td>`)}
        <td class="num">
          <button aria-pressed=${current} @click=${() => this.emit("cubetile-load", { tiling })}>${t("Load", "载入")}</button>
          <button aria-pressed=${compared} @click=${compare}>${t("Compare", "对比")}</button>
        </td>
      </tr>
      <tr ?hidden=${!why}>
        <td colspan=${headings.length + 4} class="small">
          <p class="why muted">${why}</p>
          ${kernelMust.map((duty) => html`<p class="why warn">${duty}</p>`)}
        </td>
      </tr>
    </tbody>`;
  }

  #shortlist(result: SearchResult) {
    const { t } = this;
    const all = entriesOf(result);
    const headings = all[0] ? summaryOf(all[0].tiling, t).map(([heading]) => heading) : [];
    const table = html`<table>
      <thead>
        <tr>
          <th>#</th><th class="num">${t("Modelled", "估算耗时")}</th><th class="num">${t("Gain", "加速比")}</th>
          ${headings.map((heading) => html`<th>${heading}</th>`)}<td></td>
        </tr>
      </thead>
      ${all.map((entry) => this.#row(entry, all, headings))}
    </table>`;
    return html`${note("info", result.verdict)} ${scroller(t("Candidates", "候选方案"), table)}
    ${result.notes.map((line) => html`<p class="why muted small">${line}</p>`)}`;
  }

  #comparison(given: Case, { tiling, rank, isVendor }: Entry) {
    const { t } = this;
    const label = isVendor ? t("the vendor's", "厂商") : t(`number ${rank}`, `第 ${rank} 名`);
    return html`<cubetile-comparison .case=${given} .other=${tiling} lang=${this.language} label=${label}></cubetile-comparison>`;
  }

  readonly #keepPartState = (event: HTMLElementEventMap["cubetile-state"]): void => {
    event.stopPropagation();
    this.setState(event.detail);
  };

  override render() {
    const { t, case: given, compared } = this;
    if (!given) return nothing;
    const { value, error, pending } = this.#search;
    const { state: kept, language } = this;
    const shortlist = html`${this.#controls(given)}
      <div class="stack" aria-busy=${pending}>${error ? errorNote(error) : value && this.#shortlist(value)}</div>
      ${compared && this.#comparison(given, compared)}`;
    return html`<div class="sections" @cubetile-state=${this.#keepPartState}>
      ${region(t("Shortlist", "候选列表"), shortlist)}
      ${region(t("Time around your tiling", "当前 tiling 附近的耗时"), html`<cubetile-heat-map .case=${given} .state=${kept} lang=${language}></cubetile-heat-map>`)}
      ${region(t("Sweep over shapes", "形状扫描"), html`<cubetile-sweep-plot .case=${given} .state=${kept} lang=${language}></cubetile-sweep-plot>`)}
    </div>`;
  }
}
