import type { Case, CubetileError } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { format, icon, Job, View } from "../kit/index.js";
import type { Analysis } from "../tiling/analysis.js";
import { assignments, boundNames } from "../tiling/names.js";
import { tilerNames } from "../tiling/tilers.js";
import { verdictOf } from "../tiling/verdict.js";

/** Whether the tiling may be used, what to do if not, and about how long it takes. */
@customElement("cubetile-verdict-bar")
export class VerdictBar extends View {
  static override styles = [
    View.styles,
    css`
      :host { container-type: inline-size; }
      .bar {
        display: flex;
        align-items: center;
        gap: 2px 12px;
        min-height: 40px;
        padding: 4px 14px;
        border-bottom: 1px solid var(--line);
        background: color-mix(in srgb, var(--tone) 7%, var(--bg));
      }
      [role="status"] { display: flex; align-items: baseline; gap: 12px; min-width: 0; }
      strong { color: var(--tone); font-size: 14px; white-space: nowrap; }
      .detail { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      button, .time { flex: none; white-space: nowrap; }
      @container (width < 720px) {
        .bar { flex-wrap: wrap; column-gap: 8px; }
        [data-tone="good"] .detail, .time .muted { display: none; }
        [role="status"] { flex: 1; flex-wrap: wrap; gap: 0 12px; }
        .detail { max-height: 3lh; font-size: 12px; white-space: normal; }
      }
    `,
  ];

  @property({ attribute: false }) analysis!: Analysis;
  /** Why what was last typed cannot be read. The analysis is then of the case before it. */
  @property({ attribute: false }) error: CubetileError | undefined;

  readonly #timing = new Job(this, (worker, input: Case) => worker.simulate(input));

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("analysis")) return;
    if (this.analysis.checked?.valid) this.#timing.run(this.analysis.case);
    else this.#timing.cancel();
  }

  override render() {
    const { t, error } = this;
    const { tone, headline } = error
      ? ({ tone: "warn", headline: t("Bad input", "输入有误") } as const)
      : verdictOf(this.analysis, t);
    const detail = error
      ? `${error.message}${t(". The last good picture stays.", "。仍显示上一次的有效结果。")}`
      : this.#detail();
    return html`<div class="bar" data-tone=${tone} style="--tone: var(--${tone})">
      <p role="status" aria-label=${t("Verdict", "结论")}>
        <strong>${icon(tone)} ${headline}</strong> <span class="detail" title=${detail}>${detail}</span>
      </p>
      ${error ? nothing : html`${this.#actions()} ${this.#time()}`}
    </div>`;
  }

  #detail(): string {
    const { t } = this;
    const { error, errors, warnings, given, vendorErrors } = this.analysis;
    const cause = error ?? errors[0];
    if (cause) return cause.message;
    const tiler = t(...tilerNames[given.request.tiler ?? "host"]);
    const repaired = vendorErrors.length > 0;
    const origin = given.tiling
      ? t("Your tiling", "自定义的 tiling")
      : repaired
        ? t(`The ${tiler} tiler's answer, repaired`, `${tiler} tiler 的结果，已修复`)
        : t(`From the ${tiler} tiler`, `来自 ${tiler} tiler`);
    const advice = t(
      `${format.plural(warnings.length, "piece")} of advice`,
      `${warnings.length} 条建议`,
    );
    return warnings.length > 0 ? `${origin} · ${advice}` : origin;
  }

  #actions() {
    const { t } = this;
    const { checked, given } = this.analysis;
    const load = (tiling: Case["tiling"]) => () => this.emit("cubetile-load", { tiling });
    const repair = html`<button class="primary" title=${assignments(checked?.repairs ?? {})}
      @click=${load(checked?.repaired)}>${t("Repair", "修复")}</button>`;
    const retile = html`<button title=${t("Drop this tiling for the tiler's", "放弃当前 tiling，改用 tiler 的结果")}
      @click=${load(undefined)}>${t("Re-tile", "重新切分")}</button>`;
    return html`${checked?.repaired ? repair : nothing} ${given.tiling ? retile : nothing}`;
  }

  #time() {
    const { t } = this;
    const { value, error } = this.#timing;
    if (!value || error) return nothing;
    const band = value.accuracy.band;
    const spread = band
      ? `${format.time(band.lowUs)} – ${format.time(band.highUs)}`
      : t("uncalibrated", "未校准");
    return html`<span class="time push">
      <b>≈ ${format.time(value.us)}</b>
      <span class="muted">${t(`modelled (${spread})`, `模型估算（${spread}）`)} · ${t(...boundNames[value.bound])}</span>
    </span>`;
  }
}
