import type { Case, Request } from "cubetile";
import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { attempt, format, View } from "../kit/index.js";
import { Analysis, readCase } from "../tiling/analysis.js";
import { chipName, typesOf } from "../tiling/names.js";
import type { Column, Row } from "./side-by-side.js";
import "./side-by-side.js";

/** A copy of the case, kept beside it while it changes. */
@customElement("cubetile-compare-view")
export class CompareView extends View<{ copy: Case }> {
  #copy: Case | undefined;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("state")) this.#copy = readCase(this.ct, this.state.copy, this.language).value;
  }

  /** The tiling is frozen too: the question is what becomes of it on another chip or type. */
  #duplicate(shown: Case): void {
    this.setState({ copy: shown });
    this.emit("cubetile-load", { tiling: shown.tiling });
  }

  override render() {
    if (!this.case) return nothing;
    const { t } = this;
    const shown = Analysis.of(this.ct, this.case, this.language).case;
    const copy = this.#copy;
    const duplicate = (style: string) =>
      html`<button class=${style} @click=${() => this.#duplicate(shown)}>${t("Duplicate this case", "复制当前用例")}</button>`;
    if (!copy) {
      return html`<div class="empty">
        <p>${t(
          "Keep a copy, then change the chip, a type or the tiling, and read what differs.",
          "先保留一份副本，再修改芯片、数据类型或 tiling，即可查看差异。",
        )}</p>
        <br />${duplicate("primary")}
      </div>`;
    }
    const restore = () => this.emit("cubetile-load", copy);
    const columns: Column[] = [
      {
        title: t("The copy", "副本"),
        case: copy,
        extra: html`<button @click=${restore}>${t("Go back to it", "恢复为副本")}</button>`,
      },
      { title: t("Now", "当前"), case: shown, extra: duplicate("") },
    ];
    return html`<div class="stack">
      <h2>${t("Before and after", "前后对比")}</h2>
      <cubetile-side-by-side .columns=${columns} .firstRows=${this.#problemRows()} .lastRows=${this.#layoutRows()}
        lang=${this.language} .hover=${this.hover}></cubetile-side-by-side>
    </div>`;
  }

  #problemRows(): Row[] {
    const { t } = this;
    const row = (label: string, text: (request: Request) => string): Row => ({
      label,
      cell: ({ given }) => text(given.request),
    });
    return [
      row(t("Chip", "芯片"), ({ chip }) => chipName(chip)),
      row(t("Shape", "形状"), ({ m, n, k }) => format.shape(m, n, k)),
      row(t("Types", "数据类型"), typesOf),
    ];
  }

  #layoutRows(): Row[] {
    return (["A", "B"] as const).map((follow) => ({
      label: this.t(`Layouts of ${follow}`, `${follow} 的布局`),
      cell: (analysis) => {
        const grids = attempt(() => this.ct.explore({ ...analysis.case, follow })).value?.grids;
        return (
          grids &&
          html`<ul>${grids.map(({ role, expr }) => html`<li>${role} <code>${expr}</code></li>`)}</ul>`
        );
      },
    }));
  }
}
