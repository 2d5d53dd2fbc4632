import type { Finding, TileShapes } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { note, segments, swatch, type Words } from "../kit/index.js";
import { applied, findingNote } from "../tiling/findings.js";
import { provenanceOf, requestFor, tilerNames, tilers } from "../tiling/tilers.js";
import { type Field, isNamed, mentions, spell } from "./field.js";
import { Form } from "./form.js";
import { valueAt } from "./paths.js";
import { type FieldGroup, tilingGroups } from "./tiling-fields.js";

/** Those of CATLASS's basic matmul, to start from where its tiler has no answer. */
const usualShapes: Partial<TileShapes> = { l1: [128, 256, 256], l0: [128, 256, 64] };

/** A tiling in either form as editable fields, each group with its findings and its reasons. */
@customElement("cubetile-tiling-form")
export class TilingForm extends Form {
  static override styles = [
    Form.styles,
    css`
      .body { gap: 10px; }
      .group { gap: 3px; }
      .field > span { font-family: var(--mono); }
      .edited > span { color: var(--accent); font-weight: 700; }
      .edited > span::after { content: "*"; }
      .lit > :is(input, select) { background: color-mix(in srgb, var(--accent) 12%, var(--bg)); }
      h3 { color: var(--text); }
      .reason { color: var(--muted); font-size: 11.5px; line-height: 1.35; }
      .finding { display: flex; flex-direction: column; align-items: start; gap: 2px; }
      .finding code { font-size: 11px; }
      .fixes { display: flex; flex-wrap: wrap; gap: 4px; margin-top: 2px; }
      .fix { min-height: 24px; padding: 1px 8px; font-size: 12px; text-align: left; }
      .group > .note { margin-block: 2px; }
      .top { flex-wrap: nowrap; }
      .top .segments { font-size: 12px; }
      .top .segments button { padding-inline: 7px; }
    `,
  ];

  get #groups() {
    return tilingGroups[this.case?.tiling && "l1" in this.case.tiling ? "shapes" : "cube"];
  }

  /** The tiler's value for a field, if the tiling on screen has another. */
  #tilersValue({ path }: Field): unknown {
    const value = valueAt(this.analysis.tiled.value, path);
    return value === valueAt(this.case, path) ? undefined : value;
  }

  protected override focusOn(field: Field | undefined): void {
    super.focusOn(field);
    this.#light(field);
  }

  #light(field: Field | undefined): void {
    this.setHover(field && { fields: [field.label] });
  }

  override render() {
    const { t, analysis } = this;
    const choices = tilers.map((tiler) => [tiler, t(...tilerNames[tiler])] as const);
    const tilersValue = this.focused && this.#tilersValue(this.focused);
    return html`<div class="body">
        <div class="row top">
          <h2>Tiling</h2>
          <span class="push"></span>
          ${segments(
            t("Tiler", "Tiler"),
            choices,
            analysis.given.request.tiler ?? "host",
            (tiler) =>
              this.emit("cubetile-load", {
                request: requestFor(tiler, analysis),
                tiling: undefined,
              }),
          )}
        </div>
        ${this.#origin()} ${this.case?.tiling ? this.#fields() : nothing} ${this.#footnotes()}
      </div>
      ${this.meaning(
        tilersValue === undefined
          ? nothing
          : t(`The tiler gives ${spell(tilersValue)}.`, `Tiler 的取值为 ${spell(tilersValue)}。`),
      )}`;
  }

  /** Where the tiling comes from, where that needs saying. */
  #origin() {
    const { t } = this;
    const { given, tiled, checked } = this.analysis;
    if (given.tiling) return this.#assumptions(checked?.assumed ?? []);
    if (tiled.error) {
      const tiling = given.request.tiler === "catlass" ? usualShapes : {};
      return note(
        "bad",
        html`<div class="finding">
          <p>${tiled.error.message}</p>
          <button class="fix" @click=${() => this.emit("cubetile-load", { tiling })}>
            ${t("Enter a tiling by hand", "手动输入 tiling")}
          </button>
        </div>`,
      );
    }
    const { tiling, unrepaired } = tiled.value;
    const errors = this.analysis.vendorErrors;
    if (!tiling || errors.length === 0) return nothing;
    return note(
      "warn",
      html`<div class="finding">
        <b>${t("The vendor's answer is invalid. This is its nearest repair.", "厂商给出的结果不合法，这里是最接近的修复。")}</b>
        ${errors.map(({ message }) => html`<p>${message}</p>`)}
        <button class="fix" @click=${() => this.emit("cubetile-load", { tiling: unrepaired })}>
          ${t("Show the vendor's answer", "查看厂商的结果")}
        </button>
      </div>`,
    );
  }

  #assumptions(assumed: readonly string[]) {
    if (assumed.length === 0) return nothing;
    const title: Words = ["Assumed fields", "假定的字段"];
    return this.fold(title, assumed.length, () =>
      assumed.map((text) => html`<p class="reason">${text}</p>`),
    );
  }

  #fields() {
    const { main, rest } = this.#groups;
    const fields = [...main, rest].flatMap((group) => group.fields);
    /** Each remark goes beside the first field that it names. */
    const groupOf = (names: readonly string[]) => {
      const field = names.map((name) => fields.find((one) => isNamed(one, name))).find(Boolean);
      return main.find((group) => field && group.fields.includes(field));
    };
    const findings = this.analysis.checked?.findings ?? [];
    const findingsOf = (group?: FieldGroup) =>
      findings.filter((finding) => groupOf(finding.fields) === group);
    // A reason stands for as long as the values that it explains do.
    const reasons = this.analysis.reasons.filter((reason) =>
      fields.every(
        (field) => !mentions(reason.fields, field) || this.#tilersValue(field) === undefined,
      ),
    );
    const reasonsOf = (group?: FieldGroup) =>
      this.#followsTilersForm()
        ? reasons
            .filter((reason) => groupOf(reason.fields) === group)
            .map(({ message }) => html`<p class="reason">${message}</p>`)
        : nothing;
    const loose = (severity: Finding["severity"]) =>
      this.#findings(findingsOf().filter((finding) => finding.severity === severity));

    return html`${loose("error")}
      ${main.map(
        (group) => html`<div class="group">
          <h3>${group.operand && swatch(group.operand)}${this.t(...group.title)}</h3>
          ${this.grid(group.fields)} ${this.#findings(findingsOf(group))} ${reasonsOf(group)}
        </div>`,
      )}
      ${loose("warning")}
      ${this.fold(rest.title, 0, () => html`${this.grid(rest.fields)} ${reasonsOf()}`)}`;
  }

  #footnotes() {
    const { t } = this;
    const { given, tiled } = this.analysis;
    const star = t("* differs from the tiler's answer.", "带 * 的字段与 tiler 的结果不同。");
    if (!this.#followsTilersForm()) return nothing;
    const notes = given.tiling ? [star] : (tiled.value?.notes ?? []);
    return html`<p class="reason">${notes.join(" ")} ${t(...provenanceOf(given.request.tiler ?? "host"))}</p>`;
  }

  #followsTilersForm(): boolean {
    const tilers = this.analysis.tiled.value?.tiling;
    return !tilers || "l1" in tilers === (this.#groups === tilingGroups.shapes);
  }

  #findings(findings: readonly Finding[]) {
    // While there are errors, the fixes for mere advice would only bury theirs.
    const isBuried = ({ severity }: Finding) =>
      severity === "warning" && !this.analysis.checked?.valid;
    return findings.map((finding) =>
      findingNote(isBuried(finding) ? { ...finding, fixes: [] } : finding, this.t, (fix) =>
        this.emit("cubetile-load", applied(fix, this.analysis.case)),
      ),
    );
  }

  protected override field(field: Field) {
    const edited = this.#tilersValue(field) !== undefined;
    const lit = mentions(this.hover.fields ?? [], field);
    return html`<label class="field ${edited ? "edited" : ""} ${lit ? "lit" : ""}"
      @pointerenter=${() => this.#light(field)} @pointerleave=${() => this.#light(this.focused)}>
      <span>${field.label}</span>${this.control(field)}
    </label>`;
  }
}
