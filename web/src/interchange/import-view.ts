import type { Case, ImportResult, PastedForm } from "cubetile";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, state } from "lit/decorators.js";
import {
  errorNote,
  format,
  Job,
  note,
  pickFile,
  region,
  scroller,
  textOf,
  View,
  type Words,
} from "../kit/index.js";
import { leaves, valueList, valueListStyles } from "../tiling/values.js";
import { type Found, foundIn, importEntry, Pager } from "./entries.js";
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
const mostEntries = 2000;
/** The worker holds a file twice over, and a browser gives it about 2 GiB. */
const largestFileBytes = 512 * 2 ** 20;

/** The fields by which the list tells entries apart. */
const gistFields = /^([mnkMN]|Ka|base[MNK]|l[01])$/;

const valuesOf = ({ request, tiling }: Found) => [...leaves(request), ...leaves(tiling)];

/** Takes a log, a dump, C++, a profile or JSON, and says what it made of it. */
@customElement("cubetile-import-view")
export class ImportView extends View {
  static override styles = [
    View.styles,
    valueListStyles,
    css`
      textarea { width: 100%; height: 120px; padding: 8px; resize: vertical; white-space: pre; }
      .values div { padding-block: 1px; border-bottom: 1px solid var(--line); }
      .sections { gap: 18px; }
      .assumed { padding-left: 18px; list-style: disc; }
      .scroll { max-height: 240px; }
      td button { min-height: 24px; }
    `,
  ];

  @state() private text = "";
  @state() private chosen = 0;

  /** What came last, and the case that its entries are laid over: the one on screen at the time. */
  #source: { content: Blob; name: string | undefined; base: Case | undefined } | undefined;
  /** The user has asked for an entry, which is loaded once it has been read. */
  #awaited = false;
  readonly #pager = new Pager(this);

  readonly #file = new Job(this, (worker, content: Blob, progress) => {
    const { request, tiling } = this.#source?.base ?? {};
    const lang = this.language;
    return worker.import({ content, request, tiling, distinct: true, mostEntries, progress, lang });
  });

  readonly #entry = new Job(this, (worker, { found, base }: { found: Found; base: Case }) =>
    importEntry(worker, found, base, this.language),
  );

  /** Reads pasted text or a file, and loads the first thing in it. */
  read(given: string | File): void {
    const isText = typeof given === "string";
    const content = isText ? new Blob([given]) : given;
    this.text = isText && given.length <= longestShownText ? given : "";
    this.#source = { content, name: isText ? undefined : given.name, base: this.case };
    this.#awaited = true;
    this.chosen = 0;
    this.#pager.reset();
    this.#entry.cancel();
    this.#file.cancel();
    if (!this.#isTooLarge) this.#file.run(content);
  }

  override focus(): void {
    this.renderRoot.querySelector("textarea")?.focus();
  }

  get #isTooLarge(): boolean {
    return (this.#source?.content.size ?? 0) > largestFileBytes;
  }

  get #sourceName(): string {
    const name = this.#source?.name ?? this.t("Pasted text", "粘贴的文本");
    return `${name} (${format.bytes(this.#source?.content.size ?? 0)})`;
  }

  #readEntry(result: ImportResult): void {
    const [entry, base] = [result.entries[this.chosen], this.#source?.base];
    if (entry && base) this.#entry.run({ found: foundIn(result, entry), base });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const result = this.#file.value;
    if (!changed.has("lang") || !this.#source || !result) return;
    this.#file.run(this.#source.content);
    if (this.#entry.value) this.#readEntry(result);
  }

  protected override updated(): void {
    if (!this.#awaited || this.#file.pending || this.#entry.pending) return;
    this.#awaited = false;
    const result = this.#entry.error ? undefined : (this.#entry.value ?? this.#file.value);
    if (!result?.applied || result.form === "profile") return;
    const { request, tiling } = result.applied;
    // A log or a snippet says nothing of these, so they stay as they are.
    const { features = this.case?.features, cache = this.case?.cache } = result.entries[0] ?? {};
    this.emit("cubetile-load", { request, tiling, features, cache });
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
        ${file.pending ? this.#progress() : nothing} ${errorNote(this.#error)}
      </section>
      ${file.value && this.#result(file.value)}
    </div>`;
  }

  get #error(): Error | undefined {
    if (!this.#isTooLarge) return this.#file.error ?? this.#entry.error;
    const most = format.bytes(largestFileBytes);
    return new Error(
      this.t(
        `${this.#sourceName} is over the page's limit of ${most}. Try the command: cubetile import FILE.`,
        `${this.#sourceName} 超过了页面的上限 ${most}。请改用命令 cubetile import FILE。`,
      ),
    );
  }

  #progress() {
    return html`<div class="row">
      <progress .value=${this.#file.done} aria-label=${this.t("Reading", "正在读取")}></progress>
      <span class="muted">${this.#sourceName}</span>
      <button @click=${() => this.#file.cancel()}>${this.t("Cancel", "取消")}</button>
    </div>`;
  }

  #result(result: ImportResult) {
    const { t } = this;
    const [source, form] = [this.#sourceName, t(...formNames[result.form])];
    return html`<div class="stack" role="status">
        ${note("good", t(`${source} was read as ${form}.`, `${source} 已识别：${form}。`))}
        ${result.notes.map((text) => note("info", text))}
      </div>
      ${
        result.form === "profile"
          ? html`<cubetile-profile-table .profile=${result} .case=${this.case} lang=${this.language}></cubetile-profile-table>`
          : html`${this.#entries(result)} ${this.#found(result)}`
      }
      ${this.#unresolved(result)} ${this.#assumed(this.#entry.value ?? result)}`;
  }

  #found(result: ImportResult) {
    const entry = result.entries[this.chosen];
    return entry && region(this.t("Found", "已读取"), valueList(valuesOf(foundIn(result, entry))));
  }

  #unresolved({ unresolved }: ImportResult) {
    const { t } = this;
    if (unresolved.length === 0) return nothing;
    const cause = t(
      "Set to a value that could not be worked out:",
      "以下字段被赋值，但无法求出其值：",
    );
    return region(
      t("Unresolved", "未能解析"),
      note("warn", html`${cause} <code>${unresolved.join(", ")}</code>`),
    );
  }

  #assumed({ assumed }: ImportResult) {
    if (assumed.length === 0) return nothing;
    const lines = assumed.map(({ message }) => html`<li>${message}</li>`);
    return region(this.t("Assumed", "假定"), html`<ul class="assumed">${lines}</ul>`);
  }

  #entries(result: ImportResult) {
    const { t } = this;
    if (result.entries.length < 2) return nothing;
    const rows = this.#pager.shown(result.entries).map((entry, index) => {
      const open = () => {
        this.chosen = index;
        this.#awaited = true;
        this.#readEntry(result);
      };
      const gist = valuesOf(foundIn(result, entry)).filter(([name]) => gistFields.test(name));
      return html`<tr class=${index === this.chosen ? "current" : ""} aria-current=${index === this.chosen}>
        <td class="mono">${gist.map((pair) => pair.join(" ")).join(" · ")}</td>
        <td class="num">${format.count(entry.count)}</td>
        <td class="num">${entry.measuredUs === undefined ? "–" : format.time(entry.measuredUs)}</td>
        <td class="num"><button @click=${open}>${t("Open", "打开")}</button></td>
      </tr>`;
    });
    const table = html`<table>
        <thead><tr>
          <th>${t("Entry", "条目")}</th><th class="num">${t("Times seen", "出现次数")}</th>
          <th class="num">${t("Measured", "实测")}</th><td></td>
        </tr></thead>
        <tbody>${rows}</tbody>
      </table>
      ${this.#pager.button(result.entries.length)}`;
    return region(t("Entries", "条目"), scroller(t("List of entries", "条目列表"), table));
  }
}
