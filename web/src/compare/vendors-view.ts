import type { Case, Tiler } from "cubetile";
import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { note, View } from "../kit/index.js";
import { Analysis } from "../tiling/analysis.js";
import { provenanceOf, requestFor, tilerNames, tilers } from "../tiling/tilers.js";
import { leaves, valueList } from "../tiling/values.js";
import type { Column, Row } from "./side-by-side.js";
import "./side-by-side.js";

const list = (lines: readonly unknown[] | undefined) =>
  lines?.length ? html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>` : undefined;

/** What each of the vendor's three tilers answers to one request. */
@customElement("cubetile-vendors-view")
export class VendorsView extends View {
  #columns: Column[] = [];

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.case || !this.caseChanged(changed)) return;
    const shown = Analysis.of(this.ct, this.case, this.language);
    this.#columns = tilers.map((tiler) =>
      this.#column(tiler, { ...shown.given, request: requestFor(tiler, shown), tiling: undefined }),
    );
  }

  #column(tiler: Tiler, asked: Case): Column {
    const { t } = this;
    const name = t(...tilerNames[tiler]);
    const about = {
      host: t("GetTiling on the host, at run time.", "运行时在 Host 侧调用 GetTiling。"),
      static: t(
        "At compile time, for the block and base tile on screen.",
        "编译期计算，沿用当前的单核块与基本块。",
      ),
      catlass: t("The dynamic tiler of its matmul examples.", "其 matmul 样例中的动态 tiler。"),
    }[tiler];
    const use = () => this.emit("cubetile-load", { request: asked.request, tiling: undefined });
    return {
      title: name,
      case: asked,
      extra: html`<button @click=${use}>${t(`Use ${name}`, `使用 ${name}`)}</button>
        <span class="small muted">${about}</span>`,
    };
  }

  override render() {
    if (!this.case) return nothing;
    const { t } = this;
    const rows: Row[] = [
      {
        label: t("Answer, less zeros", "结果（略去 0）"),
        cell: ({ tiled, vendorErrors }) =>
          tiled.value &&
          html`<div class="stack">
            ${vendorErrors.map(({ message }) => note("bad", message))}
            ${valueList(leaves(tiled.value.vendor).filter(([, text]) => text !== "0"))}
          </div>`,
      },
      {
        label: t("Why", "原因"),
        cell: ({ tiled }) => list(tiled.value?.reasons),
      },
      { label: t("Notes", "说明"), cell: ({ tiled }) => list(tiled.value?.notes) },
      {
        label: t("Source", "来源"),
        cell: ({ given }) => list([t(...provenanceOf(given.request.tiler ?? "host"))]),
      },
    ];
    return html`<div class="stack">
      <h2>${t("The vendor's three tilers on this problem", "厂商三种 tiler 对该问题的结果")}</h2>
      <cubetile-side-by-side .columns=${this.#columns} .lastRows=${rows} lang=${this.language} .hover=${this.hover}>
      </cubetile-side-by-side>
    </div>`;
  }
}
