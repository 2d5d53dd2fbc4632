import type { Case, CompareResult, SimulateResult } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { meterStyles, track } from "../charts/meters.js";
import { summaryOf } from "../charts/tiling-summary.js";
import { attempt, errorNote, format, note, type Outcome, scroller, View } from "../kit/index.js";
import { unitNames, units } from "./units.js";

/** The case's tiling beside another, which is the vendor's if none is given. */
@customElement("cubetile-comparison")
export class Comparison extends View {
  static override styles = [
    View.styles,
    meterStyles,
    css`
      td, tbody th { white-space: nowrap; }
      td > div { display: grid; grid-template-columns: 4.6em 1fr; align-items: center; }
      ul { display: grid; gap: 4px; padding-left: 18px; list-style: disc; }
      li::marker { color: var(--edge); }
    `,
  ];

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
        ${both.map(usOf).map((us) => html`<td><div>${format.time(us)}${track(us / longestUs, `var(--${fill})`)}</div></td>`)}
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
      timeRow(t("Modelled time", "估算耗时"), "accent", ({ us }) => us),
      ...unitNames.map((unit) =>
        timeRow(unit, units[unit].token, ({ pipes }) => pipes[units[unit].time]),
      ),
    ];
  }

  override render() {
    const { t } = this;
    const result = this.#outcome?.value;
    if (!result) return errorNote(this.#outcome?.error);
    if (JSON.stringify(result.first.tiling) === JSON.stringify(result.second.tiling)) {
      return html`<p class="muted">
        ${t("The two tilings are the same. Change a field to see what it does.", "两个 tiling 相同。修改某个字段即可看到它的影响。")}
      </p>`;
    }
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
        ${result.differences.length > 0 ? html`<ul>${result.differences.map((line) => html`<li>${line}</li>`)}</ul>` : nothing}
      </div>
    </div>`;
  }
}
