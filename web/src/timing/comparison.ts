import type { Case, CompareResult, SimulateResult } from "cubetile";
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { meterStyles, track } from "../charts/meters.js";
import { summaryOf } from "../charts/tiling-summary.js";
import { attempt, errorNote, format, note, type Outcome, scroller, View } from "../kit/index.js";
import { unitNames, units } from "./units.js";

/** The case's tiling beside another, which is the vendor's if none is given. */
@customElement("cubetile-comparison")
export class Comparison extends View {
  static override styles = [View.styles, meterStyles];

  @property({ type: Object }) other: Case["tiling"];
  /** The heading over the other tiling. */
  @property() label = "";

  #outcome: Outcome<CompareResult> | undefined;

  protected override willUpdate(changed: PropertyValues): void {
    const given = this.case;
    if (!given || !(this.caseChanged(changed) || changed.has("other"))) return;
    this.#outcome = attempt(() =>
      this.ct.compare({ ...given, otherTiling: this.other, lang: this.language }),
    );
  }

  #rows(both: SimulateResult[]) {
    const { t } = this;
    const longestUs = Math.max(...both.map(({ us }) => us));
    const timeRow = (label: string, fill: string, usOf: (result: SimulateResult) => number) =>
      html`<tr>
        <th scope="row">${label}</th>
        ${both.map(usOf).map((us) => html`<td>${format.time(us)}${track(us / longestUs, `var(--${fill})`)}</td>`)}
      </tr>`;
    const textRow = (label: string, texts: (string | undefined)[]) =>
      html`<tr><th scope="row">${label}</th>${texts.map((text) => html`<td>${text ?? "–"}</td>`)}</tr>`;
    const summaries = both.map(({ tiling }) => new Map(summaryOf(tiling, t)));
    const headings = new Set(summaries.flatMap((summary) => [...summary.keys()]));
    return [
      ...[...headings].map((heading) =>
        textRow(
          heading,
          summaries.map((each) => each.get(heading)),
        ),
      ),
      textRow(
        t("Copied to L1", "搬入 L1"),
        both.map(({ bytes }) => format.bytes(bytes.mte2)),
      ),
      timeRow(t("Modelled time", "模型时间"), "accent", ({ us }) => us),
      ...unitNames.map((unit) =>
        timeRow(unit, units[unit].token, ({ pipes }) => pipes[units[unit].time]),
      ),
    ];
  }

  override render() {
    const { t } = this;
    const result = this.#outcome?.value;
    if (!result) return errorNote(this.#outcome?.error);
    const table = html`<table>
      <thead>
        <tr><td></td><th>${t("First: on screen", "第一个：当前")}</th><th>${t("Second: ", "第二个：")}${this.label}</th></tr>
      </thead>
      <tbody>${this.#rows([result.first, result.second])}</tbody>
    </table>`;
    return html`<div class="columns">
      ${scroller(t("Two tilings side by side", "两个 tiling 对比"), table)}
      <div class="stack">
        ${note("info", result.verdict)}
        ${result.differences.length > 0 ? html`<ul class="stack">${result.differences.map((line) => html`<li>${line}</li>`)}</ul>` : nothing}
      </div>
    </div>`;
  }
}
