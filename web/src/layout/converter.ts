// Repacks a raw file on the user's own machine.
import type { Dtype, Format, VerbInput } from "cubetile";
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import {
  bytesOf,
  download,
  errorNote,
  format,
  Job,
  note,
  pickFile,
  select,
  View,
} from "../kit/index.js";
import { fieldStyles, numberField, numberOf } from "./fields.js";

const fileFormats: readonly Format[] = ["ND", "NZ", "ZN", "ZZ", "NN", "COLUMN_MAJOR", "ND_ALIGN"];

@customElement("cubetile-layout-converter")
export class LayoutConverter extends View {
  static override styles = [View.styles, fieldStyles];

  @property() dtype: Dtype = "fp16";
  @property() rows = "";
  @property() columns = "";
  @state() private batch = "1";
  @state() private from: Format = "ND";
  @state() private to: Format = "NZ";
  @state() private file: File | undefined;

  readonly #job = new Job(
    this,
    async (
      worker,
      { file, ...settings }: Omit<VerbInput<"convert">, "content"> & { file: File },
    ) => {
      const { content } = await worker.convert({ ...settings, content: await bytesOf(file) });
      const name = `${file.name.replace(/\.bin$/, "")}.${settings.to}.bin`;
      download(name, content);
      return { name, bytes: content.length };
    },
  );

  protected override render() {
    const { t, file } = this;
    const { value, error, pending } = this.#job;
    const dtypes = this.ct.catalog().dtypes.map(({ name }) => name);
    const set = (key: string) => (text: string) => Object.assign(this, { [key]: text });
    return html`<div class="stack">
      <div class="row">
        ${select(t("From", "从"), fileFormats, this.from, set("from"))}
        ${select(t("To", "到"), fileFormats, this.to, set("to"))}
        ${select(t("File's type", "文件的类型"), dtypes, this.dtype, set("dtype"))}
        ${numberField(t("File's rows", "文件的行数"), this.rows, set("rows"))}
        ${numberField(t("File's columns", "文件的列数"), this.columns, set("columns"))}
        ${numberField(t("Matrices", "矩阵个数"), this.batch, set("batch"))}
      </div>
      <div class="row">
        <button @click=${this.#open}>${t("Choose a raw file…", "选择原始文件…")}</button>
        <span class="muted">${file ? `${file.name}, ${format.bytes(file.size)}` : t("It stays on this machine.", "文件不会离开本机。")}</span>
        <button class="primary" ?disabled=${!file || pending} @click=${this.#convert}>${t("Convert and save", "转换并保存")}</button>
      </div>
      ${errorNote(error)}
      <div role="status">
        ${value && !error && !pending ? note("good", `${t("Saved", "已保存")} ${value.name}, ${format.bytes(value.bytes)}`) : nothing}
      </div>
    </div>`;
  }

  async #open(): Promise<void> {
    this.file = (await pickFile()) ?? this.file;
  }

  #convert(): void {
    const { file, dtype, from, to, language: lang } = this;
    const [rows, columns, batch] = [
      numberOf(this.rows),
      numberOf(this.columns),
      numberOf(this.batch),
    ];
    if (file) this.#job.run({ file, dtype, rows, columns, batch, from, to, lang });
  }
}
