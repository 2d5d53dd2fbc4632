import type { Case, CubetileWorker, ImportEntry, ImportResult, Request } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { errorNote, format, Job, scroller, View } from "../kit/index.js";
import { chipName, typesOf } from "../tiling/names.js";
import { foundIn, importEntry, Pager } from "./entries.js";

interface Matmul {
  entry: ImportEntry;
  request?: Request;
  /** Its time is of a whole call, which may be a batch of products. */
  best?: { tiling: Case["tiling"]; us: number };
  /** Why there is no best. */
  refusal?: string;
}

const totalUs = ({ measuredUs = 0, count }: ImportEntry) => measuredUs * count;

const gainUs = ({ entry, best }: Matmul) =>
  best ? totalUs(entry) - best.us * entry.count : -Infinity;

/** The two of the profiler's ratios that tell computing from loading. */
const sharesOf = ({ pipes = {} }: ImportEntry) =>
  (["mac", "mte2"] as const)
    .flatMap((pipe) => (pipes[pipe] === undefined ? [] : `${pipe} ${format.percent(pipes[pipe])}`))
    .join(" · ");

/** A profile's matmuls, measured beside the best modelled time, with most to gain first. */
@customElement("cubetile-profile-table")
export class ProfileTable extends View {
  static override styles = [
    View.styles,
    css`
      td { white-space: nowrap; }
      tbody th { max-width: 160px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      small { display: block; color: var(--muted); font-size: 11px; }
      td.muted { white-space: normal; }
      td button { min-height: 24px; }
    `,
  ];

  @property({ attribute: false }) profile: ImportResult | undefined;

  /** They fill in as the search goes, the costliest first. */
  #matmuls: Matmul[] = [];
  #asked = "";
  readonly #pager = new Pager(this);

  readonly #search = new Job(this, async (worker, matmuls: Matmul[], progress) => {
    for (const [index, matmul] of matmuls.entries()) {
      await this.#model(worker, matmul);
      progress((index + 1) / matmuls.length);
    }
  });

  async #model(worker: CubetileWorker, matmul: Matmul): Promise<void> {
    const { profile, case: current, language: lang } = this;
    if (!profile || !current) return;
    try {
      const base = { request: current.request };
      const { applied } = await importEntry(worker, foundIn(profile, matmul.entry), base, lang);
      if (!applied) return;
      // The library kernels that a profile measures loop over blocks.
      const request = { ...applied.request, options: { blockLoop: true } };
      matmul.request = request;
      const [best] = (await worker.search({ request, top: 1, lang })).ranked;
      matmul.best = best && { tiling: best.tiling, us: best.us * (matmul.entry.batch ?? 1) };
    } catch (error) {
      if ((error as Error).name !== "CubetileError") throw error;
      matmul.refusal = (error as Error).message;
    }
  }

  protected override willUpdate(changed: PropertyValues): void {
    const asked = JSON.stringify([this.case?.request.chip, this.language]);
    if (!changed.has("profile") && asked === this.#asked) return;
    this.#asked = asked;
    this.#matmuls = (this.profile?.entries ?? [])
      .toSorted((one, other) => totalUs(other) - totalUs(one))
      .map((entry) => ({ entry }));
    this.#search.run(this.#matmuls);
  }

  override render() {
    if (!this.case) return nothing;
    const { t } = this;
    const chip = chipName(this.case.request.chip);
    const sorted = this.#matmuls
      .filter(({ request, refusal }) => request ?? refusal)
      .sort((one, other) => gainUs(other) - gainUs(one));
    const figures = [
      t("Calls", "次数"),
      t("Measured", "实测"),
      t("Best modelled", "最优估算"),
      t("To gain", "可节省"),
    ];
    return html`<div class="stack">
      <div class="row">
        <h2>${t("Matmuls by time to gain", "按可节省时间排序的 matmul")}</h2>
        <progress ?hidden=${!this.#search.pending} .value=${this.#search.done}
          aria-label=${t("Searching", "正在搜索")}></progress>
      </div>
      <p class="small muted">
        ${t(
          `Modelled on the ${chip} with a cold L2: choose the chip that the profile came from. The gain is an estimate, over all calls; a batch counts as so many single products.`,
          `按 ${chip}、L2 为冷态估算；请选择采集该 profile 的芯片。可节省时间为所有调用合计的估算值；batch 按逐个计算计。`,
        )}
      </p>
      ${errorNote(this.#search.error)}
      ${scroller(
        t("Matmuls", "Matmul 列表"),
        html`<table aria-busy=${this.#search.pending}>
          <thead><tr>
            <th>${t("Name", "名称")}</th><th>M × N × K</th>
            ${figures.map((figure) => html`<th class="num">${figure}</th>`)}<td></td>
          </tr></thead>
          <tbody>${this.#pager.shown(sorted).map((matmul) => this.#row(matmul))}</tbody>
        </table>`,
      )}
      ${this.#pager.button(sorted.length)}
    </div>`;
  }

  #row(matmul: Matmul) {
    const { t } = this;
    const { entry, request, best, refusal } = matmul;
    const gain = gainUs(matmul);
    const open = () => this.emit("cubetile-load", { request, tiling: best?.tiling });
    return html`<tr>
      <th scope="row" title=${entry.name ?? ""}>${entry.name ?? "–"}</th>
      <td>
        ${request && format.shape(request.m, request.n, request.k)}
        ${entry.batch && entry.batch > 1 ? html`<span class="badge">batch ${entry.batch}</span>` : nothing}
        <small>${request && typesOf(request)}</small>
      </td>
      <td class="num">${format.count(entry.count)}</td>
      <td class="num">
        ${entry.measuredUs === undefined ? "–" : format.time(entry.measuredUs)}
        <small>${sharesOf(entry)}</small>
      </td>
      ${
        best
          ? html`<td class="num">≈ ${format.time(best.us)}</td>
              <td class="num">${gain > 0 ? html`<b>${format.time(gain)}</b>` : t("none", "无")}</td>`
          : html`<td colspan="2" class="muted small">${refusal ?? "…"}</td>`
      }
      <td>${request && html`<button @click=${open}>${t("Open", "打开")}</button>`}</td>
    </tr>`;
  }
}
