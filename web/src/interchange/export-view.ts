import type { ExportForm, ExportResult } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import {
  attempt,
  Copier,
  checkbox,
  download,
  errorNote,
  note,
  segments,
  View,
  type Words,
} from "../kit/index.js";
import { Analysis } from "../tiling/analysis.js";

const formNames: Record<ExportForm, Words> = {
  setters: ["Setters", "Setter"],
  members: ["Members", "成员赋值"],
  static: ["Static tiling", "静态 tiling"],
  catlass: ["CATLASS", "CATLASS"],
  words: ["Words", "整数序列"],
  binary: ["Binary", "二进制"],
  json: ["JSON", "JSON"],
  command: ["Command", "命令行"],
};

const forms = Object.keys(formNames) as ExportForm[];

/** The case's tiling as code, bytes or a command. */
@customElement("cubetile-export-view")
export class ExportView extends View<{ as: ExportForm; changedOnly: boolean }> {
  static override styles = [
    View.styles,
    css`
      .segments { flex-wrap: wrap; }
      pre { height: min(340px, 40vh); white-space: pre-wrap; overflow-wrap: anywhere; }
    `,
  ];

  /** What the exported command asks for. */
  @property() verb = "check";

  readonly #copier = new Copier(this);

  override render() {
    const { t, case: shown, verb, language: lang } = this;
    if (!shown) return nothing;
    const { as = "setters", changedOnly = false } = this.state;
    // A command finds the tiler's answer itself, and a search would take a tiling's fields as pins.
    const own = verb === "search" ? undefined : Analysis.of(this.ct, shown, lang).given.tiling;
    const tiling = as === "command" ? own : shown.tiling;
    const { value, error } = attempt(() =>
      this.ct.export({ ...shown, tiling, as, changedOnly, verb, lang }),
    );
    const choices = forms.map((form) => [form, t(...formNames[form])] as const);
    const onlyChanges = checkbox(
      t("Only the fields that differ from the vendor's", "只导出与厂商结果不同的字段"),
      changedOnly,
      (checked) => this.setState({ changedOnly: checked }),
    );
    return html`<div class="stack">
      ${segments(t("Form", "导出形式"), choices, as, (form) => this.setState({ as: form }))}
      ${errorNote(error)} ${value && this.#content(value)}
      <div class="row">
        ${as === "setters" || as === "members" ? onlyChanges : nothing}
        <span class="row push">${value && this.#actions(value)}</span>
      </div>
    </div>`;
  }

  #content({ code, bytes, findings, lost, notes, assumed }: ExportResult) {
    const { t } = this;
    const hex = Array.from(bytes ?? [], (byte) => byte.toString(16).padStart(2, "0")).join(" ");
    return html`${findings.map(({ message }) => note("bad", html`<b>${t("Invalid:", "不合法：")}</b> ${message}`))}
      <pre tabindex="0" role="group" aria-label=${t("Exported text", "导出内容")}>${code ?? hex}</pre>
      ${lost.map((text) => note("warn", html`<b>${t("Lost:", "丢失：")}</b> ${text}`))}
      ${[...notes, ...assumed.map(({ message }) => message)].map((text) => note("info", text))}`;
  }

  #actions({ code, bytes, fileName }: ExportResult) {
    return html`<button @click=${() => download(fileName, code ?? bytes ?? "")}>
        ${this.t("Download", "下载")} ${fileName}
      </button>
      ${code === undefined ? nothing : this.#copier.render(code)}`;
  }
}
