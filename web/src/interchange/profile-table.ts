import type { Case, CubetileWorker, ImportEntry, ImportResult, Request } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { typesOf } from "../compare/compare-view.js";
import { chipName } from "../forms/request-form.js";
import { errorNote, format, Job, scroller, View } from "../kit/index.js";
import { foundIn, importEntry } from "./entries.js";

interface Matmul {
  entry: ImportEntry;
  request?: Request;
  best?: { tiling: Case["tiling"]; us: number };
  /** Why there is no best. */
  refusal?: string;
}

const totalUs = ({ measuredUs = 0, count }: ImportEntry) => measuredUs * count;

const gainUs = ({ entry, best }: Matmul) =>
  best ? totalUs(entry) - best.us * entry.count : -Infinity;

/** A profile's matmuls, measured beside the best modelled time, with most to gain first. */
@customElement("cubetile-profile-table")
export class ProfileTable extends View {
  static override styles = [
    View.styles,
    css`
      td { white-space: nowrap; }
      tbody th { max-width: 160px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      td.muted { white-space: normal; }
      td button { min-height: 24px; }
    `,
  ];

  @property({ attribute: false }) profile: ImportResult | undefined;

  /** They fill in as the search goes, the costliest first. */
  #matmuls: Matmul[] = [];
  #chip = "";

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
      [matmul.best] = (await worker.search({ request, top: 1, lang })).ranked;
    } catch (error) {
      if ((error as Error).name !== "CubetileError") throw error;
      matmul.refusal = (error as Error).message;
    }
  }

  protected override willUpdate(changed: PropertyValues): void {
    const chip = JSON.stringify(this.case?.request.chip);
    if (!changed.has("profile") && chip === this.#chip) return;
    this.#chip = chip;
    this.#matmuls = (this.profile?.entries ?? [])
      .toSorted((one, other) => totalUs(other) - totalUs(one))
      .map((entry) => ({ entry }));
    this.#search.run(this.#matmuls);
  }

  override render() {
    if (!this.case) return nothing;
    const { t } = this;
    const chip = chipName(this.case.request);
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
          `Modelled on the ${chip} with a cold L2: choose the chip that the profile came from. The gain is an estimate, over all calls.`,
          `按 ${chip}、L2 为冷态估算；请选择采集该 profile 的芯片。可节省时间为所有调用合计的估算值。`,
        )}
      </p>
      ${errorNote(this.#search.error)}
      ${scroller(
        t("Matmuls", "Matmul 列表"),
        html`<table aria-busy=${this.#search.pending}>
          <thead><tr>
            <th>${t("Name", "名称")}</th><th>M × N × K</th><th>${t("Types", "数据类型")}</th>
            ${figures.map((figure) => html`<th class="num">${figure}</th>`)}<td></td>
          </tr></thead>
          <tbody>${sorted.map((matmul) => this.#row(matmul))}</tbody>
        </table>`,
      )}
    </div>`;
  }

  #row(matmul: Matmul) {
    const { t } = this;
    const { entry, request, best, refusal } = matmul;
    const gain = gainUs(matmul);
    const open = () => this.emit("cubetile-load", { request, tiling: best?.tiling });
    return html`<tr>
      <th scope="row" title=${entry.name ?? ""}>${entry.name ?? "–"}</th>
      <td>${request && format.shape(request.m, request.n, request.k)}</td>
      <td>${request && typesOf(request)}</td>
      <td class="num">${format.count(entry.count)}</td>
      <td class="num">${entry.measuredUs === undefined ? "–" : format.time(entry.measuredUs)}</td>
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
