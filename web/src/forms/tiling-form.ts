import type { Finding, TileShapes } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { note, segments, swatch } from "../kit/index.js";
import type { Analysis } from "../tiling/analysis.js";
import { applied, findingNote } from "../tiling/findings.js";
import { requestFor, tilerNames, tilers } from "../tiling/tilers.js";
import { type Field, spell } from "./field.js";
import { Form } from "./form.js";
import { isWithin, valueAt } from "./paths.js";
import { type FieldGroup, tilingGroups } from "./tiling-fields.js";

/** The core names a field by its path in the tiling, or as the CATLASS tiler does. */
const isNamed = ({ path, label }: Field, name: string) =>
  name === label || isWithin(path, `tiling.${name}`) || name.toLowerCase() === `swizzle${label}`;

const mentions = (names: readonly string[], field: Field) =>
  names.some((name) => isNamed(field, name));

/** Those of CATLASS's basic matmul, to start from where its tiler has no answer. */
const usualShapes: Partial<TileShapes> = { l1: [128, 256, 256], l0: [128, 256, 64] };

/** A tiling in either form as editable fields, each group with its findings and its reasons. */
@customElement("cubetile-tiling-form")
export class TilingForm extends Form {
  static override styles = [
    Form.styles,
    css`
      .body { gap: 12px; }
      .group { gap: 4px; }
      .field > span { font-family: var(--mono); }
      .edited > span { color: var(--accent); font-weight: 700; }
      .edited > span::after { content: "*"; }
      .lit > :is(input, select) { background: var(--sunken); }
      h3 { color: var(--text); }
      .reason { padding-left: 8px; border-left: 2px solid var(--line); color: var(--muted); font-size: 12px; }
      .finding { display: flex; flex-direction: column; align-items: start; gap: 3px; }
      .fix { min-height: 24px; padding: 1px 8px; font-size: 12px; text-align: left; }
      .top { flex-wrap: nowrap; }
      .top .segments { font-size: 12px; }
      .top .segments button { padding-inline: 7px; }
    `,
  ];

  /** Of the last case that could be read. */
  @property({ attribute: false }) analysis!: Analysis;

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
        ${this.#origin()} ${this.case?.tiling ? this.#fields() : nothing}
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
    if (given.tiling) return checked?.assumed.map((text) => note("info", text));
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
    const { vendor, tiling, findings } = tiled.value;
    const errors = findings.filter(({ severity }) => severity === "error");
    if (!tiling || errors.length === 0) return nothing;
    return note(
      "warn",
      html`<div class="finding">
        <b>${t("The vendor's answer is invalid. This is its nearest repair.", "厂商给出的结果不合法，这里是最接近的修复。")}</b>
        ${errors.map(({ message }) => html`<p>${message}</p>`)}
        <button class="fix" @click=${() => this.emit("cubetile-load", { tiling: vendor })}>
          ${t("Show the vendor's answer", "查看厂商的结果")}
        </button>
      </div>`,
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
      ${this.fold(this.t(...rest.title), 0, html`${this.grid(rest.fields)} ${reasonsOf()}`)}
      ${this.analysis.tiled.value?.notes.map((text) => html`<p class="small muted">${text}</p>`)}`;
  }

  #followsTilersForm(): boolean {
    const tilers = this.analysis.tiled.value?.tiling;
    return !tilers || "l1" in tilers === (this.#groups === tilingGroups.shapes);
  }

  #findings(findings: readonly Finding[]) {
    return findings.map((finding) =>
      findingNote(finding, this.t, (fix) =>
        this.emit("cubetile-load", applied(fix, this.analysis.case)),
      ),
    );
  }

  protected override field(field: Field) {
    const broken = this.analysis.errors.some(({ fields }) => mentions(fields, field));
    const edited = this.#tilersValue(field) !== undefined;
    const lit = mentions(this.hover.fields ?? [], field);
    return html`<label class="field ${edited ? "edited" : ""} ${lit ? "lit" : ""}">
      <span>${field.label}</span>${this.control(field, field.label, broken || this.isAtFault(field))}
    </label>`;
  }
}
