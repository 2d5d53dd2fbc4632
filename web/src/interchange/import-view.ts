import type { Case, ImportEntry, ImportResult, PastedForm } from "cubetile";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import {
  errorNote,
  format,
  Job,
  note,
  pickFile,
  scroller,
  textOf,
  View,
  type Words,
} from "../kit/index.js";
import { foundIn, importEntry } from "./entries.js";
import "./profile-table.js";
import { samples } from "./samples.js";

const formNames: Record<PastedForm, Words> = {
  "tiler-log": ["a tiler log", "tiler 日志"],
  print: ["PrintTilingData output", "PrintTilingData 输出"],
  "operator-log": ["an operator's log", "算子日志"],
  int32: ["a dump of int32 words", "int32 数据"],
  int64: ["a dump of int64 words", "int64 数据"],
  hex: ["a hex dump", "十六进制数据"],
  binary: ["the binary struct", "二进制结构体"],
  cpp: ["C++", "C++ 代码"],
  catlass: ["CATLASS aliases", "CATLASS 类型别名"],
  "catlass-tuner": ["the CATLASS tuner's CSV", "CATLASS tuner 的 CSV"],
  profile: ["a profile", "profile 数据"],
  json: ["JSON", "JSON"],
};

/** A text box stalls the page on much more than this, so longer text is read without being shown. */
const longestShownText = 50_000;
const mostEntries = 200;

/** `{a: {dtype: "fp16"}}` as `["a.dtype", "fp16"]`. */
const leaves = (value: unknown, path = ""): [string, string][] =>
  value instanceof Object && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, path ? `${path}.${key}` : key))
    : value === undefined
      ? []
      : [[path, `${value}`]];

/** Takes a log, a dump, C++, a profile or JSON, and says what it made of it. */
@customElement("cubetile-import-view")
export class ImportView extends View {
  static override styles = [
    View.styles,
    css`
      textarea { width: 100%; height: 120px; padding: 8px; resize: vertical; white-space: pre; }
      .found { display: grid; grid-template-columns: repeat(auto-fill, minmax(160px, 1fr)); gap: 0 20px; }
      .found div { display: flex; justify-content: space-between; gap: 8px; border-bottom: 1px solid var(--line); }
      .found dt { color: var(--muted); }
      .scroll { max-height: 240px; }
      td button { min-height: 24px; }
    `,
  ];

  @state() private text = "";
  @state() private source = "";
  @state() private chosen = 0;

  /** The case that entries are laid over: the one on screen when the file came. */
  #base: Case | undefined;

  readonly #file = new Job(this, (worker, content: Blob, progress) => {
    const { request, tiling } = this.#base ?? {};
    return worker.import({
      content,
      request,
      tiling,
      distinct: true,
      mostEntries,
      progress,
      lang: this.language,
    });
  });

  readonly #entry = new Job(
    this,
    (worker, input: { found: ReturnType<typeof foundIn>; base: Case }) =>
      importEntry(worker, input.found, input.base, this.language),
  );

  /** The result whose case was last handed on. */
  #loaded: ImportResult | undefined;

  /** Reads pasted text or a file, and loads the first thing in it. */
  read(content: string | File): void {
    const isShown = typeof content === "string" && content.length <= longestShownText;
    const blob = typeof content === "string" ? new Blob([content]) : content;
    const name = typeof content === "string" ? this.t("Pasted text", "粘贴的文本") : content.name;
    this.text = isShown ? content : "";
    this.source = `${name} (${format.bytes(blob.size)})`;
    this.chosen = 0;
    this.#base = this.case;
    this.#entry.cancel();
    this.#file.cancel();
    this.#file.run(blob);
  }

  protected override updated(): void {
    const result = this.#entry.value ?? this.#file.value;
    if (result === this.#loaded || this.#entry.pending) return;
    this.#loaded = result;
    if (!result?.applied || result.form === "profile") return;
    this.emit("cubetile-load", { tiling: undefined, ...result.applied });
  }

  /** A paste into the empty box is read at once; one into text is an edit. */
  #paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    const box = event.target as HTMLTextAreaElement;
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (pasted === "" || (!replacesAll && pasted.length <= longestShownText)) return;
    event.preventDefault();
    this.read(pasted);
  }

  override render() {
    const { t } = this;
    const file = this.#file;
    const choose = async () => {
      const picked = await pickFile();
      if (picked) this.read(picked);
    };
    return html`<div class="sections">
      <section class="stack">
        <h2>${t("Paste or drop anything", "粘贴或拖入任意内容")}</h2>
        <textarea aria-label=${t("Text to import", "要导入的文本")} spellcheck="false" .value=${this.text}
          placeholder=${t(
            "A tiler or operator log, a dump, C++, CATLASS aliases, a profiler's CSV or JSON.\nIt never leaves your browser.",
            "tiler 或算子日志、数据 dump、C++ 代码、CATLASS 别名、profiler CSV 或 JSON。\n内容不会离开你的浏览器。",
          )}
          @input=${(event: Event) => (this.text = textOf(event))} @paste=${this.#paste}></textarea>
        <div class="row">
          <button class="primary" ?disabled=${this.text.trim() === ""} @click=${() => this.read(this.text)}>
            ${t("Read", "读取")}
          </button>
          <button @click=${choose}>${t("Choose a file…", "选择文件…")}</button>
          <span class="push muted small">${t("Samples:", "示例：")}</span>
          ${samples.map(
            ({ name, lines }) =>
              html`<button class="small" @click=${() => this.read(lines.join("\n"))}>${t(...name)}</button>`,
          )}
        </div>
        ${file.pending ? this.#progress() : nothing} ${errorNote(file.error ?? this.#entry.error)}
      </section>
      ${file.value && this.#result(file.value)}
    </div>`;
  }

  #progress() {
    return html`<div class="row">
      <progress .value=${this.#file.done} aria-label=${this.t("Reading", "正在读取")}></progress>
      <span class="muted">${this.source}</span>
      <button @click=${() => this.#file.cancel()}>${this.t("Cancel", "取消")}</button>
    </div>`;
  }

  #result(result: ImportResult) {
    const { t } = this;
    const form = t(...formNames[result.form]);
    const { assumed } = this.#entry.value ?? result;
    const entry = result.entries[this.chosen];
    const isProfile = result.form === "profile";
    const section = (title: string, content: unknown) =>
      html`<section class="stack" aria-label=${title}><h2>${title}</h2>${content}</section>`;
    const unresolved = t(
      "Set to a value that could not be worked out:",
      "以下字段被赋值，但无法求出其值：",
    );
    return html`<div class="stack" role="status">
        ${note("good", t(`${this.source} was read as ${form}.`, `${this.source}已识别为 ${form}。`))}
        ${result.notes.map((text) => note("info", text))}
      </div>
      ${
        isProfile
          ? html`<cubetile-profile-table .profile=${result} .case=${this.case} lang=${this.language}></cubetile-profile-table>`
          : html`${result.entries.length > 1 ? section(t("Entries", "条目"), this.#entries(result)) : nothing}
            ${entry && section(t("Found", "已读取"), this.#found(result, entry))}`
      }
      ${
        result.unresolved.length > 0
          ? section(
              t("Unresolved", "未能解析"),
              note("warn", html`${unresolved} <code>${result.unresolved.join(", ")}</code>`),
            )
          : nothing
      }
      ${
        assumed.length > 0
          ? section(
              t("Assumed", "假定"),
              html`<ul class="stack">${assumed.map(({ message }) => html`<li>${message}</li>`)}</ul>`,
            )
          : nothing
      }`;
  }

  #found(result: ImportResult, entry: ImportEntry) {
    const { request, tiling } = foundIn(result, entry);
    return html`<dl class="found mono">
      ${[...leaves(request), ...leaves(tiling)].map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
    </dl>`;
  }

  #entries(result: ImportResult) {
    const { t } = this;
    const rows = result.entries.map((entry, index) => {
      const found = foundIn(result, entry);
      const open = () => {
        this.chosen = index;
        if (this.#base) this.#entry.run({ found, base: this.#base });
      };
      const gist = [...leaves(found.request), ...leaves(found.tiling)]
        .filter(([name]) => /^([mnkMN]|Ka|base[MNK]|l[01])$/.test(name))
        .map(([name, value]) => `${name} ${value}`);
      return html`<tr class=${index === this.chosen ? "current" : ""} aria-current=${index === this.chosen}>
        <td class="mono">${gist.join(" · ")}</td>
        <td class="num">${format.count(entry.count)}</td>
        <td class="num">${entry.measuredUs === undefined ? "–" : format.time(entry.measuredUs)}</td>
        <td class="num"><button @click=${open}>${t("Open", "打开")}</button></td>
      </tr>`;
    });
    return scroller(
      t("List of entries", "条目列表"),
      html`<table>
        <thead><tr>
          <th>${t("Entry", "条目")}</th><th class="num">${t("Times seen", "出现次数")}</th>
          <th class="num">${t("Measured", "实测")}</th><td></td>
        </tr></thead>
        <tbody>${rows}</tbody>
      </table>`,
    );
  }
}
